"""A document with its atoms linked: the graph, and for each atom the text and values behind it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import IntEnum, auto
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from atomgraph.graph import Atom, AtomKind, Edge, EdgeKind, Graph
from atomgraph.linking.claims import Claim
from atomgraph.maths.numerals import readable
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import Symbol, is_read
from atomgraph.parse.document import Document
from atomgraph.parse.prose.syntax import Equation, Quantity, Sentence
from atomgraph.parse.text.code_values import printed_numbers
from atomgraph.parse.text.quoting import shortened, without_markup
from atomgraph.parse.text.tex import tex_openings
from atomgraph.span import Span

_SHORTEST_LIST = 3  # new numbers in one sentence
_SMALL_NUMBERS = frozenset("0123²³")


class Origin(IntEnum):
    """Where a number that a step uses comes from."""

    SOURCE = auto()  # a given or an earlier result, as it stands
    CONVERTED = auto()  # one of those in another form: 0.2 or 1.2 for 20%
    COMMON = auto()  # common knowledge: 60 minutes
    MENTAL = auto()  # one unwritten operation on known values
    ALGEBRA = auto()  # from rearranging an equation
    UNKNOWN = auto()


class Use(NamedTuple):
    """A number, or a variable if `quantity` is None, and the atoms that it rests on."""

    span: Span
    quantity: Quantity | None
    origin: Origin
    sources: tuple[int, ...] = ()


class Node(NamedTuple):
    """An atom as the checks and the model see it. `result` is where its value is written, if it is."""

    kind: AtomKind
    step: int | None
    span: Span
    sentence: Sentence | None
    value: Fraction | None = None
    result: Quantity | None = None
    equation: Equation | None = None
    uses: tuple[Use, ...] = ()
    repeats: bool = False  # its sentence stands earlier, word for word
    claim: Claim | None = None  # what it says, if that is in symbols

    @property
    def unit(self) -> str:
        return self.result.unit if self.result else ""

    @property
    def sources(self) -> Iterator[int]:
        return (source for use in self.uses for source in use.sources)

    @property
    def is_mental_step(self) -> bool:
        """Whether it states a number that one unwritten operation gives."""
        return self.kind is AtomKind.STATEMENT and self.uses[0].origin is Origin.MENTAL

    @property
    def restates(self) -> bool:
        """Whether it is a statement with no number of its own."""
        return self.kind is AtomKind.STATEMENT and all(use.origin <= Origin.COMMON for use in self.uses)


@dataclass(frozen=True)
class Reasoning:
    document: Document
    nodes: tuple[Node, ...]
    claims: tuple[Claim, ...] = ()  # with or without an atom of their own

    @cached_property
    def live(self) -> frozenset[int]:
        """The answer and all that it rests on. With no answer, the last atom takes its place."""
        live = {len(self.nodes) - 1}
        for index in range(len(self.nodes) - 1, 0, -1):
            if index in live:
                live.update(self.nodes[index].sources)
        return frozenset(live)

    @cached_property
    def live_numbers(self) -> frozenset[int]:
        """Those atoms whose very numbers reach a marked answer. Sharing a letter is not enough."""
        text, answer = self.document.text, self.document.answer
        live = {len(self.nodes) - 1} if answer and answer.marked else set()
        for index in range(len(self.nodes) - 1, 0, -1):
            if index in live:
                uses = (
                    use
                    for use in self.nodes[index].uses
                    if use.quantity or text[use.span.start : use.span.start + 1].isdigit()
                )
                live.update(source for use in uses for source in use.sources)
        return frozenset(live)

    @cached_property
    def rests_on_code(self) -> bool:
        """Whether the answer rests on what a program printed, or is itself among that."""
        outputs = {node.span: atom for atom, node in enumerate(self.nodes) if node.kind is AtomKind.OUTPUT}
        blocks = (block for block in self.document.code if block.body in outputs)
        printed = {number.value for block in blocks for number in printed_numbers(block, self.document.text)}
        return not self.live.isdisjoint(outputs.values()) or self.nodes[-1].value in printed

    def atom_of(self, claim: Claim) -> int | None:
        return self._atoms.get(claim.equation.span if claim.equation else id(claim))

    @cached_property
    def _atoms(self) -> dict[Span | int, int]:
        return {
            n.span if n.equation else id(n.claim): atom
            for atom, n in enumerate(self.nodes)
            if n.equation or n.claim
        }

    @cached_property
    def graph(self) -> Graph:
        return self.graph_with({})

    def graph_with(self, attention: Mapping[tuple[int, int], float]) -> Graph:
        """The graph, with a weight on each (source, target) pair in `attention`."""
        atoms, edges, previous = [], [], 0
        for index, node in enumerate(self.nodes):
            value_span = node.result.span if node.result else None
            atoms.append(
                Atom(
                    index,
                    node.kind,
                    node.step,
                    node.span,
                    self._label(node),
                    node.value,
                    value_span,
                    node.unit,
                )
            )
            if node.step is None:
                continue
            edges.append(Edge(previous, index, EdgeKind.SEQUENTIAL, None, attention.get((previous, index))))
            previous = index
            for use in self.shown_uses(node):
                is_guess = use.origin is not Origin.SOURCE
                for source in use.sources:
                    kind = _edge_kind(self.nodes[source], node)
                    edges.append(
                        Edge(source, index, kind, use.span, attention.get((source, index)), is_guess)
                    )
        return Graph(tuple(atoms), tuple(edges))

    def shown_uses(self, node: Node) -> list[Use]:
        """Those that a report may show. The model also sees guesses at steps that nobody wrote.

        A sentence with a new number and no equation is a step. An operand, a list or a bare answer is none.
        Outside stories, two known numbers make a third by chance so often that no guess is shown.
        """
        if node.claim and node.step is not None and (given := self._given_claims.get(self._wording(node))):
            return [Use(node.span, None, Origin.SOURCE, (given,))]
        if not self._is_story:
            return [u for u in node.uses if u.origin is Origin.SOURCE and not self._is_chance(u, node)]
        shown = {Origin.SOURCE, Origin.CONVERTED, *([Origin.MENTAL] if self._is_step(node) else [])}
        return [use for use in node.uses if use.origin in shown]

    def _is_step(self, node: Node) -> bool:
        if node.kind is not AtomKind.STATEMENT or not node.sentence or node.sentence.equations:
            return False
        return self._statements_in[node.sentence.span] < _SHORTEST_LIST

    @cached_property
    def _statements_in(self) -> Counter[Span]:
        return Counter(n.sentence.span for n in self.nodes if n.kind is AtomKind.STATEMENT and n.sentence)

    @cached_property
    def _is_story(self) -> bool:
        return not self.document.problem.is_symbolic and not tex_openings(self.document.problem.text)

    @cached_property
    def _given_claims(self) -> dict[str, int]:
        """The atom of each of the problem's relations. A line that copies one rests on it alone."""
        return {self._wording(n): atom for atom, n in enumerate(self.nodes) if n.claim and n.step is None}

    @cached_property
    def _spellings(self) -> dict[int, str]:
        """Of the atoms' claims, by their ids."""
        return {id(node.claim): _spelled(node.claim) for node in self.nodes if node.claim}

    def _wording(self, node: Node) -> str:
        """What two copies of a claim share, though one has a fraction bar where the other has brackets."""
        return self._spellings[id(node.claim)].replace("(", "").replace(")", "")

    def _is_chance(self, use: Use, node: Node) -> bool:
        """Whether it is a small exponent or a small number among symbols, as the 2 of x² is no "two"."""
        text = self.document.text
        if use.span.of(text) not in _SMALL_NUMBERS:
            return False
        in_formula = node.claim is not None and all(s.span != use.span for s in node.claim.relation.sides)
        return in_formula or text.endswith(("^", "^{"), 0, use.span.start)

    def jumps(self, node: Node) -> bool:
        """Whether it is a marked answer that no written value gives, or a step whose working is guessed."""
        if node.kind is AtomKind.ANSWER:
            is_marked = bool(self.document.answer and self.document.answer.marked)
            return is_marked and any(use.origin > Origin.CONVERTED for use in node.uses)
        return self._is_step(node) and any(use.origin is Origin.MENTAL for use in self.shown_uses(node))

    def quote(self, span: Span) -> str:
        """A part of the solution, short and free of markup, for a message."""
        return without_markup(span.of(self.document.text))

    def _label(self, node: Node) -> str:
        if node.kind is AtomKind.QUESTION:
            return without_markup(node.span.of(self.document.problem.text))
        if node.kind is AtomKind.OUTPUT:
            return shortened(" ".join(node.span.of(self.document.text).split()))
        if node.claim or node.equation or node.value is None:
            label = self._spellings[id(node.claim)] if node.claim else self.quote(node.span)
            return label if self._is_story else label.replace("$", "")  # a lone delimiter reads as money
        if node.kind is AtomKind.ANSWER or not node.result:
            return readable(node.value)
        written = without_markup(
            node.result.span.of(self.document.text if node.uses else self.document.problem.text)
        )
        after = node.result.after
        return f"{written} {after}" if after[:3] == node.unit[:3] and after not in written else written


def _spelled(claim: Claim) -> str:
    """A line that carries on from the one above is shown as written, from its "=" on."""
    relation = claim.relation
    if claim.passage.continues:
        relation = replace(relation, sides=(Symbol(""), *relation.sides[1:]))
    is_as_written = is_read(relation) and not claim.passage.in_words and "?" not in relation.signs
    return shortened(spell(relation).strip()) if is_as_written else without_markup(claim.written)


def _edge_kind(source: Node, target: Node) -> EdgeKind:
    if target.kind is AtomKind.ANSWER:
        return EdgeKind.TERMINAL
    return EdgeKind.GROUNDING if source.step is None else EdgeKind.NUMERICAL
