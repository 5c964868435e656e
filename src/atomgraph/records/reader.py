"""The one way from files to rows."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from atomgraph.errors import InputError
from atomgraph.records import cells
from atomgraph.records.layout import BatchQuestion, Layout
from atomgraph.records.recognise import names_columns, recognise
from atomgraph.records.row import Columns, Notify, Record, Row
from atomgraph.records.sources import find_files, name_of, read_records

_HEAD = 200  # records that a file's layout is chosen from


def _ignore(notice: str) -> None:
    pass


def read_rows(
    inputs: str | Path | Iterable[str | Path],
    columns: Columns = Columns(),  # noqa: B008 (it is frozen)
    *,
    labelled: bool = False,
    needs_problem: bool = True,
    notify: Notify = _ignore,
) -> Iterator[Row]:
    """Stream the solutions in files, folders, globs or stdin (`-`), in order.

    A row that cannot be read is yielded with its reason. A file that cannot be read, or whose columns are
    ambiguous, raises `InputError`. With `labelled`, so does a file that has no labels. Without
    `needs_problem`, a file that has no problems gives each row an empty one.
    """
    files = find_files([inputs] if isinstance(inputs, str | Path) else inputs)
    questions = _questions(columns.requests, notify) if columns.requests else None

    def open_file(file: Path, notify: Notify) -> tuple[Layout | None, Iterator[Record]]:
        head, records = _look_ahead(read_records(file, partial(names_columns, chosen=columns), notify))
        if not head:
            return None, records
        if labelled:  # such rows are all held in memory, and a file may open with many that have no error
            everything = [*records]
            head, records = [*_showing_every_column(everything)] or head, iter(everything)
        if not (readable := [record.columns for record in head if not record.error]):
            raise InputError(f"{head[0].place}: {head[0].error}, and no row after it can be read either.")
        try:
            return recognise(readable, columns, labelled, questions, needs_problem), records
        except InputError as error:
            raise InputError(f"Cannot read {name_of(file)}: {error}") from None

    for file in files[1:]:  # An unusable shard should stop the run now, and not hours in.
        if file.is_file():
            open_file(file, _ignore)
    announced = ""
    for file in files:
        layout, records = open_file(file, notify)
        if layout is None:
            notify(f"{name_of(file)} has no rows.")
            continue
        if str(layout) != announced:
            announced = str(layout)
            notify(f"{name_of(file)}: {announced}.")
            if layout.solutions[0][0] == "resps":
                notify("lm-evaluation-harness logs each document once for each filter. Every copy is read.")
        for record in records:
            yield from layout.rows(record)


def _look_ahead(records: Iterator[Record]) -> tuple[list[Record], Iterator[Record]]:
    """The first records, and all of them."""
    head: list[Record] = []
    readable = 0
    for record in records:
        head.append(record)
        readable += not record.error
        if readable == _HEAD or len(head) == 50 * _HEAD:
            break
    return head, chain(head, records)


def _showing_every_column(records: Iterable[Record]) -> Iterator[Record]:
    """The first records that fill each column."""
    shown: Counter[str] = Counter()
    for record in records:
        filled = [name for name, cell in record.columns.items() if not cells.is_blank(cell)]
        if any(shown[name] < _HEAD for name in filled):
            shown.update(filled)
            yield record


def _questions(requests: Iterable[str | Path], notify: Notify) -> dict[str, BatchQuestion]:
    """The question of each OpenAI Batch request. One that is unreadable shows in its output row."""
    questions: dict[str, BatchQuestion] = {}
    for file in find_files(requests):
        for place, request, _ in read_records(file, lambda names: "custom_id" in names, notify):
            try:
                key, question = cells.as_text(request.get("custom_id")), _request(request)
            except InputError:
                continue
            if key and question.problem and questions.setdefault(key, question).problem != question.problem:
                raise InputError(f"{place}: the custom_id '{key}' is also that of another question.")
    if not questions:
        raise InputError("The files given with --requests hold no OpenAI Batch request.")
    return questions


def _request(request: dict[str, Any]) -> BatchQuestion:
    def field(name: str) -> Any:
        return cells.get(request, ("body", name))

    if chat := field("messages") or field("input"):
        return BatchQuestion(cells.as_problem(chat), cells.as_prompt(chat, system=field("instructions")))
    return BatchQuestion(cells.as_problem(field("prompt")), ())
