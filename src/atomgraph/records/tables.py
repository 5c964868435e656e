"""CSV, TSV and workbooks as records."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, BinaryIO, NamedTuple

from atomgraph.errors import InputError, require
from atomgraph.records.formula_guard import unguarded
from atomgraph.records.row import UNPARSED, Notify, Record, SheetColumns
from atomgraph.records.text import Text

HeaderTest = Callable[[Sequence[str]], bool]
"""Whether these cells name columns that the caller is looking for."""

_DELIMITERS = ",\t;|"
_TITLE_ROWS = 30
# A line whose only fault is spaces after its closing quotes.
_LOOSE_QUOTES = re.compile(r'[^"]*+(?:"[^"]*+"(?=\s*(?:[,;|"]|$))[^"]*+)*+')
_MAX_CELL = 1 << 28  # characters, and also how far a quote that is never closed is followed


class _TableLine(NamedTuple):
    place: str
    cells: Sequence[Any]
    error: str = ""


def read_delimited(text: Text, is_header: HeaderTest) -> Iterator[Record]:
    """Records, split at the delimiter that finds a header, or else splits the first rows most evenly."""
    csv.field_size_limit(max(_MAX_CELL, csv.field_size_limit()))

    def how_well_it_splits(delimiter: str) -> tuple[bool, int]:
        rows = list(islice(csv.reader(io.StringIO(text.start, newline=""), delimiter=delimiter), _TITLE_ROWS))
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return any(map(is_header, rows)), max(widths.values(), default=0)

    def decoded(line: _TableLine) -> _TableLine:
        cause = text.misfit(written := delimiter.join(line.cells))
        return _TableLine(line.place, [written], cause) if cause else line

    delimiter = max(_DELIMITERS, key=how_well_it_splits)
    return _under_header(map(decoded, _split(text, delimiter)), is_header)


def _split(text: Text, delimiter: str) -> Iterator[_TableLine]:
    """The cells of each line. A broken quote costs only its own: those that it swallowed are read again."""
    lines = enumerate(text, 1)
    again: deque[tuple[int, str]] = deque()
    taken: list[tuple[int, str]] = []

    def feed() -> Iterator[str]:
        while line := again.popleft() if again else next(lines, None):
            taken.append(line)
            yield line[1]

    while True:
        try:
            for cells in csv.reader(feed(), delimiter=delimiter, strict=True, skipinitialspace=True):
                yield _TableLine(text.place(taken[0][0]), cells)
                taken.clear()
            return
        except csv.Error as error:
            (number, line), *swallowed = taken
            if "field limit" in str(error):  # there is no telling where the next row starts
                cause = f"a cell has more than {_MAX_CELL:,} characters, or its quote is never closed"
                raise InputError(f"{text.place(number)}: {cause}.") from error
            again.extendleft(reversed(swallowed))
            taken.clear()
            line = line.rstrip("\r\n")
            if delimiter == "\t":  # TSV is often written with no quoting at all
                yield _TableLine(text.place(number), line.split("\t"))
            elif loose := _LOOSE_QUOTES.fullmatch(line):
                yield _TableLine(text.place(number), next(csv.reader([loose[0]], delimiter=delimiter)))
            else:
                yield _TableLine(text.place(number), [line], "a quote is misplaced or never closed")


def read_workbook(stream: BinaryIO, name: str, is_header: HeaderTest, notify: Notify) -> Iterator[Record]:
    """The records of every sheet that has the columns sought."""
    calamine = require("python_calamine", "tables")
    try:
        book = calamine.CalamineWorkbook.from_filelike(stream)
        sheets = {title: _cells_of(book, title, calamine) for title in book.sheet_names}
    except calamine.CalamineError as error:
        raise InputError(f"{name} cannot be opened as a workbook: {error}.") from error
    filled = [title for title, rows in sheets.items() if rows]
    chosen = [title for title in filled if any(is_header(_names(row)) for row in sheets[title][:_TITLE_ROWS])]
    for title in filled:
        if title in (chosen or filled[:1]):
            rows = enumerate(sheets[title], 1)
            lines = (
                _TableLine(f"{name}, sheet {title}, row {i}", [*map(_restore_integer, row)])
                for i, row in rows
            )
            yield from _under_header(lines, is_header)
        else:
            notify(f"{name}: sheet {title} is left out, as it has no problem and solution columns.")


def _cells_of(book: Any, title: str, calamine: Any) -> list[list[Any]]:
    """A sheet's rows. A cell that is merged down several, as a class's problem often is, counts in each."""
    try:
        sheet = book.get_sheet_by_name(title, load_merged_cells=True)
        merged = sheet.merged_cell_ranges
    except calamine.MergedCellsNotSupported:  # in OpenDocument
        sheet, merged = book.get_sheet_by_name(title, load_merged_cells=False), []
    rows: list[list[Any]] = sheet.to_python(skip_empty_area=False)
    is_filled = [any(_names(row)) for row in rows]  # an empty one only makes the row above it taller
    for (top, left), (bottom, _) in merged:
        for below in range(top + 1, min(bottom + 1, len(rows))):
            if is_filled[below] and left < len(rows[below]):
                rows[below][left] = rows[top][left]
    return rows


def _restore_integer(cell: Any) -> Any:
    """A whole number as an integer, since workbooks store 3 as 3.0."""
    return int(cell) if isinstance(cell, float) and cell.is_integer() else cell


def _names(cells: Iterable[Any]) -> list[str]:
    return [str(cell).strip().lstrip("\ufeff") for cell in cells]


def _under_header(lines: Iterable[_TableLine], is_header: HeaderTest) -> Iterator[Record]:
    lines = (line for line in lines if any(_names(line.cells)))
    if not (top := list(islice(lines, _TITLE_ROWS))):
        return
    widest = max(top, key=lambda line: sum(map(bool, _names(line.cells))))
    header = next((line for line in top if is_header(_names(line.cells))), widest)
    written = _names(header.cells)
    names = _distinct([*map(unguarded, written)])
    for place, cells, error in chain(top[top.index(header) + 1 :], lines):
        if error:
            yield Record(place, {UNPARSED: cells[0]}, error)
        elif _names(cells) != written:  # joined files repeat their header
            padded = zip(names, written, chain(cells, [""] * len(names)), strict=False)
            columns = {name: unguarded(cell) for name, is_named, cell in padded if is_named or cell != ""}
            if any(_names(extra := cells[len(names) :])):
                columns[UNPARSED] = extra
                error = f"it has {len(cells)} cells, but the header has {len(names)}"
            yield Record(place, SheetColumns(columns), error)


def _distinct(written: Sequence[str]) -> list[str]:
    return [
        f"{name or 'column'} {i + 1}" if not name or name in written[:i] else name
        for i, name in enumerate(written)
    ]
