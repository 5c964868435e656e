"""Equations that follow from earlier ones."""

from atomgraph.checks.algebra.derivation import consequence
from atomgraph.checks.links import Link, Shape
from atomgraph.checks.memory.known import Known
from atomgraph.checks.rules.rule import Example, rule
from atomgraph.checks.rulings import Ruling, Topic, holds
from atomgraph.maths.comparison import Truth


@rule(
    "consequence",
    Shape.EQUATION,
    Topic.STEP,
    Example("Solve $7x - 11 = 3x + 25$.", "So $4x = 36$."),
    kind=None,
)
def follows(link: Link, known: Known) -> Ruling | None:
    """An equation that the one before it, or all that is known, bears out."""
    found = consequence(known.fact(link), known)
    return holds(found)._replace(adds_nothing=True) if found <= Truth.ROUNDED else None
