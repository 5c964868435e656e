"""Bare calculations, put into ordinary words.

Right and wrong rows are worded by the same rules, so the wording says nothing about the label.
"""

import re
from collections.abc import Sequence
from fractions import Fraction
from random import Random
from typing import NamedTuple

from atomgraph.linking.reasoning import Reasoning
from atomgraph.maths.numerals import decimal_places, exact
from atomgraph.model.features.v1.unit_algebra import asked_measure
from atomgraph.model.features.v2.story import names_in, story_of
from atomgraph.parse.document import Problem
from atomgraph.training.reworking import is_plain, value_of, working_of

_SENTENCES = (
    "{sum}",
    "{sum} {things}",
    "So {sum} {things}.",
    "That is {sum} {things}.",
    "This gives {sum}.",
    "Next, we calculate {sum}.",
    "There are {sum} {things}.",
    "{name} has {sum} {things}.",
    "Then {name} gets {sum} {things} in total.",
    "The number of {things} is {sum}.",
    "Putting these together, we get {sum} {things}.",
)
_ENDINGS = ("The answer is {answer}.", "#### {answer}", "So the answer is {answer} {things}.")
_OPERATOR = re.compile(r"(?<=[0-9)%])\s*([-+*/])\s*")


class Calculation(NamedTuple):
    working: str
    value: Fraction


def written(value: Fraction) -> str:
    return exact(value if decimal_places(value) in range(5) else round(value, 2))


def retell(problem: Problem, calculations: Sequence[Calculation], random: Random) -> list[str]:
    """One step for each calculation, and one for the answer."""
    names = names_in(problem.sentences[0].tokens, story_of(problem).names)
    asked = asked_measure(problem).unit
    nouns = {given.unit: given.after for given in problem.quantities if given.after[:3] == given.unit[:3]}
    things = nouns.get(asked) or (f"{asked}s" if asked.isalpha() else "")
    styles = random.sample(_SENTENCES, 2)
    steps = []
    for calculation in calculations:
        is_last = calculation is calculations[-1]
        steps.append(
            random.choice(styles).format(
                sum=f"{calculation.working} = {written(calculation.value)}",
                things=things if is_last else random.choice([things, *nouns.values()]),
                name=names[0].title() if names else "One",
            )
        )
    return [*steps, random.choice(_ENDINGS).format(answer=written(calculations[-1].value), things=things)]


def calculations_of(reasoning: Reasoning) -> list[Calculation]:
    """What a solution's answer rests on, or nothing if that is not all plain arithmetic."""
    nodes = [reasoning.nodes[atom] for atom in sorted(reasoning.live)] if is_plain(reasoning) else []
    return read_equations([working_of(node).of(reasoning.document.text) for node in nodes if node.equation])


def read_equations(equations: Sequence[str]) -> list[Calculation]:
    """The calculations in equations such as "12*2=24" and "X=0.7+0.2", or none if one has to be solved."""
    calculations = []
    for equation in equations:
        workings = [
            _OPERATOR.sub(r" \1 ", side.strip()) for side in equation.split("=") if _OPERATOR.search(side)
        ]
        if len(workings) != 1 or (value := value_of(workings[0])) is None:
            return []
        calculations.append(Calculation(workings[0], value))
    return calculations
