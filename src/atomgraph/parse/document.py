"""A problem and its solution as the parser reads them. Every span points into unchanged text."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import wraps
from typing import NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from atomgraph.maths.tree import Expr
from atomgraph.parse.answer.found import Found
from atomgraph.parse.prose.syntax import Quantity, Sentence
from atomgraph.parse.symbols.passages import NO_MATHEMATICS, Mathematics
from atomgraph.parse.text.code import CodeBlock
from atomgraph.parse.text.glossing import GlossedText
from atomgraph.parse.trace.lineage import Lineage
from atomgraph.span import Span
from atomgraph.thinking import Thinking


class Answer(NamedTuple):
    """`value` is None for an answer that is no rational number. `marked` means by \\boxed, #### or the like.

    `text` is the answer as stated, and `tree` is that text read. `found` says how firmly it is stated.
    """

    value: Fraction | None
    span: Span
    sentence: Sentence
    marked: bool
    unit: str
    text: str
    tree: Expr
    found: Found


@dataclass(frozen=True, eq=False)
class Problem:
    text: str  # without a prompt's instructions on how to answer
    as_given: str
    sentences: tuple[Sentence, ...]
    asked: Sentence | None  # the sentence that poses the question
    mathematics: Mathematics = NO_MATHEMATICS
    is_symbolic: bool = False

    @property
    def quantities(self) -> Iterator[Quantity]:
        return (quantity for sentence in self.sentences for quantity in sentence.quantities)


_Fact = TypeVar("_Fact")


def once_per_problem(find: Callable[[Problem], _Fact]) -> Callable[[Problem], _Fact]:
    """Cache a function of the problem, for as long as samples of that problem share its parse."""
    known: WeakKeyDictionary[Problem, _Fact] = WeakKeyDictionary()

    @wraps(find)
    def recall(problem: Problem) -> _Fact:
        return known[problem] if problem in known else known.setdefault(problem, find(problem))

    return recall


class Document(NamedTuple):
    """`sentences` leave out scratch work and whatever runs on after the answer; `steps` cover it all."""

    problem: Problem
    text: str
    readable: str  # `text` with its code blanked out
    glossed: GlossedText  # as it was read: look for English words in this, and quote `text`
    steps: tuple[Span, ...]
    sentences: tuple[Sentence, ...]
    answers: tuple[Answer, ...]  # each statement of the final answer, in order
    ignored: tuple[Span, ...]
    cut_off: bool
    thinking: Thinking = Thinking()
    mathematics: Mathematics = NO_MATHEMATICS
    code: tuple[CodeBlock, ...] = ()
    lineage: Lineage = Lineage()  # of a trace that has an answer

    @property
    def answer(self) -> Answer | None:
        return self.answers[-1] if self.answers else None

    def step_at(self, position: int) -> int:
        return max(0, bisect_right(self.steps, position, key=lambda step: step.start) - 1)

    def stretch_at(self, position: int) -> int:
        """How many times text was skipped before it. What stands in two stretches is not adjacent."""
        return bisect_right(self.ignored, position, key=lambda skipped: skipped.end)

    def is_thinking(self, position: int) -> bool:
        blocks = self.thinking.blocks
        index = bisect_right(blocks, position, key=lambda block: block.end)
        return index < len(blocks) and blocks[index].start <= position

    @property
    def ignored_steps(self) -> set[int]:
        """Those that hold only scratch work, or text that runs on after the answer."""
        if not self.ignored:
            return set()
        written = {step for step, span in enumerate(self.steps) if span.start < span.end}
        return written - {sentence.step for sentence in self.sentences}


@once_per_problem
def wording_of(problem: Problem) -> str:
    """Its words in lower case, with a space between each two."""
    return " ".join(token.text for sentence in problem.sentences for token in sentence.tokens)
