"""Bounds that are claimed for every value."""

from atomgraph.checks.algebra.ranges import all_true, plainness, turning_samples
from atomgraph.checks.links import Link, Shape
from atomgraph.checks.memory.known import Known
from atomgraph.checks.rules.rule import Example, rule
from atomgraph.checks.rulings import Ruling, Topic, fails
from atomgraph.language.english import English
from atomgraph.linking.roles import Role
from atomgraph.maths.comparison import Truth, truth
from atomgraph.maths.evaluation import show_point, value_of
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import Symbol, unknowns
from atomgraph.maths.values import show
from atomgraph.parse.symbols.passages import RELATION


@rule(
    "bound",
    Shape.INEQUALITY,
    Topic.OTHER,
    Example("Find the least value of $x + 25/x$.", r"We have $x + 25/x \ge «25|10»$ for every $x > 0$."),
)
def bound(link: Link, known: Known) -> Ruling | None:
    """An inequality in one unknown that is said to hold for every value, and fails at one."""
    letters = unknowns(link.relation)
    reach = English.for_every.match(link.claim.after + " .")
    if len(letters) != 1 or not reach or link.claim.role is Role.GIVEN:
        return None
    if English.wants.search(link.claim.sentence):
        return None
    (letter,) = letters
    if letter in link.relation.sides or not isinstance(letter, Symbol):
        return None  # "c ≤ 2 for all v" is a condition on c, and f(x) does not take every value
    conditions = [link.following] if link.following and RELATION in reach[0] else []
    for value in sorted((v for v in turning_samples(letter, [link]) if v > 0), key=plainness):
        if all_true(conditions, letter, value) and truth(link.relation, {letter: value}) is Truth.FALSE:
            sides = " and ".join(
                show(v) for side in link.relation.sides if (v := value_of(side, {letter: value})) is not None
            )
            message = (
                f"{spell(link.relation)} is false at {show_point({letter: value})}: its sides are {sides}."
            )
            return fails(message)
    return None
