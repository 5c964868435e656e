"""Verification as a step in a Ray Data or Hugging Face Datasets pipeline."""

from collections.abc import Mapping
from typing import Any

from atomgraph.batch.verifying import verify_rows
from atomgraph.errors import InputError
from atomgraph.maths.numerals import exact
from atomgraph.records.layout import Layout
from atomgraph.records.row import REPORT, Record
from atomgraph.verifier import Verifier


class BatchVerifier:
    """Takes a batch as a mapping of columns, and returns it with five columns added.

    They are `atomgraph_verdict`, `_score`, `_first_error` (-1 for none), `_answer` (empty for none) and
    `_reason`. None is ever null, so every batch has the same types.
    """

    def __init__(
        self,
        verifier: Verifier | None = None,
        *,
        problem_column: str = "problem",
        solution_column: str = "solution",
        reference_column: str | None = None,
        step_scores_column: str | None = None,
    ) -> None:
        self._verifier = verifier or Verifier()
        names = (problem_column, solution_column, reference_column, step_scores_column)
        self._names = [name for name in names if name]
        self._layout = Layout(
            problems=((problem_column,),),
            solutions=((solution_column,),),
            reference=(reference_column,) if reference_column else None,
            step_scores=(step_scores_column,) if step_scores_column else None,
        )

    def __call__(self, batch: Mapping[str, Any]) -> dict[str, Any]:
        if missing := [name for name in self._names if name not in batch]:
            raise InputError(f"The batch has no column '{missing[0]}'. Its columns are {', '.join(batch)}.")
        values = zip(*(_plain(batch[name]) for name in self._names), strict=True)
        records = (
            Record(f"row {i} of the batch", dict(zip(self._names, cells, strict=True)))
            for i, cells in enumerate(values, 1)
        )
        rows = [row for record in records for row in self._layout.rows(record)]
        reports = [report for _, report in verify_rows(self._verifier, rows)]
        return {
            **batch,
            f"{REPORT}_verdict": [report.verdict.value for report in reports],
            f"{REPORT}_score": [report.score for report in reports],
            f"{REPORT}_first_error": [-1 if r.first_error is None else r.first_error for r in reports],
            f"{REPORT}_answer": ["" if r.answer is None else exact(r.answer) for r in reports],
            f"{REPORT}_reason": [report.reason for report in reports],
        }


def _plain(value: Any) -> Any:
    """NumPy's arrays and scalars, however nested, as Python's."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    return [*map(_plain, value)] if isinstance(value, list | tuple) else value
