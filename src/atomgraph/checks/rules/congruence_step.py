"""Congruences in one unknown."""

from atomgraph.checks.algebra.residues import fitting_residues
from atomgraph.checks.links import Link, Shape
from atomgraph.checks.memory.known import Known
from atomgraph.checks.rules.rule import Example, rule
from atomgraph.checks.rulings import HOLDS, Ruling, Topic, fails
from atomgraph.checks.sides import is_an_alternative
from atomgraph.linking.roles import SAID_TO_FOLLOW
from atomgraph.maths.evaluation import evaluate
from atomgraph.maths.limits import MAX_RESIDUES
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import unknowns
from atomgraph.maths.values import integer


@rule(
    "congruence-step",
    Shape.CONGRUENCE,
    Topic.OTHER,
    Example("Find the least such $n$.", r"We have $3n \equiv 2 \pmod 7$, so $n \equiv «4|3» \pmod 7$."),
)
def congruence_step(link: Link, known: Known) -> Ruling | None:
    """A congruence in one unknown that is said to follow from the last, and shares no solution with it."""
    letters, earlier, previous = unknowns(link.relation), known.congruences, known.previous
    if (
        link.sign not in "=≡"
        or len(letters) != 1
        or not link.relation.modulus
        or unknowns(link.relation.modulus)
    ):
        return None
    modulus = integer(evaluate(link.relation.modulus))
    alike = [
        e for e in earlier if unknowns(e.relation) == letters and e.relation.modulus == link.relation.modulus
    ]
    if not 1 < modulus <= MAX_RESIDUES:
        return None
    fitting = fitting_residues(link, modulus)
    if len(fitting) == modulus or any(
        _is_narrowed(fitting_residues(each, modulus), fitting) for each in alike
    ):
        return HOLDS
    if not alike or alike[-1] is not previous or link.place or link.claim.role not in SAID_TO_FOLLOW:
        return None
    if is_an_alternative(link):
        return None
    solutions = fitting_residues(previous, modulus)
    if not solutions or any(fitting & fitting_residues(each, modulus) for each in alike):
        return None
    (letter,) = letters
    message = (
        f"{spell(link.relation)} does not follow from {spell(previous.relation)}, "
        f"which {spell(letter)} = {min(solutions)} fits."
    )
    return fails(message)


def _is_narrowed(earlier: set[int], later: set[int]) -> bool:
    return bool(earlier) and (earlier <= later or (bool(later) and later <= earlier))
