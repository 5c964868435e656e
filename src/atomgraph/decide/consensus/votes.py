"""What each solution counts for, and so each answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import fsum

from atomgraph.decide.consensus.shared_route import ConsensusGraph, SharedAnswer
from atomgraph.report import Report, Verdict

_FLOOR = 0.3  # added to a score's square, since a solution that the model doubts may still be right
_OVERLAP = 0.1  # the part of a vote that depends on other solutions reaching the same results
# An answer's refuted solutions count for less than this together, and any other one counts for more.
_REFUTED = _FLOOR * (1 - _OVERLAP)


@dataclass(frozen=True, eq=False)
class Camp:
    """An answer and its weight. `sound` has its solutions that score above 0, best first."""

    answer: SharedAnswer
    weight: float
    sound: tuple[int, ...]

    def outvotes(self, other: "Camp") -> bool:
        """Whether it has both more sound solutions and more weight."""
        return len(self.sound) > len(other.sound) and self.weight > other.weight


@dataclass(frozen=True)
class Poll:
    """The votes of a problem's solutions. Every one counts, and their order changes nothing.

    Attributes:
        camps: The heaviest first.
    """

    votes: list[float]
    camps: list[Camp]
    camp_of: dict[int, Camp]
    total: float

    def share(self, solution: int) -> float:
        """The part of the whole vote that this solution's answer has."""
        camp = self.camp_of.get(solution)
        return round(camp.weight / self.total, 6) if camp else 0.0

    def rival(self, camp: Camp) -> Camp | None:
        """The heaviest other answer that has a sound solution."""
        return next((other for other in self.camps if other is not camp and other.sound), None)


def tally(reports: Sequence[Report], graph: ConsensusGraph) -> Poll:
    votes = [
        (_FLOOR + report.score**2) * (1 - _OVERLAP + _OVERLAP * overlap)
        for report, overlap in zip(reports, _overlaps(graph, len(reports)), strict=True)
    ]

    def camp(answer: SharedAnswer) -> Camp:
        ranked = sorted(answer.solutions, key=lambda i: (-votes[i], reports[i].solution))
        sound = tuple(solution for solution in ranked if reports[solution].score > 0)
        standing = [votes[i] for i in ranked if reports[i].verdict is not Verdict.REFUTED]
        # A slip in the working can still end on the right answer.
        refuted = len(ranked) - len(standing)
        return Camp(answer, fsum(standing) + _REFUTED * refuted / (refuted + 1), sound)

    camps = sorted(map(camp, graph.answers), key=lambda camp: (-camp.weight, camp.answer.text))
    camp_of = {solution: camp for camp in camps for solution in camp.answer.solutions}
    return Poll(votes, camps, camp_of, fsum(camp.weight for camp in camps))


def _overlaps(graph: ConsensusGraph, size: int) -> list[float]:
    """For each solution, the share of the others that reach a result of its, on average."""
    others = max(1, size - 1)
    sharers: list[list[int]] = [[] for _ in range(size)]
    for result in graph.results:
        for solution in result.atoms:
            sharers[solution].append(len(result.atoms) - 1)
    return [sum(counts) / others / max(1, len(counts)) for counts in sharers]
