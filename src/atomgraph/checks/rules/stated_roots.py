"""Roots that are listed in words."""

from atomgraph.checks.links import Link, Shape
from atomgraph.checks.memory.facts import Fact
from atomgraph.checks.memory.known import Known
from atomgraph.checks.rules.rule import Example, rule
from atomgraph.checks.rulings import HOLDS, Ruling, Topic, fails
from atomgraph.maths.comparison import Truth
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import children, relation
from atomgraph.report import FindingKind


@rule(
    "stated-roots",
    Shape.CLOSED | Shape.OTHER,
    Topic.STEP | Topic.RESIDUES,
    Example("Solve $x^2 - 10x + 24 = 0$.", "We have $(x - 4)(x - 6) = 0$. The solutions are 4 and «8|6»."),
    kind=FindingKind.FALSE_EQUATION,
)
def stated_roots(link: Link, known: Known) -> Ruling | None:
    """A number that is listed as a root of the equation just before, and does not fit it."""
    if link.sign != "∋":
        return None
    previous = known.previous_equation
    if not previous or len(previous[0].unknowns) != 1 or known.parts(previous[0]) != previous[0].unknowns:
        return None
    if previous[0].solved_value:
        return None  # c = 2 is a coefficient
    (letter,) = previous[0].unknowns
    for root in children(link.right):
        claimed = Fact(link, relation(letter, "=", root))
        found = known.follows(claimed, previous)
        if found is Truth.FALSE and not known.follows_from_elsewhere(claimed):
            message = f"{spell(root)} is not a root of {spell(previous[0].link.relation)}."
            return fails(message)
        if found > Truth.ROUNDED:
            return None
    return HOLDS
