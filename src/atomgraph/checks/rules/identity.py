"""Equations that are meant to hold whatever their letters are: expanding, factoring, simplifying."""

import re
from collections.abc import Iterator, Sequence

from flint import fmpq

from atomgraph.checks.rules.forms import are_alike, collects_terms, is_sum_formula, multiplies_out
from atomgraph.checks.rules.guards import ALWAYS, has_vectors, may_be_modular
from atomgraph.checks.rules.known import Fact, Known
from atomgraph.checks.rules.ruling import Link, Ruling, fails_unless, holds
from atomgraph.language.cues import any_of
from atomgraph.linking.roles import Role
from atomgraph.maths.comparison import Truth, truth
from atomgraph.maths.evaluation import Point, show_point, value_of
from atomgraph.maths.limits import UnreadError
from atomgraph.maths.notation import TRIGONOMETRIC
from atomgraph.maths.solving import ARBITRARY, SMALL
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import (
    Applied,
    Relation,
    Symbol,
    bare,
    has_call,
    is_closed,
    relation,
    unknowns,
    walk,
)
from atomgraph.maths.values import show

# Fractions first, as few false identities hold there. The rest suit conditions that words may set:
# whole, small, even and large, or negative.
_PROBES = (
    ARBITRARY,
    tuple(map(fmpq, (29, 17, 11, 7, 13, 5, 19, 23, 6, 9, 14, 10))),
    tuple(1 / (value + 1) for value in ARBITRARY),
    tuple(map(fmpq, (1002, 204, 36, 48, 10, 14, 22, 26, 34, 38, 46, 58))),
    tuple(-value for value in ARBITRARY),
    tuple(map(fmpq, (7, 13, 29, 41, 53, 67, 71, 83, 97, 101, 103, 107))),
)
_ANNOUNCES = any_of(
    r"expan[ds]|factor(?:ing|ed|s as|s into| the| this| out|i[sz])|complet\w+ the square|foil|identity",
    r"(?:simplif|rewrit)\w+ (?:the|this|each) (?:expression|numerator|denominator|term|fraction|product)",
    r"expression (?:becomes|simplifies|can be)|(?:combin|collect)\w* (?:the )?like terms|multiply\w* out",
    r"split\w* (?:this|it|the \w+) into|rewrite (?:it|this) as",
    r"can be (?:re)?(?:written|expressed) as|has the form|(?:notice|note|recall|observe|know) that $",
    r"(?:angle|sum|product|difference|addition|subtraction) formula [,:] (?:\n )?$|partial fraction",
    r"formula $|(?:perfect square|(?:difference|sum) of (?:two )?(?:squares|cubes))(?: , since| :) (?:\n )?$",
)
_LIMIT = any_of(r"limit|grows|large ⊗|approaches|tends|infinity|negligib|ignor|leading order")
_FOR_ANY = re.compile(r" (?:, )?for (?:any|all|every) (?:real |angle |number )*⊗ [.,\n]")
EQUATES = any_of(r"equat|(?:set|setting|if|when|sides?|such that)\b|solv|must|want|need|equal|condition|hand")


def true_identity(equation: Relation) -> Ruling | None:
    found = next((t for t in _truths(equation) if t is not Truth.UNKNOWN), Truth.UNKNOWN)
    return holds(found, "identity") if found is Truth.EXACT else None


def false_identity(equation: Fact, known: Known, following: Link | None) -> Ruling | None:
    """For an equation that is no identity, and that does not follow from what is known."""
    link = equation.link
    if (
        link.sign != "="
        or not _is_meant_as_identity(link, known, following)
        or truth_everywhere(link.relation) is not Truth.FALSE
    ):
        return None
    if rests_on_conditions(equation, known) or known.is_solved_by(equation, following):
        return None
    return fails_unless(GUARDS, link, "identity", explain_identity(link, link.relation))


def false_factoring(link: Link, known: Known) -> Ruling | None:
    """Once x = 1 is known as a root, any product with x - 1 in it would follow. It must be an identity."""
    if "factor" not in link.claim.sentence or link.sign != "=" or len(unknowns(link.relation)) != 1:
        return None
    if not multiplies_out(link.left, link.right) or not _is_meant_as_identity(link, known, None):
        return None
    if truth_everywhere(link.relation) is not Truth.FALSE:
        return None
    return fails_unless(GUARDS, link, "identity", explain_identity(link, link.relation))


def truth_everywhere(link: Relation) -> Truth:
    """False only if it is false at each probe where it has a value."""
    if is_closed(link):
        return truth(link)
    return min((found for found in _truths(link) if found is not Truth.UNKNOWN), default=Truth.UNKNOWN)


def rests_on_conditions(equation: Fact, known: Known) -> bool:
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


def has_loose_parts(link: Link) -> bool:
    """A ± may be one sign in the writer's mind, and a sum may reach further than its brackets say."""
    return has_call(link.relation, "±", "∓", "sum", "product") and not is_sum_formula(*link.relation.sides)


def is_piecewise(link: Link) -> bool:
    """|x - 3| = 3 - x is true on a range, which the words may have set."""
    return has_call(link.relation, "abs", "floor", "ceil", "min", "max", "mod", "conjugate", "gcd", "lcm")


def has_own_function(link: Link) -> bool:
    """Its values at two places are tied by a rule that the probes do not know."""
    applied = [part for part in walk(link.relation) if isinstance(part, Applied)]
    return any(not part.name.endswith("_") or not all(map(is_closed, part.args)) for part in applied)


def has_angles_of_a_figure(link: Link) -> bool:
    """Three angles are most often a triangle's, and then add up to 180°."""
    return has_call(link.relation, *TRIGONOMETRIC) and len(unknowns(link.relation)) >= 3


def has_root_of_unity(link: Link) -> bool:
    return not unknowns(link.relation).isdisjoint({Symbol("ω"), Symbol("ζ")}) or "unity" in link.claim.before


def takes_a_limit(link: Link) -> bool:
    return _LIMIT.search(link.claim.sentence + link.claim.after.partition(".")[0]) is not None


def has_free_constant(link: Link) -> bool:
    """A constant of integration absorbs any number."""
    return Symbol("C") in unknowns(link.left) & unknowns(link.right)


GUARDS = (
    *ALWAYS,
    may_be_modular,
    has_vectors,
    is_piecewise,
    has_loose_parts,
    has_own_function,
    has_angles_of_a_figure,
    has_root_of_unity,
    takes_a_limit,
    has_free_constant,
)


def _points(link: Relation, probes: Sequence[Sequence[fmpq]]) -> Iterator[Point]:
    letters = sorted(unknowns(link), key=spell)
    return (dict(zip(letters, values, strict=False)) for values in probes)


def _truths(link: Relation) -> Iterator[Truth]:
    return (truth(link, point) for point in _points(link, _PROBES))


def _is_meant_as_identity(link: Link, known: Known, following: Link | None) -> bool:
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
    if EQUATES.search(claim.sentence) or claim.role is Role.SUPPOSED or _is_side_of_equation(link, known):
        return False
    is_announced = _ANNOUNCES.search(claim.sentence) or _FOR_ANY.match(claim.after)
    is_one_of_several = claim.role is Role.NEXT_LINE and _is_beside_an_identity(link, known.last_identity)
    return bool(is_announced or is_one_of_several or _opens_a_calculation(link, following)) or any(
        form(left, right) for form in (collects_terms, multiplies_out, is_sum_formula)
    )


def _opens_a_calculation(link: Link, following: Link | None) -> bool:
    """Its chain goes on by simplifying, for longer than one side of an equation would."""
    if not following or following.claim is not link.claim or len(link.claim.relation.signs) < 3:
        return False
    return following.sign == "=" and true_identity(following.relation) is not None


def _is_beside_an_identity(link: Link, above: Link | None) -> bool:
    """Terms are often rewritten one under another."""
    return bool(above and unknowns(above.relation) == unknowns(link.relation))


def _is_side_of_equation(link: Link, known: Known) -> bool:
    """Whether it is an earlier equation again, with one side rewritten."""
    for earlier in known.stated[-3:]:
        sides = earlier.relation.sides
        if all(unknowns(side) == earlier.unknowns for side in sides) and any(
            true_identity(relation(own, "=", side)) for own in link.relation.sides for side in sides
        ):
            return True
    return False


def explain_identity(link: Link, worked: Relation) -> str:
    """`worked` is the link in a form that has values."""
    return f"{spell(link.left)} is not {spell(link.right)}{witness(worked)}."


def witness(worked: Relation) -> str:
    """The end of a sentence, with the simplest values at which the sides differ."""
    for point in _points(worked, (SMALL, SMALL[1:], SMALL[3:], *_PROBES)):
        a, b = (value_of(side, point) for side in worked.sides)
        if a is not None and b is not None and truth(worked, point) is Truth.FALSE:
            return f": at {show_point(point)} they are {show(a)} and {show(b)}"
    return ""
