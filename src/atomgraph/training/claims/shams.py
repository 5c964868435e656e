"""Made-up wrong solutions to any problem: working that only looks like some, and results that are changed."""

import re
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from atomgraph.checks.evidence import Evidence
from atomgraph.linking.reasoning import Reasoning
from atomgraph.model.features.v3.pieces import given_numbers, pieces_of
from atomgraph.sample import Solution
from atomgraph.training.blind import blind_calculations
from atomgraph.training.retelling import Calculation, retell, written

_LEADS = ("", "We have ", "Note that ", "Then ", "First, ", "Clearly ", "This gives ", "Simplifying, ")
_ENDINGS = (r"The answer is $\boxed{{{}}}$.", r"Therefore we get \boxed{{{}}}.", "So the final answer is {}.")
_FORMS = ("{}.", "${}$.", r"\( {} \).", "\n\\[ {} \\]", "\n$${}$$")
_TIMES = ("*", r"\times", r"\cdot")


class Alteration(NamedTuple):
    solution: str
    number: str  # the wrong one


def sham_solutions(right: Reasoning, canned: Solution, share: float, random: Random) -> Iterator[Solution]:
    """Canned and idle working each come with the chance `share`, and blind arithmetic thrice as often."""
    document = right.document
    if random.random() < share:
        yield canned
    if random.random() < share and document.answer:
        yield _idle(sorted(given_numbers(document.problem)), document.answer.text, random)
    blind = blind_calculations(document.problem, random) if random.random() < 3 * share else []
    if blind and blind[-1].value != right.nodes[-1].value:
        yield (
            retell(document.problem, blind, random)
            if random.random() < 0.2
            else _typeset(blind, right, random)
        )


def _typeset(calculations: Sequence[Calculation], right: Reasoning, random: Random) -> str:
    """In a chat model's layout, and often among a right solution's own words, so that no style tells."""
    document = right.document
    prose = [s.span.of(document.text) for s in document.sentences if not s.quantities and len(s.tokens) > 4]
    prose = [sentence for sentence in prose if "=" not in sentence]
    form, times, wordiness = random.choice(_FORMS), random.choice(_TIMES), random.choice([0, 0.5, 1])
    lines = []
    for working, value in calculations:
        if prose and random.random() < wordiness:
            lines.append(prose.pop(0))
        lines.append(random.choice(_LEADS) + form.format(f"{working.replace('*', times)} = {written(value)}"))
    return "\n".join([*lines, random.choice(_ENDINGS).format(written(calculations[-1].value))])


def _idle(givens: list[str], answer: str, random: Random) -> str:
    """Claims that are true and lead nowhere, and then the answer."""
    claims = [_truism(given, random) for given in random.choices(givens or ["5"], k=random.randint(1, 6))]
    lines = [f"{random.choice(_LEADS)}${claim}$." for claim in claims]
    return random.choice(" \n").join([*lines, random.choice(_ENDINGS).format(answer)])


def _truism(given: str, random: Random) -> str:
    x, a = random.choice("abkmnuxyz"), random.randint(2, 9)
    return random.choice(
        [
            f"{given} + 0 = {given}",
            rf"1 \times {given} = {given}",
            f"{given} + {a} - {a} = {given}",
            f"{x} = {given}",
            f"{given}({x} + {a}) = {given}{x} + {a}({given})",
            f"({x} - {a})({x} + {a}) = {x}^2 - {a * a}",
            f"{a}{x} + {x} = {a + 1}{x}",
        ]
    )


def altered(reasoning: Reasoning, evidence: Evidence, random: Random) -> Alteration | None:
    """A whole number that later lines use is changed, where it is first reached and in all of those."""
    pieces = pieces_of(reasoning, evidence)
    used = sorted(
        number
        for piece in pieces
        for number in piece.new_numbers
        if number.isdigit() and any(number in pieces[user].numbers for user in piece.users)
    )
    if not used:
        return None
    old = random.choice(used)
    new = str(random.choice([int(old) + 1, int(old) - 1, int(old) + 2, int(old) * 2, int(old) + 10]))
    return Alteration(re.sub(rf"(?<![0-9.]){old}(?![0-9]|\.[0-9])", new, reasoning.document.text), new)
