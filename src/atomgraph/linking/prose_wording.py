"""A solution's wording as the reader of prose sees it, with one mark for each of its equations."""

from collections.abc import Iterable
from heapq import merge

from atomgraph.parse.document import Document
from atomgraph.parse.prose.syntax import Form, Kind, Token
from atomgraph.parse.prose.trees import plain_tree
from atomgraph.parse.symbols.passages import EXPRESSION, Mathematics, Passage, mark_of

_MARKS = {Kind.VARIABLE: EXPRESSION, Kind.RELATION: ":", Kind.BREAK: "", Kind.OPERATOR: "", Kind.COMMAND: ""}

_PAUSES = dict.fromkeys((",", "，", "、", "—", "•", ")"), ",") | dict.fromkeys(
    (";", "；", "\\quad", "\\qquad"), ";"
)


def prose_wording(document: Document, passages: Iterable[Passage]) -> Mathematics:
    """`passages` are in order, and stand in for the tokens that they cover."""
    placed: list[Passage] = []
    pieces: list[str] = []
    length = position = 0

    def add(piece: str) -> None:
        nonlocal length
        pieces.append(piece)
        length += len(piece) + 1

    tokens = (token for sentence in document.sentences for token in sentence.tokens)
    items: Iterable[Passage | Token] = merge(passages, tokens, key=_start)
    for item in items:
        start, end = item.span if isinstance(item, Passage) else (item.start, item.end)
        if start < position:
            continue
        if "\n" in document.text[position:start]:
            add("\n")
        position = end
        if isinstance(item, Token) and item.quantity and item.quantity.form is not Form.MULTIPLIER:
            item = Passage(plain_tree(item.quantity), item.quantity.span, False, 0)
        if isinstance(item, Passage):
            placed.append(item._replace(at=length))
            add(mark_of(item.expr))
        elif item.text == ",":
            add(_PAUSES.get(document.text[start:end], "⇒"))
        elif piece := _MARKS.get(item.kind, item.text.replace("’", "'")):
            add(piece)
    return Mathematics(tuple(placed), " ".join([*pieces, "\n"]))


def _start(item: Passage | Token) -> int:
    return item.span.start if isinstance(item, Passage) else item.start
