"""Congruences and divisibility between plain numbers."""

from functools import partial

from atomgraph.checks.links import Link, Shape
from atomgraph.checks.memory.known import Known
from atomgraph.checks.rules.rule import Example, rule
from atomgraph.checks.rulings import UNREAD, Ruling, Topic, fails, holds
from atomgraph.maths.comparison import Truth, truth
from atomgraph.maths.congruences import residue
from atomgraph.maths.evaluation import evaluate
from atomgraph.maths.spelling import spell
from atomgraph.maths.values import integer
from atomgraph.report import FindingKind


@rule(
    "divisibility",
    Shape.CLOSED,
    Topic.NUMBERS,
    Example("Find the last digit.", r"$7^{2024} \equiv «3|1» \pmod{5}$"),
    kind=FindingKind.FALSE_EQUATION,
)
def divisibility(link: Link, known: Known) -> Ruling | None:
    """A congruence between plain numbers, or one number that is said to divide another."""
    if not link.relation.modulus and link.sign not in "∣∤":
        return UNREAD  # a sign that no rule knows
    if (found := truth(link.relation)) is not Truth.FALSE:
        return holds(found)
    if link.relation.modulus:
        return fails(partial(_explain_congruence, link, integer(evaluate(link.relation.modulus))))
    divisor, whole = spell(link.left), spell(link.right)
    rest = residue(link.right, abs(integer(evaluate(link.left))))
    return fails(
        f"{whole} is not divisible by {divisor}: it leaves {rest}." if rest else f"{divisor} divides {whole}."
    )


def _explain_congruence(link: Link, modulus: int) -> str:
    left, right = spell(link.left), spell(link.right)
    leaves, other_leaves = (residue(side, modulus) for side in link.relation.sides)
    if link.sign in "≠≢":
        return f"{left} and {right} both leave {leaves} when divided by {modulus}."
    other = f"not {right}" if right == str(other_leaves) else f"but {right} leaves {other_leaves}"
    return f"{left} leaves {leaves} when divided by {modulus}, {other}."
