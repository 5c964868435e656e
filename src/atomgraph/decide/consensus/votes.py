"""What each solution counts for, and so each answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import fsum

from atomgraph.decide.consensus.graph import ConsensusGraph, SharedAnswer
from atomgraph.report import Report, Verdict

_FLOOR = 0.3  # added to a score's square, since a solution that the model doubts may still be right
_OVERLAP = 0.1  # the part of a vote that depends on other solutions reaching the same results
# An answer's refuted solutions count for less than this together, and any other one counts for more.
_REFUTED = _FLOOR * (1 - _OVERLAP)


@dataclass(frozen=True, eq=False)
class Camp:
    """An answer and its weight. `sound` has a solution for each text that scores above 0, best first."""

    answer: SharedAnswer
    weight: float
    sound: tuple[int, ...]


@dataclass(frozen=True)
class Poll:
    """Nothing in it depends on the order of the solutions.

    Attributes:
        camps: The heaviest first.
    """

    votes: list[float]
    camps: list[Camp]
    camp_of: dict[int, Camp]
    total: float

    def share(self, solution: int) -> float:
        """Of the whole vote, for this solution's answer."""
        camp = self.camp_of.get(solution)
        return round(camp.weight / self.total, 6) if camp else 0.0

    def rival(self, camp: Camp) -> Camp | None:
        """The heaviest other answer that has a sound solution."""
        return next((other for other in self.camps if other is not camp and other.sound), None)


def tally(reports: Sequence[Report], graph: ConsensusGraph) -> Poll:
    votes = [
        (_FLOOR + report.score**2) * (1 - _OVERLAP + _OVERLAP * overlap)
        for report, overlap in zip(reports, _overlaps(graph), strict=True)
    ]

    def camp(answer: SharedAnswer) -> Camp:
        texts: dict[int, int] = {}
        for solution in sorted(answer.solutions, key=lambda i: (-votes[i], reports[i].solution)):
            texts.setdefault(graph.originals[solution], solution)
        sound = tuple(solution for solution in texts.values() if reports[solution].score > 0)
        standing = [votes[i] for i in texts.values() if reports[i].verdict is not Verdict.REFUTED]
        # A slip in the working can still end on the right answer.
        refuted = len(texts) - len(standing)
        return Camp(answer, fsum(standing) + _REFUTED * refuted / (refuted + 1), sound)

    camps = sorted(map(camp, graph.answers), key=lambda camp: (-camp.weight, camp.answer.text))
    camp_of = {solution: camp for camp in camps for solution in camp.answer.solutions}
    return Poll(votes, camps, camp_of, fsum(camp.weight for camp in camps))


def _overlaps(graph: ConsensusGraph) -> list[float]:
    """For each solution, the share of the others that reach a result of its, on average."""
    others = max(1, len(set(graph.originals)) - 1)
    sharers: list[list[int]] = [[] for _ in graph.originals]
    for result in graph.results:
        count = graph.count(result.atoms) - 1
        for solution in result.atoms:
            sharers[solution].append(count)
    return [sum(counts) / others / max(1, len(counts)) for counts in sharers]
