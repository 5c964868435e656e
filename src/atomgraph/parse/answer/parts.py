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
        ends = [start, *(part.span.end for part in parts)]
        before = [
            _words(page, Span(max(end, p.span.start - _NAME_REACH), p.span.start))[::-1]
            for end, p in zip(ends, parts, strict=False)
        ]
        after = [_words(page, Span(part.span.end, part.span.end + _NAME_REACH))[:1] for part in parts]
        for names in (after, before) if page.question.counted else (before,):
            places = [_place(page, words) for words in names]
            if -1 not in places and len({*places}) == len(parts):
                ordered = [part for _, part in sorted(zip(places, parts, strict=True))]
                break
    text = joint.join(
        part.text if part is ordered[-1] and not page.question.has_parts else part.with_unit
        for part in ordered
    )
    last_part = ordered[-1].with_unit if page.question.has_parts and joint == ", " else ""
    unit = "" if page.question.has_parts else ordered[-1].unit
    return Found(
        text, Span(parts[0].span.start, parts[-1].span.end), parts[-1].marked, unit=unit, last_part=last_part
    )


def _words(page: Page, span: Span) -> list[str]:
    words = _WORD.findall(span.of(page.text).lower())
    return [word for word in words if word not in English.function_words and word != "boxed"]


def _place(page: Page, names: Sequence[str]) -> int:
    """Where the problem asks for the first of them that it holds, or -1."""
    request = page.question.request.lower()
    return next((place for name in names if (place := request.find(name)) >= 0), -1)


def sections(page: Page) -> list[tuple[str, Span]]:
    """The last stretch of the reply for each labelled part of the problem, if it has one for each."""
    wanted = [*map(part_name, page.question.part_labels)]
    written = page.span.of(page.text)
    labels = [label for label in part_labels(written) if part_name(label) in wanted]
    ends = [*(label.start() for label in labels[1:]), len(written)]
    found = {
        part_name(label): Span(page.span.start + label.end(), page.span.start + end)
        for label, end in zip(labels, ends, strict=False)
    }
    return [(name, found[name]) for name in wanted] if len(found) == len(wanted) else []
