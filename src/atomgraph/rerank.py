"""Choosing among several solutions of one problem."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from atomgraph.decide.consensus.shared_route import merge
from atomgraph.decide.consensus.votes import tally
from atomgraph.errors import InputError
from atomgraph.report import Report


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
    answer_text: str | None


def rank(reports: Sequence[Report]) -> Ranking:
    """A vote over equal answers, weighted by score and by how far the candidates' graphs agree."""
    if not reports:
        raise InputError("There are no solutions to rank.")
    graph = merge(reports)
    vote = tally(reports, graph)
    shares = [*map(vote.share, range(len(reports)))]
    order = sorted(range(len(reports)), key=lambda i: (-shares[i], i not in vote.camp_of, -vote.votes[i]))
    first, second, *_ = [*(camp.weight for camp in vote.camps), 0.0, 0.0]
    return Ranking(
        best=order[0],
        answer=reports[order[0]].answer,
        answer_text=reports[order[0]].answer_text,
        margin=round((first - second) / vote.total, 6) if vote.total else 0.0,
        order=tuple(order),
        scores=tuple(shares),
        reports=tuple(reports),
    )
