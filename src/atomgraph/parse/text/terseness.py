"""Whether a solution is written as pupils write: a few short lines, with more mathematics than words."""

import re

from atomgraph.span import Span

_MAX_CHARACTERS, _MAX_LINES, _MAX_LINE = 1_200, 30, 160
_WORDS_A_LINE, _SPARE_WORDS = 3, 4
_LINE = re.compile(r"\S(?:[^\n]*\S)?")
_WORD = re.compile(r"(?<![\\\w])(?!sin|cos|tan|log|lim|sqrt)[^\W\d_]{3,}|[\u3041-\u9fff]{2}")
_SPANS_LINES = re.compile(r"\\begin|```|<<|^\s*(?:\\\[|\$\$)\s*$|[-+=×÷*]\s*$", re.M)


def lines_in(text: str) -> list[Span]:
    """Those that are not blank, without the space round them."""
    return [Span(*line.span()) for line in _LINE.finditer(text)]


def is_terse(text: str) -> bool:
    if len(text) > _MAX_CHARACTERS:
        return False
    lines = [line for line in text.split("\n") if line.strip()]
    if not 0 < len(lines) <= _MAX_LINES or max(map(len, lines)) > _MAX_LINE:
        return False
    allowed = _WORDS_A_LINE * len(lines) + _SPARE_WORDS
    if sum(len(word) > 2 and word.isalpha() for word in text.split()) > allowed:  # quick, and most often so
        return False
    return len(_WORD.findall(text)) <= allowed and not _SPANS_LINES.search(text.replace("**", ""))
