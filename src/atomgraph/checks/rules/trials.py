"""A false line that the writer goes on to show false: "4! = 4² - 4 ⇒ 24 ≠ 12" tries a candidate."""

from collections.abc import Iterable
from functools import partial

from atomgraph.checks.evidence import Outcome
from atomgraph.checks.rules.excuses import is_two_numerals
from atomgraph.checks.rules.guards import is_tried_or_withdrawn
from atomgraph.checks.rules.ruling import Link, Ruling
from atomgraph.language.cues import any_of
from atomgraph.maths.comparison import Truth, truth
from atomgraph.maths.tree import Relation, call, difference, is_closed, relation

TRIAL = Ruling(Outcome.UNREAD, "is_shown_false")
QUOTED = Ruling(Outcome.UNREAD, "quotes_the_problem")
MAX_LINKS = 8  # from a trial to its outcome
_AFFIRMS = any_of(r"(?:is|are) (?:indeed )?(?:correct|true|satisfied|valid)|holds|works|confirms|checks out")


def is_shown_false(link: Link, later: Iterable[Link]) -> bool:
    """The next lines work on both sides rightly, down to one that owns that they differ."""
    is_calculation = link.claim.relation.signs[link.place + 1 : link.place + 2] == ("=",)
    if is_calculation or not is_closed(link.relation):
        return False
    for each in later:
        if not is_closed(each.relation):
            return False
        found = truth(each.relation)
        if found is Truth.UNKNOWN or (found is Truth.EXACT and each.sign in "=≡"):
            continue  # an arrow, or one side worked out
        if not _compares_alike(link.relation, each.relation):
            return False
        if found is Truth.EXACT or is_tried_or_withdrawn(each):
            return True
        if is_two_numerals(each):
            return not _AFFIRMS.search(each.claim.after[:100])
    return False


def _compares_alike(first: Relation, second: Relation) -> bool:
    """Whether the sides are as far apart in both, or in the same ratio."""
    if first.modulus:
        congruence = relation(difference(*first.sides), "≡", difference(*second.sides), first.modulus)
        return truth(congruence) is Truth.EXACT
    return any(
        truth(relation(measure(*first.sides), "=", measure(*sides))) is Truth.EXACT
        for sides in (second.sides, second.sides[::-1])
        for measure in (difference, partial(call, "/"))
    )
