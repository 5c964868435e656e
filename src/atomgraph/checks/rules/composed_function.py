"""One function applied to another."""

from atomgraph.checks.algebra.likeness import are_alike
from atomgraph.checks.algebra.probing import explain_identity
from atomgraph.checks.algebra.working_out import compared
from atomgraph.checks.links import Link, Shape
from atomgraph.checks.memory.known import Known
from atomgraph.checks.rules.rule import Example, rule
from atomgraph.checks.rulings import Ruling, Topic
from atomgraph.language.english import English
from atomgraph.linking.roles import SAID_TO_FOLLOW, Role
from atomgraph.maths.tree import Applied, Symbol, has_kind, relation, unknowns


@rule(
    "composed-function",
    Shape.EQUATION,
    Topic.NUMBERS,
    Example("Let $f(x) = x^2 + 1$ and $g(x) = 2x$. Find $f(g(x))$.", "$f(g(x)) = «2|4»x^2 + 1$"),
)
def composed_function(link: Link, known: Known) -> Ruling | None:
    """f(g(x)), where both have formulas and the two sides are too alike for an equation to solve."""
    left = known.definitions.expanded(link.left)
    if not isinstance(link.left, Applied) or all(isinstance(arg, Symbol) for arg in link.left.args):
        return None
    if (
        link.left.name.endswith("_")  # an index may be only a label
        or has_kind(left, Applied)
        or link.claim.role not in (Role.STATED, *SAID_TO_FOLLOW)
        or English.equates.search(link.claim.sentence)
    ):
        return None
    worked = relation(left, link.sign, link.right)
    if not unknowns(left) or has_kind(link.right, Applied) or not are_alike(left, link.right):
        return None
    return compared(link, left, link.right, explain_identity(link, worked))
