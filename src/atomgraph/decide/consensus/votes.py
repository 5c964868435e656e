"""What each solution counts for, and so each answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import fsum

from atomgraph.decide.consensus.graph import ConsensusGraph, SharedAnswer
from atomgraph.report import Report

_FLOOR = 0.05  # added to a score, since a solution that the model doubts may still be right
_OVERLAP = 0.25  # the part of a vote that depends on other solutions reaching the same results
# All the solutions that score 0 count for less than this together, and any other one counts for more.
_UNSOUND = _FLOOR * (1 - _OVERLAP)


@dataclass(frozen=True, eq=False)
class Camp:
    """An answer and its weight. `sound` has a solution for each text that scores above 0, best first."""

    answer: SharedAnswer
    weight: float
    sound: tuple[int, ...]


@dataclass(frozen=True)
class Tally:
    """Nothing in it depends on the order of the solutions.

    Attributes:
        overlaps: For each solution, the share of the others that reach a result of its, on average.
        camps: The heaviest first.
    """

    overlaps: list[float]
    votes: list[float]
    camps: list[Camp]
    camp_of: dict[int, Camp]
    total: float

    def share(self, solution: int) -> float:
        """Of the whole vote, for this solution's answer."""
        camp = self.camp_of.get(solution)
        return round(camp.weight / self.total, 6) if camp else 0.0

    def rival(self, camp: Camp) -> Camp | None:
        """The heaviest other answer."""
        return next((other for other in self.camps if other is not camp), None)


def tally(reports: Sequence[Report], graph: ConsensusGraph) -> Tally:
    overlaps = _overlaps(graph)
    votes = [
        (_FLOOR + report.score) * (1 - _OVERLAP + _OVERLAP * overlap)
        for report, overlap in zip(reports, overlaps, strict=True)
    ]

    def camp(answer: SharedAnswer) -> Camp:
        texts: dict[int, int] = {}
        for solution in sorted(answer.solutions, key=lambda i: (-votes[i], reports[i].solution)):
            texts.setdefault(graph.originals[solution], solution)
        sound = tuple(solution for solution in texts.values() if reports[solution].score > 0)
        # A slip in the working can still end on the right answer.
        unsound = len(texts) - len(sound)
        return Camp(answer, fsum(votes[i] for i in sound) + _UNSOUND * unsound / (unsound + 1), sound)

    camps = sorted(map(camp, graph.answers), key=lambda camp: (-camp.weight, camp.answer.text))
    camp_of = {solution: camp for camp in camps for solution in camp.answer.solutions}
    return Tally(overlaps, votes, camps, camp_of, fsum(camp.weight for camp in camps))


def _overlaps(graph: ConsensusGraph) -> list[float]:
    others = max(1, len(set(graph.originals)) - 1)
    sharers: list[list[int]] = [[] for _ in graph.originals]
    for result in graph.results:
        count = graph.count(result.atoms) - 1
        for solution in result.atoms:
            sharers[solution].append(count)
    return [sum(counts) / others / max(1, len(counts)) for counts in sharers]
