"""A value that does not fit an equation which cannot be solved exactly here."""

from fractions import Fraction

from atomgraph.checks.algebra.adjustments import may_be_made_whole
from atomgraph.checks.algebra.derivation import premise_beyond_polynomials
from atomgraph.checks.links import Link, Shape
from atomgraph.checks.memory.facts import Fact
from atomgraph.checks.memory.known import Known
from atomgraph.checks.rules.rule import Example, rule
from atomgraph.checks.rulings import Ruling, Topic, fails
from atomgraph.checks.sides import names_another
from atomgraph.maths.amounts import numeral_of
from atomgraph.maths.comparison import Truth, truth
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import Expr, Relation, call, difference, has_call, number, relation, substitute


@rule(
    "wrong-solution",
    Shape.EQUATION,
    Topic.STEP | Topic.RESIDUES,
    Example("Find $n$.", "We have $2^n = 32$, so $n = «6|5»$."),
)
def wrong_solution(link: Link, known: Known) -> Ruling | None:
    """A value that is said to solve an equation with exponents, logarithms or sines, and does not fit it."""
    equation = known.fact(link)
    value = equation.solved_value
    previous = value and premise_beyond_polynomials(link, known)
    if not (previous and value) or names_another(link) or link.sign != "=":
        return None
    # Squaring, or splitting into cases, may rightly give a value that does not fit.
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
    return fails(message)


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
