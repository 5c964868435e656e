"""The unit of a stated answer, among the other words that follow its value."""

import re
from typing import NamedTuple

from atomgraph.language.english import English
from atomgraph.maths.caching import cache_short_texts
from atomgraph.maths.tree import Call, Expr, Words, bare, call
from atomgraph.maths.units import Unit, read_unit

PERCENT = Unit(dimensions=(("percent", 1),))
_MAX_WORDS = 6
_RATE = re.compile(r" ?(?:/|\bper\b)")
_FOLLOWING = re.compile(
    r"(?:\$(?!\$)|\\\)|\*\*|\\[,; ]|~)? ?(?:\\(?:text|mathrm) ?\{[ ~]?)?"
    r"(?P<words>\\?%|[°€£¢]?(?:[^\W\d_]|[/·²³€£°]|\}?\^\{?-?[1-3]|(?<=m)[23]\b| (?=[^\W\d_])){0,40})"
)


class StatedUnit(NamedTuple):
    """What follows a value. "Apples" is no unit, and "million dollars" has a magnitude."""

    unit: Unit | None = None
    head: Unit | None = None  # the unit without its "per day"
    magnitude: int = 1
    words: str = ""  # those that name all this


@cache_short_texts(4_096)
def read_measure(text: str) -> StatedUnit:
    """Of the words that the text starts with, as many as make a unit."""
    words = text.split()[:_MAX_WORDS]
    large = words[:1] if words and words[0].lower() in English.magnitudes else []
    magnitude, words = English.magnitudes[large[0].lower()] if large else 1, words[len(large) :]
    if re.match(rf"\\?%|(?i:{English.percent})", " ".join(words)):
        return StatedUnit(PERCENT, PERCENT, magnitude, "%")
    for count in range(len(words), 0, -1):
        written = " ".join(words[:count])
        if words[count - 1] == "in" and count < len(words):
            continue  # "5 in total"
        if unit := read_unit(written):
            head = read_unit(_RATE.split(written)[0]) or unit
            return StatedUnit(unit, head, magnitude, " ".join([*large, written]))
    return StatedUnit(None, None, magnitude, "".join(large))


def measure_after(text: str, position: int) -> tuple[str, int]:
    """The unit or magnitude that is written there, if any, and where it ends."""
    following = _FOLLOWING.match(text, position)
    if not following or not (written := re.sub(r"[\\{}]", "", following["words"])):
        return "", position
    words = read_measure(written).words
    is_cut_short = words == "in" and text[following.end() : following.end() + 1] not in ("", *".,}$*\n")
    end = following.end() if words == written else following.start("words") + len(words)
    return (words, end) if words and not is_cut_short else ("", position)


def without_unit(expr: Expr) -> tuple[Expr, StatedUnit]:
    """Percent and degree signs count as units."""
    match bare(expr):
        case Call("unit", (amount, Words(words))):
            amount, inner = without_unit(amount)
            return amount, inner if inner.unit else read_measure(words)
        case Call("%" | "°" as sign, (amount,)):
            return amount, read_measure(sign)
        case Call("-", (inside,)):
            amount, measure = without_unit(inside)
            return call("-", amount), measure
    return expr, StatedUnit()
