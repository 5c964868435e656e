"""The graphs of a problem's solutions, merged into one. Solutions are named by their position."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from atomgraph.graph import Atom, AtomKind, EdgeKind
from atomgraph.maths.numerals import readable
from atomgraph.report import Report

_TOKEN = re.compile(r"\d+(?:[.,]\d+)*|\w+|[^\w\s.,;$]")


class SharedResult(NamedTuple):
    """A value or claim. `atoms` maps each solution that reaches it to the atom where it first does."""

    label: str
    atoms: dict[int, int]


class SharedEdge(NamedTuple):
    """In `solutions`, the result at index `target` rests on the one at `source`."""

    source: int
    target: int
    solutions: tuple[int, ...]


class SharedAnswer(NamedTuple):
    text: str
    solutions: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class ConsensusGraph:
    """Solutions may reach results in different orders, so the edges can form a cycle.

    Attributes:
        originals: For each solution, the first that has the same text. Copies count once.
        answers: A solution that states no answer is in none of them.
    """

    originals: tuple[int, ...] = ()
    results: tuple[SharedResult, ...] = ()
    edges: tuple[SharedEdge, ...] = ()
    answers: tuple[SharedAnswer, ...] = ()

    def count(self, solutions: Iterable[int]) -> int:
        """How many different texts they have."""
        return len({self.originals[solution] for solution in solutions})

    def route(self, answer: SharedAnswer) -> list[SharedResult]:
        """The results that at least half of an answer's solutions reach, in the order that they do."""
        members, size = set(answer.solutions), self.count(answer.solutions)

        def place(result: SharedResult) -> tuple[float, str]:
            atoms = [atom for solution, atom in result.atoms.items() if solution in members]
            return sum(atoms) / len(atoms), result.label

        shared = (r for r in self.results if 2 * self.count(r.atoms.keys() & members) >= size)
        return sorted(shared, key=place)


def merge(reports: Sequence[Report]) -> ConsensusGraph:
    indices: dict[Hashable, int] = {}
    results: list[SharedResult] = []
    edges: dict[tuple[int, int], dict[int, None]] = defaultdict(dict)
    for solution, report in enumerate(reports):
        places: dict[int, int] = {}
        for atom, meaning, label in _results(report):
            index = places[atom.id] = indices.setdefault(meaning, len(results))
            if index == len(results):
                results.append(SharedResult(label, {}))
            results[index].atoms.setdefault(solution, atom.id)
        for edge in report.graph.edges:
            source, target = places.get(edge.source), places.get(edge.target)
            if edge.kind is EdgeKind.NUMERICAL and source is not None and target not in (None, source):
                edges[source, places[edge.target]][solution] = None
    return ConsensusGraph(
        originals(reports),
        tuple(results),
        tuple(SharedEdge(*ends, tuple(solutions)) for ends, solutions in edges.items()),
        _answers(reports),
    )


def _results(report: Report) -> Iterator[tuple[Atom, Hashable, str]]:
    """Each atom that brings something new, with what it shares with equal atoms, and a label for that."""
    givens = {atom.value for atom in report.graph.atoms if atom.kind is AtomKind.GIVEN}
    for atom in report.graph.atoms:
        if atom.value is None or atom.step is None:
            continue
        if atom.kind is AtomKind.COMPUTATION or (
            atom.kind is AtomKind.STATEMENT and atom.value not in givens
        ):
            yield atom, atom.value, readable(atom.value)


def originals(reports: Sequence[Report]) -> tuple[int, ...]:
    """For each solution, the first with the same text. Case, spacing and punctuation make no difference."""
    first: dict[Hashable, int] = {}
    return tuple(
        first.setdefault((report.answer, *_TOKEN.findall(report.solution.casefold())), solution)
        for solution, report in enumerate(reports)
    )


def _answers(reports: Sequence[Report]) -> tuple[SharedAnswer, ...]:
    holders = defaultdict(list)
    for solution, report in enumerate(reports):
        if report.answer is not None:
            holders[report.answer].append(solution)
    return tuple(SharedAnswer(readable(answer), tuple(holders[answer])) for answer in sorted(holders))
