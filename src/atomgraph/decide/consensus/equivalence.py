"""What equivalent claims have in common, so that a table can merge them without comparing each pair."""

from collections.abc import Hashable
from functools import lru_cache

from flint import fmpq

from atomgraph.maths.limits import UnreadError
from atomgraph.maths.parser import read
from atomgraph.maths.polynomials import Polynomial, Ring
from atomgraph.maths.tree import Expr, Relation, bare, is_read

_TURNED = {"=": "=", "≠": "≠", "<": ">", ">": "<", "≤": "≥", "≥": "≤"}
_LONGEST = 400


@lru_cache(maxsize=4096)
def meaning_of(claim: str) -> Hashable | None:
    """Equal for `2x + 4 = y` and `x = y/2 - 2`. None if the claim cannot be read.

    A chain says that its ends are equal. An identity or an expression stands for the value that it reaches.
    """
    if len(claim) > _LONGEST:
        return None
    tree = bare(read(claim))
    last = tree.sides[-1] if isinstance(tree, Relation) else tree
    try:
        if isinstance(tree, Relation) and is_read(tree) and (condition := _condition(tree)):
            return condition
        return _value(last)
    except UnreadError:
        return tree if is_read(tree) else None


def _condition(claim: Relation) -> Hashable | None:
    """None for an identity."""
    sign, ring = claim.signs[0], Ring()
    if claim.modulus or sign not in _TURNED or (claim.signs[1:] and set(claim.signs) != {"="}):
        raise UnreadError
    if sign not in "=≠" and not all(ring.ratio(side).bottom.is_constant() for side in claim.sides):
        raise UnreadError  # clearing a denominator may turn an inequality round
    terms = _terms(ring.difference(claim.sides[0], claim.sides[-1]), ring)
    if not terms:
        return None if sign == "=" else claim
    scale = terms[max(terms)]
    return sign if scale > 0 else _TURNED[sign], _scaled(terms, scale)


def _value(expr: Expr) -> Hashable:
    ring = Ring()
    top, bottom = ring.ratio(expr)
    shared = top.gcd(bottom)
    above, below = _terms(top / shared, ring), _terms(bottom / shared, ring)
    scale = below[max(below)]
    return _scaled(above, scale), _scaled(below, scale)


def _terms(polynomial: Polynomial, ring: Ring) -> dict[str, fmpq]:
    """By the names of their unknowns, as each ring numbers those in the order that it met them."""
    names = [*map(repr, ring.parts)]
    return {
        repr(sorted((name, int(power)) for name, power in zip(names, powers, strict=False) if power)): factor
        for powers, factor in polynomial.terms()
    }


def _scaled(terms: dict[str, fmpq], scale: fmpq) -> frozenset[tuple[str, fmpq]]:
    return frozenset((term, factor / scale) for term, factor in terms.items())
