"""Bytes as text. A stream's opening bytes decide its encoding."""

import io
import re
from collections.abc import Iterator
from typing import BinaryIO

from atomgraph.records.row import Notify

# Up to a little past the first byte that is not ASCII, in steps that cut no character of UTF-8, -16 or -32.
_OPENING = re.compile(rb"\A(?:[\0-\x7f]{4})*+(?:(?:.{4}){16,}?(?<=[\0-\x7f])|.*)", re.S)
_START_BYTES = 1 << 16
_UNDECODED = re.compile("[\udc80-\udcff]")  # what "surrogateescape" makes of a byte


class Text:
    """A text file, to be read by line or by piece. Line ends are left as they are.

    `head` is the stream's first bytes, and `start` is the text of the very first.
    """

    def __init__(self, head: bytes, stream: BinaryIO, name: str, notify: Notify) -> None:
        from bs4 import UnicodeDammit  # slow to import, and a single solution needs none

        opening = UnicodeDammit(_OPENING.findall(head)[0], user_encodings=["utf-8", "windows-1252"])
        self.encoding = (opening.original_encoding or "utf-8").upper()
        if not self.encoding.startswith("UTF"):
            notify(f"{name} is not UTF-8, and is read as {self.encoding.capitalize()}.")
        self._stream = io.TextIOWrapper(stream, self.encoding, "surrogateescape", newline="")
        self.name, self.start = name, head[:_START_BYTES].decode(self.encoding, "ignore")
        if self.start.startswith("\ufeff"):
            self.start = self.start.removeprefix(self._stream.read(1))

    def __iter__(self) -> Iterator[str]:
        return self._stream

    def read(self, size: int) -> str:
        return self._stream.read(size)

    def place(self, line: int) -> str:
        return f"{self.name}, line {line}"

    def misfit(self, piece: str) -> str:
        """Why a piece of this text cannot be trusted, or nothing if all its bytes were decoded."""
        if piece.isascii() or not (found := _UNDECODED.search(piece)):
            return ""
        return f"it has a byte (0x{ord(found[0]) & 0xFF:X}) that is not {self.encoding}, as the file began"
