"""Choosing among several solutions of one problem."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from atomgraph.answers.classes import answer_classes
from atomgraph.errors import InputError
from atomgraph.graph import AtomKind
from atomgraph.maths.numerals import exact
from atomgraph.report import Report

_FLOOR = 0.05  # what any stated answer counts for: a slip in the working can still end on the right answer
_SUPPORT = 0.25  # the part of a vote that depends on other candidates sharing its atoms


@dataclass(frozen=True, slots=True, kw_only=True)
class Ranking:
    """Candidates are named by their position in the input.

    Attributes:
        best: The strongest candidate among those with the winning answer.
        answer: The winning answer, if it is a rational number.
        answer_text: The winning answer as stated, or None if no candidate states one.
        margin: The winning answer's share of the vote, less the runner-up's.
        order: All candidates, best first. Ties keep the order of the input.
        scores: For each candidate, its answer's share of the vote; they never rise along `order`.
    """

    best: int
    answer: Fraction | None
    margin: float
    order: tuple[int, ...]
    scores: tuple[float, ...]
    reports: tuple[Report, ...]
    answer_text: str | None = None


def rank(reports: Sequence[Report]) -> Ranking:
    """A vote over equal answers, weighted by score and by how far the candidates' graphs agree."""
    if not reports:
        raise InputError("There are no solutions to rank.")
    votes = [
        (_FLOOR + report.score) * (1 - _SUPPORT + _SUPPORT * support)
        for report, support in zip(reports, _support(reports), strict=True)
    ]
    classes = answer_names(reports)
    tally: dict[str | None, float] = defaultdict(float)
    for name, vote in zip(classes, votes, strict=True):
        if name is not None:
            tally[name] += vote
    total = sum(tally.values())
    shares = [round(tally[name] / total, 6) if name in tally else 0.0 for name in classes]
    order = sorted(range(len(reports)), key=lambda i: (-shares[i], classes[i] is None, -votes[i]))
    first, second, *_ = [*sorted(tally.values(), reverse=True), 0.0, 0.0]
    return Ranking(
        best=order[0],
        answer=reports[order[0]].answer,
        answer_text=reports[order[0]].answer_text,
        margin=round((first - second) / total, 6) if total else 0.0,
        order=tuple(order),
        scores=tuple(shares),
        reports=tuple(reports),
    )


def answer_names(reports: Sequence[Report]) -> list[str | None]:
    """For each report, a name that it shares with those whose answers are equal, or None for no answer."""
    # A report stored with schema 1 has only the number.
    stated = [
        report.answer_text or (None if report.answer is None else exact(report.answer)) for report in reports
    ]
    names = iter(answer_classes([*filter(None, stated)], reports[0].problem if reports else ""))
    return [next(names) if answer else None for answer in stated]


def _support(reports: Sequence[Report]) -> list[float]:
    """Merge the graphs on equal results. A candidate's support is how widely its results are shared."""
    results = [
        {
            atom.value
            for atom in report.graph.atoms
            if atom.kind is AtomKind.COMPUTATION and atom.value is not None
        }
        for report in reports
    ]
    holders = Counter(value for values in results for value in values)
    others = max(1, len(reports) - 1)
    return [sum(holders[value] - 1 for value in values) / others / max(1, len(values)) for values in results]
