"""Reasoning decomposition (3.2): the paper's coarser view of a parsed `Document`."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from atomgraph.checks.premises import common_knowledge, values_held
from atomgraph.graph import EdgeKind
from atomgraph.parse.document import Document
from atomgraph.parse.prose.syntax import Annotation, Form, Quantity
from atomgraph.span import Span


class NodeKind(StrEnum):
    QUESTION = "question"
    REASONING = "reasoning"
    COMPUTATION = "computation"
    ANSWER = "answer"


class NumberInContext(NamedTuple):
    """The paper's (prefix, number, suffix), and where the number stands in its node's text."""

    prefix: str
    value: Fraction
    suffix: str
    span: Span


class StepNode(NamedTuple):
    """A piece of a solution. `held` is each value that a later node can take; `result` is a computation's."""

    kind: NodeKind
    text: str
    numbers: tuple[NumberInContext, ...]
    held: frozenset[Fraction]
    result: NumberInContext | None = None


class StepEdge(NamedTuple):
    """An edge, with the values that it carries. A sequential one carries none."""

    source: int
    target: int
    kind: EdgeKind
    values: frozenset[Fraction] = frozenset()

    @property
    def gap(self) -> int:
        return self.target - self.source

    @property
    def skips(self) -> bool:
        return self.gap > 1


class StepGraph(NamedTuple):
    """The question, then the solution's pieces in order. `constants` are values that need no source."""

    nodes: tuple[StepNode, ...]
    links: tuple[StepEdge, ...]
    constants: frozenset[Fraction]

    def premises(self, node: int) -> list[int]:
        """The nodes that `node` takes a value from. Merely coming before it makes no premise."""
        return [link.source for link in self.links if link.target == node and link.values]


def build_graph(document: Document) -> StepGraph:
    problem = document.problem
    question = _node(NodeKind.QUESTION, problem.text, Span(0, len(problem.text)), problem.quantities)
    nodes = (question, *(node for node in _solution_nodes(document) if node.text))
    constants = common_knowledge(document, {value for node in nodes for value in node.held})
    return StepGraph(nodes, tuple(_links(nodes)), frozenset(constants))


def _solution_nodes(document: Document) -> Iterator[StepNode]:
    """Split on `<<...>>`. The last sentence is the answer node if it does nothing but give the answer."""
    text = document.text
    quantities = [quantity for sentence in document.sentences for quantity in sentence.quantities]

    def prose(kind: NodeKind, start: int, end: int) -> StepNode:
        first, last = (bisect_left(quantities, edge, key=lambda q: q.span.start) for edge in (start, end))
        return _node(kind, text, Span(start, end), quantities[first:last])

    position = 0
    for sentence in document.sentences:
        in_prose = {
            number.value: number
            for q in sentence.quantities
            for number in _numbers(q, text, 0)
            if number.suffix
        }
        for note in sentence.annotations:
            yield prose(NodeKind.REASONING, position, note.span.start)
            yield _computation(text, note, in_prose)
            position = note.span.end

    closing = document.answer and document.answer.sentence
    if closing and closing.span.start >= position:
        line = text.rfind("\n", position, closing.span.start) + 1
        shares_line = any(line < s.span.end <= closing.span.start for s in document.sentences)
        start = closing.span.start if shares_line or not line else line
        yield prose(NodeKind.REASONING, position, start)
        yield prose(NodeKind.ANSWER, start, len(text))
    else:
        yield prose(NodeKind.REASONING, position, len(text))


def _node(kind: NodeKind, text: str, span: Span, quantities: Iterable[Quantity]) -> StepNode:
    quantities = list(quantities)
    start = span.end - len(span.of(text).lstrip())
    numbers = tuple(number for quantity in quantities for number in _numbers(quantity, text, start))
    return StepNode(kind, span.of(text).strip(), numbers, frozenset().union(*map(values_held, quantities)))


def _computation(text: str, note: Annotation, in_prose: dict[Fraction, NumberInContext]) -> StepNode:
    """The node for a calculator note. Its numbers borrow the words around the same values in its sentence."""
    sides = note.equation.sides if note.equation else ()
    node = _node(NodeKind.COMPUTATION, text, note.span, (q for side in sides for q in side.quantities))
    numbers = tuple(in_prose.get(number.value, number)._replace(span=number.span) for number in node.numbers)
    has_result = (
        len(sides) > 1 and numbers and numbers[-1].span.start >= sides[-1].span.start - note.span.start
    )
    return node._replace(numbers=numbers, result=numbers[-1] if has_result else None)


def _numbers(quantity: Quantity, text: str, origin: int) -> list[NumberInContext]:
    """A quantity as the paper's numbers, for which a fraction such as 48/2 is two."""
    start, end = quantity.span.start - origin, quantity.span.end - origin
    top, slash, bottom = quantity.span.of(text).partition("/")
    if quantity.form is not Form.FRACTION or not slash:
        return [NumberInContext(quantity.before, quantity.value, quantity.after, Span(start, end))]
    *_, numerator, denominator = map(Fraction, quantity.parts)
    return [
        NumberInContext(quantity.before, numerator, "", Span(start, start + len(top))),
        NumberInContext("", denominator, quantity.after, Span(end - len(bottom), end)),
    ]


def _links(nodes: Sequence[StepNode]) -> Iterator[StepEdge]:
    producers: dict[Fraction, list[tuple[int, NumberInContext]]] = defaultdict(list)
    for given in nodes[0].numbers:
        producers[given.value].append((0, given))
    first_holder = dict.fromkeys(nodes[0].held, 0)

    for target, node in enumerate(nodes[1:], 1):
        carried = defaultdict(set)
        for number in node.numbers:
            if number is not node.result and number.value in first_holder:
                carried[_source(number, producers[number.value], first_holder[number.value])].add(
                    number.value
                )
        if target - 1 not in carried:
            yield StepEdge(target - 1, target, EdgeKind.SEQUENTIAL)
        for source, values in carried.items():
            yield StepEdge(source, target, _edge_kind(nodes[source], node), frozenset(values))
        if node.result:
            producers[node.result.value].append((target, node.result))
        for value in node.held:
            first_holder.setdefault(value, target)


def _source(
    number: NumberInContext, producers: Sequence[tuple[int, NumberInContext]], first_holder: int
) -> int:
    """The producer whose words fit best, then the latest. Failing any, the first mention."""

    def fit(other: NumberInContext) -> tuple[bool, bool]:
        return bool(number.suffix) and number.suffix == other.suffix, bool(
            number.prefix
        ) and number.prefix == other.prefix

    return max(((fit(other), node) for node, other in producers), default=(None, first_holder))[1]


def _edge_kind(source: StepNode, target: StepNode) -> EdgeKind:
    if target.kind is NodeKind.ANSWER:
        return EdgeKind.TERMINAL
    return EdgeKind.GROUNDING if source.kind is NodeKind.QUESTION else EdgeKind.NUMERICAL
