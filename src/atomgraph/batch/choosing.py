"""What becomes of each verified row: whether it is kept, among its problem's rows or alone."""

import json
import re
from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, Self

from atomgraph.records import Row
from atomgraph.records.row import REPORT
from atomgraph.records.writers import to_json
from atomgraph.report import Report, Usage, Verdict
from atomgraph.rerank import rank

_TOKEN = re.compile(r"\d+(?:[.,]\d+)*|\w+|[^\w\s.,;$]")


class DecidedRow(NamedTuple):
    """`notes` are columns that the row gains, and `pair` is a preference pair in which it is the chosen."""

    row: Row
    report: Report
    kept: bool = False
    notes: dict[str, Any] = {}  # noqa: RUF012 (it is never changed)
    pair: dict[str, Any] | None = None

    @property
    def calls(self) -> int:
        """How many it took of a cap on a judge's calls."""
        return self.report.judge.usage.asked if self.report.judge else 0

    def to_json(self) -> bytes:
        """All but the row, which can be read again."""
        usage = [*self.report.judge.usage] if self.report.judge else None
        return to_json([self.row.error, self.report.to_dict(), usage, self.kept, self.notes, self.pair])

    @classmethod
    def from_json(cls, row: Row, text: bytes) -> Self:
        error, data, usage, *rest = json.loads(text)
        report = Report.from_dict(data)
        if report.judge:
            report = replace(report, judge=replace(report.judge, usage=Usage(*usage)))
        return cls(row._replace(error=error), report, *rest)


def calls_in(saved: bytes) -> int:
    """`DecidedRow.calls`, from what `to_json` gave."""
    _, _, usage, *_ = json.loads(saved)
    return Usage(*usage or ()).asked


def keep_winner(group: Sequence[DecidedRow]) -> list[DecidedRow]:
    """Only the row that `rank` chooses."""
    ranking = rank([outcome.report for outcome in group])
    notes = {f"{REPORT}_candidates": len(group), f"{REPORT}_margin": ranking.margin}
    return [
        outcome._replace(kept=True, notes=notes) if i == ranking.best else outcome._replace(kept=False)
        for i, outcome in enumerate(group)
    ]


def keep_best(group: Sequence[DecidedRow], count: int) -> list[DecidedRow]:
    """Of the rows kept so far, the highest-scoring. Ties go to the earlier row, and a copy is never kept."""
    best: dict[Hashable, int] = {}
    for i in sorted(range(len(group)), key=lambda i: -group[i].report.score):
        if group[i].kept and len(best) < count:
            best.setdefault(_wording(group[i].report.solution) or i, i)
    chosen = set(best.values())
    return [outcome._replace(kept=i in chosen) for i, outcome in enumerate(group)]


def add_pair(group: Sequence[DecidedRow]) -> list[DecidedRow]:
    """The best row that is kept, against the worst in which an error is proved or suspected."""
    kept = [outcome for outcome in group if outcome.kept]
    flagged = [o for o in group if not o.kept and o.report.verdict in (Verdict.REFUTED, Verdict.SUSPECT)]
    best, worst = max(kept, key=_score, default=None), min(flagged, key=_score, default=None)
    if not best or not worst or _score(best) <= _score(worst):
        return [*group]
    return [outcome._replace(pair=_pair(best, worst)) if outcome is best else outcome for outcome in group]


def _pair(best: DecidedRow, worst: DecidedRow) -> dict[str, Any]:
    """Messages where the input had them, as TRL applies a chat template to nothing else."""
    replies = {"chosen": best.report.solution, "rejected": worst.report.solution}
    if prompt := best.row.prompt or worst.row.prompt:
        turns = {name: [{"role": "assistant", "content": text}] for name, text in replies.items()}
        return {"prompt": [*prompt], **turns}
    return {"prompt": best.report.problem, **replies}


def _wording(solution: str) -> tuple[str, ...]:
    """What copies have in common: case, spacing and punctuation make no difference."""
    return tuple(token for token in _TOKEN.findall(solution.casefold()) if token.isprintable())


def _score(outcome: DecidedRow) -> float:
    return outcome.report.score
