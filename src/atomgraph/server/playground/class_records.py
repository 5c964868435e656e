"""A class's file, or its pasted rows, as records. Nothing is written to the disk."""

import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import takewhile
from zipfile import BadZipFile, ZipFile

from atomgraph.errors import InputError, MissingExtraError
from atomgraph.records import tables
from atomgraph.records.cells import name_key
from atomgraph.records.recognise import names_columns
from atomgraph.records.row import Columns, Record
from atomgraph.records.text import Text

PASTED = "the pasted text"
NAME_WORDS = frozenset({"name", "names", "student", "pupil", "learner", "surname", "forename", "child"})
_HEADING_WORDS = NAME_WORDS | {"work", "working", "workings", "solution"}
_QUALIFIERS = {"first", "last", "full", "s", "id"}
# A name of up to four words, then a separator that is no part of a number or a ratio.
_NAMED_LINE = re.compile(
    r"""\s* (?P<name> [^\W\d_][\w'’.-]* (?:\ [\w'’.-]+){0,3}? )
        (?: \ ?[,:;|] (?: (?<![0-9].) | (?![0-9]) ) | \ [-–—]\ ) \s*""",
    re.VERBOSE,
)

_MAX_UNPACKED_BYTES = 30_000_000
_MAX_CELLS = 2_000_000  # of a sheet, from its corner to its last row and column
_CELL_ADDRESS = re.compile(rb"""<(?:\w+:)?c\b[^<>]{0,200}?\br=["']([A-Z]{1,3})([0-9]{1,7})["']""")


def class_records(data: bytes, file_name: str, notices: list[str]) -> Iterator[Record]:
    """Rows with no header get the columns `column 1`, `column 2` and so on. `notices` is added to."""
    name = file_name or PASTED
    if not data.strip():
        return
    if data.startswith(b"PK\x03\x04"):
        _refuse_huge_workbook(data, name)
        try:
            yield from tables.read_workbook(io.BytesIO(data), name, is_heading, notices.append)
        except MissingExtraError as error:
            raise InputError(f"The service cannot open {name}. {error}") from None
        return
    text = Text(data, io.BytesIO(data), name, notices.append)
    if "\0" in text.start or data.startswith(b"%PDF"):
        raise InputError(f"{name} is not a CSV, TSV or xlsx file. Save it as one of those.")
    lines = text.start.lstrip().splitlines()[:30]
    before_working = takewhile(lambda line: "=" not in line, lines)
    has_header = any(is_heading(re.split(r"[,;|\t]", line)) for line in before_working)
    # A file's header may be in any language, but a pasted line with no number may be a pupil's.
    if has_header or (file_name and lines and not re.search(r"[0-9]", lines[0])):
        yield from tables.read_delimited(text, is_heading)
    else:
        yield from _without_header("".join(text), name)


def is_heading(cells: Sequence[str]) -> bool:
    """Whether a row names a class's columns. The problem may have none, as it can be typed in the form."""
    keys = [set(key.split("_")) for cell in cells if len(cell) < 100 and (key := name_key(cell))]
    is_named = len(keys) > 1 and any(
        words & _HEADING_WORDS and words <= _HEADING_WORDS | _QUALIFIERS for words in keys
    )
    return not any("=" in cell for cell in cells) and (is_named or names_columns(cells, Columns()))


def _without_header(text: str, name: str) -> Iterator[Record]:
    if "\t" in text.strip() or re.search(r'^[^"\n]+[,;] ?"|^"', text, re.M):
        delimiter = next(each for each in "\t;," if each in text or each == ",")
        yield from _under_numbered_columns(text, delimiter, name)
        return
    # Unquoted working has commas and colons of its own, so only the first one of a row divides it.
    rows: list[list[str]] = []
    for line in filter(str.strip, text.splitlines()):
        named = _NAMED_LINE.match(line)
        if named and not named["name"].split()[-1][0].islower():
            rows.append([named["name"], line[named.end() :]])
        elif rows:
            rows[-1][1] += f"\n{line}"
        else:
            raise InputError(
                f"The first line of {name} does not start with a name, and is no row of headings."
            )
    for number, (pupil, working) in enumerate(rows, 1):
        yield Record(f"{name}, row {number}", {"column 1": pupil, "column 2": working.strip()})


def _under_numbered_columns(text: str, delimiter: str, name: str) -> Iterator[Record]:
    width = 2 if delimiter != "\t" else min(1 + max(line.count("\t") for line in text.splitlines()), 100)
    header = [f"column {number}" for number in range(1, width + 1)]
    data = f"{delimiter.join(header)}\n{text}".encode(errors="replace")
    records = tables.read_delimited(
        Text(data, io.BytesIO(data), name, print), lambda cells: [*cells] == header
    )
    for number, record in enumerate(records, 1):
        yield record._replace(place=f"{name}, row {number}")


def _refuse_huge_workbook(data: bytes, name: str) -> None:
    """Refuse a file that unpacks to too much, or whose last cell is so far out as to fill the memory."""
    with suppress(BadZipFile, NotImplementedError, RuntimeError), ZipFile(io.BytesIO(data)) as archive:
        is_huge = sum(part.file_size for part in archive.infolist()) > _MAX_UNPACKED_BYTES
        if is_huge or any(_cells_spanned(archive.read(part)) > _MAX_CELLS for part in archive.infolist()):
            raise InputError(f"{name} is too large for a class. Copy the pupils' rows to a new workbook.")


def _cells_spanned(sheet: bytes) -> int:
    addresses = _CELL_ADDRESS.findall(sheet)
    letters = max((column for column, _ in addresses), key=lambda column: (len(column), column), default=b"")
    columns = sum((letter - ord("@")) * 26**place for place, letter in enumerate(reversed(letters)))
    return columns * max((int(row) for _, row in addresses), default=0)
