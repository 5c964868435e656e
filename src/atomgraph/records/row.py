"""The reader's options, and the rows that it yields."""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from atomgraph.sample import Sample

Notify = Callable[[str], object]
"""Receives each thing that the reader decided on the user's behalf."""

Message = dict[str, str]
"""A turn of a chat, as a `role` and its `content`."""

REPORT = "atomgraph"
"""The column that output adds for the report. The names of its other columns start with this one."""

CANDIDATE = "atomgraph_candidate"
"""The column that tells which of a record's solutions an output row is about."""

DEPARTURE = "atomgraph_departure"
"""No column, but a name to group by: how a solution leaves its worked reference."""

MISTAKE = "atomgraph_mistake"
"""The column of a table that names a known wrong move. Any run can group by it."""

UNPARSED = "atomgraph_unparsed"
"""The column that keeps whatever could not be split into columns."""

FLAT_FIELDS = ("verdict", "score", "first_error", "answer", "reason", "answer_text", "matches_reference")
"""The fields of the report that also get a column each in CSV."""

MARKS = ("line", "rule", "correction", "mistake")
"""The columns of a CSV that describe the first error."""

RESULTS = {REPORT, *(f"{REPORT}_{name}" for name in (*FLAT_FIELDS, *MARKS, "candidates", "margin"))}
"""The columns that a second run replaces. Any other is the user's, whatever its name."""

OWN_COLUMNS = RESULTS | {CANDIDATE, UNPARSED}


@dataclass(frozen=True, kw_only=True)
class Columns:
    """Where to look in each row. What is left out is recognised by name, except `reference` and scores.

    A dot leads into nested data (`doc.question`), and `*` takes every item of a list (`responses.*`).

    Attributes:
        solutions: With more than one, each row holds several candidates.
        step_scores: Another judge's score for each step, or for the whole solution.
        group: A column to report figures by.
        requests: The request files that OpenAI Batch output takes its questions from.
        thinking_open: Every solution starts inside a think block, which its prompt opened.
    """

    problem: str | None = None
    solutions: tuple[str, ...] = ()
    reference: str | None = None
    step_scores: str | None = None
    correct: str | None = None
    first_error: str | None = None
    group: str | None = None
    requests: tuple[str | Path, ...] = ()
    thinking_open: bool = False


class Label(NamedTuple):
    """What the file says of a solution. `first_error` is None when it is right, or no step is named."""

    correct: bool
    first_error: int | None = None


class SheetColumns(dict[str, Any]):
    """A row of a CSV file or a workbook, whose values a spreadsheet may have reformatted."""


class Record(NamedTuple):
    """One line, table row or array item, before its columns are given a meaning."""

    place: str
    columns: dict[str, Any]
    error: str = ""


class Row(NamedTuple):
    """One solution in a file.

    Attributes:
        columns: Everything that the file holds for it.
        problem: Its problem, even if nothing else could be read.
        error: Why `sample` is None, starting with the place.
        candidate: The column that it came from, where one record holds several solutions.
        group: Its value in `Columns.group`, as text.
        prompt: The messages that it answers, if the file holds it as a chat.
    """

    place: str
    columns: dict[str, Any]
    problem: str = ""
    sample: Sample | None = None
    error: str = ""
    label: Label | None = None
    candidate: str = ""
    group: str | None = None
    prompt: tuple[Message, ...] = ()

    def with_results(self, results: dict[str, Any]) -> dict[str, Any]:
        """Its columns as they are written, with `results` in place of an earlier run's."""
        columns = copy(self.columns)  # which keeps the types of a Parquet row
        for name in RESULTS:
            columns.pop(name, None)
        if self.candidate:
            columns[CANDIDATE] = self.candidate
        columns.update(results)
        return columns
