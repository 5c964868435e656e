"""A whole file's reports on one page, gathered in constant memory."""

from __future__ import annotations

from bisect import insort
from collections import Counter
from dataclasses import replace
from typing import Any, NamedTuple

from atomgraph.graph import Graph
from atomgraph.render.html import report_element
from atomgraph.render.pages import fill, page
from atomgraph.report import FindingKind, Report, Verdict

_BINS = 20
_KEPT_PER_VERDICT = 12
_MAX_KEPT_CHARACTERS = 6000
_EXCERPT = 300


class _Kept(NamedTuple):
    place: str
    report: Report
    is_whole: bool


class Overview:
    """Counts of verdicts, scores and findings, and the lowest-scoring rows of each verdict.

    It is small and picklable, so each worker can fill its own for `merge`.
    """

    def __init__(self) -> None:
        self._scores: Counter[tuple[Verdict, int]] = Counter()
        self._findings: Counter[tuple[FindingKind, bool]] = Counter()
        self._worst: dict[Verdict, list[_Kept]] = {verdict: [] for verdict in Verdict}

    def add(self, report: Report, place: str) -> None:
        """Count one row. `place` tells the reader where to find it, as in "rows.jsonl, line 7"."""
        self._scores[report.verdict, min(int(report.score * _BINS), _BINS - 1)] += 1
        self._findings.update({(finding.kind, finding.proved) for finding in report.findings})
        if len(report.problem) + len(report.solution) <= _MAX_KEPT_CHARACTERS:
            self._keep(_Kept(place, report, is_whole=True))
        else:
            stub = replace(
                report, problem=report.problem[:_EXCERPT], solution="", steps=(), findings=(), graph=Graph()
            )
            self._keep(_Kept(place, stub, is_whole=False))

    def merge(self, later: Overview) -> None:
        """Count all of `later`, as if its rows were added now."""
        self._scores += later._scores
        self._findings += later._findings
        for row in later._kept():
            self._keep(row)

    def to_dict(self) -> dict[str, Any]:
        """JSON data, for a checkpoint."""
        return {
            "scores": [[*key, count] for key, count in self._scores.items()],
            "findings": [[*key, count] for key, count in self._findings.items()],
            "worst": [[row.place, row.report.to_dict(), row.is_whole] for row in self._kept()],
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Overview:
        overview = cls()
        for verdict, index, count in data["scores"]:
            overview._scores[Verdict(verdict), index] = count
        for kind, proved, count in data["findings"]:
            overview._findings[FindingKind(kind), proved] = count
        for place, report, is_whole in data["worst"]:
            overview._keep(_Kept(place, Report.from_dict(report), is_whole))
        return overview

    def page(self) -> str:
        """A whole HTML document, which works offline."""
        bins = [{verdict: self._scores[verdict, index] for verdict in Verdict} for index in range(_BINS)]
        body = fill(
            "render/web/overview.html",
            total=self._scores.total(),
            verdicts={verdict: sum(counts[verdict] for counts in bins) for verdict in Verdict},
            bins=bins,
            tallest=max(sum(counts.values()) for counts in bins),
            findings=sorted(self._findings.items(), key=lambda item: (not item[0][1], -item[1], item[0])),
            worst=self._worst,
            element=report_element,
        )
        return page(f"Overview of {self._scores.total():,} solutions", body, ["render/web/overview.css"])

    def _kept(self) -> list[_Kept]:
        return [row for rows in self._worst.values() for row in rows]

    def _keep(self, row: _Kept) -> None:
        rows = self._worst[row.report.verdict]
        insort(rows, row, key=lambda kept: kept.report.score)
        del rows[_KEPT_PER_VERDICT:]
