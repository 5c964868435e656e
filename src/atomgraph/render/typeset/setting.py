"""A text cut into fragments of prose and of formulas."""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, pairwise

from atomgraph.parse.text.code import CodeBlock, find_code
from atomgraph.render.printable import printable
from atomgraph.render.typeset.fragments import Fragment, Line
from atomgraph.render.typeset.locating import PlacedFormula, find_formulas
from atomgraph.render.typeset.markdown import BULLET, HIDDEN, Markdown
from atomgraph.render.typeset.pieces import pieces
from atomgraph.span import Span
from atomgraph.thinking import find_thinking

# Parts that are neither prose nor formulas, by the style that they get.
_ASIDE = re.compile(
    r"(?P<annotation><<[^<>\n=]{1,200}=[^<>\n]{1,200}>>)|(?P<drawing>\[asy\](?:(?!\[asy\]).)*?\[/asy\])", re.S
)
_LINE = re.compile(r"[^\r\n]+")
DRAWING, PROGRAM, PRINTED = "drawing", "program", "printed"
_STAND_INS = {BULLET: "•", DRAWING: "[a drawing in Asymptote code]"}


def typeset(text: str, cuts: Iterable[int] = ()) -> list[Fragment]:
    """The user's text, in reading order. No fragment of prose runs across one of the `cuts`."""
    thinking = find_thinking(text)
    code, text = find_code(text, thinking), printable(text)
    edges = [edge for block in code for edge in block.span]
    prose = _blanked(text, [*thinking.tags, *(block.span for block in code)])
    written = (f for f in _prose_and_formulas(prose, [*cuts, *edges]) if bisect(edges, f.span.start) % 2 == 0)
    listed = (fragment for block in code for fragment in _listing(text, block))
    return sorted([*written, *listed], key=lambda fragment: fragment.span.start)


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


def typeset_formula(text: str, span: Span) -> list[Fragment]:
    """The TeX at `span` alone, such as one line of a larger formula."""
    return [*_formula(printable(text[: span.end]), PlacedFormula(span, span), Line(span.start))]


def _prose_and_formulas(text: str, cuts: Iterable[int]) -> list[Fragment]:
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


def _blanked(text: str, spans: Iterable[Span]) -> str:
    """Each span becomes a line end of the same length, so offsets are kept."""
    characters = list(text)
    for start, end in spans:
        characters[start:end] = " " * (end - start - 1) + "\n" * (start < end)
    return "".join(characters)


def _listing(text: str, block: CodeBlock) -> Iterator[Fragment]:
    """The lines of a program or an output as they were written, without the fence or tags."""
    role = PRINTED if block.is_output else PROGRAM
    for line in _LINE.finditer(text, *block.body):
        yield Fragment(Span(*line.span()), line[0], "", Line(line.start(), role))


def _formula(text: str, formula: PlacedFormula, line: Line, is_spelled: bool = False) -> Iterator[Fragment]:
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
