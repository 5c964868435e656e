"""Finite limits: at a point by l'Hôpital's rule, and at infinity by the degrees of a ratio of polynomials."""

from flint import fmpq

from atomgraph.maths.building import ONE, ZERO, negated, product, signed_terms, total, written
from atomgraph.maths.crossings import is_continuous
from atomgraph.maths.derivatives import derivative
from atomgraph.maths.evaluation import evaluate
from atomgraph.maths.limits import MAX_NESTING, UnreadError
from atomgraph.maths.polynomials import Ring
from atomgraph.maths.tree import Call, Expr, bare, call, has_call, substitute, unknowns
from atomgraph.maths.values import equal, fraction

_MAX_ROUNDS = 4


def limit(body: Expr, letter: Expr, point: Expr) -> Expr:
    """Raises `UnreadError` if there is none, or if it takes other means to find."""
    if unknowns(body) - {letter} or not is_continuous(body):
        raise UnreadError
    if has_call(point, "∞"):
        return _at_infinity(body)
    top, bottom = _as_one_fraction(body)
    for _ in range(_MAX_ROUNDS):
        above, below = (substitute(part, {letter: point}) for part in (top, bottom))
        is_zero_above, is_zero_below = (equal(evaluate(part), fmpq(0)) for part in (above, below))
        if not is_zero_below:
            return call("/", above, below)
        if not is_zero_above:
            break
        top, bottom = derivative(top, letter), derivative(bottom, letter)
    raise UnreadError


def _at_infinity(body: Expr) -> Expr:
    ring = Ring()
    top, bottom = ring.ratio(body)
    if len(ring.parts) > 1 or any(isinstance(part, Call) for part in ring.parts):
        raise UnreadError
    if top.total_degree() > bottom.total_degree():
        raise UnreadError
    if top.total_degree() < bottom.total_degree():
        return ZERO
    return written(fraction(top.leading_coefficient() / bottom.leading_coefficient()))


def _as_one_fraction(expr: Expr) -> tuple[Expr, Expr]:
    match bare(expr):
        case Call("-", (inside,)):
            top, bottom = _as_one_fraction(inside)
            return negated(top), bottom
        case Call("/" | "frac", (above, below)):
            (a, b), (c, d) = _as_one_fraction(above), _as_one_fraction(below)
            return product(a, d), product(b, c)
        case Call("*" | "implicit", factors):
            tops, bottoms = zip(*map(_as_one_fraction, factors), strict=True)
            return product(*tops), product(*bottoms)
        case Call("+", terms) if len(terms) < MAX_NESTING:
            tops, bottoms = zip(*map(_as_one_fraction, signed_terms(expr)), strict=True)
            over_all = (product(top, *bottoms[:i], *bottoms[i + 1 :]) for i, top in enumerate(tops))
            return total(*over_all), product(*bottoms)
    return expr, ONE
