"""A whole file's reports on one page, gathered in bounded memory."""

from __future__ import annotations

import re
from bisect import insort
from collections import Counter, defaultdict
from typing import Any, NamedTuple

from markupsafe import Markup

from atomgraph.render.counting import counted
from atomgraph.render.html import report_element
from atomgraph.render.markup import inline
from atomgraph.render.pages import fill, page
from atomgraph.render.typeset import plain, starting_in, typeset_message
from atomgraph.render.wording import FINDINGS
from atomgraph.report import FindingKind, Report, Verdict
from atomgraph.span import Span

_BINS = 20
_MAX_LISTED = 500  # rows of one section
# How many of them open to their graphs.
_MAX_WHOLE = {Verdict.REFUTED: 25, Verdict.SUSPECT: 25, Verdict.CONSISTENT: 12, Verdict.UNCHECKED: 3}
_MAX_WHOLE_CHARACTERS = 6000
_MAX_SECTIONS = 30
_MAX_GROUPS = 100
_GROUPS_SHOWN = 12
_OTHERS = "(others)"
_EXCERPT = 300
_WHAT_WAS_CHECKED = re.compile(r"^(?:The exact checks|No claim)[^.]*\. (?=.)")  # it comes before the cause
_UNREADABLE = "The row could not be read."


class _Section(NamedTuple):
    """`cause` is the kind of proof for refuted rows, the reason for unchecked ones, and else empty."""

    verdict: Verdict
    cause: str


class _Entry(NamedTuple):
    score: float
    place: str
    reason: str
    problem: str
    report: Report | None


class Overview:
    """Counts of verdicts, scores and findings, and a list of rows for each verdict and cause.

    It is picklable, so each worker can fill its own for `merge`.
    """

    def __init__(self, threshold: float | None = None) -> None:
        self._threshold = threshold
        self._scores: Counter[tuple[Verdict, int]] = Counter()
        self._findings: Counter[tuple[FindingKind, bool]] = Counter()
        self._sizes: Counter[_Section] = Counter()
        self._entries: dict[_Section, list[_Entry]] = defaultdict(list)
        self._groups: dict[str, Counter[str]] = defaultdict(Counter)  # of verdicts and kinds of finding

    def add(self, report: Report, place: str, group: str | None = None, is_unreadable: bool = False) -> None:
        """Count one row. `place` tells the reader where to find it, as in "rows.jsonl, line 7"."""
        self._scores[report.verdict, min(int(report.score * _BINS), _BINS - 1)] += 1
        self._findings.update({(finding.kind, finding.proved) for finding in report.findings})
        if group is not None:
            self._count_group(
                group, Counter({report.verdict, *(finding.kind for finding in report.findings)})
            )
        is_short = len(report.problem) + len(report.solution) <= _MAX_WHOLE_CHARACTERS
        section = _Section(report.verdict, _UNREADABLE if is_unreadable else _cause(report))
        self._list(section, 1, [_entry(report, place, is_whole=is_short)])

    def merge(self, later: Overview) -> None:
        """Count all of `later`, as if its rows were added now."""
        if self._threshold is None:
            self._threshold = later._threshold
        self._scores += later._scores
        self._findings += later._findings
        for group, counts in later._groups.items():
            self._count_group(group, counts)
        for section, size in later._sizes.items():
            self._list(section, size, later._entries[section])

    def to_dict(self) -> dict[str, Any]:
        """JSON data, for a checkpoint."""
        return {
            "threshold": self._threshold,
            "scores": [[*key, count] for key, count in self._scores.items()],
            "findings": [[*key, count] for key, count in self._findings.items()],
            "groups": self._groups,
            "sections": [
                [*section, size, [[*e[:-1], e.report and e.report.to_dict()] for e in self._entries[section]]]
                for section, size in self._sizes.items()
            ],
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Overview:
        overview = cls(data.get("threshold"))
        for verdict, index, count in data["scores"]:
            overview._scores[Verdict(verdict), index] = count
        for kind, proved, count in data["findings"]:
            overview._findings[FindingKind(kind), proved] = count
        for group, counts in data.get("groups", {}).items():
            overview._count_group(group, Counter(counts))
        for verdict, cause, size, rows in data.get("sections", ()):
            entries = [_Entry._make([*row, report and Report.from_dict(report)]) for *row, report in rows]
            overview._list(_Section(Verdict(verdict), cause), size, entries)
        if "worst" in data:
            overview._list_from_first_release(data["worst"])
        return overview

    def page(self) -> str:
        """A whole HTML document, which works offline."""
        # The score of an unchecked row is no chance, so it is not plotted.
        judged = [verdict for verdict in Verdict if verdict is not Verdict.UNCHECKED]
        bins = [{verdict: self._scores[verdict, index] for verdict in judged} for index in range(_BINS)]
        sections = sorted(self._sizes, key=lambda s: ([*Verdict].index(s.verdict), -self._sizes[s], s.cause))
        groups = sorted(self._groups, key=lambda group: (-_rows_in(self._groups[group]), group))
        body = fill(
            "render/web/overview.html",
            total=self._scores.total(),
            verdicts=self._verdicts(),
            bins=bins,
            tallest=max(sum(counts.values()) for counts in bins),
            threshold=self._threshold,
            findings=sorted(self._findings.items(), key=lambda item: (not item[0][1], -item[1], item[0])),
            meanings=FINDINGS,
            groups=[
                (name, _rows_in(self._groups[name]), self._groups[name]) for name in groups[:_GROUPS_SHOWN]
            ],
            largest_shares={
                kind: max((c[kind] / _rows_in(c) for c in self._groups.values()), default=0) or 1
                for kind, _ in self._findings
            },
            more_groups=len(groups[_GROUPS_SHOWN:]),
            sections=[(*section, self._sizes[section], self._entries[section]) for section in sections],
            element=report_element,
            message=_message,
            excerpt=_excerpt,
        )
        title = f"Overview of {counted(self._scores.total(), 'solution')}"
        return page(title, body, ["render/web/overview.css", "render/web/overview.js"])

    def _verdicts(self) -> dict[Verdict, int]:
        return {verdict: sum(self._scores[verdict, index] for index in range(_BINS)) for verdict in Verdict}

    def _count_group(self, group: str, counts: Counter[str]) -> None:
        has_room = group in self._groups or len(self._groups) < _MAX_GROUPS
        self._groups[group if has_room else _OTHERS].update(counts)

    def _list(self, section: _Section, size: int, entries: list[_Entry]) -> None:
        """Lowest scores first, and equal ones in the order of the file."""
        if section.verdict is Verdict.UNCHECKED and len({*self._sizes, section}) > _MAX_SECTIONS:
            section = section if section in self._sizes else section._replace(cause=_OTHERS)
        self._sizes[section] += size
        listed, whole = self._entries[section], _MAX_WHOLE[section.verdict]
        for entry in entries:
            insort(listed, entry, key=lambda each: each.score)
        del listed[_MAX_LISTED:]
        listed[whole:] = [entry._replace(report=None) if entry.report else entry for entry in listed[whole:]]

    def _list_from_first_release(self, kept: list[Any]) -> None:
        """It kept a few rows of each verdict, and no count of their causes."""
        unlisted = Counter(self._verdicts())
        for place, data, is_whole in kept:
            report = Report.from_dict(data)
            self._list(_Section(report.verdict, _cause(report)), 1, [_entry(report, place, is_whole)])
            unlisted[report.verdict] -= 1
        for verdict, size in (+unlisted).items():
            self._list(_Section(verdict, ""), size, [])


def _entry(report: Report, place: str, is_whole: bool) -> _Entry:
    excerpts = report.reason[:_EXCERPT], report.problem[:_EXCERPT]
    return _Entry(report.score, place, *excerpts, report if is_whole else None)


def _cause(report: Report) -> str:
    if report.verdict is Verdict.UNCHECKED:
        sentence = _WHAT_WAS_CHECKED.sub("", report.reason).partition(". ")[0]
        return re.sub(r"[0-9][0-9,]*", "…", sentence[:_EXCERPT].removesuffix(".")) + "."
    proofs = (finding for finding in report.findings if finding.proved)
    return next((finding.kind.value for finding in proofs if report.verdict is Verdict.REFUTED), "")


def _rows_in(counts: Counter[str]) -> int:
    return sum(counts[verdict] for verdict in Verdict)


def _message(reason: str) -> Markup:
    return inline(typeset_message(reason, is_spelled=False))


def _excerpt(problem: str) -> str:
    """It stops early, since the end of what was kept may cut a formula."""
    spaced = problem.replace("\\]", "\\] ").replace("$$", " $$ ")  # on one line, a display needs its spaces
    fragments = starting_in(typeset_message(spaced, is_spelled=False), Span(0, _EXCERPT // 2))
    return plain(fragments)[: _EXCERPT // 2] + "…" * (len(problem) > _EXCERPT // 2)
