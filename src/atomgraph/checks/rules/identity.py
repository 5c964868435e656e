"""Expanding, factoring and simplifying."""

from atomgraph.checks.algebra.identities import is_false_identity
from atomgraph.checks.algebra.probing import explain_identity
from atomgraph.checks.links import Link, Shape
from atomgraph.checks.memory.known import Known
from atomgraph.checks.rules.rule import Example, rule
from atomgraph.checks.rulings import Ruling, Topic, fails


@rule(
    "identity", Shape.EQUATION, Topic.IDENTITY, Example("Expand (x + 5)^2.", "(x + 5)^2 = x^2 + «|10x + »25")
)
def identity(link: Link, known: Known) -> Ruling | None:
    """An expansion or a simplification that is false. Both its place and its form must show that it is meant
    to hold for all values: it stands in a chain, or the words say expand, factor or simplify.
    """
    if known.may_be_another_curve(link) or not is_false_identity(known.fact(link), known):
        return None
    return fails(lambda: explain_identity(link, link.relation))
