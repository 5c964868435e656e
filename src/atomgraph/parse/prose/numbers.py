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


MAGNITUDES = English.magnitudes
NUMBER_WORDS = frozenset({*English.cardinals, *English.shares, *MAGNITUDES, *English.multipliers})

_GLYPHS = {"½": (1, 2), "⅓": (1, 3), "⅔": (2, 3), "¼": (1, 4), "¾": (3, 4), "⅕": (1, 5), "⅛": (1, 8)}
_GLYPHS |= {"⅜": (3, 8), "⅝": (5, 8), "⅞": (7, 8), "⅙": (1, 6), "⅖": (2, 5), "⅗": (3, 5), "⅘": (4, 5)}
GLYPHS = "".join(_GLYPHS)

_SEPARATOR = r"(?:,|\{,\}|,\\!\ ?|\\,|[\u202f\u2009]|\ (?=0))"
DIGITS = rf"""
    (?: [0-9]{{1,3}} (?:,[0-9]{{2}}(?=,)){{0,8}} (?: {_SEPARATOR} [0-9]{{3}}(?![0-9]) )+
      | [0-9]+ | (?<![\w.)])(?=\.[0-9]) )
    (?: \.[0-9]*\\(?:overline|bar)\{{[0-9]+\}} | \.[0-9]+ )?
"""
_SWAPPED_MARKS = str.maketrans(".,", ",.")
_FRACTION = re.compile(
    rf"""(?: (?P<whole>[0-9]{{1,9}}) (?P<and>\ {English.joiner})? (?:\ |\\,)? (?<![0-9](?=[0-9])) )?
    (?: (?P<top>[0-9]{{1,9}}) / (?P<bottom>[0-9]{{1,9}}) (?:(?:{English.ordinal_endings})s?\b)?
        (?![0-9^²³!]|[.,/][0-9])
      | \\[dt]?frac \ ? (?: \{{(?P<top2>[0-9]{{1,9}})\}} | (?P<top3>[0-9]) )
                    \ ? (?: \{{(?P<bottom2>[0-9]{{1,9}})\}} | (?P<bottom3>[0-9]) )
      | (?P<glyph>[{GLYPHS}]) )""",
    re.VERBOSE,
)
_OPERATOR_AHEAD = re.compile(rf"\s?(?:[-+*×/]|x |{English.part_of}\b|\\times|\\cdot)")
_NEXT_WORD = re.compile(r"[ -]([A-Za-z]+)")

_MARKUP = r"(?:[ ~}]|-(?=[a-z]{2})|\*\*|\$(?![0-9])|\\[ ,;)]|\\(?:text|textbf|mathrm)\ ?\{){0,8}"
_MAGNITUDE_WORD = rf"(?:(?:{'|'.join(English.articles)}) )?({'|'.join(MAGNITUDES)}){English.plural}?\b"
_PERCENT_SIGN = rf"\\?%|{English.percent}\b"
_MAGNITUDE = re.compile(_MARKUP + _MAGNITUDE_WORD)
_PERCENT = re.compile(f"{_MARKUP}(?:{_PERCENT_SIGN})")
_ANY_SUFFIX = re.compile(f"{_MARKUP}(?:{_MAGNITUDE_WORD}|{_PERCENT_SIGN})| ?[{CURRENCIES}]|[kKMp]")
_TRAILING_CURRENCY = re.compile(rf" ?([{CURRENCIES}])(?![0-9])")
_PENCE = re.compile(r"p\b")
_FOLLOWING = re.compile(rf"{_MARKUP}((?:[A-Za-z¢/]+[ -]?){{1,7}})")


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


def read_ambiguous(text: str, decimal_comma: bool) -> Numeral:
    """1.250 or 1,250 by the convention in force, with what it is by the other for a rival."""
    english, continental = read_digits(text), read_digits(text.translate(_SWAPPED_MARKS))
    numeral, other = (continental, english) if decimal_comma else (english, continental)
    return numeral._replace(rival=other.value)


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
    if word in English.multipliers:
        value = Fraction(English.multipliers[word])
        return Numeral(value, Form.MULTIPLIER, 0, (0, *value.as_integer_ratio()) if value < 1 else ()), end
    if word in English.shares:
        # "A third of them" is a share; "the third day" and "a third friend" are not.
        is_share = before in English.articles and text.startswith(English.after_a_share, end)
        return (_share(1, English.shares[word]), end) if is_share else None
    if word in MAGNITUDES:
        return None if before == English.per else (Numeral(Fraction(MAGNITUDES[word]), Form.WORDS), end)
    if English.cardinals[word] == 1 and before in English.before_the_pronoun_one:
        return None
    return _read_cardinal(English.cardinals[word], text, end, limit)


def _read_cardinal(group: int, text: str, end: int, limit: int) -> tuple[Numeral, int]:
    total, position = 0, end
    while match := _NEXT_WORD.match(text, position, limit):
        word, position = match[1].lower(), match.end()
        if (
            word == English.joiner
            and (total + group) % 100 == 0
            and text[end] == " "
            and match.start() == end
        ):
            continue
        share = English.shares.get(word.removesuffix(English.plural), 0)
        room = 10 if group % 100 >= 20 and group % 10 == 0 else 100 if group % 100 == 0 else 0
        if total + group and 0 < English.cardinals.get(word, 0) < room:
            group += English.cardinals[word]
        elif MAGNITUDES.get(word) == 100 and 0 < group < 100:
            group *= 100
        elif MAGNITUDES.get(word) in (1000, 10**6) and group:
            total, group = total + group * MAGNITUDES[word], 0
        elif group < share and not total and _names_a_fraction(match, text):
            return _share(group, share), position
        else:
            break
        end = position
    if half := English.and_a_half.regex.match(text, end, limit):
        return Numeral(total + group + Fraction(1, 2), Form.WORDS), half.end()
    return Numeral(Fraction(total + group), Form.WORDS), end


def _names_a_fraction(match: re.Match[str], text: str) -> bool:
    """Whether an ordinal is a denominator. "Three quarters" are coins, unless "of" follows."""
    is_coin = match[1].startswith(English.coin_and_share) and match[0][0] != "-"
    return not is_coin or text.startswith(f" {English.part_of}", match.end())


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
    return "£" in text or English.pence in text


@cache_short_texts(50_000)
def _describe(following: str) -> tuple[str, str, str]:
    """The first word, the unit and the rate in the words that follow a number."""
    words = following.lower().replace("/", " / ").replace("-", " ").split()
    if words[0] in English.compound_units:
        return words[0], *English.compound_units[words[0]]
    nouns = []
    for word in words[:3]:
        if word in English.function_words or word == "/":
            break
        if word not in English.qualifiers:
            nouns.append(word)
    named = (noun for noun in nouns if noun.endswith(English.plural) or singular(noun) in DIMENSION)
    unit = singular(next(named, nouns[0])) if nouns else ""
    per = ""
    for word, next_word in zip(words, [*words[1:], ""], strict=True):
        if word in English.rate_words:
            per = singular(next_word) if next_word and next_word not in English.function_words else ""
            per = per or ("each" if word == English.each else "")
            break
        if word in English.function_words and word not in English.inside_a_rate:
            break
    return words[0], "" if len(unit) == 1 else unit, per
