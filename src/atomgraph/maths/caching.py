"""A cache whose memory is bounded whatever the text, as a server needs."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

_Result = TypeVar("_Result")


def cache_short_texts(
    entries: int, longest: int = 100
) -> Callable[[Callable[[str], _Result]], Callable[[str], _Result]]:
    """As `lru_cache`, which alone would keep a "word" of any length."""

    def decorate(compute: Callable[[str], _Result]) -> Callable[[str], _Result]:
        cached = lru_cache(entries)(compute)
        return lambda text: cached(text) if len(text) <= longest else compute(text)

    return decorate
