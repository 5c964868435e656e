"""Guards for a line that the writer does not stand by: it is tried, supposed, quoted or taken back."""

import re
from bisect import bisect_right
from functools import partial

from atomgraph.checks.links import Link, Shape
from atomgraph.checks.sides import is_relied_on, is_true
from atomgraph.graph import AtomKind
from atomgraph.language.english import English
from atomgraph.linking.claims import given_claims
from atomgraph.linking.roles import Role
from atomgraph.maths.amounts import numeral_of
from atomgraph.maths.comparison import Truth, truth
from atomgraph.maths.evaluation import value_of
from atomgraph.maths.tree import Relation, bare, call, difference, has_call, is_closed, relation
from atomgraph.parse.document import wording_of

_MAX_LATER = 60  # claims
_CROSS = re.compile(r"(?:[ $*(]|\\[)\],;]|\\quad){0,8}(?:[✗✘❌✕]|\\text\{ ?[✗✘])")
_UNDER_A_VALUE = re.compile(r"⊜ : (?:\n |⊜ \n )*$")  # "n = 9: 512 > 729"


def is_tried_or_withdrawn(link: Link) -> bool:
    """It is tested, denied or taken back, and the answer does not rest on its result all the same."""
    return link.claim.role in (Role.TRIED, Role.WITHDRAWN) and not is_relied_on(link)


def is_two_numerals(link: Link) -> bool:
    """Nobody believes 8 = 13. It ends a proof by contradiction, or pairs two things off."""
    numerals = [*map(numeral_of, link.relation.sides)]
    is_bare = all(numeral and numeral.base == 10 for numeral in numerals) and not has_call(link.relation, "%")
    return is_bare and link.sign in "=≠" and not link.relation.modulus


def is_tested_condition(link: Link) -> bool:
    """An inequality or a congruence with numbers put in is often a test, whose failure is the point."""
    claim = link.claim
    if link.sign in "=≈" and not claim.passage.in_words:
        return False
    if link.sign == "≡" and not link.is_last:
        return False  # in 98 ≡ 6 ≢ 0, only the last link is the test
    if English.tries.search(claim.sentence):
        return True
    is_set = English.sets_a_test.search(claim.sentence) or _UNDER_A_VALUE.search(claim.before)
    return link.sign != "≡" and (claim.role is Role.SUPPOSED or bool(is_set))


def is_supposed(link: Link) -> bool:
    """It is put forward to be refuted: "Suppose that √2 = 7/5"."""
    return link.is_last and link.place == 0 and English.supposes_next.search(link.claim.sentence) is not None


def is_wanted_value(link: Link) -> bool:
    """A value that is wanted is not claimed: "If f(3) = 0, then 3 is a root"."""
    return English.wants_next.search(link.claim.sentence) is not None


def quotes_the_problem(link: Link) -> bool:
    """The problem has this very relation between numbers, and may ask whether it is true."""
    givens = given_claims(link.reasoning.document.problem) if is_closed(link.relation) else ()
    return any(link.relation in given.links for given in givens)


def is_shown_false(link: Link) -> bool:
    """The next lines work on both sides rightly, down to one that owns that they differ: 24 ≠ 12."""
    is_calculation = link.claim.relation.signs[link.place + 1 : link.place + 2] == ("=",)
    if is_calculation or not is_closed(link.relation):
        return False
    for each in link.later:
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
            return not English.affirms.search(each.claim.after[:100])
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


def is_retold(link: Link) -> bool:
    """It is what someone else says or gets, in a problem that is about their mistake."""
    is_about_one = English.someones_mistake.search(wording_of(link.reasoning.document.problem))
    return bool(is_about_one and English.retells.search(link.claim.sentence))


def is_corrected_later(link: Link) -> bool:
    """The writer goes on to work the same thing out rightly, and the answer does not rest on the slip."""
    working = link.right if numeral_of(link.left) else link.left
    value, claims = value_of(working), link.reasoning.claims
    if link.shape is not Shape.CLOSED or link.sign not in "=≈" or value is None or is_relied_on(link):
        return False
    later = bisect_right(claims, link.claim.span.end, key=lambda claim: claim.span.end)
    for claim in claims[later : later + _MAX_LATER]:
        result = value_of(claim.relation.sides[-1])
        if (
            bare(working) in map(bare, claim.relation.sides[:-1])
            and result is not None
            and (result == value or is_true(working, claim.relation.sides[-1]))
        ):
            return True
    return False


def is_followed_by_second_thoughts(link: Link) -> bool:
    """A little further on the writer finds something amiss, and no later line works on with this result."""
    return English.takes_back.search(link.claim.after) is not None and not _is_worked_with(link)


def _is_worked_with(link: Link) -> bool:
    reasoning = link.reasoning
    atom, later = reasoning.atom_of(link.claim), (reasoning.nodes[each] for each in reasoning.live_numbers)
    return (
        atom is not None
        and is_relied_on(link)
        and any(atom in node.sources for node in later if node.kind is AtomKind.COMPUTATION)
    )


def is_crossed_out(link: Link) -> bool:
    """A cross after it says that it fails."""
    return _CROSS.match(link.reasoning.document.text, link.claim.span.end) is not None and not is_relied_on(
        link
    )
