"""Rows as JSONL, JSON, CSV, TSV or Parquet.

Any process can encode a batch of rows, and encoded batches are simply appended to a spool file, so that a run
can resume from any batch. JSONL is its own spool. The other formats need to have seen every column, and are
made from their spool at the end.
"""

import base64
import csv
import gzip
import json
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, time
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO, Any

import orjson

from atomgraph.errors import InputError, require
from atomgraph.records.formula_guard import guarded
from atomgraph.records.row import FLAT_FIELDS, MARKS, OWN_COLUMNS, REPORT
from atomgraph.records.sources import suffix

_SPOOLED = {".json", ".csv", ".tsv", ".parquet"}
_UNWRITABLE = {".xlsx", ".xls", ".ods", ".html", ".arrow", ".zip", ".zst", ".bz2", ".xz"}


@dataclass(frozen=True)
class Output:
    """A file whose name gives its format, JSONL by default. With no path or `-`, it is JSONL on stdout."""

    path: Path | None = None

    def __post_init__(self) -> None:
        if self.path == Path("-"):
            object.__setattr__(self, "path", None)
        if self.format in _UNWRITABLE or (self.format == ".parquet" and self.is_gzipped):
            raise InputError(
                f"Cannot write {self.path}. End its name in .jsonl, .json, .csv, .tsv or .parquet."
            )
        if self.format == ".parquet":
            require("pyarrow", "tables")

    @property
    def format(self) -> str:
        return suffix(self.path) if self.path else ""

    @property
    def is_table(self) -> bool:
        return self.format in (".csv", ".tsv")

    @property
    def is_gzipped(self) -> bool:
        return self.path is not None and self.path.suffix.lower() == ".gz"

    @property
    def extension(self) -> str:
        return (self.format if self.format in _SPOOLED else ".jsonl") + ".gz" * self.is_gzipped

    @property
    def spool(self) -> Path | None:
        """Where encoded batches are appended."""
        if self.path and self.format in _SPOOLED:
            return self.path.with_name(f"{self.path.name}.partial")
        return self.path

    def encode(self, rows: Sequence[dict[str, Any]]) -> bytes:
        if self.format == ".parquet":
            return bytes(require("atomgraph.records.parquet", "tables").encode(rows))
        lines = b"".join(to_exact_json(row) + b"\n" for row in rows)
        return gzip.compress(lines, 3, mtime=0) if self.is_gzipped and self.format not in _SPOOLED else lines

    def write(self, *batches: bytes) -> None:
        """Write the whole file at once."""
        if self.path and self.spool:
            self.spool.write_bytes(b"".join(batches))
            self.finish()
            self.remove_spool()

    def remove_spool(self) -> None:
        if self.spool and self.spool != self.path:
            self.spool.unlink()

    def finish(self) -> None:
        """Make the file from its spool."""
        if not self.path or not self.spool or self.spool == self.path:
            return
        if self.format == ".parquet":
            require("atomgraph.records.parquet", "tables").finish(self.spool, self.path)
            return
        opener: Any = gzip.open if self.is_gzipped else open
        with opener(self.path, "wt", encoding="utf-8", errors="backslashreplace", newline="") as file:
            if self.format == ".json":
                _write_array(_lines(self.spool), file)
            else:
                write_table(partial(_table_rows, self.spool), file, "\t" if self.format == ".tsv" else ",")


def to_json(value: Any) -> bytes:
    try:
        return orjson.dumps(value, default=_as_text)
    except TypeError:  # integers beyond 64 bits, and halves of surrogate pairs
        return _slow_json(value)


def to_exact_json(value: Any) -> bytes:
    """Users' data as JSON. NaN and Infinity are written as Python writes them, and not as null."""
    return to_json(value) if _is_finite(value) else _slow_json(value)


def _slow_json(value: Any) -> bytes:
    return json.dumps(value, default=_as_text, separators=(",", ":")).encode()


def _is_finite(value: Any) -> bool:
    if isinstance(value, dict):
        return all(_is_finite(item) for name, item in value.items() if name != REPORT)
    if isinstance(value, list | tuple):
        return all(map(_is_finite, value))
    return not isinstance(value, float) or math.isfinite(value)


def _as_text(value: Any) -> str:
    """What Parquet and workbooks hold that JSON has no type for."""
    if isinstance(value, bytes):
        return base64.b64encode(value).decode()
    return value.isoformat() if isinstance(value, date | time) else str(value)


def _lines(spool: Path) -> Iterator[bytes]:
    with spool.open("rb") as file:
        yield from file


def _table_rows(spool: Path) -> Iterator[dict[str, Any]]:
    return (flattened(json.loads(line)) for line in _lines(spool))


def _write_array(lines: Iterable[bytes], file: IO[str]) -> None:
    file.write("[")
    for i, line in enumerate(lines):
        file.write((",\n" if i else "\n") + line.decode().removesuffix("\n"))
    file.write("\n]\n")


def flattened(row: dict[str, Any]) -> dict[str, Any]:
    """A row for a table, in which the main fields of its report have columns of their own."""
    row = {**row}
    if (report := row.pop(REPORT, None)) is not None:
        marks = {f"{REPORT}_{name}": row.pop(f"{REPORT}_{name}", None) for name in MARKS}
        row |= {f"{REPORT}_{name}": report.get(name) for name in FLAT_FIELDS}
        row |= marks | {REPORT: report}
    return row


def write_table(rows: Callable[[], Iterable[dict[str, Any]]], file: IO[str], delimiter: str) -> None:
    """`rows` is called twice, as every column must be known before the first row is written."""
    seen = dict.fromkeys(name for row in rows() for name in row)
    names = sorted(seen, key=lambda name: (name in OWN_COLUMNS, name == REPORT))
    writer = csv.writer(file, delimiter=delimiter)
    quoting_writer = csv.writer(file, delimiter=delimiter, quoting=csv.QUOTE_ALL)
    header = [{name: name for name in names}] if names else []
    for row in chain(header, rows()):
        cells = [_cell(row.get(name)) for name in names]
        # The reader drops a leading space that is not in quotes.
        (quoting_writer if any(cell.startswith(" ") for cell in cells) else writer).writerow(cells)


def _cell(value: Any) -> str:
    if isinstance(value, str):
        return guarded(value)
    return "" if value is None else to_exact_json(value).decode()
