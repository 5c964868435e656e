"""Bullets, numbers and headings that label a line, and are no part of its mathematics."""

import re
from collections.abc import Sequence

from atomgraph.language.english import English
from atomgraph.parse.prose.syntax import Kind, Token
from atomgraph.parse.text.characters import CURRENCIES

LIST_MARKER = (
    r"(?:\#{1,6}[ ]|\*\*){0,2}"
    rf"(?:{English.step}[ ]"
    r"[0-9]{1,4}\b(?:\*\*)?[ ]?[:.)–-]?|[0-9]{1,3}[.)](?=[ *]+\S))"
)
_ITEM = r"(?:[0-9]{1,3}[a-z]?|[A-Za-z]|[ivx]{2,4}|[IVX]{2,4})"
_OTHER_MARKERS = rf"""(?:\*\*)?
    (?: (?: \({_ITEM}\) | \[{_ITEM}\] ) (?:[.:]|(?=(?:\*\*)?\ (?!\([0-9.]+\))))   # (a)  [1], but not (3)(4)
      | {_ITEM}\.?\)
      | (?: [0-9]{{1,3}}[a-z] | [A-Za-z] | [ivx]{{2,4}} | [IVX]{{2,4}} ) \. (?=[ *])
      | (?: (?:{English.number_marks}|\#)\ ?[0-9]{{1,3}}[a-z]? ) (?:[.:)]|\ [-–]|(?=\ [0-9(]))
      | [A-ZÉШ][^\W\d]{{2,12}} \ [0-9]{{1,3}} \ : (?=\ (?![0-9.,]++\ ?=))   # Étape 1 : ...
    ) (?:\*\*)?+ (?! [ \t]*+ (?:[+*×·/÷^=≈:]|[-−–]\ |x\ |\\(?:times|cdot|div)|$) )"""
LINE_OPENING = re.compile(
    rf"[ \t>]*+(?:(?P<bullet>[-+*•–])[ \t]+)?(?:{LIST_MARKER}\ ?)?(?:{_OTHER_MARKERS})?",
    re.VERBOSE | re.MULTILINE,
)
OPERAND_AHEAD = re.compile(rf"[ \t]?(?:\\?\$|[{CURRENCIES}])?(?:-?\.?[0-9]|\(|\\[dt]?frac|\\left)")

_IS_ITEM = re.compile(_ITEM)
_MAX_HEADING = 5  # tokens
_LOOK_BACK = 200  # tokens, in which an open bracket is sought


def item_length(tokens: Sequence[Token], text: str, end: int) -> int:
    """How many tokens before the ")" that ends at `end` make a label inside a line: 1 in "b)", 2 in "(b)"."""
    if len(tokens) < 2 or not (text[end : end + 1] == " " and OPERAND_AHEAD.match(text, end)):
        return 0
    *_, before, item = tokens
    if item.end != end - 1 or not _IS_ITEM.fullmatch(text, item.start, item.end):
        return 0
    if before.text == "(":
        stands_apart = text[before.start - 1 : before.start] == " " and len(tokens) > 2
        return 2 if stands_apart and tokens[-3].kind not in (Kind.OPERATOR, Kind.RELATION, Kind.OPAQUE) else 0
    recent = [token.kind for token in tokens[-_LOOK_BACK:]]
    return int(before.kind is not Kind.OPERATOR and recent.count(Kind.OPEN) <= recent.count(Kind.CLOSE))


def ends_in_heading(tokens: Sequence[Token]) -> bool:
    """Whether the line so far is a short heading, as in "Money left - ..." or "Day 2 - ..."."""
    for count, token in enumerate(reversed(tokens[-_MAX_HEADING - 1 :])):
        if token.kind in (Kind.BREAK, Kind.STOP):
            return count > 0
        if not _may_be_in_heading(token):
            return False
    return 0 < len(tokens) <= _MAX_HEADING


def _may_be_in_heading(token: Token) -> bool:
    if token.quantity:
        return token.quantity.is_label and not token.quantity.parts
    is_content = token.text not in English.function_words or token.text in English.in_headings
    return token.kind is Kind.WORD and is_content and not token.text.endswith(English.possessive)
