"""Declared premises: each value that a step takes from elsewhere must stand in one of them.

Equal numbers can be a coincidence, so the solution gets the benefit of each doubt: any declared premise that
mentions the value will do, and a number that the step could have brought or worked out itself needs none.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from numbers import Integral
from typing import NamedTuple

from atomgraph.errors import InputError
from atomgraph.linking.knowledge import is_common
from atomgraph.linking.reasoning import Reasoning
from atomgraph.maths.numerals import readable
from atomgraph.parse.document import Answer, Document
from atomgraph.parse.prose.nouns import singular
from atomgraph.parse.prose.syntax import Equation, Form, Formula, Quantity, Sentence, Side
from atomgraph.report import Finding, FindingKind
from atomgraph.span import Span

PROBLEM = -1


class _Gap(NamedTuple):
    source: int
    step: int
    value: Fraction
    span: Span

    def finding(self) -> Finding:
        user = self.step + 1
        source = "the problem" if self.source == PROBLEM else f"step {self.source + 1}"
        message = (
            f"Step {user} uses {readable(self.value)}, which none of its declared premises holds: "
            f"the edge from {source} to step {user} is missing."
        )
        return Finding(
            FindingKind.MISSING_DEPENDENCY, self.step, self.span, message, proved=True, rule="missing-premise"
        )


def check_dependencies(reasoning: Reasoning, dependencies: Sequence[Sequence[int]]) -> Iterator[Finding]:
    """Raises `InputError`, before yielding anything, unless each step lists only earlier steps or -1."""
    _validate(dependencies, len(reasoning.document.steps))
    gaps = list(_undeclared_uses(reasoning.document, dependencies))
    excused = common_knowledge(reasoning.document, (gap.value for gap in gaps))
    return (gap.finding() for gap in gaps if gap.value not in excused)


def common_knowledge(document: Document, values: Iterable[Fraction]) -> set[Fraction]:
    """Those of `values` that need no source: 60 in a text about hours, and 2, as anyone may halve."""
    sentences = (*document.problem.sentences, *document.sentences)
    words = {singular(token.text) for sentence in sentences for token in sentence.tokens}
    words |= {quantity.unit for sentence in sentences for quantity in sentence.quantities}
    return {value for value in values if value == 2 or is_common(float(value), words)}


def values_held(quantity: Quantity) -> set[Fraction]:
    """What a later step may take from a quantity: 0.2 from "20%", 3 and 4 from "3/4", 12 from "3 dozen"."""
    value = quantity.value
    held = {value, value / quantity.magnitude, *map(Fraction, (quantity.magnitude, *quantity.parts))}
    if quantity.unit == "%":
        held.add(value / 100)
    return held


def _validate(dependencies: object, steps: int) -> None:
    if isinstance(dependencies, str | bytes) or not isinstance(dependencies, Sequence):
        raise InputError("dependencies should hold a list of premises for each step, like [[-1], [0]].")
    if len(dependencies) != steps:
        raise InputError(
            f"dependencies has {len(dependencies)} entries, but the solution has {steps} steps. "
            "Give the solution as a list of steps, with one list of premises for each."
        )
    for step, premises in enumerate(dependencies):
        if isinstance(premises, str | bytes) or not isinstance(premises, Sequence):
            raise InputError(f"dependencies[{step}] should be a list of step indices.")
        for premise in premises:
            if (
                isinstance(premise, bool)
                or not isinstance(premise, Integral)
                or not PROBLEM <= int(premise) < step
            ):
                raise InputError(
                    f"dependencies[{step}] holds {premise!r:.20}, but a premise is the index of an earlier "
                    "step, counted from 0, or -1 for the problem."
                )


def _undeclared_uses(document: Document, dependencies: Sequence[Sequence[int]]) -> Iterator[_Gap]:
    sources = {value: PROBLEM for given in document.problem.quantities for value in values_held(given)}
    holders = defaultdict(set, {value: {PROBLEM} for value in sources})
    for step, group in groupby(document.sentences, key=lambda sentence: sentence.step):
        sentences, premises = list(group), set(dependencies[step])
        quantities = [quantity for sentence in sentences for quantity in _quantities(sentence)]
        results = {quantity.value for sentence in sentences for quantity in _results(sentence)}
        settled = results | _perhaps_worked_out(sentences, document.answer)
        for quantity in quantities:
            if not premises.isdisjoint(holders[quantity.value]):
                continue
            for value in _values_used(quantity):
                if value in sources and value not in settled and premises.isdisjoint(holders[value]):
                    settled.add(value)
                    yield _Gap(sources[value], step, value, quantity.span)
        sources |= dict.fromkeys(results, step)
        for quantity in quantities:
            for value in values_held(quantity):
                holders[value].add(step)


def _values_used(quantity: Quantity) -> list[Fraction]:
    """48/2 is read as one fraction, but it uses 48 and 2."""
    if quantity.form is Form.FRACTION:
        return [*map(Fraction, quantity.parts)]
    return [] if quantity.form is Form.LABEL else [quantity.value]


def _equations(sentence: Sentence) -> list[Equation]:
    return [*sentence.equations, *(note.equation for note in sentence.annotations if note.equation)]


def _quantities(sentence: Sentence) -> list[Quantity]:
    sides = (side for note in sentence.annotations if note.equation for side in note.equation.sides)
    return [*sentence.quantities, *(quantity for side in sides for quantity in side.quantities)]


def _calculates(side: Side) -> bool:
    return bool(side.quantities) and (
        isinstance(side.expression, Formula) or side.quantities[0].form is Form.FRACTION
    )


def _results(sentence: Sentence) -> Iterator[Quantity]:
    """The numbers on every side of an equation but the first that calculates."""
    for equation in _equations(sentence):
        working = next(filter(_calculates, equation.sides), None)
        yield from (
            quantity for side in equation.sides if side is not working for quantity in side.quantities
        )
    yield from (note.shown for note in sentence.annotations if note.shown)


def _perhaps_worked_out(sentences: Sequence[Sentence], answer: Answer | None) -> set[Fraction]:
    """Prose can end on a result of its own, as in "with those 5 she has 17". A bare final answer cannot."""
    numbers = sum(q.form is not Form.LABEL for sentence in sentences for q in sentence.quantities)
    if numbers == 1 and answer and answer.marked and answer.sentence.step == sentences[0].step:
        return set()
    return {
        last.value
        for sentence in sentences
        for last in sentence.quantities[-1:]
        if all(equation.span.end <= last.span.start for equation in sentence.equations)
    }
