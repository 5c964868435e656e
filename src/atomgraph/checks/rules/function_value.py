"""Values of the writer's own functions and sequences."""

from dataclasses import replace

from atomgraph.checks.guards.systems import holds_for_a_modulus
from atomgraph.checks.links import Link, Shape
from atomgraph.checks.memory.known import Known
from atomgraph.checks.rules.rule import Example, rule
from atomgraph.checks.rulings import UNREAD, Ruling, Topic, fails, holds
from atomgraph.linking.roles import Role
from atomgraph.maths.comparison import Truth, truth
from atomgraph.maths.evaluation import value_of
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import is_closed
from atomgraph.maths.values import show


@rule(
    "function-value",
    Shape.EQUATION,
    Topic.NUMBERS | Topic.FUNCTION,
    Example("Let $f(x) = x^3 - 3x + 1$. Find $f(-2)$.", "$f(-2) = «-13|-1»$"),
)
def function_value(link: Link, known: Known) -> Ruling | None:
    """A value of a function that has a formula, or a term of a sequence that has a recurrence."""
    expanded = known.fact(link).relation
    if expanded is link.relation or not is_closed(expanded) or link.claim.role is Role.GIVEN:
        return None
    found = truth(expanded)
    if found is not Truth.FALSE:
        return holds(found)
    true, stated = map(value_of, expanded.sides)
    if link.sign != "=" or true is None or stated is None:
        return None
    if holds_for_a_modulus(replace(link, relation=expanded)):
        return UNREAD._replace(by=holds_for_a_modulus.__name__)
    claimed = spell(link.right) + ("" if spell(link.right) == show(stated) else f", which is {show(stated)}")
    formula = known.definitions.formula_for(link.relation)
    return fails(
        f"With {formula}, {spell(link.left)} is {show(true)}, not {claimed}.",
        is_sure=not known.definitions.is_coupled(link.relation),
    )
