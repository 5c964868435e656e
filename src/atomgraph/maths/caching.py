"""A cache whose memory is bounded whatever the text, as a server needs."""

from collections.abc import Callable
from typing import Generic, TypeVar

_Result = TypeVar("_Result")


class _Known(dict[str, _Result], Generic[_Result]):
    def __init__(self, compute: Callable[[str], _Result], entries: int, longest: int) -> None:
        self._compute, self._entries, self._longest = compute, entries, longest

    def __missing__(self, text: str) -> _Result:
        result = self._compute(text)
        if len(text) <= self._longest:
            if len(self) >= self._entries:
                self.clear()
            self[text] = result
        return result


def cache_short_texts(
    entries: int, longest: int = 100
) -> Callable[[Callable[[str], _Result]], Callable[[str], _Result]]:
    """As `lru_cache`, which would keep a "word" of any length. A hit runs no Python, so it is as quick."""
    return lambda compute: _Known(compute, entries, longest).__getitem__
