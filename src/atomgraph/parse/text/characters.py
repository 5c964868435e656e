"""Text as a reader sees it: invisible characters are gone, and look-alikes are their plain forms."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from functools import lru_cache

from atomgraph.span import Span

CURRENCIES = "€£¥₹₩₽₺₪₫฿₱₦₴₡"  # beside the dollar, whose sign also opens TeX
TICKS = r"[✓✔✅☑🗸]|\\(?:checkmark|ding\{5[12]\})"
_PICTURES = (
    r"[\u2300-\u2307\u231a-\u23ff\u2460-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff©®™†‡§¶‣⁃∎※‼]"
    r"|\\(?:qed|(?:black)?square|Box|(?:big)?star)\b"
)
DECORATION = rf"(?:{TICKS}|{_PICTURES})++"

_NOT_ASCII = re.compile(r"[^\t-\r -~]")
_BLANK_LETTERS = "\u115f\u1160\u3164\uffa0\u2800"
_LOOK_ALIKES = dict(zip("➕➖✖➗‐‑‒⁄∙＊￡￥٪٫，、【】〔〕═꞊", "+-×÷---/·*£¥%.;;[][]==", strict=True))
_COMPATIBLE = ("<wide>", "<font>", "<small>")
_DIGIT_GROUPING = "\u202f\u2009"


@lru_cache(maxsize=4096)
def _plain(character: str) -> str:
    """One character, or "" for one that takes no room."""
    category = unicodedata.category(character)
    if character in _LOOK_ALIKES:
        return _LOOK_ALIKES[character]
    if category in ("Cf", "Cc", "Me") or character in _BLANK_LETTERS or _is_blank_mark(character):
        return ""
    if category == "Nd":
        return str(unicodedata.decimal(character))
    if category == "Zs" and character not in _DIGIT_GROUPING:
        return " "
    if unicodedata.decomposition(character).startswith(_COMPATIBLE):
        return unicodedata.normalize("NFKC", character)[0]
    return character


def _is_blank_mark(character: str) -> bool:
    return unicodedata.name(character, "").startswith(("VARIATION SELECTOR", "COMBINING GRAPHEME JOINER"))


class VisibleText:
    """`text` is what the lexer reads. Positions convert to the original and back."""

    def __init__(self, original: str) -> None:
        self._dropped: list[int] = []  # in the original
        self.text = _NOT_ASCII.sub(self._replace, original)
        self._gaps = [position - count for count, position in enumerate(self._dropped)]  # the same, in `text`

    def _replace(self, match: re.Match[str]) -> str:
        if not (plain := _plain(match[0])):
            self._dropped.append(match.start())
        return plain

    @property
    def is_shifted(self) -> bool:
        return bool(self._dropped)

    def from_original(self, span: Span) -> Span:
        if not self._dropped:
            return span
        return Span(*(position - bisect_left(self._dropped, position) for position in span))

    def to_original(self, span: Span) -> Span:
        """An invisible character joins what precedes it, so spans that touch still touch."""
        return Span(*(position + bisect_right(self._gaps, position) for position in span))
