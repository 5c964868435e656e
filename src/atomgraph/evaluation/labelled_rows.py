"""The rows of a file that can be measured."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from atomgraph.errors import InputError
from atomgraph.evaluation.metrics import NO_ERROR
from atomgraph.records import Row
from atomgraph.sample import Sample
from atomgraph.verifier import Verifier

_MAX_NOTICES = 5


class Labelled(NamedTuple):
    """A sample with its label.

    `first_error` is `NO_ERROR` for a right solution, and None for a wrong one whose step is not given.
    """

    sample: Sample
    right: bool
    first_error: int | None
    columns: Mapping[str, object] = {}
    place: str = ""


def labelled(rows: Iterable[Row], notify: Callable[[str], object]) -> list[Labelled]:
    """Leave out the rows that are unreadable or have no label, and say so."""
    examples = []
    left_out = 0
    for row in rows:
        fault = row.error or _misfit(row)
        if row.sample is not None and row.label is not None and not fault:
            right, step = row.label
            examples.append(Labelled(row.sample, right, NO_ERROR if right else step, row.columns, row.place))
            continue
        left_out += 1
        if left_out <= _MAX_NOTICES:
            notify(fault or f"{row.place}: it has no label.")
    if left_out:
        notify(f"Left out {left_out:,} of {left_out + len(examples):,} rows.")
    if not examples:
        raise InputError("No row has a problem, a solution and a label.")
    return examples


def _misfit(row: Row) -> str:
    """Why a row's dependencies or scores do not fit its steps, or nothing if they do."""
    try:
        if row.sample and (row.sample.dependencies is not None or row.sample.step_scores is not None):
            next(Verifier(checks_only=True).verify_many([row.sample]))
    except InputError as error:
        return f"{row.place}: {error}"
    return ""
