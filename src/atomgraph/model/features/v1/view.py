"""The part of a reasoning that the model sees, so that markup, chatter and repetition cannot move a score."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import IntEnum, auto
from fractions import Fraction
from typing import NamedTuple

from atomgraph.checks.evidence import Evidence
from atomgraph.graph import AtomKind
from atomgraph.linking.reasoning import Node, Origin, Reasoning, Use
from atomgraph.parse.prose.syntax import Expression, Form, Formula, Quantity, Unary
from atomgraph.report import FindingKind
from atomgraph.span import Span

FROM_ONE_ATOM = (Origin.SOURCE, Origin.CONVERTED)


class OperandRole(IntEnum):
    """What a computation does with an operand."""

    NONE = 0
    ADDED = auto()
    REDUCED = auto()  # the a of a - b
    SUBTRACTED = auto()
    FACTOR = auto()
    DIVIDEND = auto()
    DIVISOR = auto()
    OTHER = auto()


_ADDS, _SUBTRACTS = ("+", "plus", "and"), ("-", "minus")
_MULTIPLIES, _DIVIDES = ("*", "times", "of", "juxtaposed", "aside"), ("/", "tight /", "frac", "over")


class Operand(NamedTuple):
    """One use of a number. `term_role` is the role of the product that it is part of, if it is."""

    use: Use
    role: OperandRole
    term_role: OperandRole


class View(NamedTuple):
    atoms: list[int]  # in reading order
    operands: dict[int, list[Operand]]
    consumers: Counter[int]  # how many live atoms use each atom
    ancestry: list[int]  # for every atom, a bit for itself and for each atom that it rests on
    signs: dict[int, set[FindingKind]]


def view_of(reasoning: Reasoning, evidence: Evidence) -> View:
    nodes, live = reasoning.nodes, reasoning.live
    signs: dict[int, set[FindingKind]] = {}
    for atom, finding in evidence.signs:
        signs.setdefault(atom, set()).add(finding.kind)
    atoms = [
        atom
        for atom, node in enumerate(nodes)
        if node.step is None or atom in live or _is_abandoned_work(node, signs.get(atom, set()))
    ]
    ancestry = [0] * len(nodes)
    for position, atom in enumerate(atoms):
        ancestry[atom] = 1 << position % 63
        for source in nodes[atom].sources:
            ancestry[atom] |= ancestry[source]
    return View(
        atoms,
        {atom: _operands(nodes[atom], nodes) for atom in atoms if nodes[atom].step is not None},
        Counter(source for atom in live for source in nodes[atom].sources),
        ancestry,
        signs,
    )


def _is_abandoned_work(node: Node, signs: set[FindingKind]) -> bool:
    """Whether it is a dead end that used known values. A dead end that used none is only padding."""
    return FindingKind.DEAD_END in signs and any(use.origin is Origin.SOURCE for use in node.uses)


def _operands(node: Node, nodes: Sequence[Node]) -> list[Operand]:
    if node.is_mental_step:
        return [*_unwritten_operands(node.uses[0], nodes)]
    roles: dict[Span, tuple[OperandRole, OperandRole]] = {}
    for side in node.equation.sides[:3] if node.equation else ():
        roles.update(_roles(side.expression, OperandRole.NONE, OperandRole.NONE))
    uses = [use for use in node.uses if use.quantity] if node.kind is not AtomKind.ANSWER else []
    if node.kind is AtomKind.STATEMENT:
        uses = [use for use in uses if use.origin not in FROM_ONE_ATOM]
    return [Operand(use, *roles.get(use.span, (OperandRole.NONE, OperandRole.NONE))) for use in uses]


def _unwritten_operands(use: Use, nodes: Sequence[Node]) -> Iterator[Operand]:
    """The operands of an unwritten calculation, so that hiding a calculation does not change the view."""
    assert use.quantity
    operands = []
    for source in use.sources:
        value = abs(nodes[source].value or Fraction())
        written = nodes[source].result or use.quantity._replace(unit="", per="")
        operands.append(
            Use(use.span, written._replace(value=value, approx=float(value)), Origin.SOURCE, (source,))
        )
    target, amounts = (
        use.quantity.amount,
        [operand.quantity.amount for operand in operands if operand.quantity],
    )
    if len(operands) == 1 and target and amounts[0]:
        factor = max(target / amounts[0], amounts[0] / target)
        operands.append(
            Use(use.span, Quantity(Fraction(factor), factor, use.span, Form.DIGITS), Origin.COMMON)
        )
        amounts.append(factor)
    for operand, role in zip(operands, _roles_that_give(target, amounts), strict=True):
        yield Operand(operand, role, OperandRole.NONE)


def _roles_that_give(target: float, amounts: list[float]) -> list[OperandRole]:
    if len(amounts) == 2 and not math.isclose(sum(amounts), target):
        a, b = amounts
        if math.isclose(a * b, target):
            return [OperandRole.FACTOR, OperandRole.FACTOR]
        if math.isclose(abs(a - b), target):
            return [OperandRole.REDUCED, OperandRole.SUBTRACTED][:: 1 if a > b else -1]
        return [OperandRole.DIVIDEND, OperandRole.DIVISOR][:: 1 if math.isclose(a, target * b) else -1]
    return [OperandRole.ADDED] * len(amounts)


def _roles(
    expression: Expression, role: OperandRole, outer: OperandRole
) -> Iterator[tuple[Span, tuple[OperandRole, OperandRole]]]:
    if isinstance(expression, Quantity):
        yield expression.span, (role, outer)
    elif isinstance(expression, Unary):
        yield from _roles(expression.operand, role, outer)
    elif isinstance(expression, Formula):
        operators = ("", *expression.operators, "")
        sign = (
            OperandRole.REDUCED
            if any(operator in _SUBTRACTS for operator in operators)
            else OperandRole.ADDED
        )
        is_sum = any(operator in _ADDS + _SUBTRACTS for operator in operators)
        for operand, before, after in zip(expression.operands, operators, operators[1:], strict=False):
            sign = (
                OperandRole.ADDED
                if before in _ADDS
                else OperandRole.SUBTRACTED
                if before in _SUBTRACTS
                else sign
            )
            if before in _DIVIDES or after in _DIVIDES or before in _MULTIPLIES or after in _MULTIPLIES:
                own = (
                    OperandRole.DIVISOR
                    if before in _DIVIDES
                    else OperandRole.DIVIDEND
                    if after in _DIVIDES
                    else OperandRole.FACTOR
                )
                yield from _roles(operand, own, sign if is_sum else role)
            else:
                yield from _roles(operand, sign if is_sum else OperandRole.OTHER, role)
