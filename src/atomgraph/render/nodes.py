"""The graph's atoms as the page shows them. The browser places them, since only it knows their sizes."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from atomgraph.graph import Atom, AtomKind, EdgeKind, Graph
from atomgraph.render.outline import Row, listed, origins, place, value_text
from atomgraph.report import StepStatus

_NUMBER = re.compile(r"(\d{1,30}(?:,\d{3}){0,9}(?:\.\d{1,30})?)")


@dataclass(frozen=True, slots=True)
class Node:
    """`pieces` spell the label; one that is an operand names the atom that it came from."""

    atom: Atom
    state: str
    pieces: list[tuple[str, int | None]]
    result: str
    value: str
    trace: str


class Nodes:
    def __init__(self, graph: Graph) -> None:
        self._sources: dict[int, list[Atom]] = defaultdict(list)
        self._targets: dict[int, list[Atom]] = defaultdict(list)
        self._first_use: dict[int, tuple[int, int]] = {}
        for edge in sorted(graph.edges, key=lambda edge: edge.target):
            if edge.kind is not EdgeKind.SEQUENTIAL:
                self._sources[edge.target].append(graph.atoms[edge.source])
                self._targets[edge.source].append(graph.atoms[edge.target])
                self._first_use.setdefault(edge.source, (edge.target, edge.span.start if edge.span else 0))

    def of(self, row: Row) -> list[Node]:
        atoms = [atom for atom in row.atoms if atom.kind is not AtomKind.QUESTION]
        if row.status is None:  # givens in order of use, so that their lines seldom cross
            atoms.sort(key=lambda atom: (atom.id not in self._first_use, self._first_use.get(atom.id, ())))
        return [self._node(atom, state) for atom, state in zip(atoms, self._states(row, atoms), strict=True)]

    def _states(self, row: Row, atoms: list[Atom]) -> list[str]:
        if row.status is None:
            return ["" if atom.id in self._first_use else "unused" for atom in atoms]
        if row.status is not StepStatus.REFUTED:
            return [row.status] * len(atoms)
        # A refuted step may hold true equations too.
        wrong = {offset for finding in row.findings if finding.proved for offset in range(*finding.span)}
        return ["" if wrong.isdisjoint(range(*atom.span)) else row.status for atom in atoms]

    def _node(self, atom: Atom, state: str) -> Node:
        working, equals, result = atom.label.rpartition("=")
        pieces = list(self._pieces(working + equals, self._sources[atom.id]))
        return Node(atom, state, pieces, result.strip(), value_text(atom), self._trace(atom))

    @staticmethod
    def _pieces(working: str, sources: list[Atom]) -> Iterator[tuple[str, int | None]]:
        unplaced = [*sources]
        for index, piece in enumerate(_NUMBER.split(working)):
            number = Fraction(piece.replace(",", "")) if index % 2 else None
            source = next(
                (atom for atom in unplaced if number and atom.value in (number, -number, number / 100)), None
            )
            if source:
                unplaced.remove(source)
            yield piece, source and source.id

    def _trace(self, atom: Atom) -> str:
        """Where a value came from and where it goes, as a sentence."""
        sources, targets = self._sources[atom.id], self._targets[atom.id]
        name = value_text(atom)
        origin = {
            AtomKind.GIVEN: "is given in the problem",
            AtomKind.COMPUTATION: f"is worked out in {place(atom)}",
            AtomKind.ANSWER: "is the answer",
        }.get(atom.kind, f"is stated in {place(atom)}")
        trace = f"{name} {origin}, using {origins(sources)}." if sources else f"{name} {origin}."
        if targets:
            return f"{trace} It goes to {listed(map(place, targets))}."
        return trace if atom.kind is AtomKind.ANSWER else f"{trace} Nothing uses it."
