"""The accuracy of graded rows, with its interval."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from typing import Any

from atomgraph.answers.grading import Grade
from atomgraph.render.overview.shares import Proportion

OUTCOMES = ("equal", "different", "unknown", "ungraded")


def outcome_of(grade: Grade) -> str:
    """A row that is "ungraded" has no usable gold answer, so it says nothing of the solution."""
    return grade.outcome if grade.has_usable_gold else "ungraded"


class Accuracy:
    """The share of graded rows whose answer is surely right. One with no telling counts against it."""

    def __init__(self) -> None:
        self.outcomes: Counter[str] = Counter()
        self._problems: dict[Hashable, list[int]] = defaultdict(lambda: [0, 0])  # rows: right, and graded

    def add(self, grade: Grade, problem: Hashable) -> None:
        self.outcomes[outcome_of(grade)] += 1
        if grade.has_usable_gold:
            self._problems[problem][0] += bool(grade)
            self._problems[problem][1] += 1

    @property
    def graded(self) -> int:
        return self.outcomes.total() - self.outcomes["ungraded"]

    @property
    def value(self) -> float:
        return self.outcomes["equal"] / self.graded

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, for as many independent rows as would vary so much: a problem's samples err together."""
        share, rows = self.value, self.graded
        variance = sum((right - share * graded) ** 2 for right, graded in self._problems.values()) / rows**2
        independent = min(rows, share * (1 - share) / variance) if variance else len(self._problems)
        return Proportion(share * independent, independent).interval

    def to_dict(self) -> dict[str, Any]:
        return {
            "rows": self.outcomes.total(),
            **{outcome: self.outcomes[outcome] for outcome in OUTCOMES},
            "accuracy": self.value if self.graded else None,
            "interval": [*self.interval] if self.graded else None,
        }
