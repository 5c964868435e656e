"""Quantities: a number in digits or words, with its unit and rate."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from atomgraph.language.english import English
from atomgraph.maths.caching import cache_short_texts
from atomgraph.maths.limits import MAX_DIGITS, LimitError
from atomgraph.parse.prose.nouns import DIMENSION, singular
from atomgraph.parse.prose.syntax import Form, Quantity
from atomgraph.parse.text.characters import CURRENCIES
from atomgraph.span import Span


class Numeral(NamedTuple):
    """A number without its surroundings."""

    value: Fraction
    form: Form = Form.DIGITS
    places: int = 0
    parts: tuple[int, ...] = ()
    rival: Fraction | None = None


_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_TEENS = "sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = "third fourth fifth sixth seventh eighth ninth tenth"
_CARDINALS = {word: n for n, word in enumerate(f"{_SMALL} {_TEENS}".split())}
_CARDINALS |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
_SHARES = {word: n for n, word in enumerate(_ORDINALS.split(), 3)} | {"half": 2, "quarter": 4, "twelfth": 12}
MAGNITUDES = {"dozen": 12, "hundred": 100, "thousand": 1000, "million": 10**6, "billion": 10**9}
MAGNITUDES |= {"trillion": 10**12}
_MULTIPLIERS = {
    word: Fraction(value)
    for value, words in {
        "1/2": "half halved halves",
        "2": "twice double doubled doubles doubling",
        "3": "thrice triple tripled triples",
        "4": "quadruple quadrupled quadruples",
    }.items()
    for word in words.split()
}
NUMBER_WORDS = frozenset({*_CARDINALS, *_SHARES, *MAGNITUDES, *_MULTIPLIERS})

_GLYPHS = {"½": (1, 2), "⅓": (1, 3), "⅔": (2, 3), "¼": (1, 4), "¾": (3, 4), "⅕": (1, 5), "⅛": (1, 8)}
_GLYPHS |= {"⅜": (3, 8), "⅝": (5, 8), "⅞": (7, 8), "⅙": (1, 6), "⅖": (2, 5), "⅗": (3, 5), "⅘": (4, 5)}
GLYPHS = "".join(_GLYPHS)

_SEPARATOR = r"(?:,|\{,\}|,\\!\ ?|\\,|[\u202f\u2009]|\ (?=0))"
DIGITS = rf"""
    (?: [0-9]{{1,3}} (?:,[0-9]{{2}}(?=,)){{0,8}} (?: {_SEPARATOR} [0-9]{{3}}(?![0-9]) )+
      | [0-9]+ | (?<![\w.)])(?=\.[0-9]) )
    (?: \.[0-9]*\\(?:overline|bar)\{{[0-9]+\}} | \.[0-9]+ )?
"""
DIGITS_WITH_COMMA = r"""
    (?: [1-9][0-9]{0,2} (?: (?:[.\ \u202f\u2009]|\\,) [0-9]{3}(?![0-9]) )+ | [0-9]+ )
    (?: (?:,|\{,\}|(?<!\.[0-9]{3})\.) [0-9]+ )?
"""
_AMBIGUOUS = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_GROUPING_POINTS = re.compile(r"[1-9][0-9]{0,2}(?:\.[0-9]{3})+(?![0-9])")
_FRACTION = re.compile(
    rf"""(?: (?P<whole>[0-9]{{1,9}}) (?P<and>\ and)? (?:\ |\\,)? (?<![0-9](?=[0-9])) )?
    (?: (?P<top>[0-9]{{1,9}}) / (?P<bottom>[0-9]{{1,9}}) (?:(?:st|nd|rd|th)s?\b)? (?![0-9^²³!]|[.,/][0-9])
      | \\[dt]?frac \ ? (?: \{{(?P<top2>[0-9]{{1,9}})\}} | (?P<top3>[0-9]) )
                    \ ? (?: \{{(?P<bottom2>[0-9]{{1,9}})\}} | (?P<bottom3>[0-9]) )
      | (?P<glyph>[{GLYPHS}]) )""",
    re.VERBOSE,
)
_OPERATOR_AHEAD = re.compile(r"\s?(?:[-+*×/]|x |of\b|\\times|\\cdot)")
_NEXT_WORD = re.compile(r"[ -]([A-Za-z]+)")
_AND_A_HALF = re.compile(r"[ -]and[ -](?:a|one)[ -]half\b")

_MARKUP = r"(?:[ ~}]|-(?=[a-z]{2})|\*\*|\$(?![0-9])|\\[ ,;)]|\\(?:text|textbf|mathrm)\ ?\{){0,8}"
_MAGNITUDE_WORD, _PERCENT_SIGN = rf"(?:an? )?({'|'.join(MAGNITUDES)})s?\b", r"\\?%|per ?cent\b"
_MAGNITUDE = re.compile(_MARKUP + _MAGNITUDE_WORD)
_PERCENT = re.compile(f"{_MARKUP}(?:{_PERCENT_SIGN})")
_ANY_SUFFIX = re.compile(f"{_MARKUP}(?:{_MAGNITUDE_WORD}|{_PERCENT_SIGN})| ?[{CURRENCIES}]|[kKMp]")
_TRAILING_CURRENCY = re.compile(rf" ?([{CURRENCIES}])(?![0-9])")
_PENCE = re.compile(r"p\b")
_FOLLOWING = re.compile(rf"{_MARKUP}((?:[A-Za-z¢/]+[ -]?){{1,7}})")
_RATE_WORDS = frozenset({"/", "per", "a", "an", "each", "every"})
_COMPOUND_UNITS = {"mph": ("mile", "hour"), "kph": ("kilometer", "hour"), "mpg": ("mile", "gallon")}


@cache_short_texts(20_000)
def read_digits(text: str) -> Numeral:
    """The number that `DIGITS` matched."""
    integer, _, decimals = text.partition(".")
    decimals, _, repeating = decimals.partition("\\")
    integer, repeating = (re.sub(r"[^0-9]", "", part) for part in (integer, repeating))
    if len(integer) + len(decimals) + len(repeating) > MAX_DIGITS:
        raise LimitError(f"A number has more than {MAX_DIGITS} digits.")
    value = Fraction(int(integer + decimals or "0"), 10 ** len(decimals))
    if repeating:
        return Numeral(value + Fraction(int(repeating), (10 ** len(repeating) - 1) * 10 ** len(decimals)))
    return Numeral(value, places=len(decimals))


def read_digits_with_comma(text: str) -> Numeral:
    """The number that `DIGITS_WITH_COMMA` matched. A writer may still mean "1.250" in the English way."""
    ungrouped = text.replace(".", "") if _GROUPING_POINTS.match(text) else text
    numeral = read_digits(ungrouped.replace("\\,", "").replace("{,}", ",").replace(",", "."))
    return numeral._replace(rival=read_digits(text).value) if _AMBIGUOUS.fullmatch(text) else numeral


def read_fraction(text: str, start: int, limit: int) -> tuple[Numeral, int] | None:
    """A proper fraction or mixed number at `start`, and its end. "20/4" is a division, not a number."""
    match = _FRACTION.match(text, start, limit)
    if not match or (match["and"] and _OPERATOR_AHEAD.match(text, match.end(), limit)):
        return None
    if match["glyph"]:
        top, bottom = _GLYPHS[match["glyph"]]
    else:
        top = int(match["top"] or match["top2"] or match["top3"])
        bottom = int(match["bottom"] or match["bottom2"] or match["bottom3"])
    if not 0 < top < bottom:
        return None
    whole = int(match["whole"] or 0)
    return Numeral(
        Fraction(whole * bottom + top, bottom), Form.FRACTION, 0, (whole, top, bottom)
    ), match.end()


def read_spelled(word: str, text: str, end: int, limit: int, before: str) -> tuple[Numeral, int] | None:
    """The number in words that starts with `word`, which ends at `end`; and the end of that number."""
    if word in _MULTIPLIERS:
        return Numeral(_MULTIPLIERS[word], Form.MULTIPLIER, 0, (0, 1, 2) if word[0] == "h" else ()), end
    if word in _SHARES:
        # "A third of them" is a share; "the third day" and "a third friend" are not.
        is_share = before in ("a", "an") and text.startswith((" of", " as", " the", " more", " less"), end)
        return (_share(1, _SHARES[word]), end) if is_share else None
    if word in MAGNITUDES:
        return None if before == "per" else (Numeral(Fraction(MAGNITUDES[word]), Form.WORDS), end)
    if word == "one" and before in ("each", "the", "that", "this", "every", "which", "no", "other"):
        return None
    return _read_cardinal(_CARDINALS[word], text, end, limit)


def _read_cardinal(group: int, text: str, end: int, limit: int) -> tuple[Numeral, int]:
    total, position = 0, end
    while match := _NEXT_WORD.match(text, position, limit):
        word, position = match[1].lower(), match.end()
        if word == "and" and (total + group) % 100 == 0 and text[end] == " " and match.start() == end:
            continue
        room = 10 if group % 100 >= 20 and group % 10 == 0 else 100 if group % 100 == 0 else 0
        if total + group and 0 < _CARDINALS.get(word, 0) < room:
            group += _CARDINALS[word]
        elif word == "hundred" and 0 < group < 100:
            group *= 100
        elif word in ("thousand", "million") and group:
            total, group = total + group * MAGNITUDES[word], 0
        elif group < _SHARES.get(word.removesuffix("s"), 0) and not total and _names_a_fraction(match, text):
            return _share(group, _SHARES[word.removesuffix("s")]), position
        else:
            break
        end = position
    if half := _AND_A_HALF.match(text, end, limit):
        return Numeral(total + group + Fraction(1, 2), Form.WORDS), half.end()
    return Numeral(Fraction(total + group), Form.WORDS), end


def _names_a_fraction(match: re.Match[str], text: str) -> bool:
    """Whether an ordinal is a denominator. "Three quarters" are coins, unless "of" follows."""
    return not match[1].startswith("quarter") or match[0][0] == "-" or text.startswith(" of", match.end())


def _share(top: int, bottom: int) -> Numeral:
    return Numeral(Fraction(top, bottom), Form.WORDS, 0, (0, top, bottom))


def quantity_at(
    numeral: Numeral, text: str, start: int, end: int, limit: int, before: str, currency: str
) -> Quantity:
    """A number with its unit, rate and neighbouring words. Its span takes in a magnitude or a "%"."""
    value, magnitude, unit = numeral.value, 1, currency and singular(currency)
    if _ANY_SUFFIX.match(text, end, limit):
        magnitude, unit, end = _suffix(text, end, limit, unit)
        value *= magnitude
    following = _FOLLOWING.match(text, end, limit)
    after, noun, per = _describe(following[1]) if following else ("", "", "")
    if noun in DIMENSION and unit == "dollar" and "$" in text[end : end + 1]:
        unit = ""  # the sign opened inline mathematics: "$5$ hours"
    return Quantity(
        value, float(value), Span(start, end), numeral.form, unit or noun, per, before,
        after, numeral.places, magnitude, numeral.parts, numeral.rival,
    )  # fmt: skip


def _suffix(text: str, end: int, limit: int, currency: str) -> tuple[int, str, int]:
    """The magnitude and the sign of a unit that are written as part of a number, and their end."""
    magnitude, unit = 1, currency
    if match := _MAGNITUDE.match(text, end, limit):
        magnitude, end = MAGNITUDES[match[1]], match.end()
    elif currency and end < limit and text[end] in "kKM" and not text[end + 1 : end + 2].isalpha():
        magnitude, end = 10**6 if text[end] == "M" else 1000, end + 1
    if match := _PERCENT.match(text, end, limit):
        unit, end = "%", match.end()
    elif match := _TRAILING_CURRENCY.match(text, end, limit):
        unit, end = singular(match[1]), match.end()
    elif text.startswith("p", end) and _PENCE.match(text, end, limit) and _mentions_pounds(text):
        unit, end = "cent", end + 1
    return magnitude, unit, end


@lru_cache(maxsize=4)
def _mentions_pounds(text: str) -> bool:
    return "£" in text or "pence" in text


@cache_short_texts(50_000)
def _describe(following: str) -> tuple[str, str, str]:
    """The first word, the unit and the rate in the words that follow a number."""
    words = following.lower().replace("/", " / ").replace("-", " ").split()
    if words[0] in _COMPOUND_UNITS:
        return words[0], *_COMPOUND_UNITS[words[0]]
    nouns = []
    for word in words[:3]:
        if word in English.function_words or word == "/":
            break
        if word not in English.qualifiers:
            nouns.append(word)
    named = (noun for noun in nouns if noun.endswith("s") or singular(noun) in DIMENSION)
    unit = singular(next(named, nouns[0])) if nouns else ""
    per = ""
    for word, next_word in zip(words, [*words[1:], ""], strict=True):
        if word in _RATE_WORDS:
            per = singular(next_word) if next_word and next_word not in English.function_words else ""
            per = per or ("each" if word == "each" else "")
            break
        if word in English.function_words and word not in ("of", "times", "for"):
            break
    return words[0], "" if len(unit) == 1 else unit, per
