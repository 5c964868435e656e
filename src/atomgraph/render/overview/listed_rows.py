"""What the overview keeps of one row: enough to list it, and to open it at its finding."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Any, NamedTuple

from atomgraph.parse.text.tex import find_regions
from atomgraph.render.overview.topics import topics_of
from atomgraph.render.standing import finding_at_error, has_chance, strongest_first
from atomgraph.render.wording import headline, numbers_of, renumbered
from atomgraph.report import Finding, Report, Verdict
from atomgraph.span import Span

# In characters.
_MAX_WHOLE = 6000  # of a problem and its solution
_MAX_PROBLEM = _MAX_FOCUS = _MAX_REASON = 600
_CONTEXT = 300
_MAX_FORMULA = 1500

_DRAWING = re.compile(r"\[asy\].*?(?:\[/asy\]|\Z)", re.S)
_SPACE = re.compile(r"\s")


class Excerpt(NamedTuple):
    """A stretch of a solution. The span of its finding points into `text`."""

    headline: str
    text: str
    finding: Finding | None


class ListedRow(NamedTuple):
    """`report` is kept for only a few short rows. Earlier releases stored none of the fields after it."""

    score: float
    place: str
    reason: str
    problem: str
    report: Report | None
    group: str | None = None
    topics: tuple[str, ...] = ()
    has_chance: bool = True
    excerpt: Excerpt | None = None

    @classmethod
    def of(cls, report: Report, place: str, group: str | None = None) -> ListedRow:
        problem = _DRAWING.sub("[asy][/asy]", report.problem)
        is_short = len(report.problem) + len(report.solution) <= _MAX_WHOLE
        return cls(
            score=report.score,
            place=place,
            reason=renumbered(report.reason[:_MAX_REASON], numbers_of(report)),
            problem=_cut_out(problem, _round(problem, Span(0, 0), _MAX_PROBLEM)),
            report=report if is_short else None,
            group=group,
            topics=topics_of(report),
            has_chance=has_chance(report),
            excerpt=_excerpt(report),
        )

    def to_list(self) -> list[Any]:
        """JSON data."""
        excerpt = self.excerpt and [
            *self.excerpt[:2],
            self.excerpt.finding and self.excerpt.finding.to_dict(),
        ]
        report = None if self.report is None else self.report.to_dict()
        return [*self[:4], report, *self[5:8], excerpt]

    @classmethod
    def from_list(cls, data: list[Any]) -> ListedRow:
        entry = cls(*data)
        entry = entry._replace(report=data[4] and Report.from_dict(data[4]), topics=tuple(entry.topics))
        if not entry.excerpt:
            return entry
        title, text, finding = data[8]
        return entry._replace(excerpt=Excerpt(title, text, finding and Finding.from_dict(finding)))


def _excerpt(report: Report) -> Excerpt:
    """The text round the finding, or else the blamed step, or else the end."""
    text, finding = report.solution, finding_at_error(report)
    if not finding and report.verdict is Verdict.REFUTED:
        finding = min((f for f in report.findings if f.step is not None), key=strongest_first, default=None)
    blamed = (
        Span(len(text), len(text)) if report.first_error is None else report.steps[report.first_error].span
    )
    start, end = finding.span if finding else blamed
    shown = _round(text, Span(start, min(end, start + _MAX_FOCUS)), _CONTEXT)
    if finding:
        shift = shown.start - len(_opening(shown))
        message = renumbered(finding.message[:_MAX_REASON], numbers_of(report))
        finding = replace(finding, span=Span(start - shift, min(end, shown.end) - shift), message=message)
    return Excerpt(headline(report), _cut_out(text, shown), finding)


def _round(text: str, focus: Span, context: int) -> Span:
    """The focus and about `context` characters on each side, cutting no word and no short formula."""
    start, end = max(0, focus.start - context), min(len(text), focus.end + context)
    if start and (space := _SPACE.search(text, start, focus.start)):
        start = space.end()
    if end < len(text) and (space := _SPACE.search(text, end, end + _CONTEXT)):
        end = space.start()
    for region in find_regions(text) if start or end < len(text) else ():
        first, last = region.outer
        if first >= end:
            break
        if first < start < last and start - first <= _MAX_FORMULA:
            start = first
        if first < end < last and last - end <= _MAX_FORMULA:
            end = last
    return Span(start, end)


def _opening(span: Span) -> str:
    return "… " if span.start else ""


def _cut_out(text: str, span: Span) -> str:
    return f"{_opening(span)}{span.of(text)}{' …' if span.end < len(text) else ''}"
