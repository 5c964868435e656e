"""Answers in words, and times of day."""

import re

from atomgraph.answers.outcomes import Same
from atomgraph.language.cues import Cue
from atomgraph.language.english import English
from atomgraph.maths.tree import Call, Number, Words
from atomgraph.parse.answer.in_words import stem
from atomgraph.parse.answer.question import PosedQuestion
from atomgraph.parse.answer.words import WORDS

_NEGATION = Cue(WORDS.negation, WORDS.no, WORDS.either)
_STEM = 4  # words that share this many first letters may be two forms of one


def same_phrase(a: str, b: str, question: PosedQuestion) -> Same:
    """Only single words can be told apart: two sentences may say one thing."""
    left, right = _key_words(a), _key_words(b)
    if "".join(left) == "".join(right):
        return True
    short, long = sorted((left, right), key=len)
    if len(short) == len(long) == 1:
        return None if short[0].startswith(long[0][:_STEM]) or long[0].startswith(short[0][:_STEM]) else False
    if {*left[:1], *right[:1]} == {"yes", "no"}:
        return False
    # "The series converges" adds to "converges" only words of the problem, and no other of its alternatives.
    idle = {*map(stem, question.words)} - {*map(stem, question.alternatives)}
    extra = {*long} - {*short}
    is_padded = short and {*short} < {*long} and extra <= idle and not _NEGATION.search(" ".join(extra))
    return True if is_padded else None


def _key_words(phrase: str) -> list[str]:
    words = phrase.replace(" - ", " ").replace("grey", "gray").split()
    return [word if word == "yes" else stem(word) for word in words if word not in English.idle_words]


def same_time(a: Call, b: Call) -> Same:
    match a.args, b.args:
        case (Number(a_hour), Number(a_minute), Words(a_half)), (
            Number(b_hour),
            Number(b_minute),
            Words(b_half),
        ):
            if a_minute == b_minute and (a_hour - b_hour) % 12 == 0:
                halves = {a_half or _half(int(a_hour)), b_half or _half(int(b_hour))} - {""}
                return len(halves) < 2
            may_be_ratios = not (a_half or b_half) and min(a_minute, b_minute) >= 10
            return None if may_be_ratios and a_hour * b_minute == b_hour * a_minute else False
    return None


def _half(hour: int) -> str:
    """Of the day, where the hour alone tells it."""
    return "am" if hour in (0, 24) else "pm" if hour > 12 else ""


def point_opposite_ways(a: str, b: str) -> bool:
    """Whether one says east, say, and the other west. The values alone would not show it."""
    left, right = ({*re.findall("[a-z]{2,}", text.lower())} for text in (a, b))
    return any(pair & left and pair & right and not pair & left & right for pair in English.opposites)
