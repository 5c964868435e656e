"""The marks that writers put on a final answer, and how far each reaches."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from atomgraph.parse.answer.stated import MAX_ANSWER
from atomgraph.span import Span

MARKER = re.compile(
    r"""(?=[\\<\#AaFR])  # what they start with, to speed the search
    (?: (?P<box> \\(?:boxed|fbox|framebox)\ ?\{ ) | (?P<bare_box> \\boxed\ (?=[0-9]) ) | (?P<tag> <answer> )
      | \#\#\#\#(?=[ \t]*[-−\\$€£]{0,3}\.?[0-9](?![0-9]?[.)]\ +[A-Z*]) | [^\n\#:*]{1,80}+\s*+\Z)
      | (?:[Aa]nswers?|ANSWER)\b(?:\ to\ th[a-z ]{1,24}?)?(?:\*\*)?(?:\ is\b|(?<=s)\ are\b|\ ?[:=])
      | Final\ [Aa]nswer\**(?=\r?\n) | \b(?:Ans|Antwort|Respuesta|Réponse)\ ?:
      | ^A:(?=[^\n]{0,24}$) )""",
    re.VERBOSE | re.MULTILINE,
)
_BRACE = re.compile(r"\\.|[{}]")
_DIGITS = re.compile(r"[0-9]+")
# Between two boxes that are parts of one answer.
_JOINT = re.compile(
    r"""(?:[\s$,;{}*(] | \\[()\[\],;\ ] | \\(?:q?quad|text) | and | or
      | maybe | possibly | perhaps | [A-Za-z](?:_\{?\w\}?)?\ ?= )*+""",
    re.VERBOSE,
)
_OPENING_MARKUP = re.compile(r"(?:[\s:*_`}>]|\\[)\],;: ]|\\q?quad)*+")
_WRAPPED = re.compile(r"(?:\$\$?|\\[(\[])((?:[^$\\]|\\[^()\[\]])*+)(?:\$\$?|\\[)\]])")
_CLOSING_MARKUP = " \t\r\n.,;:*`。"
_DELIMITER = re.compile(r"(?<!\\)(?:\$|\\[()\[\]])|(?<![0-9)])\*\*|\*\*(?![0-9(])")
_MONEY = re.compile(r"[^$*\\]*\$[0-9][^$*\\]*")


class Mark(NamedTuple):
    """A box or a tag has an `end`. After words such as "the answer is", the sentence decides."""

    start: int
    end: int | None = None
    is_box: bool = False


def find_marks(text: str, parts: Iterable[Span]) -> Iterator[Mark]:
    """A box that is never closed has an end of None."""
    for part in parts:
        position = part.start
        while marker := MARKER.search(text, position, part.end):
            position = marker.end()
            if marker["box"]:
                yield Mark(position, end := _box_end(text, position), is_box=True)
                position = end or position
            elif marker["bare_box"] and (digits := _DIGITS.match(text, position)):
                yield Mark(position, digits.end(), is_box=True)
            else:
                end = text.find("</answer>", position, position + MAX_ANSWER) if marker["tag"] else -1
                yield Mark(position, end if end >= 0 else None)


def _box_end(text: str, start: int) -> int | None:
    depth = 1
    for brace in _BRACE.finditer(text, start, start + MAX_ANSWER):
        depth += (brace[0] == "{") - (brace[0] == "}")
        if not depth:
            return brace.start()
    return None


def joint(text: str, first: Mark, second: Mark) -> str | None:
    """ ", " or " or " between two boxes that are parts of one answer, and None between two answers."""
    if not (first.is_box and second.is_box and first.end) or second.start - first.end > MAX_ANSWER:
        return None
    found = _JOINT.fullmatch(text, first.end, text.rfind("\\", 0, second.start))
    return found and (" or " if "or" in found[0] else ", ")


def trimmed(text: str, span: Span) -> Span:
    """Without the markup and punctuation round it."""
    start, end = span
    if opening := _OPENING_MARKUP.match(text, start, end):
        start = opening.end()
    end = start + len(text[start:end].rstrip(_CLOSING_MARKUP))
    wrapped = _WRAPPED.fullmatch(text, start, end)
    return trimmed(text, Span(*wrapped.span(1))) if wrapped else Span(start, end)


def without_delimiters(answer: str) -> str:
    """On one line, and without the marks that open and close TeX or bold type. Money keeps its sign."""
    money = _MONEY.fullmatch(answer)
    return " ".join((answer if money else _DELIMITER.sub("", answer)).split())
