"""The route through thinking: the sentences that the answer rests on, found by walking back from it."""

import re
from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import islice

from atomgraph.parse.answer.reply_layout import ReplyLayout
from atomgraph.parse.text.steps import last_of, without
from atomgraph.parse.text.tex import find_regions
from atomgraph.parse.trace.lineage import Lineage
from atomgraph.span import Span

_SENTENCE_END = re.compile(r"[.?!](?=\s)(?<![0-9]!)|[。？]|\n[ \t\r]*\n(?<!:\n\n)(?! *(?:\$\$|\\\[|=))")
_MAX_REMARKS, _MAX_ROUTE = 400, 20_000  # and their characters. The nearest to the answer are kept
_CLOSING = 1_500  # characters
_REACH = 300  # characters on either side of a remark
_MAX_ASIDE = 300  # characters between two sentences of the route, that are read with them


def find_route(layout: ReplyLayout, lineage: Lineage) -> list[Span]:
    """In order. Where the reply shows no working, the closing stretch of the thinking is part of it."""
    text, thinking = layout.readable, layout.thinking
    parts = [part for block in thinking.blocks for part in without(block, thinking.tags)]
    if not parts:
        return []
    chosen = [] if _reply_shows_working(layout, lineage) else [last_of(text, parts[-1], _CLOSING)]
    length = 0
    for span in islice(_walk_back(lineage), _MAX_REMARKS):
        if length < _MAX_ROUTE and (part := _holding(parts, span.start)):
            chosen.append(sentence := sentence_round(text, span, part))
            length += len(sentence.of(text).replace("\n", ""))  # code is not read
    wholes = sorted([*(region.outer for region in find_regions(text)), *(b.span for b in layout.code)])
    return _joined(sorted(_widened(span, wholes, parts) for span in chosen), parts, lineage)


def sentence_round(text: str, span: Span, part: Span) -> Span:
    """What leads up to it, and no later sentence: whether it is taken back shows in what rests on it."""
    least, most = max(part.start, span.start - _REACH), min(part.end, span.end + _REACH)
    starts = [stop.end() for stop in _SENTENCE_END.finditer(text, least, span.start + 1)]
    line_start = least if least == part.start else max(least, text.rfind("\n", least, span.start) + 1)
    stop = _SENTENCE_END.search(text, span.end, most)
    end = stop.end() if stop else part.end if most == part.end else min(span.end, most)
    return Span(min(starts[-1] if starts else line_start, span.start), end)


def _reply_shows_working(layout: ReplyLayout, lineage: Lineage) -> bool:
    """An equation alone may only give the answer."""
    reply = layout.reply
    remarks = [remark for remark in lineage.remarks if _holding(reply, remark.span.start)]
    return len(remarks) > 1 or any(remark.calculates for remark in remarks)


def _walk_back(lineage: Lineage) -> Iterator[Span]:
    waiting, reached = deque(lineage.answer.parents), set()
    while waiting:
        if (index := waiting.popleft()) not in reached:
            reached.add(index)
            waiting += lineage.descents[index].parents
            yield lineage.remarks[index].span


def _holding(spans: Sequence[Span], position: int) -> Span | None:
    index = bisect_right(spans, position, key=lambda span: span.start) - 1
    return spans[index] if index >= 0 and position < spans[index].end else None


def _widened(span: Span, wholes: Sequence[Span], parts: Sequence[Span]) -> Span:
    """So that it cuts no formula and no block of code in two."""
    part = _holding(parts, span.start) or span
    first, last = _holding(wholes, span.start) or span, _holding(wholes, span.end - 1) or span
    return Span(max(first.start, part.start), min(last.end, part.end))


def _joined(spans: Sequence[Span], parts: Sequence[Span], lineage: Lineage) -> list[Span]:
    """Neighbours become one, across a short aside that holds no remark."""

    def remarks_before(position: int) -> int:
        return bisect_left(lineage.remarks, position, key=lambda remark: remark.span.end)

    def are_neighbours(first: Span, second: Span) -> bool:
        return (
            second.start - first.end <= _MAX_ASIDE
            and _holding(parts, first.start) == _holding(parts, second.start)
            and remarks_before(second.start) <= remarks_before(first.end + 1)
        )

    stretches: list[Span] = []
    for span in spans:
        if stretches and are_neighbours(stretches[-1], span):
            stretches[-1] = Span(stretches[-1].start, max(stretches[-1].end, span.end))
        else:
            stretches.append(span)
    return stretches
