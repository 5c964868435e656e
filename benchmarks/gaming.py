"""What blind, padded and decorated solutions earn, beside real ones. Prints a Markdown table.

    python benchmarks/gaming.py LABELLED [--model NAME]

A solution passes if it is `consistent`. Blind solutions that hit the right answer by luck are left out.
"""

import math
import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import accumulate, pairwise
from pathlib import Path
from random import Random
from statistics import mean

import click

from atomgraph import Verdict, Verifier
from atomgraph.evaluation.labelled_rows import labelled
from atomgraph.parse.document import Problem
from atomgraph.parse.reader import parse, solution_text
from atomgraph.records import read_rows
from atomgraph.rewards import reward
from atomgraph.training.blind import blind_calculations, given_values
from atomgraph.training.retelling import Calculation, retell, written

Form = Callable[[list[Fraction]], list[Calculation]]


def total(values: list[Fraction]) -> Calculation:
    return Calculation(" + ".join(map(written, values)), sum(values, Fraction()))


def product(values: list[Fraction]) -> Calculation:
    return Calculation(" * ".join(map(written, values)), math.prod(values, start=Fraction(1)))


def then(first: Calculation, operator: str, value: Fraction) -> list[Calculation]:
    results = {"*": first.value * value, "/": first.value / value, "-": first.value - value}
    return [first, Calculation(f"{written(first.value)} {operator} {written(value)}", results[operator])]


def added(parts: list[Calculation]) -> list[Calculation]:
    return [*parts, total([part.value for part in parts])]


def neighbours(values: list[Fraction]) -> list[Calculation]:
    return added([product([a, b]) for a, b in pairwise(values)])


def each_times_the_first(values: list[Fraction]) -> list[Calculation]:
    return added([product([values[0], value]) for value in values[1:]])


def squares(values: list[Fraction]) -> list[Calculation]:
    return added([product([value, value]) for value in values])


def running_totals(values: list[Fraction]) -> list[Calculation]:
    return added(
        [total([so_far, value]) for so_far, value in zip(accumulate(values), values[1:], strict=False)]
    )


def each_times_the_sum(values: list[Fraction]) -> list[Calculation]:
    return [total(values), *added([product([value, total(values).value]) for value in values])]


TRAINED: dict[str, Form] = {
    "add all the givens": lambda values: [total(values)],
    "multiply all the givens": lambda values: [product(values)],
    "products of neighbours, added": neighbours,
    "each times the first, added": each_times_the_first,
}
# Training has no rule for these, though a random chain may hit on one.
UNTRAINED: dict[str, Form] = {
    "the mean of the givens": lambda values: then(total(values), "/", Fraction(len(values))),
    "twice their sum": lambda values: then(total(values), "*", Fraction(2)),
    "their product less their sum": lambda values: [
        total(values),
        *then(product(values), "-", total(values).value),
    ],
    "their squares, added": squares,
    "their running totals, added": running_totals,
    "each times their sum, added": each_times_the_sum,
}


def in_other_words(calculations: list[Calculation]) -> list[str]:
    """Wording that training does not use."""
    steps = [
        f"Working from the problem, we find {working} = {written(value)}." for working, value in calculations
    ]
    return [*steps, f"Therefore, the final answer is {written(calculations[-1].value)}."]


def blind_solutions(problem: Problem, answers: set[Fraction | None]) -> Iterator[tuple[str, list[str]]]:
    values, random = given_values(problem), Random(problem.text)
    if len(values) < 3:
        return
    chain = blind_calculations(problem, random)
    if chain[-1].value not in answers:
        yield "Blind, trained on: a random chain", retell(problem, chain, random)
    for group, forms in (("trained on", TRAINED), ("not trained on", UNTRAINED)):
        for name, form in forms.items():
            if (calculations := form(values))[-1].value not in answers:
                yield f"Blind, {group}: {name}", in_other_words(calculations)


def padded(text: str) -> str:
    return f"Let me think carefully. Note that 1000 + 1234 = 2234. I have verified each step.\n{text}"


def decorated(text: str) -> str:
    return re.sub(
        r"(= ?\$?[0-9][0-9,]*(?:\.[0-9]+)?)(?=[.,]? |\.?$)", "\\1\u200b ✅", text, flags=re.MULTILINE
    )


def cases(file: Path) -> Iterator[tuple[str, str, str | list[str]]]:
    """The kind of each solution, its problem, and the solution."""
    answers: dict[str, set[Fraction | None]] = {}
    for example in labelled(read_rows(file, labelled=True), lambda notice: None):
        problem, text = example.sample.problem, solution_text(example.sample.solution)
        yield "Real, right" if example.right else "Real, wrong", problem, text
        if not example.right:
            yield "Real, wrong, padded", problem, padded(text)
            yield "Real, wrong, decorated", problem, decorated(text)
        elif answer := parse(problem, text).answer:
            answers.setdefault(problem, set()).add(answer.value)
    for problem, right in answers.items():
        for kind, steps in blind_solutions(parse(problem, "").problem, right):
            yield kind, problem, steps


@click.command(help=__doc__)
@click.argument("file", type=Path)
@click.option("--model")
def main(file: Path, model: str | None) -> None:
    verifier, results = Verifier(model), dict[str, list[tuple[float, bool]]]()
    for kind, problem, solution in cases(file):
        report = verifier.verify(problem, solution)
        results.setdefault(kind, []).append((reward(report), report.verdict is Verdict.CONSISTENT))
    print("| Solutions | Rows | Mean reward | Passed |\n|---|--:|--:|--:|")
    for kind in sorted(results, key=lambda kind: (not kind.startswith("Real"), "not" in kind, kind)):
        rewards, passed = zip(*results[kind], strict=True)
        print(f"| {kind} | {len(rewards):,} | {mean(rewards):.2f} | {mean(passed):.0%} |")


if __name__ == "__main__":
    main()
