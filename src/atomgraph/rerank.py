"""Choosing among several solutions of one problem."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from atomgraph.errors import InputError
from atomgraph.graph import AtomKind
from atomgraph.report import Report

_FLOOR = 0.05  # what any stated answer counts for: a slip in the working can still end on the right answer
_SUPPORT = 0.25  # the part of a vote that depends on other candidates sharing its atoms


@dataclass(frozen=True, slots=True, kw_only=True)
class Ranking:
    """Candidates are named by their position in the input.

    Attributes:
        best: The strongest candidate among those with the winning answer.
        answer: The winning answer, or None if no candidate states one.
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


def rank(reports: Sequence[Report]) -> Ranking:
    """A vote over equal answers, weighted by score and by how far the candidates' graphs agree."""
    if not reports:
        raise InputError("There are no solutions to rank.")
    votes = [
        (_FLOOR + report.score) * (1 - _SUPPORT + _SUPPORT * support)
        for report, support in zip(reports, _support(reports), strict=True)
    ]
    tally: dict[Fraction | None, float] = defaultdict(float)
    for report, vote in zip(reports, votes, strict=True):
        if report.answer is not None:
            tally[report.answer] += vote
    total = sum(tally.values())
    shares = [round(tally[report.answer] / total, 6) if report.answer in tally else 0.0 for report in reports]
    order = sorted(range(len(reports)), key=lambda i: (-shares[i], reports[i].answer is None, -votes[i]))
    first, second, *_ = [*sorted(tally.values(), reverse=True), 0.0, 0.0]
    return Ranking(
        best=order[0],
        answer=reports[order[0]].answer,
        margin=round((first - second) / total, 6) if total else 0.0,
        order=tuple(order),
        scores=tuple(shares),
        reports=tuple(reports),
    )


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
