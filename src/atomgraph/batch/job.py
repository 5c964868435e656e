"""What a run does with each chunk of rows. Every engine runs the same `Job`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from atomgraph.batch.grouping import by_problem
from atomgraph.batch.summary import Summary
from atomgraph.errors import InputError, JudgeError
from atomgraph.judges.asking import makes_calls
from atomgraph.records import Columns, Row
from atomgraph.records.row import REPORT
from atomgraph.records.writers import Output
from atomgraph.report import Report, Verdict
from atomgraph.rerank import rank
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
        rerank: Only the best row of each problem goes to `output`.
        stepwise: Also gets the checked rows' step labels, in TRL's form.
        brief: Reports leave out the graph and their copy of the text.
        overview: The summary gathers what the HTML overview needs.
    """

    verifier: Verifier
    files: Sequence[Path]
    columns: Columns
    output: Output
    rejected: Output | None = None
    stepwise: Output | None = None
    keep: Sequence[str] = tuple(Verdict)
    min_score: float = 0.0
    rerank: bool = False
    brief: bool = False
    overview: bool = False

    @property
    def outputs(self) -> list[Output]:
        return [output for output in (self.output, self.rejected, self.stepwise) if output]

    @property
    def calls_judge(self) -> bool:
        return makes_calls(self.verifier.judge)

    def after_calls(self, calls: int) -> "Job":
        """With that much less left of the cap on calls."""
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

        return Summary(overview=Overview())

    def process(self, chunk: Sequence[Row]) -> Result:
        """With `rerank`, the chunk must hold whole problems, each in adjacent rows."""
        verified = verify_rows(self.verifier, chunk)
        choices = _best_of_each(verified) if self.rerank else self._passing(verified)
        summary = self.new_summary()
        kept, rejected, stepwise = [], [], []
        for (row, report), notes in zip(verified, choices, strict=True):
            summary.add(row, report, kept=notes is not None)
            if notes is not None:
                kept.append(self._written(row, report, notes))
            elif self.rejected:
                rejected.append(self._written(row, report, {}))
            if self.stepwise and report.verdict != Verdict.UNCHECKED:
                stepwise.append(_step_labels(report))
        destinations = (self.output, kept), (self.rejected, rejected), (self.stepwise, stepwise)
        return Result([output.encode(rows) for output, rows in destinations if output], summary)

    def _passing(self, verified: Iterable[tuple[Row, Report]]) -> Iterator[dict[str, Any] | None]:
        for row, report in verified:
            passes = report.verdict in self.keep and report.score >= self.min_score
            yield {} if passes and not (row.error and self.rejected) else None

    def _written(self, row: Row, report: Report, notes: dict[str, Any]) -> dict[str, Any]:
        data = report.to_dict()
        if self.brief:
            data = {name: value for name, value in data.items() if name not in _BULKY}
        return row.with_results({**notes, REPORT: data})


def verify_rows(verifier: Verifier, rows: Sequence[Row]) -> list[tuple[Row, Report]]:
    """A report for each row. One that the verifier refuses gets an `error`, as if it were unreadable.

    After a failure, halving the rest finds the row at fault. A bad row fails its batch before any of the
    batch is put to a judge, and finished rows are kept, so no call is made twice.
    """
    verified: list[tuple[Row, Report]] = []
    try:
        reports = verifier.verify_many([row.sample for row in rows if row.sample])
        for row in rows:
            verified.append((row, next(reports)) if row.sample else _unchecked(verifier, row))
    except (JudgeError, MemoryError):  # no fault of a row's, so none must be written as unchecked
        raise
    except Exception as error:  # or one row could stop a night's run, at the same place on every resume
        rest = rows[len(verified) :]
        if half := len(rest) // 2:
            return verified + verify_rows(verifier, rest[:half]) + verify_rows(verifier, rest[half:])
        cause = error if isinstance(error, InputError) else f"AtomGraph failed on this row, with {error!r}."
        verified.append(_unchecked(verifier, rest[0]._replace(error=f"{rest[0].place}: {cause}")))
    return verified


def _unchecked(verifier: Verifier, row: Row) -> tuple[Row, Report]:
    model = verifier.model_id
    return row, Report(
        verdict=Verdict.UNCHECKED, score=0.0, reason=row.error, problem=row.problem, model=model
    )


def _best_of_each(verified: Sequence[tuple[Row, Report]]) -> Iterator[dict[str, Any] | None]:
    reports = (report for _, report in verified)
    for rows in by_problem(row for row, _ in verified):
        ranking = rank([next(reports) for _ in rows])
        notes = {f"{REPORT}_candidates": len(rows), f"{REPORT}_margin": ranking.margin}
        yield from (notes if i == ranking.best else None for i in range(len(rows)))


def _step_labels(report: Report) -> dict[str, Any]:
    """A step is true if the solution is right up to and including it."""
    return {
        "prompt": report.problem,
        "completions": [step.span.of(report.solution) for step in report.steps],
        "labels": [report.first_error is None or i < report.first_error for i in range(len(report.steps))],
    }
