"""`atomgraph grade`: the accuracy of final answers against a column of gold ones."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

import click
import orjson
from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from atomgraph.answers.grading import Grade, grade
from atomgraph.batch.destinations import check_destinations
from atomgraph.cli.failures import Refused, escaped
from atomgraph.cli.options import column_options, inputs_argument, notice
from atomgraph.evaluation.accuracy import OUTCOMES, Accuracy, outcome_of
from atomgraph.parse.reader import solution_text
from atomgraph.records import Columns, Row, read_rows
from atomgraph.records.row import CANDIDATE
from atomgraph.records.writers import Output

_HEADINGS = ("Rows", "Equal", "Different", "No telling", "Ungraded", "Accuracy", "95% interval")
_LISTED = 10  # rows of each kind
_BATCH = 1_000


class _Results:
    """Counts the rows as they pass, and notes the first that were neither paid nor called wrong."""

    def __init__(self) -> None:
        self.whole = Accuracy()
        self.groups: dict[str, Accuracy] = defaultdict(Accuracy)
        self.open_rows: dict[str, list[str]] = {"unknown": [], "ungraded": []}

    def graded(self, rows: Iterable[Row]) -> Iterator[dict[str, Any]]:
        for row in rows:
            result, problem = _grade(row), hash(row.problem or row.place)
            for accuracy in (self.whole, *([] if row.group is None else [self.groups[row.group]])):
                accuracy.add(result, problem)
            listed = self.open_rows.get(outcome_of(result))
            if listed is not None and len(listed) < _LISTED:
                listed.append(row.error or f"{row.place}: {result.reason}")
            yield _with_grade(row, result)


@click.command("grade")
@inputs_argument
@click.option(
    "-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Write each row with its grade."
)
@click.option("--by", metavar="NAME", help="Also give the accuracy for each value of this column.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON in place of the table.")
@column_options(scored=False)
def command(
    inputs: tuple[str, ...], output: Path | None, by: str | None, as_json: bool, columns: Columns
) -> None:
    """Compare the final answers in FILES with the gold ones. No step is read."""
    if not columns.reference:
        raise click.UsageError("Name the column of gold answers with --reference-column.")
    destination, results = Output(output), _Results()
    written = {*filter(None, (destination.path, destination.spool))}
    check_destinations([*inputs, *map(str, columns.requests)], [*written])
    rows = read_rows(inputs, replace(columns, group=by), needs_problem=False, notify=notice)
    graded = results.graded(rows)
    batches = iter(lambda: [*islice(graded, _BATCH)], [])
    destination.write(*[destination.encode(batch) for batch in batches if destination.path])
    _list_open_rows(results)
    if not results.whole.graded:
        raise Refused("No row could be graded.")
    if as_json:
        groups = {"by": {name: each.to_dict() for name, each in sorted(results.groups.items())}} if by else {}
        click.echo(orjson.dumps(results.whole.to_dict() | groups, option=orjson.OPT_INDENT_2))
    else:
        _print_table(results, by)


def _grade(row: Row) -> Grade:
    if not (sample := row.sample):
        return Grade("unknown", None, row.error, has_usable_gold=False)
    reply = solution_text(sample.solution)
    return grade(
        reply, sample.reference, sample.problem, cut_off=sample.cut_off, thinking_open=sample.thinking_open
    )


def _with_grade(row: Row, result: Grade) -> dict[str, Any]:
    columns = copy(row.columns)  # which keeps the types of a Parquet row
    columns.update({CANDIDATE: row.candidate} if row.candidate else {})
    columns.update(
        atomgraph_grade=outcome_of(result),
        atomgraph_grade_answer=result.answer_text or "",
        atomgraph_grade_reason=result.reason,
    )
    return columns


def _list_open_rows(results: _Results) -> None:
    headings = {"unknown": "No telling, so not counted as right:", "ungraded": "Left out of the accuracy:"}
    for outcome, listed in results.open_rows.items():
        more = results.whole.outcomes[outcome] - len(listed)
        for line in (headings[outcome], *(f"  {each}" for each in listed)) if listed else ():
            notice(line)
        if more:
            notice(f"  and {more:,} more. With -o, their atomgraph_grade is {outcome}.")


def _print_table(results: _Results, by: str | None) -> None:
    figures = (Column(heading, justify="right", overflow="fold") for heading in _HEADINGS)
    names = Column(Text(escaped(by or "")), overflow="fold")
    table = Table(names, *figures, box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for name, accuracy in (*sorted(results.groups.items()), ("All", results.whole)):
        counts = (accuracy.outcomes.total(), *(accuracy.outcomes[outcome] for outcome in OUTCOMES))
        shares = (
            (f"{accuracy.value:.1%}", "{:.1%}–{:.1%}".format(*accuracy.interval))
            if accuracy.graded
            else ("n/a", "")
        )
        table.add_row(Text(escaped(name)), *(f"{count:,}" for count in counts), *shares)
    Console(highlight=False).print(table)
