"""A function's value that is looked up again."""

from dataclasses import replace

from atomgraph.checks.guards.mixed_units import changes_unit
from atomgraph.checks.guards.systems import holds_for_a_modulus
from atomgraph.checks.links import Link, Shape
from atomgraph.checks.memory.known import Known
from atomgraph.checks.rules.rule import Example, rule
from atomgraph.checks.rulings import UNREAD, Ruling, Topic, fails
from atomgraph.maths.comparison import Truth, truth
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import Number, contents, is_closed, relation


@rule(
    "recalled-value",
    Shape.EQUATION,
    Topic.OTHER,
    Example("Find $f(3)$.", "First $f(1) = 2 + 2 = 4$. Then $f(3) = f(1) = «5|4»$."),
)
def recalled_value(link: Link, known: Known) -> Ruling | None:
    """A function's value that was worked out once, and is later used as another."""
    results = known.found.results.get(link.left, set())
    if not link.place or link.sign != "=" or len(results) != 1 or not isinstance(link.right, Number):
        return None
    (found,) = results
    claimed = replace(link, relation=relation(found, "=", link.right))
    if (
        not is_closed(found)
        or contents(claimed.relation).has_decimal
        or truth(claimed.relation) is not Truth.FALSE
    ):
        return None
    if holds_for_a_modulus(claimed) or changes_unit(claimed):
        return UNREAD
    return fails(f"{spell(link.left)} was found to be {spell(found)}, not {spell(link.right)}.")
