"""Telling an identity, which must hold whatever its letters are, from an equation to solve."""

from atomgraph.checks.algebra.likeness import are_alike, collects_terms, is_sum_formula, multiplies_out
from atomgraph.checks.algebra.probing import is_identity, truth_everywhere
from atomgraph.checks.links import Link
from atomgraph.checks.memory.facts import Fact
from atomgraph.checks.memory.known import Known
from atomgraph.language.english import English
from atomgraph.linking.roles import Role
from atomgraph.maths.comparison import Truth
from atomgraph.maths.limits import UnreadError
from atomgraph.maths.tree import (
    Applied,
    Relation,
    Symbol,
    bare,
    contents,
    has_call,
    is_closed,
    relation,
    unknowns,
)


def is_false_identity(equation: Fact, known: Known) -> bool:
    link = equation.link
    return (
        link.sign == "="
        and is_meant_as_identity(link, known)
        and truth_everywhere(_as_precise_as_written(link)) is Truth.FALSE
        and not _rests_on_conditions(equation, known)
        and not known.is_solved_by(equation)
    )


def is_meant_as_identity(link: Link, known: Known) -> bool:
    """Both its place and its form must say so, or it may be an equation to solve."""
    claim, (left, right) = link.claim, map(bare, link.relation.sides)
    if isinstance(left, Symbol | Applied) or isinstance(right, Symbol | Applied) or claim.role is Role.GIVEN:
        return False
    if left == known.asked_to_rewrite and unknowns(right) <= unknowns(left):
        return True
    if unknowns(left) != unknowns(right):
        return False
    if link.place > 0 or claim.passage.continues or claim.passage.in_words:
        is_worked_out = has_call(left, "()") and not has_call(right, "()", "frac")
        return is_worked_out or are_alike(left, right)
    if not are_alike(left, right):
        return False
    if (
        English.equates.search(claim.sentence)
        or claim.role is Role.SUPPOSED
        or _is_side_of_equation(link, known)
    ):
        return False
    is_announced = English.announces_identity.search(claim.sentence) or English.for_any.match(claim.after)
    is_one_of_several = claim.role is Role.NEXT_LINE and _is_beside_an_identity(link, known.last_identity)
    return bool(is_announced or is_one_of_several or _opens_a_calculation(link)) or any(
        form(left, right) for form in (collects_terms, multiplies_out, is_sum_formula)
    )


def _rests_on_conditions(equation: Fact, known: Known) -> bool:
    """Earlier equations tie its letters, and either bear it out or cannot be solved here."""
    ties = tuple(
        fact for fact in known.stated if fact.unknowns <= equation.unknowns and not _sums_a_series(fact)
    )
    if ties and known.follows_from_elsewhere(equation):
        return True
    try:
        is_plain = all(map(known.is_polynomial, (*ties, equation)))
    except UnreadError:
        is_plain = False
    return bool(ties) and (
        not is_plain or known.follows(equation, known.system_for(equation)) is Truth.UNKNOWN
    )


def _sums_a_series(fact: Fact) -> bool:
    """It holds for every value of its letters, unless it sets the series to a number."""
    return has_call(fact.relation, "sum", "product") and not any(map(is_closed, fact.relation.sides))


def _opens_a_calculation(link: Link) -> bool:
    """Its chain goes on by simplifying, for longer than one side of an equation would."""
    following = link.following
    if not following or following.claim is not link.claim or len(link.claim.relation.signs) < 3:
        return False
    return following.sign == "=" and is_identity(following.relation)


def _is_beside_an_identity(link: Link, above: Link | None) -> bool:
    """Terms are often rewritten one under another."""
    return bool(above and unknowns(above.relation) == unknowns(link.relation))


def _is_side_of_equation(link: Link, known: Known) -> bool:
    """Whether it is an earlier equation again, with one side rewritten."""
    for earlier in known.stated[-3:]:
        sides = earlier.relation.sides
        if all(unknowns(side) == earlier.unknowns for side in sides) and any(
            is_identity(relation(own, "=", side)) for own in link.relation.sides for side in sides
        ):
            return True
    return False


def _as_precise_as_written(link: Link) -> Relation:
    """A coefficient with decimals may have been rounded."""
    return relation(link.left, "≈", link.right) if contents(link.right).has_decimal else link.relation
