"""A report for every row, whatever is wrong with it."""

from collections.abc import Sequence

from atomgraph.errors import InputError, JudgeError
from atomgraph.records import Row
from atomgraph.report import Report, Verdict
from atomgraph.verifier import Verifier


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


def verify_rows_together(verifier: Verifier, rows: Sequence[Row]) -> list[tuple[Row, Report]]:
    """As `verify_rows`, with consensus. A row that the verifier refuses has no part in its group."""
    try:
        reports = iter(verifier.verify_by_problem([row.sample for row in rows if row.sample]))
    except (JudgeError, MemoryError):
        raise
    except Exception:
        tried = verify_rows(verifier._with(judge=None), rows)
        rows = [row._replace(sample=None) if row.error else row for row, _ in tried]
        reports = iter(verifier.verify_by_problem([row.sample for row in rows if row.sample]))
    return [(row, next(reports)) if row.sample else _unchecked(verifier, row) for row in rows]


def _unchecked(verifier: Verifier, row: Row) -> tuple[Row, Report]:
    model = verifier.model_id
    return row, Report(
        verdict=Verdict.UNCHECKED, score=0.0, reason=row.error, problem=row.problem, model=model
    )
