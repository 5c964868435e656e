"""Bytes as text. Guessing encodings garbles short files, so what is not Unicode is taken for Windows-1252."""

import io
import re
from collections.abc import Iterator
from typing import BinaryIO

from atomgraph.records.row import Notify

_UNDECODED = re.compile("[\udc80-\udcff]")


class Text:
    """A text file, to be read by line or by piece. Line ends are left as they are."""

    def __init__(self, stream: BinaryIO, encoding: str, name: str, notify: Notify) -> None:
        errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
        self._stream = io.TextIOWrapper(stream, encoding, errors, newline="")
        self._notify = notify
        self._warned = False
        self.name = name

    def __iter__(self) -> Iterator[str]:
        return map(self._mended, self._stream)

    def read(self, size: int) -> str:
        return self._mended(self._stream.read(size))

    def place(self, line: int) -> str:
        return f"{self.name}, line {line}"

    def _mended(self, text: str) -> str:
        if text.isascii() or not _UNDECODED.search(text):
            return text
        if not self._warned:
            self._notify(f"{self.name} has bytes that are not UTF-8. They are read as Windows-1252.")
            self._warned = True
        return _UNDECODED.sub(lambda byte: bytes([ord(byte[0]) & 0xFF]).decode("cp1252", "replace"), text)
