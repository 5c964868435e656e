"""Equations that hold whatever their letters are."""

from atomgraph.checks.algebra.probing import is_identity
from atomgraph.checks.links import Link, Shape
from atomgraph.checks.memory.known import Known
from atomgraph.checks.rules.rule import Example, rule
from atomgraph.checks.rulings import HOLDS, Ruling, Topic


@rule(
    "true-identity",
    Shape.EQUATION,
    Topic.IDENTITY,
    Example("Find $S$.", "$(x + 5)^2 = x^2 + 10x + 25$"),
    kind=None,
)
def true_identity(link: Link, known: Known) -> Ruling | None:
    """An equation that is true whatever its letters are."""
    return HOLDS if is_identity(known.fact(link).relation) else None
