"""An answer that is gathered from several places, a part from each."""

import re
from collections.abc import Sequence

from atomgraph.language.english import English
from atomgraph.parse.answer.found import Found
from atomgraph.parse.answer.page import Page
from atomgraph.parse.answer.part_labels import part_labels, part_name
from atomgraph.span import Span

_WORD = re.compile(r"[^\W\d_]{3,}")
_NAME_REACH = 40  # characters before a part


def gathered(page: Page, parts: Sequence[Found], start: int, joint: str = ", ") -> Found:
    """As one list. Parts that the writer names are put in the order in which the problem asks for them."""
    ordered = parts
    if page.question.has_parts:
        starts = [start, *(part.span.end for part in parts)]
        places = [
            _place(page, Span(after, part.span.start)) for after, part in zip(starts, parts, strict=False)
        ]
        if -1 not in places and len({*places}) == len(parts):
            ordered = [part for _, part in sorted(zip(places, parts, strict=True))]
    text = joint.join(
        part.text if part is ordered[-1] and not page.question.has_parts else part.with_unit
        for part in ordered
    )
    last_part = ordered[-1].with_unit if page.question.has_parts and joint == ", " else ""
    unit = "" if page.question.has_parts else ordered[-1].unit
    return Found(
        text, Span(parts[0].span.start, parts[-1].span.end), parts[-1].marked, unit=unit, last_part=last_part
    )


def _place(page: Page, gap: Span) -> int:
    """Where the problem asks for what the last words of the gap name, or -1."""
    request = page.question.request.lower()
    words = _WORD.findall(page.text[max(gap.start, gap.end - _NAME_REACH) : gap.end].lower())
    names = (word for word in reversed(words) if word not in English.function_words and word != "boxed")
    return next((place for name in names if (place := request.find(name)) >= 0), -1)


def sections(page: Page) -> list[tuple[str, Span]]:
    """The last stretch of the reply for each labelled part of the problem, if it has one for each."""
    wanted = [*map(part_name, page.question.part_labels)]
    written = page.span.of(page.text)
    labels = [label for label in part_labels(written) if part_name(label) in wanted]
    found, end = [], len(written)
    for name in reversed(wanted):
        own = [label for label in labels if part_name(label) == name and label.end() <= end]
        if not own:
            return []
        found.append((name, Span(page.span.start + own[-1].end(), page.span.start + end)))
        end = own[-1].start()
    return found[::-1]
