"""Markdown and mathematics made readable, without losing where each part stands in the user's text."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, pairwise
from typing import NamedTuple

from atomgraph.render.printable import printable
from atomgraph.render.typeset.formulas import pieces
from atomgraph.render.typeset.locating import Formula, find_formulas
from atomgraph.render.typeset.markdown import BULLET, HIDDEN, Markdown
from atomgraph.render.typeset.mathml import Tag
from atomgraph.span import Span

# Parts that are neither prose nor formulas, by the style that they get.
_ASIDE = re.compile(
    r"(?P<annotation><<[^<>\n=]{1,200}=[^<>\n]{1,200}>>)|(?P<drawing>\[asy\](?:(?!\[asy\]).)*?\[/asy\])", re.S
)
DRAWING = "drawing"
_STAND_INS = {BULLET: "•", DRAWING: "[a drawing in Asymptote code]"}


class Line(NamedTuple):
    """`role` is "", "heading", "item", "item nested", "row" (of a table) or "display" (a formula)."""

    start: int
    role: str = ""


class Fragment(NamedTuple):
    """What is shown in place of the characters at `span`: `maths` on a page if it has any, or else `text`."""

    span: Span
    text: str
    style: str = ""
    line: Line = Line(0)
    maths: Tag | None = None


def typeset(text: str, cuts: Iterable[int] = ()) -> list[Fragment]:
    """The user's text, in reading order. No fragment of prose runs across one of the `cuts`."""
    text = printable(text)
    asides = {found.start(): found for found in _ASIDE.finditer(text)}
    without_asides = _ASIDE.sub(lambda found: "<" * len(found[0]), text)
    formulas = {formula.outer.start: formula for formula in find_formulas(without_asides)}
    literal = [*(Span(*found.span()) for found in asides.values()), *(f.outer for f in formulas.values())]
    markdown = Markdown(text, literal)
    line_starts = set(markdown.line_starts)
    edges = {len(text), *cuts, *line_starts, *chain(*literal)}

    fragments: list[Fragment] = []
    line, position = Line(0), 0
    for start, end in pairwise(sorted(edge for edge in edges if edge <= len(text))):
        if start < position:
            continue
        if start in line_starts or line.role == "display":
            line = Line(start, markdown.roles.get(start, ""))
        if formula := formulas.get(start):
            line = Line(start, "display") if formula.is_display and line.role != "row" else line
            fragments += _formula(text, formula, line)
            position = formula.outer.end
        elif aside := asides.get(start):
            style, position = aside.lastgroup or "", aside.end()
            fragments.append(Fragment(Span(start, position), _STAND_INS.get(style, aside[0]), style, line))
        else:
            fragments += _prose(text, Span(start, end), markdown.styles, line)
    return fragments


def typeset_message(text: str, *, is_spelled: bool) -> list[Fragment]:
    """One of our own sentences or labels, which holds no Markdown.

    If `is_spelled`, its formulas are taken to be the tree in Unicode, where a slash is a fraction.
    """
    text = printable(text)
    fragments, position = [], 0
    for formula in find_formulas(text, is_spelled):
        before = Span(position, formula.outer.start)
        fragments += [Fragment(before, before.of(text)), *_formula(text, formula, Line(0), is_spelled)]
        position = formula.outer.end
    return [*fragments, Fragment(Span(position, len(text)), text[position:])]


def starting_in(fragments: Sequence[Fragment], span: Span) -> Sequence[Fragment]:
    first, last = (bisect_left(fragments, edge, key=lambda each: each.span.start) for edge in span)
    return fragments[first:last]


def overlapping(fragments: Sequence[Fragment], span: Span) -> Sequence[Fragment]:
    first = bisect_right(fragments, span.start, key=lambda each: each.span.end)
    return fragments[first : bisect_left(fragments, span.end, key=lambda each: each.span.start)]


def lines(fragments: Iterable[Fragment]) -> Iterator[tuple[Line, list[Fragment]]]:
    """Without the blank ones."""
    for line, group in groupby(fragments, lambda fragment: fragment.line):
        found = [*group]
        if any(fragment.text.strip() for fragment in found):
            yield line, found


def plain(fragments: Iterable[Fragment]) -> str:
    return " ".join("".join(fragment.text for fragment in fragments).split())


def _formula(text: str, formula: Formula, line: Line, is_spelled: bool = False) -> Iterator[Fragment]:
    for piece in pieces(text, formula.inner, is_tex=formula.is_tex, is_spelled=is_spelled):
        if piece.role == "break" and line.role == "display":
            line = Line(piece.span.end, "display")
        else:
            yield Fragment(piece.span, piece.text, piece.role, line, piece.maths)


def _prose(text: str, span: Span, styles: list[str], line: Line) -> Iterator[Fragment]:
    start = span.start
    for style, characters in groupby(styles[span.start : span.end]):
        run = Span(start, start := start + len([*characters]))
        if style != HIDDEN:
            yield Fragment(run, _STAND_INS.get(style, run.of(text)), style, line)
