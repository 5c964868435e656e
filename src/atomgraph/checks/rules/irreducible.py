"""Polynomials that are said to have no factors."""

from atomgraph.checks.links import Link, Shape
from atomgraph.checks.memory.known import Known
from atomgraph.checks.rules.rule import Example, rule
from atomgraph.checks.rulings import Ruling, Topic, fails
from atomgraph.maths.limits import UnreadError
from atomgraph.maths.polynomials import Ring
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import Call, Expr, Listing, has_call, unknowns


@rule(
    "irreducible",
    Shape.OTHER,
    Topic.OTHER,
    Example("Factor $x^5 + 4x$.", "The polynomial $x^4 + «4|3»$ is irreducible."),
)
def irreducible(link: Link, known: Known) -> Ruling | None:
    """A polynomial that is said to have no factors, but has some over the integers."""
    if link.right != Call("irreducibles") or not isinstance(link.left, Listing):
        return None
    for polynomial in link.left.items:
        if len(factors := _factors(polynomial)) > 1:
            message = f"{spell(polynomial)} does factor: {spell(factors[0])} divides it."
            return fails(message)
    return None


def _factors(polynomial: Expr) -> list[Expr]:
    ring = Ring()
    top, bottom = ring.ratio(polynomial)
    if not bottom.is_one() or {*ring.parts} != unknowns(polynomial) or has_call(polynomial, "()"):
        raise UnreadError
    return [ring.tree(factor) for factor, times in top.factor()[1] for _ in range(times)]
