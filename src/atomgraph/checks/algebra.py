"""Linear equations in one unknown, and letters that have been given a value."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from atomgraph.checks.equality import Outcome, compare
from atomgraph.linking.reasoning import Node, Reasoning
from atomgraph.maths.numerals import readable
from atomgraph.parse.document import Document, Formula, Kind, Side, Variable
from atomgraph.parse.readings import UnreadableError, Value, absolute, evaluate, readings
from atomgraph.report import Finding, FindingKind
from atomgraph.span import Span

# After one of these, a letter may mean something new, or another case may begin.
_FRESH_START = re.compile(
    r"\b(?:let|if|suppose|assum\w+|case|or|another|other|second|similarly|likewise|when|try|instead|denotes?"
    r"|represents?|alternatively|also|but|however|correct\w*|should|substitut\w+|plug\w*"
    r"|guess|and for)\b",
    re.IGNORECASE,
)
_PROBES = (Fraction(101, 7), Fraction(102, 7), Fraction(103, 7))


class _Solved(NamedTuple):
    """An equation and its root under each reading."""

    span: Span
    roots: list[Value]


def check_algebra(reasoning: Reasoning) -> Iterator[Finding]:
    nodes = [n for n in reasoning.nodes if n.equation and any(side.variables for side in n.equation.sides)]
    if nodes and _is_elementary(reasoning.document):
        yield from _check_roots(reasoning, nodes)
        yield from _check_names(reasoning, nodes)


def _is_elementary(document: Document) -> bool:
    """With powers, functions or absolute values about, a letter can rightly take several values."""
    return not any(
        token.text in ("^", "sqrt", "compare") or (token.kind is Kind.OPAQUE and token.text[:1] in "\\|±")
        for sentence in (*document.problem.sentences, *document.sentences)
        for token in sentence.tokens
    )


def _check_roots(reasoning: Reasoning, nodes: list[Node]) -> Iterator[Finding]:
    """While an equation is being solved, each line must keep its root."""
    text, solving = reasoning.document.text, dict[str, _Solved]()
    for node in nodes:
        assert node.equation
        for left, right in pairwise(node.equation.sides):
            names = {variable.name for variable in left.variables + right.variables}
            roots = (
                _roots(left, right, *names)
                if len(names) == 1 and not (left.clipped or right.clipped)
                else None
            )
            if roots is None:
                solving = {name: solved for name, solved in solving.items() if name not in names}
            if not roots:
                continue
            (name,), span = names, Span(left.span.start, right.span.end)
            earlier = solving.pop(name, None)
            same_task = earlier and not _FRESH_START.search(text, earlier.span.end, span.start)
            if earlier and same_task and not _share_a_root(earlier.roots, roots, left, right):
                message = (
                    f"{reasoning.quote(span)} does not follow from {reasoning.quote(earlier.span)}, "
                    f"which gives {name} = {readable(Fraction(earlier.roots[0]))}."
                )
                yield Finding(FindingKind.FALSE_ALGEBRA, node.step, span, message, proved=True)
            if not _is_solution(left, right):
                solving[name] = _Solved(span, roots)


def _is_solution(left: Side, right: Side) -> bool:
    return any(
        isinstance(a.expression, Variable) and not b.variables for a, b in ((left, right), (right, left))
    )


def _roots(left: Side, right: Side, name: str) -> list[Value] | None:
    """None unless the equation is linear; empty if it only simplifies, as in `x + 2x = 3x`."""
    roots: list[Value] = []
    try:
        for reading in readings(left.expression, right.expression):
            a, b, c = (
                evaluate(left.expression, reading, {name: x}) - evaluate(right.expression, reading, {name: x})
                for x in _PROBES
            )
            if a == b == c:
                return []
            if b - a == c - b:
                roots.append(_PROBES[0] - a * (_PROBES[1] - _PROBES[0]) / (b - a))
            elif not reading:
                return None
    except (UnreadableError, ZeroDivisionError):
        return None
    return [] if left.variables and right.variables and 0 in roots else roots


def _share_a_root(earlier: list[Value], later: list[Value], left: Side, right: Side) -> bool:
    decimals = [quantity for quantity in left.quantities + right.quantities if quantity.places > 1]
    slack = sum(10.0**-quantity.places / quantity.approx for quantity in decimals if quantity.approx)
    last_place = 10.0 ** -right.quantities[0].places if _is_solution(left, right) and right.quantities else 0
    return any(a == b or absolute(a - b) < slack * absolute(a) + last_place for a in earlier for b in later)


def _check_names(reasoning: Reasoning, nodes: list[Node]) -> Iterator[Finding]:
    """A letter that is given one value in the whole solution must keep it where it is substituted."""
    values: dict[str, set[Fraction | None]] = {}
    for node in nodes:
        if name := _named(node):
            values.setdefault(name, set()).add(node.value)
    names: dict[str, Value] = {}
    for node in nodes:
        assert node.equation
        for left, right in pairwise(node.equation.sides):
            if not _substitutes(left, right):
                continue
            rounded = {quantity for quantity in right.quantities if quantity.places and quantity.approx}
            if compare(left, right, rounded, names) is Outcome.FAILS and not _runs_on(left, right, names):
                known = " and ".join(
                    f"{name} = {readable(Fraction(names[name]))}"
                    for name in dict.fromkeys(v.name for v in left.variables)
                )
                message = f"With {known}, {reasoning.quote(left.span)} is not {reasoning.quote(right.span)}."
                span = Span(left.span.start, right.span.end)
                yield Finding(FindingKind.CHANGED_VALUE, node.step, span, message, proved=True)
        if (name := _named(node)) and len(values[name]) == 1 and node.value is not None and _is_settled(node):
            names[name] = node.value


def _substitutes(left: Side, right: Side) -> bool:
    """Whether it puts values in. `2x = 14` does not: it may be a new equation with an old letter."""
    letters = {variable.name for variable in left.variables}
    is_read = isinstance(left.expression, Formula) and not (left.clipped or right.clipped or right.variables)
    return is_read and len(letters) >= (1 if isinstance(right.expression, Formula) else 2)


def _is_settled(node: Node) -> bool:
    """A fraction may yet be rounded, and a percentage divided by 100."""
    return node.value is not None and node.value.denominator == 1 and node.unit != "%"


def _runs_on(left: Side, right: Side, names: dict[str, Value]) -> bool:
    return isinstance(right.expression, Formula) and (
        compare(left, right._replace(expression=right.expression.operands[0]), names=names)
        is not Outcome.FAILS
    )


def _named(node: Node) -> str:
    first = node.equation.sides[0] if node.equation and len(node.equation.sides) > 1 else None
    return (
        first.expression.name
        if first and isinstance(first.expression, Variable) and not first.clipped
        else ""
    )
