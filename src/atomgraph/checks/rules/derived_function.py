"""The derivative of a function that has a formula."""

from atomgraph.checks.algebra.working_out import compared
from atomgraph.checks.links import Link, Shape
from atomgraph.checks.memory.known import Known
from atomgraph.checks.rules.rule import Example, rule
from atomgraph.checks.rulings import Ruling, Topic
from atomgraph.linking.roles import Role
from atomgraph.maths.tree import unknowns


@rule(
    "derived-function",
    Shape.EQUATION,
    Topic.NUMBERS,
    Example("Let $f(x) = 3x^2 - 5x$. Differentiate it.", "$f'(x) = «3|6»x - 5$"),
)
def derived_function(link: Link, known: Known) -> Ruling | None:
    """f'(x) or dy/dx, where f or y has a formula. f'(2) = 0 may be a condition, so a number cannot fail."""
    slope = known.definitions.derivative_of(link.left)
    if not slope or not unknowns(slope) or link.claim.role in (Role.GIVEN, Role.SUPPOSED, Role.DEFINED):
        return None
    return compared(link, slope, link.right)
