"""How a text writes its numbers: 1,200.5, or 1.200,5 and 1 200,5."""

import re
from collections.abc import Iterator
from functools import lru_cache

from atomgraph.language.cues import Cue
from atomgraph.language.glossary import Gloss
from atomgraph.language.languages import ENGLISH, language_of, solution_language
from atomgraph.parse.text.characters import CURRENCIES

# It is a whole number in one convention, and has three decimals in the other.
AMBIGUOUS = re.compile(r"(?<![0-9.,])[1-9][0-9]{0,2}([.,])[0-9]{3}(?![0-9]|[.,][0-9])")

_COMMA = r"(?<![\w,.(\[{^])[0-9]{1,9}(?:\.[0-9]{3}){0,3}(?:,|\{,\})[0-9]{1,2}(?![0-9]|,[0-9])"
_OPERATOR = r"(?:[-+*×·÷/:]|\ x\ |\\cdot|\\times)"
# In English, "1,2" is a short list unless it is used as one amount.
_AMOUNT_WITH_COMMA = Cue(
    rf"""[{CURRENCIES}]\ ?{_COMMA}
      | {_COMMA}\ ?(?:[{CURRENCIES}%]|(?:kg|km|cm|m|l|euros?)\b)
      | (?:^|[a-z:]\ ){_COMMA}\ ?{_OPERATOR}\ ?[0-9]
      | [0-9]\ ?{_OPERATOR}\ ?{_COMMA}\ ?=
      | [0-9]\ ?{_OPERATOR}\ ?[0-9]{{1,9}}\ ?=\ ?{_COMMA}(?!\ ?{_OPERATOR})
      | (?:^|[$&]|\\[(\[]|\\(?:Rightarrow|implies)|(?<![=\w,])(?=0,))\ ?-?{_COMMA}\ ?[a-z]\ ?[-+=]
      | [0-9]\{{,\}}[0-9]{{1,2}}(?![0-9])""",
    flags="xm",
)
_HAS_COMMA = re.compile(r",(?<=[0-9{],)\}?[0-9]{1,2}(?![0-9])")  # a search can skip to the comma
DECIMAL_POINT = re.compile(r"(?<![0-9.])[0-9]+\.(?:[0-9]{1,2}|[0-9]{4,}+)(?![0-9]|\.[0-9])|\b0\.[0-9]")
_NUMERAL = Cue(
    r"""(?<![0-9,._]) (?<![0-9]\{,\}) (?<!_\{)
    (?P<whole> [1-9][0-9]{0,2} (?: (?:[.\ \u202f\u2009]|\\[,\ ]) [0-9]{3} (?![0-9]) )++ | [0-9]++ )
    (?> (?P<comma> , | \{,\} ) (?P<decimals> [0-9]++ ) | ) (?! [.,][0-9] )""",
    flags="x",
)
_LINE_WITH_DOLLARS = re.compile(r"^(?:[^$\n]*+(?:(?<=[0-9])|(?<=[0-9] ))\$)++[^$\n]*+$", re.MULTILINE)
_DOLLAR = re.compile(r"\$")
_OPENS_A_PAIR = re.compile(r"(?:(?<![-+*·×/÷:^])(?<![-+*·×/÷:] )\(|(?<![^\s\\=])\{|(?P<interval>\[))[-−]?\Z")
_CLOSES_A_PAIR = re.compile(r"(?:\\right)?\\?[])}](?! ?[\^²³*·×/÷])")


def is_foreign(text: str) -> bool:
    return language_of(text) not in (None, ENGLISH)


@lru_cache(maxsize=4)
def uses_decimal_comma(text: str, problem: str) -> bool:
    """Whether `text`, which is `problem` or a solution of it, writes 1.200,5 for 1,200.5."""
    is_usual = solution_language(text, problem).decimal_comma
    is_shown = (_HAS_COMMA.search(part) and _AMOUNT_WITH_COMMA.search(part) for part in (text, problem))
    return (is_usual or any(is_shown)) and not DECIMAL_POINT.search(text)


def plain_numerals(text: str, decimal_comma: bool) -> Iterator[Gloss]:
    """Each numeral that English would write otherwise, unless it has two meanings."""
    numerals = [found for found in _NUMERAL.regex.finditer(text) if not found[0].isdigit()]
    bare = {found[0] for found in numerals if not _may_be_a_pair(found)}
    for found in numerals:
        if found[0] in bare and not AMBIGUOUS.fullmatch(found[0]) and (decimal_comma or not found["comma"]):
            whole = re.sub("[^0-9]", "", found["whole"])
            yield *found.span(), f"{whole}.{found['decimals']}" if found["comma"] else whole


def trailing_dollars(text: str) -> Iterator[Gloss]:
    """The signs in "5 $ + 3 $". In a line where each follows a number, none opens TeX."""
    for line in _LINE_WITH_DOLLARS.finditer(text):
        yield from ((*sign.span(), "dollars") for sign in _DOLLAR.finditer(text, *line.span()))


def _may_be_a_pair(numeral: re.Match[str]) -> bool:
    """Whether its comma may part two numbers, as in (1,2) or [0,2π]."""
    text, (start, end) = numeral.string, numeral.span()
    opening = numeral["comma"] == "," and _OPENS_A_PAIR.search(text, max(0, start - 2), start)
    return bool(opening and (opening["interval"] or _CLOSES_A_PAIR.match(text, end)))
