"""A reference, read and checked."""

from functools import lru_cache
from typing import NamedTuple

from atomgraph.answers.gold import as_text, bare_answer, is_placeholder
from atomgraph.checks.run import check
from atomgraph.linking.linker import link
from atomgraph.linking.reasoning import Reasoning
from atomgraph.maths.limits import LimitError
from atomgraph.parse.answer.found import Found
from atomgraph.parse.reader import parse
from atomgraph.report import Finding
from atomgraph.sample import Solution

_MAX_CACHED = 4_000  # characters


class Reference(NamedTuple):
    """With no `answer`, `defect` says why. `slip` is its first false step."""

    answer: Found | None
    working: Reasoning | None = None
    defect: str = ""
    slip: Finding | None = None

    @property
    def rests_on_slip(self) -> bool:
        if not self.working or not self.slip:
            return False
        spans = (
            self.working.nodes[atom].span for atom in self.working.live if self.working.nodes[atom].equation
        )
        return any(span.start <= self.slip.span.start < span.end for span in spans)


def read_reference(problem: str, reference: Solution) -> Reference:
    text = as_text(reference)
    return (_recent if len(problem) + len(text) <= _MAX_CACHED else _read)(problem, text)


def _read(problem: str, text: str) -> Reference:
    if is_placeholder(text):
        return Reference(
            None, defect=f'"{text.strip()[:40]}" is no answer' if text.strip() else "it is empty"
        )
    bare = bare_answer(text)
    if bare and "=" not in text:
        return Reference(bare)
    try:
        document = parse(problem, text)
    except LimitError as error:
        return Reference(None, defect=str(error).replace("solution", "reference").lower().rstrip("."))
    answer = bare or (document.answer.found if document.answer else None)
    if not answer:
        return Reference(None, defect="it states no final answer")
    working = link(document)
    is_worked = any(node.equation and node.value is not None and node.uses for node in working.nodes)
    return Reference(answer, working if is_worked else None, slip=next(iter(check(working).proofs), None))


# Samples of one problem tend to come together.
_recent = lru_cache(maxsize=64)(_read)
