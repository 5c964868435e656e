"""Steps from an equation with roots, logarithms, exponents or sines, which cannot be solved exactly here."""

from fractions import Fraction

from atomgraph.checks.rules.adjustments import may_be_made_whole
from atomgraph.checks.rules.derivation import GUARDS, does_not_follow, is_said_to_follow
from atomgraph.checks.rules.excuses import numeral_of
from atomgraph.checks.rules.guards import names_another
from atomgraph.checks.rules.known import Fact, Known
from atomgraph.checks.rules.ruling import Ruling, fails_unless
from atomgraph.linking.roles import Role
from atomgraph.maths.comparison import Truth, truth
from atomgraph.maths.crossings import crossings, is_continuous
from atomgraph.maths.notation import TRIGONOMETRIC
from atomgraph.maths.solving import arbitrary_point
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import (
    Applied,
    Either,
    Expr,
    Relation,
    call,
    contents,
    difference,
    has_call,
    has_kind,
    number,
    relation,
    substitute,
)
from atomgraph.maths.values import size

_MAX_BISECTED = 120  # nodes of an equation


def wrong_solution(equation: Fact, known: Known) -> Ruling | None:
    """x = 4 after 2^x = 8. Squaring or splitting into cases may rightly give a value that does not fit."""
    previous, value, link = known.previous_in_same_unknowns(equation), equation.solved_value, equation.link
    if not (previous and value and is_said_to_follow(equation)) or names_another(link) or link.sign != "=":
        return None
    if has_call(previous[0].relation, "sqrt", "abs", "floor", "ceil") or known.is_polynomial(previous[0]):
        return None
    tried = substitute(previous[0].relation, dict.fromkeys(equation.unknowns, value))
    assert isinstance(tried, Relation)
    if (
        truth(tried) is not Truth.FALSE
        or _is_rounded(equation, previous[0], known)
        or known.follows_from_elsewhere(equation)
    ):
        return None
    message = f"{spell(link.relation)} does not fit {spell(previous[0].link.relation)}."
    return fails_unless(GUARDS, link, "wrong solution", message)


def lost_crossing(equation: Fact, known: Known) -> Ruling | None:
    """A rewriting that is false at each solution that bisection finds for the equation before it."""
    previous = known.previous_in_same_unknowns(equation)
    if not previous or equation.link.claim.role is not Role.REWRITTEN or not is_said_to_follow(equation):
        return None
    old, new = previous[0].relation, equation.relation
    may_use_other_facts = len(equation.unknowns) > 1 and len(known.system_for(equation)) > 1
    solves_for_angle = has_call(old, *TRIGONOMETRIC) != has_call(new, *TRIGONOMETRIC)
    if (
        equation.solved_value
        or may_use_other_facts
        or solves_for_angle
        or not all(map(_is_exact, (old, new)))
    ):
        return None
    letter, *rest = sorted(equation.unknowns, key=spell)
    others = arbitrary_point(rest)
    points = [{letter: value, **others} for value in crossings(difference(*old.sides), letter, others)]
    if {truth(new, point) for point in points} != {Truth.FALSE} or known.follows_from_elsewhere(equation):
        return None
    witness = min(points, key=lambda point: float(size(point[letter])))
    return fails_unless(
        GUARDS, equation.link, "lost crossing", does_not_follow(equation, previous, witness) + "."
    )


def _is_rounded(equation: Fact, premise: Fact, known: Known) -> bool:
    """x = 37° after tan x = 3/4: the premise's sides change order within one of the value's last place."""
    value = equation.solved_value
    numeral = value and numeral_of(value)
    if (
        not value
        or not numeral
        or not (numeral.places or has_call(value, "°") or may_be_made_whole(equation.link, known))
    ):
        return False
    place: Expr = number(Fraction(1, 10**numeral.places))
    place = call("°", place) if has_call(value, "°") else place
    left, right = premise.relation.sides
    ends = (difference(value, place), call("+", value, place))
    orders = [substitute(relation(left, "<", right), dict.fromkeys(equation.unknowns, end)) for end in ends]
    return len({truth(order) for order in orders if isinstance(order, Relation)}) > 1


def _is_exact(equation: Relation) -> bool:
    held = contents(equation)
    is_plain = not held.has_decimal and equation.signs == ("=",) and not has_kind(equation, Applied, Either)
    return is_plain and held.size < _MAX_BISECTED and is_continuous(equation)
