"""A polynomial that is said to have no factors."""

from atomgraph.checks.rules.guards import ALWAYS
from atomgraph.checks.rules.ruling import Link, Ruling, fails_unless
from atomgraph.maths.limits import UnreadError
from atomgraph.maths.polynomials import Ring
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import Call, Expr, Listing, has_call, unknowns


def irreducible(link: Link) -> Ruling | None:
    """One that factors over the integers does so over any numbers, so which are meant does not matter."""
    if link.right != Call("irreducibles") or not isinstance(link.left, Listing):
        return None
    for polynomial in link.left.items:
        if len(factors := _factors(polynomial)) > 1:
            message = f"{spell(polynomial)} does factor: {spell(factors[0])} divides it."
            return fails_unless(ALWAYS, link, "irreducible", message)
    return None


def _factors(polynomial: Expr) -> list[Expr]:
    ring = Ring()
    top, bottom = ring.ratio(polynomial)
    if not bottom.is_one() or {*ring.parts} != unknowns(polynomial) or has_call(polynomial, "()"):
        raise UnreadError
    return [ring.tree(factor) for factor, times in top.factor()[1] for _ in range(times)]
