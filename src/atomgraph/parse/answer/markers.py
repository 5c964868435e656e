"""The marks that writers put on a final answer, and how far each reaches."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from atomgraph.language.answer_words import WORD_EDGE
from atomgraph.parse.answer.stated import MAX_ANSWER
from atomgraph.parse.answer.words import WORDS
from atomgraph.span import Span

_FIRST_LETTERS = "".join(sorted({case for mark in WORDS.marks for case in (mark[0], mark[0].upper())}))
MARKER = re.compile(
    # What they start with, to speed the search.
    rf"(?=[\\<#\"'{_FIRST_LETTERS}])(?!(?<=[A-Za-z])[A-Za-z]|\\[^bf])(?:"
    r"(?P<box>\\(?:boxed|fbox|framebox) ?\{)|(?P<bare_box>\\boxed (?=[0-9]))"
    r"|<(?P<tag>answer|final_answer|final)>|(?P<token><\|begin_of_box\|>)"
    r"""|(?P<key>["'](?:final[_ ]?)?(?i:answer|result)["'] ?: ?)"""
    r"|####(?=[ \t]*[-−\\$€£]{0,3}\.?[0-9](?![0-9]?[.)] +[A-Z*])|[^\n#:*]{1,80}+\s*+\Z)"
    rf"|{WORD_EDGE}(?i:{'|'.join(WORDS.marks)})|^A:(?=[^\n]{{0,24}}$))",
    re.MULTILINE,
)
_JSON_VALUE = re.compile(
    r'\s*(?:"((?:[^"\\]|\\.){0,1000})"|\'([^\']{0,1000})\'|(\[[^"{}\n]{0,1000}\]|[^\s,}]{1,100}))'
)
# A box is the last word on all inside it, unless it holds a whole reply as a tag may.
_BOXED_REPLY = re.compile(r"(?s)(?=.{150}).*[a-z] [a-z].*\\boxed")
_BRACE = re.compile(r"\\.|[{}]")
_DIGITS = re.compile(r"[0-9]+")
_OPENING_MARKUP = re.compile(r"(?:[\s:：*_`}】『「]|(?<=[\n\w])>|\\[)\],;: ]|\\q?quad)*+")
_WRAPPED = re.compile(r"(?:\$\$?|\\[(\[])((?:[^$\\]|\\[^()\[\]])*+)(?:\$\$?|\\[)\]])")
_CLOSING_MARKUP = " \t\r\n.,;:*`。．，』」"
_DELIMITER = re.compile(r"(?<!\\)(?:\$|\\[()\[\]])|(?<![\w)])\*\*|\*\*(?![0-9(]|-[0-9])")
_MONEY = re.compile(r"[^$*\\]*\$[0-9][^$*\\]*")


class Mark(NamedTuple):
    """The mark stands at `opening`, and the answer starts at `start`.

    A box, a tag or a value in JSON is enclosed, and its `end` is None only if it is never closed. After
    words such as "the answer is", the sentence decides where the answer ends.
    """

    opening: int
    start: int
    end: int | None = None
    is_enclosed: bool = False
    closing: int = 0  # where what encloses it ends


def find_marks(text: str, parts: Iterable[Span]) -> Iterator[Mark]:
    for part in parts:
        position = part.start
        while marker := MARKER.search(text, position, part.end):
            mark = _mark(text, marker, part.end)
            is_last_word = marker["box"] and mark.end and not _BOXED_REPLY.match(text, mark.start, mark.end)
            position = mark.closing if is_last_word else marker.end()
            if marker["box"] and mark.end is None:  # skip ahead, or many open boxes take long
                position = max(
                    position, text.rfind(marker[0], position, min(part.end, position + MAX_ANSWER))
                )
            yield mark


def _mark(text: str, marker: re.Match[str], limit: int) -> Mark:
    opening, start = marker.span()
    if marker["box"]:
        end = _box_end(text, start)
        return Mark(opening, start, end, True, start if end is None else end + 1)
    if marker["bare_box"] and (digits := _DIGITS.match(text, start)):
        return Mark(opening, start, digits.end(), True, digits.end())
    if marker["key"] and (value := _JSON_VALUE.match(text, start, limit)):
        return Mark(opening, *value.span(value.lastindex or 0), True, value.end())
    closer = f"</{marker['tag']}>" if marker["tag"] else "<|end_of_box|>" if marker["token"] else ""
    if closer and (stop := text.find(closer, start, min(limit, start + MAX_ANSWER))) >= 0:
        return Mark(opening, start, stop, True, stop + len(closer))
    return Mark(opening, start)


def _box_end(text: str, start: int) -> int | None:
    depth = 1
    for brace in _BRACE.finditer(text, start, start + MAX_ANSWER):
        depth += (brace[0] == "{") - (brace[0] == "}")
        if not depth:
            return brace.start()
    return None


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
