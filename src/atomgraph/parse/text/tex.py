"""Where a text is TeX mathematics. They are found first, as `$`, `m` and `,` mean other things there."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from atomgraph.span import Span

MAX_REGION = 8_000  # characters; a delimiter that is not closed by then is only a character

_ENVIRONMENTS = "align|alignat|aligned|equation|eqnarray|gather|multline|array|cases|[pbv]?matrix"
_OPENING = re.compile(rf"\\[\\$(\[]|\$\$?|\\begin\{{(?:{_ENVIRONMENTS})\*?\}}")
_ESCAPED = ("\\\\", "\\$")
_DOLLAR = re.compile(r"\\.|\$|\n[ \t\r]*\n", re.S)
_PROSE = re.compile(r"\s(?!sin|cos|tan|log|mod)[A-Za-z]{2,}[.,:]?\s+[A-Za-z]|[0-9] [a-z]{4}|[-+*/×÷(]\s*$")
_AMOUNT = re.compile(r" ?-?\.?[0-9]|<<")
_AMOUNT_NEXT = re.compile(r"\.?[0-9]")


class Region(NamedTuple):
    """`outer` includes the delimiters. An environment such as align is part of `inner` too."""

    outer: Span
    inner: Span
    is_display: bool


def find_regions(text: str, within: Span | None = None) -> Iterator[Region]:
    position, limit = within or (0, len(text))
    unclosed: dict[str, int] = {}  # how far each closer was looked for in vain, to keep the time linear
    while opening := _OPENING.search(text, position, limit):
        position, opener = opening.end(), opening[0]
        if opener in _ESCAPED:
            continue
        reach = min(limit, position + MAX_REGION)
        closer = {"\\(": "\\)", "\\[": "\\]"}.get(opener, opener.replace("begin", "end"))
        if opener == "$":
            close = _closing_dollar(text, position, reach)
        else:
            close = text.find(closer, max(position, unclosed.get(closer, 0) - len(closer)), reach)
            unclosed[closer] = reach if close < 0 else 0
        if close >= 0:
            outer = Span(opening.start(), close + len(closer))
            inner = outer if "begin" in opener else Span(position, close)
            yield Region(outer, inner, opener not in ("$", "\\("))
            position = outer.end


def _closing_dollar(text: str, start: int, reach: int) -> int:
    """Where the mathematics that begins at `start` ends, or -1 if the dollar sign before it is money."""
    if text[max(0, start - 2) : start - 1].isdigit():
        return -1  # 20$
    stop = next((found for found in _DOLLAR.finditer(text, start, reach) if found[0][0] != "\\"), None)
    if not stop or stop[0] != "$":
        return -1
    inside = text[start : stop.start()]
    return -1 if not inside.strip() or "<<" in inside or _is_money(inside, text, stop.end()) else stop.start()


def _is_money(inside: str, text: str, after: int) -> bool:
    """Whether what stands between two dollar signs runs on from an amount: "5 + ", "5 and pays "."""
    following = text[after : after + 2]
    reaches_next = bool(following[:1].strip(" \n.,")) and inside[-1] == " " and inside[0] != " "
    if not _AMOUNT.match(inside.lstrip("(")):
        return reaches_next and following[0].isdigit()
    if _AMOUNT_NEXT.match(following) or following == "<<" or reaches_next:
        return True
    return "\\" not in inside and _PROSE.search(inside) is not None


@lru_cache(maxsize=4)
def tex_openings(text: str) -> frozenset[int]:
    """Where each region starts. A dollar sign there is no money."""
    return frozenset(region.outer.start for region in find_regions(text))
