"""The parts of a typeset text, and ways to pick among them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from atomgraph.render.typeset.mathml import Tag
from atomgraph.span import Span


class Line(NamedTuple):
    """`role` is "", "heading", "item", "item nested", "row" (of a table) or "display" (a formula).

    A line of code is "program", or "printed" for its output.
    """

    start: int
    role: str = ""


class Fragment(NamedTuple):
    """What is shown in place of the characters at `span`: `maths` on a page if it has any, or else `text`."""

    span: Span
    text: str
    style: str = ""
    line: Line = Line(0)
    maths: Tag | None = None


def starting_in(fragments: Sequence[Fragment], span: Span) -> Sequence[Fragment]:
    first, last = (bisect_left(fragments, edge, key=lambda each: each.span.start) for edge in span)
    return fragments[first:last]


def overlapping(fragments: Sequence[Fragment], span: Span) -> Sequence[Fragment]:
    first = bisect_right(fragments, span.start, key=lambda each: each.span.end)
    return fragments[first : bisect_left(fragments, span.end, key=lambda each: each.span.start)]


def lines(fragments: Iterable[Fragment]) -> Iterator[tuple[Line, list[Fragment]]]:
    """Each line that is not blank, with its fragments."""
    for line, group in groupby(fragments, lambda fragment: fragment.line):
        found = [*group]
        if any(fragment.text.strip() for fragment in found):
            yield line, found


def plain(fragments: Iterable[Fragment]) -> str:
    """As one line of Unicode, with single spaces."""
    texts = ("".join(part.text for part in parts) for _, parts in groupby(fragments, lambda f: f.line))
    return " ".join(" ".join(texts).split())
