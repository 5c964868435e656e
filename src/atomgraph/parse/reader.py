"""Reads a problem and its solution into a `Document`, with each reader in turn."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from atomgraph.language.english import English
from atomgraph.maths.limits import MAX_CHARACTERS, LimitError
from atomgraph.parse.answer.finding import Ending
from atomgraph.parse.answer.question import question_of
from atomgraph.parse.answer.reply_layout import ReplyLayout, layout_of
from atomgraph.parse.conclusion import anchored
from atomgraph.parse.document import Document, Problem
from atomgraph.parse.prose.sentences import read_sentences
from atomgraph.parse.prose.syntax import Sentence
from atomgraph.parse.symbols.alphabet import find_alphabet
from atomgraph.parse.symbols.ownership import (
    is_symbolic_problem,
    may_hold_symbols,
    with_symbols_marked,
    without_symbols,
)
from atomgraph.parse.symbols.passages import NO_MATHEMATICS, Mathematics, read_mathematics
from atomgraph.parse.symbols.runs import outside_drawings
from atomgraph.parse.text.glossing import GlossedText, glossed
from atomgraph.parse.text.instructions import without_instructions
from atomgraph.parse.text.steps import split_steps, without
from atomgraph.parse.trace.lineage import Lineage, lineage_of
from atomgraph.parse.trace.route import find_route
from atomgraph.sample import Sample, Solution
from atomgraph.span import Span
from atomgraph.thinking import opens_thinking

_MAX_CACHED_PROBLEM = 2_000  # characters


def solution_text(solution: Solution) -> str:
    """The text that spans point into."""
    return solution if isinstance(solution, str) else "\n".join(solution)


class _Outline(NamedTuple):
    """A solution, and which of its parts are not to be read."""

    problem: Problem
    solution: Solution
    layout: ReplyLayout
    seen: GlossedText
    ending: Ending
    ignored: list[Span]
    lineage: Lineage = Lineage()

    @property
    def regions(self) -> list[Span]:
        whole = Span(0, len(self.layout.text))
        return [whole] if isinstance(self.solution, str) else _listed_steps(self.solution)

    @property
    def parts(self) -> list[Span]:
        return [*without(Span(0, len(self.layout.text)), self.ignored)]


def parse(
    problem: str, solution: Solution, *, cut_off: bool = False, thinking_open: bool = False
) -> Document:
    """Read a solution. Raises `LimitError` for text over a limit, and nothing else for any text."""
    return _read_all([_outline(problem, solution, cut_off, thinking_open)])[0]


def parse_all(samples: Sequence[Sample]) -> list[Document]:
    """As `parse` on each, but quicker. Raises `LimitError` if any of them is over a limit."""
    return _read_all([_outline(s.problem, s.solution, s.cut_off, s.thinking_open) for s in samples])


def parse_excerpt(problem: Problem, text: str) -> Document:
    """A stretch of thinking, read as working that has no answer."""
    outline = _Outline(problem, text, ReplyLayout(text, text), glossed(text, problem.text), Ending(), [])
    return _read_all([outline])[0]


def _outline(problem: str, solution: Solution, cut_off: bool, thinking_open: bool) -> _Outline:
    text = solution_text(solution)
    for name, length in (("problem", len(problem)), ("solution", len(text))):
        if length > MAX_CHARACTERS:
            raise LimitError(f"The {name} has {length:,} characters; the limit is {MAX_CHARACTERS:,}.")
    posed = _recent_problem(problem) if len(problem) <= _MAX_CACHED_PROBLEM else _read_problem(problem)
    layout = layout_of(text, thinking_open=thinking_open or opens_thinking(problem), cut_off=cut_off)
    ending, blocks = layout.ending(question_of(problem)), layout.thinking.blocks
    seen = glossed(layout.readable, posed.text)
    if not blocks or not ending.answers:
        return _Outline(posed, solution, layout, seen, ending, [*blocks, *layout.tail])
    lineage = lineage_of(layout, posed.text, ending.answers[-1].text)
    route = find_route(layout, lineage)
    skipped = [part for block in blocks for part in without(block, route)]
    return _Outline(posed, solution, layout, seen, ending, [*skipped, *layout.tail], lineage)


def _read_all(outlines: list[_Outline]) -> list[Document]:
    # Each reader goes over all the texts before the next starts, which keeps it in the CPU's cache.
    prose, mathematics = [*map(_read_prose, outlines)], [*map(_read_mathematics, outlines)]
    return [*map(_document, outlines, prose, mathematics)]


def _document(outline: _Outline, sentences: list[Sentence], mathematics: Mathematics) -> Document:
    problem, solution, layout, seen, (found, breaks_off), ignored, lineage = outline
    text, readable, thinking, code, _, cut_off = layout
    question = question_of(problem.as_given)
    steps = outline.regions
    if isinstance(solution, str):
        formulas = [passage.span for passage in mathematics.passages if passage.is_tex]
        steps = split_steps(text, seen, sentences, ignored, formulas)
        starts = [step.start for step in steps]
        sentences = [s._replace(step=max(0, bisect_right(starts, s.span.start) - 1)) for s in sentences]
    cut_off = cut_off or breaks_off
    sentences = without_symbols(sentences, mathematics)
    answers = tuple(anchored(answer, sentences, question) for answer in found) if sentences else ()
    return Document(
        problem,
        text,
        readable,
        seen,
        tuple(steps),
        tuple(sentences),
        answers,
        tuple(ignored),
        cut_off,
        thinking,
        mathematics,
        code,
        lineage,
    )


def unread(problem: str, solution: Solution) -> Document:
    """What stands in for text that is over a limit: the text itself, and nothing read from it."""
    text = solution_text(solution)
    posed = Problem(problem, problem, (), None)
    return Document(posed, text, text, glossed(""), (), (), (), (), cut_off=False)


def _listed_steps(steps: Sequence[str]) -> list[Span]:
    starts = accumulate((len(step) + 1 for step in steps), initial=0)
    return [Span(start, start + len(step)) for start, step in zip(starts, steps, strict=False)]


def _read_prose(outline: _Outline) -> list[Sentence]:
    """A block of code stands among the sentences as one with no words."""
    text, code = outline.layout.readable, [block.span for block in outline.layout.code]
    sentences: list[Sentence] = []
    for step, region in enumerate(outline.regions):
        for part in without(region, outline.ignored):
            for words in (
                words for stretch in without(part, code) for words in outside_drawings(text, stretch)
            ):
                sentences += read_sentences(outline.seen, words, step)
            blocks = code[bisect_left(code, (part.start,)) : bisect_left(code, (part.end,))]
            sentences += (Sentence(block, step, (), (), ()) for block in blocks)
    return sorted(sentences, key=lambda sentence: sentence.span.start) if code else sentences


def _read_mathematics(outline: _Outline) -> Mathematics:
    problem = outline.problem
    texts = glossed(problem.text).text, outline.seen.text
    if not any(map(may_hold_symbols, texts)):
        return NO_MATHEMATICS
    mathematics = read_mathematics(outline.seen, outline.parts, find_alphabet(*texts))
    return with_symbols_marked(mathematics, problem.is_symbolic)


def _read_problem(as_given: str) -> Problem:
    text = without_instructions(as_given)
    seen, whole = glossed(text), Span(0, len(text))
    mathematics = read_mathematics(seen, [whole], find_alphabet(seen.text))
    if is_symbolic := is_symbolic_problem(mathematics):
        mathematics = with_symbols_marked(mathematics, is_symbolic)
    sentences = tuple(
        without_symbols(
            [s for part in outside_drawings(text, whole) for s in read_sentences(seen, part, 0)], mathematics
        )
    )
    asking = (
        s for s in reversed(sentences) if any(t.text in English.asking or t.text == "?" for t in s.tokens)
    )
    asked = next(asking, sentences[-1] if sentences else None)
    return Problem(text, as_given, sentences, asked, mathematics, is_symbolic)


# Samples of one problem tend to come together.
_recent_problem = lru_cache(maxsize=64)(_read_problem)
