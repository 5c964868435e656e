"""A piece's words and pairs of words, as hashes. A model knows only those that many problems share."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from zlib import crc32

from atomgraph.parse.prose.syntax import Kind, Token

_MATHEMATICS = "#"
_LAYOUT = {Kind.PAUSE, Kind.STOP, Kind.BREAK}  # which tells the writer, and not the reasoning
_MAX_TOKENS = 120


def words_of(tokens: Sequence[Token]) -> list[str]:
    """Each stretch of mathematics counts as one word."""
    word = Kind.WORD
    words = [
        t.text if t.kind is word else _MATHEMATICS for t in tokens[:_MAX_TOKENS] if t.kind not in _LAYOUT
    ]
    return [word for word, _ in groupby(words)]


def terms_of(words: list[str], operations: Iterable[str]) -> set[int]:
    """`operations` are the names of those in its claim, which no notation or language changes."""
    hashes = [*map(_hashed, words)]
    pairs = [(first * 1_000_003 + second) % 2**31 for first, second in pairwise(hashes)]
    return {*hashes, *pairs, *(_hashed(f"\\{name}") for name in operations)}


@lru_cache(maxsize=20_000)
def _hashed(word: str) -> int:
    return crc32(word.encode(errors="replace")) % 2**31
