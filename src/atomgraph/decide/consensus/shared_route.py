"""The graphs of a problem's solutions, merged into one. Solutions are named by their position."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from atomgraph.answers.classes import answer_classes
from atomgraph.decide.consensus.equivalence import meaning_of
from atomgraph.graph import Atom, AtomKind
from atomgraph.maths.numerals import exact, readable
from atomgraph.parse.text.quoting import without_markup
from atomgraph.report import Report


@dataclass(eq=False, slots=True)
class SharedResult:
    """A value, or a claim in its shortest form. `atoms` maps solutions to their first atom for it."""

    label: str
    atoms: dict[int, int]


class SharedAnswer(NamedTuple):
    text: str
    solutions: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class ConsensusGraph:
    """The results and answers of a problem's solutions, with equal ones merged.

    Attributes:
        answers: A solution that states no answer is in none of them.
    """

    results: tuple[SharedResult, ...] = ()
    answers: tuple[SharedAnswer, ...] = ()

    def route(self, answer: SharedAnswer) -> list[SharedResult]:
        """The results that at least half of an answer's solutions reach, along the way of one of them.

        That is the one with most in common with the rest. Pooling them would join different methods.
        """
        members, size = set(answer.solutions), len(answer.solutions)
        support = {result: len(result.atoms.keys() & members) for result in self.results}
        ways: dict[int, dict[int, SharedResult]] = defaultdict(dict)
        for result in (result for result in self.results if 2 * support[result] >= size):
            for solution in result.atoms.keys() & members:
                ways[solution][result.atoms[solution]] = result

        def merit(way: list[SharedResult]) -> tuple[int, list[str]]:
            # The labels break a tie, as the order of the solutions must not.
            return sum(support[result] for result in way), [result.label for result in way]

        return max(([way[atom] for atom in sorted(way)] for way in ways.values()), key=merit, default=[])


def merge(reports: Sequence[Report]) -> ConsensusGraph:
    indices: dict[Hashable, int] = {}
    results: list[SharedResult] = []
    for solution, report in enumerate(reports):
        for atom, meaning in _results(report):
            label = label_of(atom)
            index = indices.setdefault(meaning, len(results))
            if index == len(results):
                results.append(SharedResult(label, {}))
            elif (len(label), label) < (len(results[index].label), results[index].label):
                results[index].label = label
            results[index].atoms.setdefault(solution, atom.id)
    return ConsensusGraph(tuple(results), _answers(reports))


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
