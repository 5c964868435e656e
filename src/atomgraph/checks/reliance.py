"""Whether the answer rests on a slip in the thinking, found by following the numbers that it brought in."""

import re
from collections.abc import Sequence

from atomgraph.parse.document import Document
from atomgraph.parse.text.steps import without
from atomgraph.span import Span

_NUMERAL = re.compile(r"(?<![\w.])(?:[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+)(?:\.[0-9]+)?")
_CLAUSE = re.compile(r"(?:[^.,;:?!\n]|[.,](?=[0-9])|!(?= ?[=*/)]))+")
_YIELDS = re.compile(r"=|≈|\\approx|\\equiv|\b(?:is|equals|gives)\b")


def relied_on(slips: Sequence[Span], document: Document) -> set[Span]:
    """A number is tainted by the slip that first writes it, and so is a new one worked out from it.

    A number that has been seen before may have any source, so it carries nothing. One that is worked out
    afresh from clean numbers clears the slip.
    """
    if not slips or not document.answer:
        return set()
    text, pending = document.text, sorted(slips, reverse=True)
    seen = _numerals(document.problem.text)
    tainted: dict[str, Span] = {}
    cleared: set[Span] = set()
    parts = without(Span(0, len(text)), document.thinking.tags)
    for clause in (clause for part in parts for clause in _CLAUSE.finditer(text, *part)):
        slip = None
        while pending and pending[-1].end <= clause.end():
            slip = pending.pop()
        working, *results = map(_numerals, _YIELDS.split(clause[0]))
        for result in results:
            source = slip or next((tainted[number] for number in sorted(working) if number in tainted), None)
            if source:
                tainted |= dict.fromkeys(result - working - seen, source)
            elif len(working) > 1 and len(result) == 1:
                cleared.update(tainted[number] for number in result - working if number in tainted)
            seen |= working
            working = result
        seen |= working
    return {tainted[number] for number in _numerals(document.answer.text) if number in tainted} - cleared


def _numerals(text: str) -> set[str]:
    return {numeral.replace(",", "") for numeral in _NUMERAL.findall(text)}
