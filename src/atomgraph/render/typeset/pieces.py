"""One formula, cut at its relations and separators so that a narrow page can wrap it."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from atomgraph.maths.grammar import USUAL
from atomgraph.maths.notation import MathKind
from atomgraph.maths.parser import read_tokens
from atomgraph.maths.spelling import spell
from atomgraph.maths.tokens import MathToken, tokenize
from atomgraph.maths.tree import Call
from atomgraph.render.typeset.from_tex import from_tex
from atomgraph.render.typeset.from_tree import TreeWriter
from atomgraph.render.typeset.mathml import TIGHT, Tag, TypesetError, one_line, operator
from atomgraph.span import Span

_MAX_UNBROKEN_SUM = 12  # tokens


class Piece(NamedTuple):
    """`text` is for a terminal. With no `maths` the piece could not be typeset, and is shown as written.

    `role` is "" for an operand, or else "infix", "punctuation" or "break".
    """

    span: Span
    text: str
    maths: Tag | None = None
    role: str = ""


def pieces(text: str, span: Span, *, is_tex: bool, is_spelled: bool = False) -> Iterator[Piece]:
    start, depth, side = span.start, 0, list[MathToken]()
    for token in tokenize(text, span, is_tex):
        depth += (token.kind is MathKind.OPEN) - (token.kind is MathKind.CLOSE)
        is_cut = depth <= 0 and token.kind in (MathKind.RELATION, MathKind.SEPARATOR)
        if is_cut and "\\not" not in (text[token.start : token.end], text[token.start - 4 : token.start]):
            yield from _side(text, Span(start, token.start), side, is_tex, is_spelled)
            yield from _sign(text, token)
            start, side = token.end, []
        else:
            side.append(token)
    yield from _side(text, Span(start, span.end), side, is_tex, is_spelled)


def _side(text: str, span: Span, tokens: list[MathToken], is_tex: bool, is_spelled: bool) -> list[Piece]:
    written = span.of(text)
    span = Span(span.end - len(written.lstrip()), span.start + len(written.rstrip()))
    if not written.strip():
        return []
    with suppress(TypesetError):
        writer, tree = TreeWriter(text, span, tokens, is_spelled), read_tokens(tokens, USUAL)
        if not (len(tokens) > _MAX_UNBROKEN_SUM and isinstance(tree, Call) and tree.name == "+"):
            return [Piece(span, spell(tree), writer.write(tree))]
        return [*_terms(writer, tree)]
    if is_tex and ("\\" in written or not is_spelled):
        with suppress(TypesetError):
            maths = from_tex(text, span)
            return [Piece(span, " ".join(one_line(maths).split()), maths)]
    return [Piece(span, " ".join(written.split()))]


def _terms(writer: TreeWriter, total: Call) -> Iterator[Piece]:
    end = total.span.start
    for sign, term in writer.terms(total):
        if sign:
            yield Piece(Span(end, term.span.start), f" {sign} ", operator(sign, TIGHT), "infix")
        yield Piece(term.span, spell(term), writer.write(term))
        end = term.span.end


def _sign(text: str, token: MathToken) -> Iterator[Piece]:
    span = Span(token.start, token.end)
    written = span.of(text)
    if token.name == "line":
        yield Piece(span, " ", role="break")
    elif written.endswith("quad"):
        yield Piece(span, " ", Tag("mspace", attributes='width="0.8em"'), "punctuation")
    elif token.name in ",;.":
        yield Piece(span, f"{written} ", Tag("mtext", text=written), "punctuation")
    elif token.name != "&":
        # One name stands for several arrows, and for all the relations that no check reads.
        sign = token.name
        if sign in "?⇒":
            sign = one_line(from_tex(text, span)).strip() if written.startswith("\\") else written
        yield Piece(span, f" {sign} ", operator(sign, TIGHT), "infix")
