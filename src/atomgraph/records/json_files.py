"""JSONL and JSON as records. Lines and arrays are streamed."""

import json
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from atomgraph.errors import InputError
from atomgraph.records.cells import is_chat
from atomgraph.records.row import UNPARSED, Record
from atomgraph.records.tables import HeaderTest
from atomgraph.records.text import Text

# Not orjson, which rounds long integers and refuses the NaN that Python writes.
_DECODER = json.JSONDecoder(strict=False)
_PADDING = " \t\r\n\ufeff\x1a"  # joined files carry byte-order marks within them
_GAP = re.compile(f"[{_PADDING},]*")
_USUAL_WRAPPERS = {"data", "rows", "items", "records", "examples", "samples", "results"}
_MAX_DEPTH = 100
_PIECE = 1 << 16


def read(text: Text, is_header: HeaderTest) -> Iterator[Record]:
    """The records of a JSON text, whose first two lines tell one object a line from a single document."""
    lines = (line.strip(_PADDING) for line in re.split("[\r\n]", text.start))
    first, second, *_ = [*filter(None, lines), "", ""]
    if not second:
        is_document = first.startswith("[") or (
            first.startswith("{") and text.name.lower().endswith((".json", ".json.gz"))
        )
    elif first.startswith("["):
        is_document = bool(re.match(r"\[\s*($|\{)", first)) and not first.endswith("]")
    else:  # an indented object, and not a first row that was cut short
        is_document = first.startswith("{") and first[-1] in "{[," and not second.startswith('{"')
    return _document(text, is_header) if is_document else _lines(text, is_header)


def _lines(text: Text, is_header: HeaderTest) -> Iterator[Record]:
    stripped = ((number, padded.strip(_PADDING)) for number, padded in enumerate(text, 1))
    lines = ((number, line) for number, line in stripped if line)
    top = list(islice(lines, 2))
    for number, line in chain(top, lines):
        try:
            value = _DECODER.decode(line.removesuffix(","))
        except (ValueError, RecursionError) as error:
            yield Record(text.place(number), {UNPARSED: line}, f"it is not valid JSON ({_cause(error)})")
        else:
            if len(top) == 1:  # a whole document on one line
                yield from _records(text, text.place(number), value, line, is_header)
            else:
                yield _record(text, text.place(number), value, line)


def _document(text: Text, is_header: HeaderTest) -> Iterator[Record]:
    scanner = _Scanner(text)
    while mark := scanner.peek():
        if mark == "[":
            scanner.skip()
            while scanner.peek() != "]":
                yield _record(text, *scanner.value())
            scanner.skip()
            continue
        yield from _records(text, *scanner.value(), is_header)


def _records(text: Text, place: str, value: Any, source: str, is_header: HeaderTest) -> Iterator[Record]:
    """The rows in a value: itself, or those in the lists that it wraps."""
    lists = {} if not isinstance(value, dict) or _too_deep(value, source) else _wrapped_rows(value, is_header)
    if not lists:
        yield _record(text, place, value, source)
    for name, rows in lists.items():
        where = f"{text.name}, {name}" if len(lists) > 1 else text.name
        for i, row in enumerate(rows, 1):
            yield _record(text, f"{where}, item {i}", row, json.dumps(row, ensure_ascii=False))


def _wrapped_rows(value: dict[str, Any], is_header: HeaderTest) -> dict[str, list[Any]]:
    """The lists of rows in `{"tasks": [...]}` or `{"train": [...], "test": [...]}`, by name."""
    is_row = is_header([*value])
    lists = {
        name: items
        for name, items in _lists_of_objects(value)
        if not is_chat(items) and (not is_row or name.lower() in _USUAL_WRAPPERS)
    }
    with_columns = {name: items for name, items in lists.items() if is_header([*items[0]])}
    if with_columns or is_row:
        return with_columns
    at_top = {name: items for name, items in lists.items() if name in value}
    usual = {name: items for name, items in at_top.items() if name.lower() in _USUAL_WRAPPERS} or at_top
    return usual if len(usual) == 1 else {}


def _lists_of_objects(value: dict[str, Any]) -> Iterator[tuple[str, list[Any]]]:
    for name, inner in value.items():
        if isinstance(inner, dict):
            yield from ((f"{name}.{below}", items) for below, items in _lists_of_objects(inner))
        elif isinstance(inner, list) and inner and isinstance(inner[0], dict):
            yield name, inner


def _record(text: Text, place: str, value: Any, source: str) -> Record:
    if cause := text.misfit(source):
        return Record(place, {UNPARSED: source}, cause)
    if not isinstance(value, dict):
        return Record(place, {UNPARSED: source}, "it is not a JSON object")
    if _too_deep(value, source):
        return Record(place, {UNPARSED: source}, f"it is nested more than {_MAX_DEPTH} deep")
    return Record(place, value)


def _too_deep(value: Any, source: str) -> bool:
    if source.count("[") + source.count("{") <= _MAX_DEPTH:
        return False
    level = [value]
    for _ in range(_MAX_DEPTH):
        nests = (nest.values() if isinstance(nest, dict) else nest for nest in level)
        level = [item for nest in nests for item in nest if isinstance(item, dict | list)]
    return bool(level)


def _cause(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return error.msg.removesuffix(" at").removesuffix(" starting").lower()
    return "nested too deep" if isinstance(error, RecursionError) else "a number is too long"


class _Scanner:
    """Takes JSON values off the front of a text, holding little more than one at a time."""

    def __init__(self, text: Text) -> None:
        self._text, self._buffer, self._at, self._line = text, "", 0, 1

    def peek(self) -> str:
        """The next character that is not a space or comma, or nothing at the end."""
        while True:
            gap = _GAP.match(self._buffer, self._at)
            self.skip(len(gap[0]) if gap else 0)
            if self._at < len(self._buffer) or not self._fill():
                return self._buffer[self._at : self._at + 1]

    def skip(self, size: int = 1) -> None:
        self._line += self._buffer.count("\n", self._at, self._at + size)
        self._at += size

    def value(self) -> tuple[str, Any, str]:
        """The next value's place, the value, and its text."""
        while True:
            try:
                value, end = _DECODER.raw_decode(self._buffer, self._at)
            except (ValueError, RecursionError) as error:
                position = getattr(error, "pos", self._at)
                may_go_on = len(self._buffer) - position < 16 or "Unterminated" in str(error)
                if may_go_on and self._fill():
                    continue
                place = self._text.place(self._line + self._buffer.count("\n", self._at, position))
                raise InputError(f"{place}: the JSON is broken or cut short ({_cause(error)}).") from error
            place, source = self._text.place(self._line), self._buffer[self._at : end]
            self.skip(len(source))
            return place, value, source

    def _fill(self) -> bool:
        # Doubling keeps the cost of a long value linear.
        if piece := self._text.read(max(_PIECE, len(self._buffer) - self._at)):
            self._buffer, self._at = self._buffer[self._at :] + piece, 0
        return bool(piece)
