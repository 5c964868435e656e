"""Paths, folders, globs and stdin as a list of files, and each file as records."""

import glob
import gzip
import io
import re
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from atomgraph.errors import InputError, require
from atomgraph.records import json_files, tables
from atomgraph.records.row import Notify, Record
from atomgraph.records.text import Text

STDIN = Path("-")
_JSON = {".jsonl", ".ndjson", ".json"}
_SUFFIXES = _JSON | {".csv", ".tsv", ".parquet", ".xlsx"}
_GZIP, _PARQUET, _WORKBOOK = b"\x1f\x8b", b"PAR1", (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_OTHER_COMPRESSION = (b"\x28\xb5\x2f\xfd", b"\xfd7zXZ", b"BZh9")
_HEAD_BYTES = 1 << 20


def suffix(path: Path) -> str:
    """The ending that names a file's format: `.jsonl` for `A.JSONL.gz`."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def find_files(inputs: Iterable[str | Path]) -> list[Path]:
    """The files that the inputs name, in order."""
    return [file for name in inputs for file in _expand(Path(name))]


def _expand(path: Path) -> list[Path]:
    if path.is_dir():
        files = [file for file in _matches(Path(glob.escape(str(path)), "**", "*")) if holds_rows(file)]
        if not files:
            raise InputError(f"The folder {path} has no {', '.join(sorted(_SUFFIXES))} file.")
        return files
    if path == STDIN or path.exists():
        return [path]
    if not (files := _matches(path)):
        raise InputError(f"There is no file {path}.")
    return files


def _matches(pattern: Path) -> list[Path]:
    names = glob.glob(str(pattern), recursive=True)  # noqa: PTH207 (this one leaves hidden files out)
    return [path for path in map(Path, sorted(names, key=natural_order)) if path.is_file()]


def natural_order(name: str) -> list[Any]:
    """A key that sorts `2` before `10`."""
    return [int(part) if i % 2 else part for i, part in enumerate(re.split(r"(\d+)", name))]


def holds_rows(file: Path) -> bool:
    """Whether a file in a folder is read."""
    return suffix(file) in _SUFFIXES and not file.name.startswith("~$")  # Excel's lock file


def read_stdin() -> str:
    """All of stdin as one text."""
    with _refusing_damage(name_of(STDIN)):
        text = Text(*_peek(sys.stdin.buffer), name_of(STDIN), lambda notice: None)
        lines = [*text]
    for number, line in enumerate(lines, 1):
        if cause := text.misfit(line):
            raise InputError(f"{text.place(number)}: {cause}.")
    return "".join(lines)


def name_of(file: Path) -> str:
    return "stdin" if file == STDIN else str(file)


def read_records(file: Path, is_header: tables.HeaderTest, notify: Notify) -> Iterator[Record]:
    """Read any supported file. Content decides the format, as pipes have no name and names can lie."""
    name = name_of(file)
    with ExitStack() as stack, _refusing_damage(name):
        head, stream = _peek(sys.stdin.buffer if file == STDIN else stack.enter_context(file.open("rb")))
        if head.startswith(_GZIP):
            head, stream = _peek(gzip.GzipFile(fileobj=stream))
        if head.startswith(_PARQUET):
            typed_rows = require("atomgraph.records.typed_rows", "tables")
            yield from typed_rows.read_parquet(_seekable(stream), name)
        elif head.startswith(_WORKBOOK):
            yield from tables.read_workbook(_seekable(stream), name, is_header, notify)
        elif head.startswith(_OTHER_COMPRESSION):
            raise InputError(f"{name} is compressed, but not with gzip. Unpack it, or pipe it to stdin.")
        else:
            text = Text(head, stream, name, notify)
            if text.start[:200].count("\0") > 1:
                raise InputError(
                    f"{name} is not a JSONL, JSON, CSV, TSV, Parquet or xlsx file. "
                    "If it is UTF-16 with no byte-order mark, save it as UTF-8."
                )
            if suffix(file) in _JSON or re.match(r'\s*(\[\s*[{\]]|\{\s*["}])', text.start):
                yield from json_files.read(text, is_header)
            else:
                yield from tables.read_delimited(text, is_header)


@contextmanager
def _refusing_damage(name: str) -> Iterator[None]:
    try:
        yield
    except (EOFError, gzip.BadGzipFile, zlib.error, UnicodeDecodeError) as error:
        raise InputError(f"{name} is damaged or cut short: {error}.") from error


def _peek(stream: Any) -> tuple[bytes, Any]:
    """The first bytes of a stream, and the whole stream."""
    if isinstance(stream, io.BufferedReader) and stream.seekable():
        head = stream.read(_HEAD_BYTES)
        stream.seek(-len(head), io.SEEK_CUR)
        return head, stream
    head = stream.read(_HEAD_BYTES)
    return head, io.BufferedReader(_PeekedPipe(head, stream))


def _seekable(stream: Any) -> Any:
    return stream if stream.seekable() else io.BytesIO(stream.read())


class _PeekedPipe(io.RawIOBase):
    """A pipe with the bytes that were taken from it put back."""

    def __init__(self, head: bytes, rest: io.BufferedIOBase) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        return self._head.readinto(buffer) or self._rest.readinto1(buffer)
