"""Numbers that are written in words, or in Chinese characters."""

import re
from fractions import Fraction

from atomgraph.language.cues import Cue
from atomgraph.language.english import English
from atomgraph.maths.numerals import exact
from atomgraph.parse.answer.words import WORDS

_SHARES = {word + ending: size for word, size in English.shares.items() for ending in ("", "s")}
_SMALL, _LARGE, _SHARE = ("|".join(words) for words in (English.cardinals, English.magnitudes, _SHARES))
_WHOLE = (
    rf"(?:{_SMALL}|an?(?= (?:{_LARGE}|{_SHARE})\b))\b(?:[ -](?:{_SMALL}|{_LARGE})\b|(?<=d) and"
    rf"(?= (?:{_SMALL})\b(?![ -](?:{_SHARE})))){{0,16}}"
)
_HAN_DIGITS = dict(zip("零〇一二两三四五六七八九", (0, 0, 1, 2, 2, 3, 4, 5, 6, 7, 8, 9), strict=True))
_HAN_STEPS = {"十": 10, "百": 100, "千": 1000}
_HAN_GROUPS = {"万": 10**4, "亿": 10**8, "億": 10**8}
_HAN = f"[{''.join(_HAN_DIGITS)}十][{''.join((*_HAN_DIGITS, *_HAN_STEPS, *_HAN_GROUPS))}]{{0,24}}"

SPELLED = Cue(
    rf"\b{WORDS.half} an? (?P<halved>{_LARGE})\b",
    rf"\b(?:(?P<whole>{_WHOLE}) and (?=\w+[ -](?:{_SHARE})))?(?P<count>{_WHOLE})(?:[ -]"
    rf"(?P<share>{_SHARE})\b)?",
    rf"(?:(?P<bottom>{_HAN}|百|[0-9]{{1,9}})分[之の])(?P<top>{_HAN}|[0-9]{{1,9}})",
    rf"(?<![0-9])(?P<han>{_HAN})(?![共样些定般起个下])",
    r"(?P<digits>[0-9]{1,9}(?:\.[0-9]{1,9})?) ?(?P<group>[万亿億])",
    flags="i",
)


def in_digits(text: str) -> str:
    """With each number in words respelled: "two and a half" as 5/2, and 三分之二 as 2/3."""
    return SPELLED.regex.sub(_respelled, text)


def _respelled(number: re.Match[str]) -> str:
    if number["digits"]:
        return exact(Fraction(number["digits"]) * _HAN_GROUPS[number["group"]])
    if number["halved"]:
        return exact(Fraction(English.magnitudes[number["halved"].casefold()], 2))
    if number["han"]:
        return str(_han(number["han"]))
    if number["top"]:
        return f"{_han(number['top'])}/{_han(number['bottom'])}"
    count = _count(number["count"])
    if not number["share"]:
        return str(count)
    size = _SHARES[number["share"].casefold()]
    return f"{_count(number['whole'] or '') * size + count}/{size}"


def _count(words: str) -> int:
    total = group = 0
    for word in re.findall("[a-z]+", words.casefold()):
        size = English.magnitudes.get(word)
        if not size:
            group += English.cardinals.get(word, word in ("a", "an"))
        elif size < 1000:
            group *= size
        else:
            total, group = total + group * size, 0
    return total + group


def _han(characters: str) -> int:
    if characters.isascii():
        return int(characters)
    total = group = digit = 0
    for character in characters:
        if character in _HAN_DIGITS:
            digit = digit * 10 + _HAN_DIGITS[character]
        elif character in _HAN_STEPS:
            group, digit = group + (digit or 1) * _HAN_STEPS[character], 0
        else:
            total, group, digit = total + (group + digit) * _HAN_GROUPS[character], 0, 0
    return total + group + digit
