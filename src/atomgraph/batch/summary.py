"""What a run found, in constant memory. Each chunk makes its own, and they are merged in input order."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from atomgraph.judges.spending import Tally
from atomgraph.records import Row
from atomgraph.report import Report, Verdict

if TYPE_CHECKING:
    from atomgraph.render.overview import Overview

_ERRORS_SHOWN = 5
_MAX_GROUPS = 1000
_OTHERS = "(others)"
_SHORT_WORDS = 25


class Share(NamedTuple):
    rows: int = 0
    kept: int = 0


def _length_band(words: int) -> str:
    """The name of a length's band. Bands double in width, to tell long traces apart as well as sums."""
    end = _SHORT_WORDS << (words // _SHORT_WORDS).bit_length()
    return f"{end // 2 if end > _SHORT_WORDS else 0}-{end - 1}"


@dataclass
class Summary:
    """Counts of rows.

    Attributes:
        tables: For `verdict`, `finding`, `length` and `group`: how many rows had each value, and were kept.
        errors: The reasons of the first few unreadable rows.
    """

    counts: Counter[str] = field(default_factory=Counter)
    tables: dict[str, dict[str, Share]] = field(default_factory=lambda: defaultdict(dict))
    errors: list[str] = field(default_factory=list)
    judge: Tally = field(default_factory=Tally)
    overview: Overview | None = None

    @property
    def rows(self) -> int:
        return self.counts["rows"]

    @property
    def kept(self) -> int:
        return self.counts["kept"]

    @property
    def unreadable(self) -> int:
        return self.counts["unreadable"]

    def count(self, verdict: Verdict) -> int:
        return self.tables["verdict"].get(verdict, Share()).rows

    def add(self, row: Row, report: Report, *, kept: bool) -> None:
        self.counts.update(rows=1, kept=int(kept), unreadable=int(bool(row.error)))
        self.judge.add(report.judge, row.place)
        share = Share(1, int(kept))
        self._tally("verdict", report.verdict.value, share)
        self._tally("length", _length_band(len(report.solution.split())), share)
        for kind in dict.fromkeys(finding.kind.value for finding in report.findings):
            self._tally("finding", kind, share)
        if row.group is not None:
            self._tally("group", row.group, share)
        if row.error and len(self.errors) < _ERRORS_SHOWN:
            self.errors.append(row.error)
        if self.overview is not None:
            place = f"{row.place}, {row.candidate}" if row.candidate else row.place
            self.overview.add(report, place, row.group, is_unreadable=bool(row.error))

    def merge(self, later: Summary) -> None:
        self.counts.update(later.counts)
        self.judge.merge(later.judge)
        for table, shares in later.tables.items():
            for value, share in shares.items():
                self._tally(table, value, share)
        self.errors = (self.errors + later.errors)[:_ERRORS_SHOWN]
        if self.overview is not None and later.overview is not None:
            self.overview.merge(later.overview)

    def _tally(self, table: str, value: str, share: Share) -> None:
        shares = self.tables[table]
        if value not in shares and len(shares) >= _MAX_GROUPS:
            value = _OTHERS
        rows, kept = shares.get(value, (0, 0))
        shares[value] = Share(rows + share.rows, kept + share.kept)

    def to_dict(self) -> dict[str, Any]:
        return {
            "counts": dict(self.counts),
            "tables": self.tables,
            "errors": self.errors,
            "judge": self.judge.to_dict(),
            "overview": None if self.overview is None else self.overview.to_dict(),
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Summary:
        summary = cls(Counter(data["counts"]), errors=data["errors"])
        for table, shares in data["tables"].items():
            summary.tables[table] = {value: Share(*share) for value, share in shares.items()}
        if "judge" in data:
            summary.judge = Tally.from_dict(data["judge"])
        if data["overview"] is not None:
            from atomgraph.render.overview import Overview

            summary.overview = Overview.from_dict(data["overview"])
        return summary
