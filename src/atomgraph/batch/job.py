"""What a run does with each chunk of rows. Every engine runs the same `Job`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from atomgraph.batch.choosing import DecidedRow, add_pair, keep_best, keep_winner
from atomgraph.batch.grouping import problem_key
from atomgraph.batch.stepwise import has_step_labels, is_proved, step_labels
from atomgraph.batch.summary import Summary
from atomgraph.batch.verifying import verify_rows, verify_rows_together
from atomgraph.decide.reference.kinds import departure_of
from atomgraph.judges.asking import makes_calls
from atomgraph.records import Columns, Row
from atomgraph.records.marks import marks
from atomgraph.records.row import DEPARTURE, MISTAKE, REPORT
from atomgraph.records.writers import Output
from atomgraph.report import Report, Verdict
from atomgraph.verifier import Verifier

_BULKY = ("problem", "solution", "graph")


class Result(NamedTuple):
    """One chunk, encoded for each of the job's outputs."""

    batches: list[bytes]
    summary: Summary


@dataclass(frozen=True, kw_only=True)
class Job:
    """Rows with a verdict in `keep` and at least `min_score` go to `output`, the others to `rejected`.

    Attributes:
        is_filter: A row that is unreadable, or cannot be compared with its reference, is rejected too.
        consensus: A problem's rows are verified together.
        best: No more than this many of a problem's rows go to `output`.
        pairs: Also gets a preference pair for each problem that has one, in TRL's form.
        rerank: Only the best row of each problem goes to `output`.
        stepwise: Also gets the checked rows' step labels, in TRL's form.
        proved_only: `stepwise` gets only the rows whose first false label is proved.
        brief: Reports leave out the graph and their copy of the text.
        overview: The summary gathers what the HTML overview needs.
    """

    verifier: Verifier
    files: Sequence[Path]
    columns: Columns
    output: Output
    rejected: Output | None = None
    stepwise: Output | None = None
    pairs: Output | None = None
    keep: Sequence[str] = tuple(Verdict)
    min_score: float = 0.0
    is_filter: bool = False
    consensus: bool = False
    best: int | None = None
    rerank: bool = False
    proved_only: bool = False
    brief: bool = False
    overview: bool = False

    @property
    def outputs(self) -> list[Output]:
        return [output for output in (self.output, self.rejected, self.stepwise, self.pairs) if output]

    @property
    def is_grouped(self) -> bool:
        """Whether what becomes of a row depends on the others of its problem."""
        return bool(self.consensus or self.best or self.pairs or self.rerank)

    @property
    def calls_judge(self) -> bool:
        return makes_calls(self.verifier.judge)

    def after_calls(self, calls: int) -> "Job":
        """The same job, with that many calls taken off its cap."""
        budget = self.verifier.budget.after(calls)
        return (
            self
            if budget == self.verifier.budget
            else replace(self, verifier=self.verifier._with(budget=budget))
        )

    def new_summary(self) -> Summary:
        if not self.overview:
            return Summary()
        from atomgraph.render.overview import Overview

        return Summary(overview=Overview(self.verifier.threshold))

    def process(self, chunk: Sequence[Row]) -> Result:
        return self.encode(self.decide(chunk))

    def decide(self, chunk: Sequence[Row]) -> list[DecidedRow]:
        """Verify rows and choose among them. If the job `is_grouped`, each problem's must be adjacent."""
        verified = (verify_rows_together if self.consensus else verify_rows)(self.verifier, chunk)
        outcomes = [DecidedRow(row, report, self._passes(row, report)) for row, report in verified]
        if not self.is_grouped:
            return outcomes
        groups = groupby(outcomes, lambda outcome: problem_key(outcome.row))
        return [outcome for _, group in groups for outcome in self._choose([*group])]

    def encode(self, outcomes: Sequence[DecidedRow]) -> Result:
        summary = self.new_summary()
        kept, rejected, stepwise = [], [], []
        for row, report, is_kept, notes, pair in outcomes:
            if self.columns.group == DEPARTURE:
                row = row._replace(group=departure_of(report) or "(none)")
            elif self.columns.group == MISTAKE:
                row = row._replace(group=marks(report)[MISTAKE] or "(none)")
            summary.add(row, report, kept=is_kept)
            summary.counts.update(["pairs"] if pair else [])
            if self.is_filter and self._is_wanted(report) and _is_uncompared(row, report):
                summary.counts.update(["uncompared"])
            if is_kept:
                kept.append(self._written(row, report, notes, self.output))
            elif self.rejected:
                rejected.append(self._written(row, report, {}, self.rejected))
            if self.stepwise and (is_proved if self.proved_only else has_step_labels)(report):
                stepwise.append(step_labels(report))
        pairs = [outcome.pair for outcome in outcomes if outcome.pair]
        written = (
            (self.output, kept),
            (self.rejected, rejected),
            (self.stepwise, stepwise),
            (self.pairs, pairs),
        )
        return Result([output.encode(rows) for output, rows in written if output], summary)

    def _passes(self, row: Row, report: Report) -> bool:
        is_barred = self.is_filter and (row.error or _is_uncompared(row, report))
        return self._is_wanted(report) and not is_barred

    def _is_wanted(self, report: Report) -> bool:
        return report.verdict in self.keep and report.score >= self.min_score

    def _choose(self, group: list[DecidedRow]) -> list[DecidedRow]:
        if self.rerank:
            return keep_winner(group)
        group = add_pair(group) if self.pairs else group
        return keep_best(group, self.best) if self.best else group

    def _written(self, row: Row, report: Report, notes: dict[str, Any], output: Output) -> dict[str, Any]:
        data = report.to_dict()
        if self.brief:
            data = {name: value for name, value in data.items() if name not in _BULKY}
        return row.with_results({**notes, **(marks(report) if output.is_table else {}), REPORT: data})


def _is_uncompared(row: Row, report: Report) -> bool:
    """Whether a row that is not refuted has a reference that its answer cannot be compared with."""
    has_reference = row.sample is not None and row.sample.reference is not None
    return has_reference and report.matches_reference is None and report.verdict is not Verdict.REFUTED
