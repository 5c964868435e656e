"""Right solutions whose answer is no whole number.

Every answer in GSM8K is whole, and a model that saw nothing else would suspect any bill of $21.30.
"""

from fractions import Fraction
from random import Random

from atomgraph.graph import AtomKind
from atomgraph.linking.reasoning import Reasoning
from atomgraph.maths.numerals import exact
from atomgraph.parse.prose.nouns import DIMENSION
from atomgraph.span import Span
from atomgraph.training.reworking import carry_forward, digits_of, edited, is_in_digits, is_plain

_CENTS = (10, 20, 25, 35, 40, 50, 60, 75, 80, 99)


def vary(reasoning: Reasoning, random: Random) -> tuple[str, list[str]] | None:
    """The problem with a price or measure a little larger, and the solution worked out again."""
    nodes, problem = reasoning.nodes, reasoning.document.problem.text
    measures = [
        (atom, given)
        for atom in sorted(reasoning.live)
        if nodes[atom].kind is AtomKind.GIVEN and (given := nodes[atom].result)
        if is_in_digits(given) and given.unit in DIMENSION and given.magnitude == 1 and given.value < 1000
    ]
    if not measures or not is_plain(reasoning):
        return None
    atom, given = random.choice(measures)
    value = given.value + Fraction(random.choice(_CENTS) if given.unit == "dollar" else 50, 100)
    steps = carry_forward(reasoning, {}, {atom: value}, places=2)
    changed = edited(problem, Span(0, len(problem)), {digits_of(given, problem): exact(value)})
    return (changed, steps) if steps else None
