"""Roots that are listed in words: "The solutions are 4 and 6." """

from atomgraph.checks.evidence import Outcome
from atomgraph.checks.rules.derivation import GUARDS
from atomgraph.checks.rules.known import Fact, Known
from atomgraph.checks.rules.ruling import Link, Ruling, fails_unless
from atomgraph.maths.comparison import Truth
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import children, relation


def stated_roots(link: Link, known: Known) -> Ruling | None:
    """Of the equation just before, if that has one unknown."""
    previous = known.previous_equation
    if not previous or len(previous[0].unknowns) != 1 or known.parts(previous[0]) != previous[0].unknowns:
        return None
    (letter,) = previous[0].unknowns
    for root in children(link.right):
        claimed = Fact(link, relation(letter, "=", root))
        found = known.follows(claimed, previous)
        if found is Truth.FALSE and not known.follows_from_elsewhere(claimed):
            message = f"{spell(root)} is not a root of {spell(previous[0].link.relation)}."
            return fails_unless(GUARDS, link, "stated roots", message)
        if found > Truth.ROUNDED:
            return None
    return Ruling(Outcome.EXACT, "stated roots")
