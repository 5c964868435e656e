"""The graphs of a problem's solutions, merged into one. Solutions are named by their position."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from atomgraph.answers.classes import answer_classes
from atomgraph.decide.consensus.equivalence import meaning_of
from atomgraph.graph import Atom, AtomKind, EdgeKind
from atomgraph.maths.numerals import exact, readable
from atomgraph.parse.text.quoting import without_markup
from atomgraph.report import Report

_TOKEN = re.compile(r"\d+(?:[.,]\d+)*|\w+|[^\w\s.,;$]")


@dataclass(eq=False, slots=True)
class SharedResult:
    """A value, or a claim in its shortest form. `atoms` maps solutions to their first atom for it."""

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
        for atom, meaning in _results(report):
            label = label_of(atom)
            index = places[atom.id] = indices.setdefault(meaning, len(results))
            if index == len(results):
                results.append(SharedResult(label, {}))
            elif (len(label), label) < (len(results[index].label), results[index].label):
                results[index].label = label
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


def label_of(atom: Atom) -> str:
    return atom.label if atom.value is None else readable(atom.value)


def _results(report: Report) -> Iterator[tuple[Atom, Hashable]]:
    """Each atom that brings something new, with what it has in common with equal ones."""
    givens = {atom.value for atom in report.graph.atoms if atom.kind is AtomKind.GIVEN}
    for atom in report.graph.atoms:
        if atom.kind is AtomKind.COMPUTATION:
            meaning = meaning_of(atom.span.of(report.solution)) if atom.value is None else atom.value
            if meaning is not None:
                yield atom, meaning
        elif atom.kind is AtomKind.STATEMENT and atom.value is not None and atom.value not in givens:
            yield atom, atom.value


def originals(reports: Sequence[Report]) -> tuple[int, ...]:
    """For each solution, the first with the same text. Case, spacing and punctuation make no difference."""
    first: dict[Hashable, int] = {}
    return tuple(
        first.setdefault(tuple(_TOKEN.findall(report.solution.casefold())) or solution, solution)
        for solution, report in enumerate(reports)
    )


def answer_names(reports: Sequence[Report]) -> list[str | None]:
    """For each report, a name that it shares with those whose answers are equal, or None for no answer."""
    # A report stored with schema 1 has only the number.
    stated = [
        report.answer_text or (None if report.answer is None else exact(report.answer)) for report in reports
    ]
    problem = min((report.problem for report in reports), default="")
    names = iter(answer_classes([*filter(None, stated)], problem))
    return [next(names) if answer else None for answer in stated]


def _answers(reports: Sequence[Report]) -> tuple[SharedAnswer, ...]:
    holders = defaultdict(list)
    for solution, name in enumerate(answer_names(reports)):
        if name is not None:
            holders[name].append(solution)
    return tuple(SharedAnswer(without_markup(name), tuple(holders[name])) for name in sorted(holders))
