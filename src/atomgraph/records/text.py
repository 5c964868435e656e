"""Bytes as text: UTF-8, -16 or -32, with any byte that is not UTF-8 taken for Windows-1252.

No one encoding is guessed for a whole file. A stream may show its first accent after a million rows, and
guessing takes valid UTF-8 for Windows-1252 where symbols are dense, as they are in maths.
"""

import io
import json
import re
from collections.abc import Iterator
from typing import BinaryIO

from atomgraph.records.row import Notify

_UNDECODED = re.compile("[\udc80-\udcff]")


class Text:
    """A text file, to be read by line or by piece. Line ends are left as they are.

    `head` is the stream's first bytes, and `start` is their text.
    """

    def __init__(self, head: bytes, stream: BinaryIO, name: str, notify: Notify) -> None:
        encoding = json.detect_encoding(head)
        errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
        self._stream = io.TextIOWrapper(stream, encoding, errors, newline="")
        self._notify = notify
        self._warned = False
        self.name, self.start = name, head.decode(encoding, "ignore")

    def __iter__(self) -> Iterator[str]:
        return map(self._with_windows_bytes, self._stream)

    def read(self, size: int) -> str:
        return self._with_windows_bytes(self._stream.read(size))

    def place(self, line: int) -> str:
        return f"{self.name}, line {line}"

    def _with_windows_bytes(self, text: str) -> str:
        if text.isascii() or not _UNDECODED.search(text):
            return text
        if not self._warned:
            self._notify(f"{self.name} has bytes that are not UTF-8. They are read as Windows-1252.")
            self._warned = True
        return _UNDECODED.sub(lambda byte: bytes([ord(byte[0]) & 0xFF]).decode("cp1252", "replace"), text)
