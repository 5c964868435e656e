"""A value that several words make together: "1 in 6", "5 below zero". One number of it is not the answer."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from atomgraph.language.cues import Cue
from atomgraph.language.english import English
from atomgraph.maths.tree import is_read
from atomgraph.maths.units import read_unit
from atomgraph.parse.answer.page import Mention, Page
from atomgraph.parse.answer.question import PosedQuestion
from atomgraph.parse.answer.spelled import in_digits
from atomgraph.parse.answer.words import WORDS
from atomgraph.span import Span

_REACH = 40  # characters each side of a number
_NUMBER = r"[0-9]+(?:\.[0-9]+)?"
_WHOLE = r"(?<![0-9.,/])([0-9]{1,9})(?![0-9/]|[.,][0-9])"
_RANGE = rf"{WORDS.between} (-?{_NUMBER}) (?:{WORDS.both}|{WORDS.to}) (-?{_NUMBER})"
_SPOKEN = "|".join(English.spoken_signs)
_HOUR = r"(?P<hour>1[0-2]|[1-9])\b"


class Compound(NamedTuple):
    """Unless it `is_meant`, the number may still be the answer alone, and this is only its rival."""

    text: str
    is_meant: bool


_Reading = Callable[[re.Match[str], PosedQuestion], Compound]


def _share(found: re.Match[str], question: PosedQuestion) -> Compound:
    is_asked = question.asks(WORDS.a_share) and not question.counted
    return Compound(f"{found[1]}/{found[2]}", is_asked and int(found[1]) <= int(found[2]))


def _ratio(found: re.Match[str], question: PosedQuestion) -> Compound:
    return Compound(f"{found[1]}:{found[2]}", question.asks(WORDS.a_ratio) and not question.counted)


def _below_zero(found: re.Match[str], question: PosedQuestion) -> Compound:
    return Compound(f"-{found[1]}", not question.asks(WORDS.a_size))


def _time(found: re.Match[str], question: PosedQuestion) -> Compound:
    minutes = int(found["minutes"] or (30 if found["half"] else 15))
    hour = int(found["hour"]) if found["past"] else (int(found["hour"]) - 2) % 12 + 1
    time = f"{hour}:{minutes if found['past'] else 60 - minutes:02}"
    return Compound(time, question.asks(WORDS.a_time) and bool(found["past"] or not found["minutes"]))


def _spoken(found: re.Match[str], question: PosedQuestion) -> Compound:
    formula = found["formula"]
    for words, sign in English.spoken_signs.items():
        formula = re.sub(rf" ?\b(?:{words})\b ?", sign, formula)
    formula = re.sub(r"\^([0-9]+)", r"^{\1}", formula)
    return Compound(formula, is_read(question.read(formula)))  # "5 times" is no product


def _and_a_half(found: re.Match[str], _: PosedQuestion) -> Compound:
    return Compound(f"{found[1] or 1}.5 {found[2]}", is_meant=read_unit(found[2]) is not None)


def _rival(template: str) -> _Reading:
    return lambda found, _: Compound(found.expand(template), is_meant=False)


def _as_written(found: re.Match[str], _: PosedQuestion) -> Compound:
    return Compound(found[0], is_meant=True)


_COMPOUNDS: list[tuple[Cue, _Reading]] = [
    (
        Cue(
            rf"{WORDS.stating} (?=.*\b(?:{_SPOKEN})\b)"
            rf"(?P<formula>(?:{_NUMBER}|{_SPOKEN})(?: (?:{_NUMBER}|{_SPOKEN})){{1,8}})[.!]?$"
        ),
        _spoken,
    ),
    (Cue(r"\b(?:an?|([0-9]{1,9})) ([a-z]+) and 1/2\b"), _and_a_half),
    (Cue(rf"({_NUMBER}) {WORDS.by} ({_NUMBER})"), _rival(r"\1 × \2")),
    *((Cue(_RANGE), _rival(ends)) for ends in (r"(\1, \2)", r"[\1, \2]")),
    (Cue(rf"{_WHOLE} {WORDS.out_of} {_WHOLE}"), _share),
    (Cue(rf"{_WHOLE} {WORDS.to} {_WHOLE}"), _ratio),
    (Cue(rf"({_NUMBER}(?: ?°[CF]?| [^\W\d_]+)?) {WORDS.below_zero}"), _below_zero),
    (
        Cue(rf"({_NUMBER}%?)(?: [a-z]+)? {WORDS.a_fall}|{WORDS.a_fall}(?: [a-z]{{2}})? \\?\$?({_NUMBER}%?)"),
        _rival(r"-\1\2"),
    ),
    (
        Cue(
            rf"(?:(?P<half>{WORDS.half})|{WORDS.quarter}|\b(?P<minutes>[1-5]?[0-9]))"
            rf" (?:(?P<past>{WORDS.past_the_hour})|{WORDS.to}) {_HOUR}"
        ),
        _time,
    ),
    (Cue(rf"[0-9]+['′] ?{_NUMBER}(?:[\"″]|'')"), _as_written),
    (
        Cue(rf"{WORDS.all_reals},? (?:{WORDS.made_from}|{WORDS.contrast}) (?:[a-z] ?= ?)?-?{_NUMBER}"),
        _as_written,
    ),
]


def compounds_round(page: Page, mention: Mention, sentence: Span) -> Iterator[Compound]:
    """Those that hold all of the mention, but for its currency sign."""
    start, end = mention.span
    before = in_digits(page.text[max(sentence.start, start - _REACH) : start])
    own = in_digits(page.text[start:end])
    near = before + own + in_digits(page.text[end : min(sentence.end, end + _REACH)])
    first, last = len(before) + own.startswith(("$", "\\")), len(before + own)
    for cue, read in _COMPOUNDS:
        for found in cue.regex.finditer(near):
            if found.start() <= first and last <= found.end():
                yield read(found, page.question)
