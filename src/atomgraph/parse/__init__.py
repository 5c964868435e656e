"""Text to `Document`."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from atomgraph.maths.limits import MAX_CHARACTERS, LimitError
from atomgraph.parse import layout
from atomgraph.parse.alphabet import find_alphabet
from atomgraph.parse.answer import find_answers
from atomgraph.parse.document import Document, Problem, Sentence
from atomgraph.parse.ending import half_written, is_still_thinking, stops_short
from atomgraph.parse.passages import NO_MATHEMATICS, RELATION, Mathematics, read_mathematics
from atomgraph.parse.runs import outside_drawings
from atomgraph.parse.sentences import read_sentences
from atomgraph.parse.symbolic import (
    is_symbolic_problem,
    may_hold_symbols,
    with_symbols_marked,
    without_symbols,
)
from atomgraph.parse.words import word_set
from atomgraph.sample import Solution
from atomgraph.span import Span
from atomgraph.thinking import Thinking, end_tokens, find_thinking, opens_thinking

_ASKING = word_set("how what calculate find determine compute evaluate which")
_MAX_JUDGED_THINKING = 8_000  # characters at its end
_MAX_CACHED_PROBLEM = 2_000  # characters


def solution_text(solution: Solution) -> str:
    """The text that spans point into."""
    return solution if isinstance(solution, str) else "\n".join(solution)


def parse(
    problem: str, solution: Solution, *, cut_off: bool = False, thinking_open: bool = False
) -> Document:
    """Read a solution. Raises `LimitError` for text over a limit, and nothing else for any text."""
    text = solution_text(solution)
    for name, length in (("problem", len(problem)), ("solution", len(text))):
        if length > MAX_CHARACTERS:
            raise LimitError(f"The {name} has {length:,} characters; the limit is {MAX_CHARACTERS:,}.")
    posed = _recent_problem(problem) if len(problem) <= _MAX_CACHED_PROBLEM else _read_problem(problem)
    thinking = find_thinking(text, thinking_open or opens_thinking(problem))
    if not thinking.blocks and is_still_thinking(text):
        thinking = find_thinking(text, is_open=True)
    return _read_solution(posed, solution, thinking, cut_off or thinking.is_unfinished)


def parse_excerpt(problem: Problem, text: str) -> Document:
    """A stretch of thinking, read as if it were a solution."""
    return _read_solution(problem, text, Thinking(), cut_off=False)


def _read_solution(posed: Problem, solution: Solution, thinking: Thinking, cut_off: bool) -> Document:
    text, problem = solution_text(solution), posed.text
    regions = [Span(0, len(text))] if isinstance(solution, str) else _listed_steps(solution)
    reply = thinking.blocks[-1].end if thinking.blocks else 0
    tail = layout.run_on(text, reply) or (half_written(text, reply) if cut_off else end_tokens(text, reply))
    ignored = [*thinking.blocks, *tail]
    sentences = _read(text, regions, ignored, problem)
    mathematics = _read_mathematics(text, ignored, posed)
    answers = find_answers(text, [*layout.without(Span(0, len(text)), ignored)], sentences, posed)
    if thinking.blocks and not cut_off and not _shows_working(sentences, mathematics):
        # All the working is in the thinking, so that is what there is to judge.
        start = layout.last_of(text, Span(0, reply), _MAX_JUDGED_THINKING).start
        ignored = [*layout.hidden_before(start, thinking), *tail]
        sentences = _read(text, regions, ignored, problem)
        mathematics = _read_mathematics(text, ignored, posed)

    if isinstance(solution, str):
        formulas = [passage.span for passage in mathematics.passages if passage.is_tex]
        regions = layout.split_steps(text, sentences, ignored, formulas)
        starts = [region.start for region in regions]
        sentences = [s._replace(step=max(0, bisect_right(starts, s.span.start) - 1)) for s in sentences]
    cut_off = cut_off or stops_short(text, sentences, answers)
    answers = () if cut_off else answers
    sentences = without_symbols(sentences, mathematics)
    by_span = {sentence.span: sentence for sentence in sentences}
    answers = tuple(answer._replace(sentence=by_span[answer.sentence.span]) for answer in answers)
    return Document(
        posed, text, tuple(regions), tuple(sentences), answers, tuple(ignored), cut_off, thinking, mathematics
    )


def _shows_working(sentences: list[Sentence], mathematics: Mathematics) -> bool:
    return RELATION in mathematics.wording or any(s.equations or s.annotations for s in sentences)


def unread(problem: str, solution: Solution) -> Document:
    """What stands in for text that is over a limit: the text itself, and nothing read from it."""
    return Document(Problem(problem, (), None), solution_text(solution), (), (), (), (), cut_off=False)


def _listed_steps(steps: Sequence[str]) -> list[Span]:
    starts = accumulate((len(step) + 1 for step in steps), initial=0)
    return [Span(start, start + len(step)) for start, step in zip(starts, steps, strict=False)]


def _read(text: str, regions: list[Span], ignored: list[Span], problem: str) -> list[Sentence]:
    return [
        sentence
        for step, region in enumerate(regions)
        for part in layout.without(region, ignored)
        for sentence in read_sentences(text, part, step, problem)
    ]


def _read_mathematics(text: str, ignored: list[Span], problem: Problem) -> Mathematics:
    if not may_hold_symbols(text) and not may_hold_symbols(problem.text):
        return NO_MATHEMATICS
    parts = layout.without(Span(0, len(text)), ignored)
    return with_symbols_marked(
        read_mathematics(text, parts, find_alphabet(problem.text, text)), problem.is_symbolic
    )


def _read_problem(text: str) -> Problem:
    whole = Span(0, len(text))
    mathematics = read_mathematics(text, [whole], find_alphabet(text))
    if is_symbolic := is_symbolic_problem(mathematics):
        mathematics = with_symbols_marked(mathematics, is_symbolic)
    sentences = tuple(
        without_symbols(
            [s for part in outside_drawings(text, whole) for s in read_sentences(text, part, 0)], mathematics
        )
    )
    asking = (s for s in reversed(sentences) if any(t.text in _ASKING or t.text == "?" for t in s.tokens))
    return Problem(
        text, sentences, next(asking, sentences[-1] if sentences else None), mathematics, is_symbolic
    )


# Samples of one problem tend to come together.
_recent_problem = lru_cache(maxsize=64)(_read_problem)
