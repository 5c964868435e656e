"""Wrong solutions with exact labels: change a right one in its text, and carry the error forward."""

import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from random import Random
from typing import NamedTuple

from atomgraph.graph import AtomKind
from atomgraph.linking.reasoning import Origin, Reasoning
from atomgraph.maths.numerals import exact
from atomgraph.parse.prose.syntax import Formula, Quantity
from atomgraph.span import Span
from atomgraph.training.reworking import Edits, carry_forward, digits_of, is_in_digits, is_plain, working_of

_OPERATOR = re.compile(r"(?<= )[-+*/](?= )")
_CONFUSED_WITH = {"+": "--*", "-": "++/", "*": "//+", "/": "**-"}
_OPPOSITES = {"more": "fewer", "fewer": "more", "less": "more", "older": "younger", "younger": "older"}
_OPPOSITES |= {
    "taller": "shorter",
    "shorter": "taller",
    "longer": "shorter",
    "twice": "half",
    "half": "twice",
}
_COMPARISON = re.compile(
    r"\b(?:more|fewer|less|older|younger|taller|shorter|longer)(?=[a-z ]{0,30} than)"
    r"|\b(?:twice|half)(?= as)"
)
_CONVERSIONS = (7, 12, 24, 30, 60, 100, 52, 5, 10)
_SLIPS = (-20, -10, -10, -4, -2, -1, 1, 2, 4, 6, 10, 10, 20, 100)


class Corrupted(NamedTuple):
    problem: str
    steps: list[str]
    first_error: int


class _Fault(NamedTuple):
    atom: int  # the first wrong one
    edits: Edits
    bypassed: Mapping[int, Fraction] = {}  # steps that are left out, and the value used in their place
    misworked: Mapping[int, Fraction] = {}  # steps that keep their place, and the false result they state


def corrupt(reasoning: Reasoning, random: Random) -> Corrupted | None:
    """Put one error into a right solution.

    Gives None if it would show in the style: a fraction or a negative number where there was none.
    """
    working = [atom for atom in sorted(reasoning.live) if reasoning.nodes[atom].kind is AtomKind.COMPUTATION]
    if not working or not is_plain(reasoning):
        return None
    if random.random() < 0.2:
        return _change_the_question(reasoning, working, random)
    fault = random.choice(_FAULTS)(reasoning, random.choice(working), random)
    if not fault or not (
        steps := carry_forward(reasoning, fault.edits, {**fault.bypassed, **fault.misworked})
    ):
        return None
    left_out = {reasoning.nodes[atom].step for atom in fault.bypassed}
    kept = [step for step in range(len(steps)) if step not in left_out]
    first_error = kept.index(reasoning.nodes[fault.atom].step or 0)
    return Corrupted(reasoning.document.problem.text, [steps[step] for step in kept], first_error)


def _swap_operator(reasoning: Reasoning, atom: int, random: Random) -> _Fault | None:
    operators = [*_OPERATOR.finditer(reasoning.document.text, *working_of(reasoning.nodes[atom]))]
    chosen = random.choice(operators) if operators else None
    return chosen and _Fault(atom, {Span(*chosen.span()): random.choice(_CONFUSED_WITH[chosen[0]])})


def _wrong_operand(reasoning: Reasoning, atom: int, random: Random) -> _Fault | None:
    """Replace an operand with another given, a stale result, or the wrong conversion factor."""
    nodes = reasoning.nodes
    operands = [use for use in nodes[atom].uses if is_in_digits(use.quantity)]
    if not operands or not (operand := (use := random.choice(operands)).quantity):
        return None
    others = [*map(Fraction, _CONVERSIONS)]
    if use.origin is not Origin.COMMON:
        earlier = [node for node in nodes[:atom] if is_in_digits(node.result)]
        alike = [node for node in earlier if not operand.unit or node.unit in (operand.unit, "")]
        others = [node.value for node in alike if node.value]
    in_use = {use.quantity.value for use in operands if use.quantity}
    others = [value for value in others if value not in in_use]
    return (
        _Fault(atom, {digits_of(operand, reasoning.document.text): exact(random.choice(others))})
        if others
        else None
    )


def _drop_operand(reasoning: Reasoning, atom: int, random: Random) -> _Fault | None:
    equation = reasoning.nodes[atom].equation
    formula = equation.sides[0].expression if equation else None
    if not isinstance(formula, Formula) or len(formula.operands) < 3:
        return None
    index = random.randrange(1, len(formula.operands))
    kept, dropped = formula.operands[index - 1 : index + 1]
    if isinstance(kept, Quantity) and isinstance(dropped, Quantity) and not (kept.after or dropped.after):
        return _Fault(atom, {Span(kept.span.end, dropped.span.end): ""})
    return None


def _extra_operand(reasoning: Reasoning, atom: int, random: Random) -> _Fault | None:
    """Add an operation too many, so that something is counted twice."""
    nodes = reasoning.nodes
    earlier = [
        node.value for node in nodes[:atom] if node.value and node.value.denominator == 1 and node.unit != "%"
    ]
    operator = _OPERATOR.search(reasoning.document.text, *working_of(nodes[atom]))
    end = working_of(nodes[atom]).end
    if not earlier or not operator or not reasoning.document.text.startswith(" =", end):
        return None
    return _Fault(atom, {Span(end, end): f" {operator[0]} {random.choice(earlier)}"})


def _skip_step(reasoning: Reasoning, atom: int, random: Random) -> _Fault | None:
    """Leave a step out and go on with what it started from. Left out at the end, this is stopping early."""
    nodes, node = reasoning.nodes, reasoning.nodes[atom]
    inputs = [
        use for use in node.uses if use.origin is Origin.SOURCE and use.quantity and use.quantity.unit != "%"
    ]
    if not inputs or sum(other.step == node.step for other in nodes) > 1:
        return None
    start = max(inputs, key=lambda use: use.sources[0] * (nodes[use.sources[0]].step is not None))
    consumer = next(index for index in sorted(reasoning.live) if atom in nodes[index].sources)
    if nodes[consumer].kind is AtomKind.ANSWER:
        consumer = start.sources[0]
    assert start.quantity
    return _Fault(consumer, {}, {atom: start.quantity.value}) if nodes[consumer].step is not None else None


def _hide_a_slip(reasoning: Reasoning, atom: int, random: Random) -> _Fault | None:
    """A false result with its calculation left out, where no check can reach it."""
    node = reasoning.nodes[atom]
    if not node.result or node.value is None or (value := node.value + random.choice(_SLIPS)) <= 0:
        return None
    calculation = Span(working_of(node).start, digits_of(node.result, reasoning.document.text).end)
    return _Fault(atom, {calculation: exact(value)}, misworked={atom: value})


_FAULTS: list[Callable[[Reasoning, int, Random], _Fault | None]] = [
    *[_swap_operator] * 3,
    *[_wrong_operand] * 3,
    *[_hide_a_slip] * 2,
    _drop_operand,
    _extra_operand,
    _skip_step,
]


def _change_the_question(reasoning: Reasoning, working: list[int], random: Random) -> Corrupted | None:
    """Turn a comparison round, so that the step which follows the old wording is wrong."""
    document, nodes = reasoning.document, reasoning.nodes
    problem = document.problem.text
    comparisons = [*_COMPARISON.finditer(problem)]
    if not comparisons:
        return None
    word = random.choice(comparisons)
    givens = [
        a for a, n in enumerate(nodes) if n.kind is AtomKind.GIVEN and -6 < word.start() - n.span.end < 14
    ]
    user = next((atom for atom in working if givens and givens[-1] in nodes[atom].sources), None)
    if user is None:
        return None
    # The solution's own retelling of the problem changes with it, or that would give the change away.
    steps = [
        re.sub(rf"\b{word[0]}\b", _OPPOSITES[word[0]], step.of(document.text)) for step in document.steps
    ]
    changed = problem[: word.start()] + _OPPOSITES[word[0]] + problem[word.end() :]
    return Corrupted(changed, steps, nodes[user].step or 0)
