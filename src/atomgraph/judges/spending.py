"""What a judge did over many rows, and what that cost."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from atomgraph.report import JudgeNote, JudgeOutcome, Usage

_FAILURES_KEPT = 5
_WORDS = {
    JudgeOutcome.OVER_CAP: "over the cap",
    JudgeOutcome.NO_OPINION: "with no opinion",
    JudgeOutcome.FAILED: "failed",
}


@dataclass
class Tally:
    """The rows of each outcome and the sums of `Usage`, in `counts`, and the first few `failures`."""

    counts: Counter[str] = field(default_factory=Counter)
    failures: list[str] = field(default_factory=list)

    @property
    def rows(self) -> int:
        return sum(self.counts[outcome] for outcome in JudgeOutcome)

    @property
    def asked(self) -> int:
        """The rows that count towards a cap on calls."""
        return self.counts["calls"] + self.counts["cached"]

    @property
    def share_spared(self) -> float:
        return self.counts[JudgeOutcome.SPARED] / self.rows if self.rows else 0.0

    def add(self, note: JudgeNote | None, place: str) -> None:
        if note:
            self.counts.update({note.outcome.value: 1, **note.usage._asdict()})
            if note.outcome is JudgeOutcome.FAILED and len(self.failures) < _FAILURES_KEPT:
                self.failures.append(f"{place}: {note.note}")

    def merge(self, later: Tally) -> None:
        self.counts.update(later.counts)
        self.failures = (self.failures + later.failures)[:_FAILURES_KEPT]

    def describe(self) -> str:
        counts = self.counts
        outcomes = [
            f"{counts[JudgeOutcome.JUDGED]:,} judged",
            f"{counts[JudgeOutcome.SPARED]:,} spared ({self.share_spared:.0%})",
            *(f"{counts[outcome]:,} {words}" for outcome, words in _WORDS.items() if counts[outcome]),
        ]
        cost = (
            f" Calls: {counts['calls']:,}, and {counts['cached']:,} answered from the cache."
            f" Tokens: {counts['prompt_tokens']:,} in, {counts['completion_tokens']:,} out."
        )
        return f"Judge: {', '.join(outcomes)}.{cost if self.asked else ''}"

    def warnings(self) -> list[str]:
        """Lines that even a quiet run shows."""
        failed = self.counts[JudgeOutcome.FAILED]
        heading = f"The judge failed on {failed:,} of {self.rows:,} rows, which keep AtomGraph's own verdict:"
        more = [f"  and {failed - len(self.failures):,} more."] * (failed > len(self.failures))
        return [heading, *(f"  {failure}" for failure in self.failures), *more] if failed else []

    def to_dict(self) -> dict[str, Any]:
        counts = {str(name): self.counts[name] for name in (*JudgeOutcome, *Usage._fields)}
        return {**counts, "share_spared": self.share_spared, "failures": self.failures}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Tally:
        counts = {str(name): data[name] for name in (*JudgeOutcome, *Usage._fields)}
        return cls(Counter(counts), data["failures"])
