"""Polynomials in one letter, factored."""

from dataclasses import replace

from atomgraph.checks.algebra.identities import is_meant_as_identity
from atomgraph.checks.algebra.likeness import multiplies_out
from atomgraph.checks.algebra.probing import explain_identity, truth_everywhere
from atomgraph.checks.links import Link, Shape
from atomgraph.checks.memory.known import Known
from atomgraph.checks.rules.rule import Example, rule
from atomgraph.checks.rulings import Ruling, Topic, fails
from atomgraph.language.english import English
from atomgraph.maths.comparison import Truth
from atomgraph.maths.tree import unknowns


@rule(
    "factoring",
    Shape.EQUATION,
    Topic.IDENTITY,
    Example(
        "Solve $x^3 - 7x + 6 = 0$.",
        "One root is $x = 1$. Factoring, $x^3 - 7x + 6 = (x - 1)(x^2 + x - «5|6»)$.",
    ),
)
def factoring(link: Link, known: Known) -> Ruling | None:
    """A polynomial in one letter that is said to be factored, and is not what its factors multiply out to."""
    # Once x = 1 is known as a root, any product with x - 1 in it would follow. So this comes first.
    if (
        not English.factors.search(link.claim.sentence)
        or link.sign != "="
        or len(unknowns(link.relation)) != 1
    ):
        return None
    if not multiplies_out(link.left, link.right) or not is_meant_as_identity(replace(link, later=()), known):
        return None
    if truth_everywhere(link.relation) is not Truth.FALSE:
        return None
    return fails(lambda: explain_identity(link, link.relation))._replace(adds_nothing=True)
