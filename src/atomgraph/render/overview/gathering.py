"""The counts and lists that an overview is drawn from."""

from __future__ import annotations

import re
from bisect import insort
from collections import Counter, defaultdict
from typing import Any

from atomgraph.render.overview.drawing import OTHERS, Gathered, Section, overview_page
from atomgraph.render.overview.listed_rows import ListedRow
from atomgraph.render.standing import Strength, has_chance, strength_of
from atomgraph.report import FindingKind, Report, Verdict

_BINS = 20
_MAX_LISTED = 500  # rows of one section
# How many of them open to their graphs. The rest open to an excerpt.
_MAX_WHOLE = {Verdict.REFUTED: 25, Verdict.SUSPECT: 25, Verdict.CONSISTENT: 12, Verdict.UNCHECKED: 3}
_MAX_EXAMPLES = 5  # rows of each topic in each group, which are listed however full their sections are
_MAX_SECTIONS = 30
_MAX_GROUPS = 100
_MAX_CAUSE = 300  # characters
_WHAT_WAS_CHECKED = re.compile(r"^(?:The exact checks|No claim)[^.]*\. (?=.)")  # it comes before the cause
_UNREADABLE = "The row could not be read."


class Overview:
    """Counts of verdicts, scores and findings, and a list of rows for each verdict and cause.

    It is picklable, so each worker can fill its own for `merge`.
    """

    def __init__(self, threshold: float | None = None) -> None:
        self._threshold = threshold
        self._scores: Counter[tuple[Verdict, int]] = Counter()
        self._findings: Counter[tuple[FindingKind, bool]] = Counter()
        self._topics: Counter[str] = Counter()
        self._groups: dict[str, Counter[str]] = defaultdict(Counter)  # of topics
        self._sizes: Counter[Section] = Counter()
        self._entries: dict[Section, list[ListedRow]] = defaultdict(list)
        self._examples: dict[tuple[str | None, str], list[tuple[Section, ListedRow]]] = defaultdict(list)

    def add(self, report: Report, place: str, group: str | None = None, is_unreadable: bool = False) -> None:
        """Count one row. `place` tells the reader where to find it, as in "rows.jsonl, line 7"."""
        entry = ListedRow.of(report, place, group)
        section = Section(report.verdict, _UNREADABLE if is_unreadable else _cause(report))
        # A score that is no chance goes in a bin that is not plotted.
        self._scores[
            report.verdict, min(int(report.score * _BINS), _BINS - 1) if has_chance(report) else -1
        ] += 1
        self._findings.update(
            {(f.kind, f.proved) for f in report.findings if strength_of(f) is not Strength.DOUBT}
        )
        self._topics.update(entry.topics)
        if group is not None:
            self._groups[self._counted_as(group)].update(entry.topics)
        self._list(section, 1, [entry])
        example = entry._replace(report=None)
        for topic in entry.topics:
            self._keep_example(group, topic, section, example)

    def merge(self, later: Overview) -> None:
        """Count all of `later`, as if its rows were added now."""
        if self._threshold is None:
            self._threshold = later._threshold
        self._scores += later._scores
        self._findings += later._findings
        self._topics += later._topics
        for group, counts in later._groups.items():
            self._groups[self._counted_as(group)].update(counts)
        for section, size in later._sizes.items():
            self._list(section, size, later._entries[section])
        for cell, examples in later._examples.items():
            for example in examples:
                self._keep_example(*cell, *example)

    def to_dict(self) -> dict[str, Any]:
        """JSON data, for a checkpoint."""
        return {
            "threshold": self._threshold,
            "scores": [[*key, count] for key, count in self._scores.items()],
            "findings": [[*key, count] for key, count in self._findings.items()],
            "topics": self._topics,
            "groups": self._groups,
            "sections": [
                [*section, size, [entry.to_list() for entry in self._entries[section]]]
                for section, size in self._sizes.items()
            ],
            "examples": [
                [*cell, *section, entry.to_list()]
                for cell, examples in self._examples.items()
                for section, entry in examples
            ],
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Overview:
        """Open what `to_dict` wrote, in this release or an earlier one."""
        overview = cls(data.get("threshold"))
        for verdict, index, count in data["scores"]:
            overview._scores[Verdict(verdict), index] = count
        for kind, proved, count in data["findings"]:
            overview._findings[FindingKind(kind), proved] = count
        overview._topics.update(data.get("topics"))
        for group, counts in data.get("groups", {}).items():
            overview._groups[group].update(counts)
        for verdict, cause, size, rows in data.get("sections", ()):
            overview._list(Section(Verdict(verdict), cause), size, [*map(ListedRow.from_list, rows)])
        for group, topic, verdict, cause, row in data.get("examples", ()):
            overview._keep_example(group, topic, Section(Verdict(verdict), cause), ListedRow.from_list(row))
        if "worst" in data:
            overview._list_from_first_release(data["worst"])
        return overview

    def page(self) -> str:
        """A whole HTML document, which works offline."""
        # Earlier releases put unchecked rows in bins too.
        judged = [verdict for verdict in Verdict if verdict is not Verdict.UNCHECKED]
        gathered = Gathered(
            threshold=self._threshold,
            verdicts=self._verdicts(),
            bins=[{verdict: self._scores[verdict, index] for verdict in judged} for index in range(_BINS)],
            findings=self._findings,
            topics=self._topics,
            groups=self._groups,
            sizes=self._sizes,
            entries={section: self._listed(section) for section in self._sizes},
        )
        return overview_page(gathered)

    def _verdicts(self) -> dict[Verdict, int]:
        return {v: sum(count for key, count in self._scores.items() if key[0] is v) for v in Verdict}

    def _counted_as(self, group: str) -> str:
        return group if group in self._groups or len(self._groups) < _MAX_GROUPS else OTHERS

    def _listed_under(self, section: Section) -> Section:
        has_room = section in self._sizes or len(self._sizes) < _MAX_SECTIONS
        return (
            section
            if has_room or section.verdict is not Verdict.UNCHECKED
            else section._replace(cause=OTHERS)
        )

    def _list(self, section: Section, size: int, entries: list[ListedRow]) -> None:
        """Keep the lowest scores, with equal ones in the order of the file."""
        section = self._listed_under(section)
        self._sizes[section] += size
        listed, whole = self._entries[section], _MAX_WHOLE[section.verdict]
        for entry in entries:
            insort(listed, entry, key=lambda each: each.score)
        del listed[_MAX_LISTED:]
        listed[whole:] = [e if e.report is None else e._replace(report=None) for e in listed[whole:]]

    def _keep_example(self, group: str | None, topic: str, section: Section, entry: ListedRow) -> None:
        examples = self._examples[group and self._counted_as(group), topic]
        insort(examples, (self._listed_under(section), entry), key=lambda each: each[1].score)
        del examples[_MAX_EXAMPLES:]

    def _listed(self, section: Section) -> list[ListedRow]:
        """A section's rows, then the examples that found no room among them."""
        listed = self._entries[section]
        examples = {entry for kept in self._examples.values() for under, entry in kept if under == section}
        examples -= {entry._replace(report=None) for entry in listed}
        return [*listed, *sorted(examples, key=lambda entry: entry[:2])]

    def _list_from_first_release(self, kept: list[Any]) -> None:
        """Open the first release's list, which had a few rows of each verdict and no count of causes."""
        unlisted = Counter(self._verdicts())
        for place, data, is_whole in kept:
            report = Report.from_dict(data)
            entry = ListedRow.of(report, place)._replace(report=report if is_whole else None)
            self._list(Section(report.verdict, _cause(report)), 1, [entry])
            unlisted[report.verdict] -= 1
        for verdict, size in (+unlisted).items():
            self._list(Section(verdict, ""), size, [])


def _cause(report: Report) -> str:
    if report.verdict is Verdict.UNCHECKED:
        sentence = _WHAT_WAS_CHECKED.sub("", report.reason).partition(". ")[0]
        return re.sub(r"[0-9][0-9,]*", "…", sentence[:_MAX_CAUSE].removesuffix(".")) + "."
    proofs = (finding for finding in report.findings if finding.proved)
    return next((finding.kind.value for finding in proofs if report.verdict is Verdict.REFUTED), "")
