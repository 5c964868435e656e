"""Inequalities between plain numbers."""

from atomgraph.checks.links import Link, Shape
from atomgraph.checks.memory.known import Known
from atomgraph.checks.rules.rule import Example, rule
from atomgraph.checks.rulings import UNREAD, Ruling, Topic, fails, holds
from atomgraph.checks.sides import all_readings, shown_value
from atomgraph.maths.amounts import numeral_of
from atomgraph.maths.comparison import ORDERS, Truth, truth
from atomgraph.maths.spelling import spell
from atomgraph.report import FindingKind


@rule(
    "comparison",
    Shape.CLOSED,
    Topic.NUMBERS,
    Example("Round √150 down.", r"We have $«13|12» < \sqrt{150}$."),
    kind=FindingKind.FALSE_EQUATION,
)
def comparison(link: Link, known: Known) -> Ruling | None:
    """An inequality between plain numbers."""
    if link.sign not in (*ORDERS, "≠") or link.relation.modulus:
        return None
    if (found := truth(link.relation)) is not Truth.FALSE:
        return holds(found)
    return (
        UNREAD
        if any(truth(each) is Truth.EXACT for each in all_readings(link))
        else fails(lambda: _explain(link))
    )


def _explain(link: Link) -> str:
    worked = [f"{spell(side)} is {shown_value(side)}" for side in link.relation.sides if not numeral_of(side)]
    return f"{spell(link.relation)} is false" + (f": {' and '.join(worked)}." if worked else ".")
