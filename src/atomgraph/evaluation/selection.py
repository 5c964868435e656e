"""How often each way of choosing among a problem's solutions picks a right one."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from atomgraph.decide.consensus.shared_route import answer_names
from atomgraph.report import Report
from atomgraph.rerank import rank


def chances_of_right_choice(reports: Sequence[Report], right: Sequence[bool]) -> dict[str, float]:
    """Each method's chance of picking a right one of a problem's solutions.

    A tie is shared evenly, except in the weighted vote, which is `rerank` itself.
    """

    def among_best(values: Sequence[float]) -> float:
        best = max(values)
        return fmean(is_right for value, is_right in zip(values, right, strict=True) if value == best)

    answers = answer_names(reports)
    votes = Counter(answers)
    del votes[None]
    return {
        "single_sample": fmean(right),
        "majority": among_best([votes[answer] for answer in answers]),
        "top_score": among_best([report.score for report in reports]),
        "weighted_vote": float(right[rank(reports).best]),
        "oracle": float(any(right)),
    }
