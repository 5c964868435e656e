"""Answers in words, letters of choices, and times of day."""

from atomgraph.answers.outcomes import Same
from atomgraph.language.english import English
from atomgraph.maths.tree import Call, Number, Words
from atomgraph.parse.prose.nouns import singular

_SYNONYMS = {"true": "yes", "false": "no", "grey": "gray", "dne": "undefined"}
_STEM = 4  # words that share this many first letters may be two forms of one


def same_phrase(a: str, b: str) -> Same:
    """Only single words can be told apart: two sentences may say one thing."""
    match _key_words(a), _key_words(b):
        case left, right if left == right:
            return True
        case [left], [right]:
            return None if left.startswith(right[:_STEM]) or right.startswith(left[:_STEM]) else False
        case ["yes", *_], ["no", *_]:
            return False
        case ["no", *_], ["yes", *_]:
            return False
    return None


def _key_words(phrase: str) -> list[str]:
    words = phrase.replace("does not exist", "undefined").split()
    return [
        _SYNONYMS.get(word) or (word if word == "yes" else singular(word))
        for word in words
        if word not in English.determiners
    ]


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
