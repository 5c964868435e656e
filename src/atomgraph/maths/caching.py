"""A cache whose memory is bounded whatever the text, as a server needs."""

from collections.abc import Callable
from typing import TypeVar

_Result = TypeVar("_Result")


class _Cache(dict[str, _Result]):
    """A hit runs no Python code. It starts afresh when it is full."""

    def __init__(self, compute: Callable[[str], _Result], entries: int, longest: int) -> None:
        self._compute, self._entries, self._longest = compute, entries, longest

    def __missing__(self, text: str) -> _Result:
        result = self._compute(text)
        if len(self) >= self._entries:
            self.clear()
        if len(text) <= self._longest:
            self[text] = result
        return result


def cache_short_texts(
    entries: int, longest: int = 100
) -> Callable[[Callable[[str], _Result]], Callable[[str], _Result]]:
    """As `lru_cache`, which alone would keep a "word" of any length."""
    return lambda compute: _Cache(compute, entries, longest).__getitem__
