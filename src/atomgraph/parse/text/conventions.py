"""Whether a text is in English, and whether it writes 1,5 for one and a half."""

import re
from functools import lru_cache

from atomgraph.language.cues import word_set
from atomgraph.language.english import English
from atomgraph.parse.text.characters import CURRENCIES

# Common words of school problems in German, French, Spanish, Portuguese, Italian, Dutch, Polish, Swedish,
# Turkish and Indonesian.
_FOREIGN_WORDS = word_set(
    """der das und ist ein eine wie viel viele kostet kosten mit für von combien quel quelle est les des une
    et le la il elle cuánto cuántos cuántas cuál el los las una un en por cada de que quanto quantos quantas
    quanti quante qual é um uma com di che ha hoeveel een het van ile jest się na hur många mycket och är kaç
    bir ve berapa dan yang"""
)
_FOREIGN_LETTER = re.compile(r"[\u0400-\u1cff\u3040-\u9fff\uac00-\ud7af]")
_WORD = re.compile(r"[^\W\d_]+")
_SAMPLE = 2_000  # characters that decide the language

_COMMA = r"(?<![\w,.(\[{^])[0-9]{1,9}(?:\.[0-9]{3}){0,3}(?:,|\{,\})[0-9]{1,2}(?![0-9]|,[0-9])"
_OPERATOR = r"(?:[-+*×·÷/:]|\ x\ |\\cdot|\\times)"
_ANY_DECIMAL_COMMA = re.compile(_COMMA)
# In English, "1,2" is a short list unless it is used as one amount.
_AMOUNT_WITH_COMMA = re.compile(
    rf"""[{CURRENCIES}]\ ?{_COMMA}
      | {_COMMA}\ ?(?:[{CURRENCIES}%]|(?:kg|km|cm|m|l|euros?)\b)
      | (?:^|[a-z:]\ ){_COMMA}\ ?{_OPERATOR}\ ?[0-9]
      | [0-9]\ ?{_OPERATOR}\ ?{_COMMA}\ ?=
      | [0-9]\ ?{_OPERATOR}\ ?[0-9]{{1,9}}\ ?=\ ?{_COMMA}(?!\ ?{_OPERATOR})""",
    re.VERBOSE | re.MULTILINE,
)
_HAS_COMMA = re.compile(r"[0-9{],\}?[0-9]{1,2}(?![0-9])")
_DECIMAL_POINT = re.compile(r"[0-9]\.(?:[0-9]{1,2}|[0-9]{4,}+)(?![0-9])")
_GROUPING_POINT = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}(?![0-9])")


def is_unspaced(word: str) -> bool:
    """Whether it is in a script that puts no space between words and numbers."""
    return "\u3040" <= word[:1] <= "\ud7af"


@lru_cache(maxsize=64)
def is_foreign(text: str) -> bool:
    """Whether there are more signs of another language than of English."""
    sample = text[:_SAMPLE]
    words = {*_WORD.findall(sample.lower())}
    foreign = len(words & _FOREIGN_WORDS) + len(_FOREIGN_LETTER.findall(sample))
    return foreign > max(1, len(words & English.function_words))


@lru_cache(maxsize=4)
def uses_decimal_comma(text: str, problem: str) -> bool:
    """Whether `text`, which is `problem` or a solution of it, writes 1.200,5 for 1,200.5."""
    is_english = not is_foreign(problem)
    evidence = _AMOUNT_WITH_COMMA if is_english else _ANY_DECIMAL_COMMA
    parts = [part for part in (text, problem) if _HAS_COMMA.search(part) or not is_english]
    if not parts or _DECIMAL_POINT.search(text):
        return False
    return any(evidence.search(part) or (not is_english and _GROUPING_POINT.search(part)) for part in parts)
