"""The large parts of a solution: its steps, and what is left out of them."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import pairwise

from atomgraph.language.english import English
from atomgraph.parse.prose.syntax import Sentence
from atomgraph.parse.text.glossing import GlossedText
from atomgraph.parse.text.labels import LIST_MARKER
from atomgraph.parse.text.terseness import is_terse, lines_in
from atomgraph.span import Span

_SENTENCE_START = re.compile(r"[.?!]\s+(?=[A-Z])|\n\s*\n")
_PARAGRAPH = re.compile(r"(?<![:*\r\n])\r?\n[ \t]*\r?\n(?=[A-Z#]|\*\*)")
_SPACE = re.compile(r"\s")
_NUMBERED_LINE = re.compile(rf"^{LIST_MARKER}", re.M)


def last_of(text: str, region: Span, length: int) -> Span:
    """No more than `length` characters at its end, from the start of a sentence if one is there."""
    if region.end - region.start <= length:
        return region
    start = _SENTENCE_START.search(text, region.end - length, region.end)
    return Span(start.end() if start else region.end - length, region.end)


def without(region: Span, holes: Sequence[Span]) -> Iterable[Span]:
    """The parts of `region` outside `holes`, which are in order."""
    start = region.start
    for index in range(bisect_right(holes, start, key=lambda hole: hole.end), len(holes)):
        if holes[index].start >= region.end:
            break
        if start < holes[index].start:
            yield Span(start, holes[index].start)
        start = holes[index].end
    if start < region.end:
        yield Span(start, region.end)


def split_steps(
    text: str,
    seen: GlossedText,
    sentences: Sequence[Sentence],
    ignored: Sequence[Span],
    formulas: Sequence[Span],
) -> list[Span]:
    """The writer's own numbered steps, or a pupil's lines, or else one step a sentence."""
    items = [*map(seen.to_original, _numbered_items(seen.text, [*map(seen.from_original, ignored)]))]
    has_code = text != seen.original
    lines = lines_in(text) if not (items or ignored or has_code) and is_terse(text) else []
    worked = (sentence.span.start for sentence in sentences if sentence.equations)
    if lines[1:] and all("\n" in text[start:end] for start, end in pairwise(worked)):
        return lines
    cuts = {0, len(text), *(edge for span in (*items, *ignored, *lines) for edge in span)}
    for left, right in pairwise(sentences):
        item = bisect_right(items, left.span.start, key=lambda span: span.start) - 1
        ends = items[item].end if item >= 0 else 0
        starts = items[item + 1].start if item + 1 < len(items) else len(text)
        formula = bisect_right(formulas, left.span.end, key=lambda span: span.end)
        is_inside = (
            formula < len(formulas)
            and formulas[formula].start < left.span.end <= right.span.start < formulas[formula].end
        )
        if ends <= left.span.start and right.span.start < starts and not is_inside:
            cuts.add(_cut_between(text, left.span.end, right.span.start))
    if items and not any(s.equations for s in sentences if s.span.end <= items[0].start):
        # The preamble joins the first step, so that the writer's step 2 is our step 2.
        start = max((span.end for span in ignored if span.end <= items[0].start), default=0)
        cuts = {cut for cut in cuts if not start < cut <= items[0].start}
    return [step for start, end in pairwise(sorted(cuts)) if (step := _trim(text, start, end))]


def _numbered_items(text: str, ignored: Sequence[Span]) -> list[Span]:
    """Each runs to the next. The last of a list ends where an unindented paragraph begins."""
    items = []
    for part in without(Span(0, len(text)), ignored):
        lines = [*_NUMBERED_LINE.finditer(text, *part)]
        for line, following in zip(lines, [*lines[1:], None], strict=False):
            end = following.start() if following else part.end
            is_last = not following or re.sub(r"[^0-9]", "", following[0]) == "1"
            paragraph = (
                _PARAGRAPH.search(text, line.end(), end)
                if is_last and not re.search(English.step, line[0])
                else None
            )
            items.append(Span(line.start(), paragraph.end() if paragraph else end))
    return items if len(items) > 1 else []


def _cut_between(text: str, end: int, start: int) -> int:
    """Share out the markup between two sentences: each keeps what closes or opens it."""
    gap = text[end:start]
    if gap.isspace():
        return end
    closers = [gap.rfind(closer) + len(closer) for closer in ("\\]", "\\\\", "}") if closer in gap]
    if (gap.count("$$") % 2 and text.count("$$", max(0, end - 2000), end) % 2) or gap.count("$$") > 1:
        closers.append(gap.find("$$") + 2)
    after_closers = max(closers, default=0)
    space = _SPACE.search(gap, after_closers)
    return end + (space.start() if space else after_closers)


def _trim(text: str, start: int, end: int) -> Span | None:
    part = text[start:end]
    body = part.strip()
    start += len(part) - len(part.lstrip())
    return Span(start, start + len(body)) if body else None
