"""The graph's atoms as the page shows them. The browser places them, since only it knows their sizes."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from atomgraph.graph import Atom, AtomKind, Edge, EdgeKind
from atomgraph.render.outline import Row, listed, origins, place, value_text
from atomgraph.render.typeset import flatten, typeset
from atomgraph.report import Report, StepStatus

_OPERAND = re.compile(r"(\d+(?:[,.]\d+)*|(?<![\\A-Za-z])[A-Za-z]+)")
_TAINTED = (StepStatus.REFUTED, StepStatus.SUSPECT, StepStatus.INHERITED)


class Piece(NamedTuple):
    """Part of a label. An operand names the atom that it came from."""

    text: str
    source: int | None = None


@dataclass(frozen=True, slots=True)
class AtomBox:
    """The label is `working` then `result`, or on a phone just `short`."""

    atom: Atom
    state: str
    working: list[Piece]
    result: list[Piece]
    short: str
    trace: str


class AtomBoxes:
    def __init__(self, report: Report) -> None:
        self._report = report
        self._atoms = report.graph.atoms
        self._incoming: dict[int, list[Edge]] = defaultdict(list)
        self._outgoing: dict[int, list[Edge]] = defaultdict(list)
        for edge in sorted(report.graph.edges, key=_reading_order):
            if edge.kind is not EdgeKind.SEQUENTIAL:
                self._incoming[edge.target].append(edge)
                self._outgoing[edge.source].append(edge)
        self._states = self._find_states()

    def of(self, row: Row) -> list[AtomBox]:
        atoms = [atom for atom in row.atoms if atom.kind is not AtomKind.QUESTION]
        if row.status is None:
            rank = self._rank_as_operands()
            atoms.sort(key=lambda atom: rank.get(atom.id, len(rank)))
        elif not row.is_first_error:
            atoms = [atom for atom in atoms if not self._only_restates(atom)]
        return [self._box(atom) for atom in atoms]

    def _sources(self, atom: Atom) -> list[Atom]:
        return [self._atoms[edge.source] for edge in self._incoming[atom.id]]

    def _rank_as_operands(self) -> dict[int, int]:
        """Atoms in the order of the answer written as one expression, so that their lines seldom cross."""
        rank: dict[int, int] = {}
        stack = [atom for atom in self._atoms if atom.step is not None]
        while stack:
            if (atom := stack.pop()).id not in rank:
                rank[atom.id] = len(rank)
                stack += reversed(self._sources(atom))
        return rank

    def _only_restates(self, atom: Atom) -> bool:
        """As in "She has 6 coops". Its number still leads to its source, but a node would be clutter."""
        return (
            atom.kind is AtomKind.STATEMENT
            and not self._outgoing[atom.id]
            and self._states[atom.id] != StepStatus.REFUTED
            and any(source.value == atom.value for source in self._sources(atom))
        )

    def _find_states(self) -> list[str]:
        """Finer than a step's status, since a refuted step may hold true equations too."""
        proofs = (finding for finding in self._report.findings if finding.proved and finding.step is not None)
        wrong = {offset for finding in proofs for offset in range(*finding.span)}
        states: list[str] = []
        for atom in self._atoms:
            if atom.step is None:
                states.append("" if self._outgoing[atom.id] else "unused")
            elif not wrong.isdisjoint(range(*atom.span)):
                states.append(StepStatus.REFUTED)
            elif self._report.steps[atom.step].status is StepStatus.SUSPECT:
                states.append(StepStatus.SUSPECT)
            elif any(states[edge.source] in _TAINTED for edge in self._incoming[atom.id]):
                states.append(StepStatus.INHERITED)
            else:
                states.append("")
        return states

    def _box(self, atom: Atom) -> AtomBox:
        working, equals, result = atom.label.rpartition("=")
        sources = self._sources_by_spelling(atom)
        left, right = (list(_pieces(text, sources)) for text in (working + equals, result))
        return AtomBox(atom, self._states[atom.id], left, right, self._short(atom), self._trace(atom))

    def _short(self, atom: Atom) -> str:
        if atom.step is None and atom.value_span:
            return "".join(run.text for run in flatten(typeset(self._report.problem, atom.value_span)))
        return value_text(atom)

    def _sources_by_spelling(self, atom: Atom) -> dict[str, deque[int]]:
        sources: dict[str, deque[int]] = defaultdict(deque)
        if atom.kind is AtomKind.COMPUTATION:
            for edge in self._incoming[atom.id]:
                if edge.span and (operand := _OPERAND.search(edge.span.of(self._report.solution))):
                    sources[operand[0]].append(edge.source)
        return sources

    def _trace(self, atom: Atom) -> str:
        """Where a value came from and where it goes, as a sentence."""
        origin = {
            AtomKind.GIVEN: "comes from the problem",
            AtomKind.COMPUTATION: f"is worked out in {place(atom)}",
            AtomKind.ANSWER: "is the answer",
        }.get(atom.kind, f"is stated in {place(atom)}")
        using = f", using {origins(sources)}" if (sources := self._sources(atom)) else ""
        trace = f"{value_text(atom)} {origin}{using}."
        if uses := self._outgoing[atom.id]:
            return f"{trace} It goes to {listed(place(self._atoms[edge.target]) for edge in uses)}."
        return trace if atom.kind is AtomKind.ANSWER else f"{trace} Nothing uses it."


def _reading_order(edge: Edge) -> tuple[int, int]:
    return edge.target, edge.span.start if edge.span else 0


def _pieces(label: str, sources: dict[str, deque[int]]) -> Iterator[Piece]:
    """Each source is taken out of `sources` by the first operand that is spelt like it."""
    for text in _OPERAND.split(label):
        yield Piece(text, sources[text].popleft() if sources.get(text) else None)
