"""Text to `Document`."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from atomgraph.maths.limits import MAX_CHARACTERS, LimitError
from atomgraph.parse import layout
from atomgraph.parse.answer import find_answers
from atomgraph.parse.document import Document, Problem, Sentence
from atomgraph.parse.ending import stops_short
from atomgraph.parse.sentences import read_sentences
from atomgraph.parse.words import word_set
from atomgraph.sample import Solution
from atomgraph.span import Span

_ASKING = word_set("how what calculate find determine compute evaluate which")
_MAX_CACHED_PROBLEM = 2_000  # characters


def solution_text(solution: Solution) -> str:
    """The text that spans point into."""
    return solution if isinstance(solution, str) else "\n".join(solution)


def parse(problem: str, solution: Solution) -> Document:
    """Read a solution. Raises `LimitError` for text over a limit, and nothing else for any text."""
    text = solution_text(solution)
    for name, length in (("problem", len(problem)), ("solution", len(text))):
        if length > MAX_CHARACTERS:
            raise LimitError(f"The {name} has {length:,} characters; the limit is {MAX_CHARACTERS:,}.")
    posed = _recent_problem(problem) if len(problem) <= _MAX_CACHED_PROBLEM else _read_problem(problem)
    regions = [Span(0, len(text))] if isinstance(solution, str) else _listed_steps(solution)

    scratch, still_thinking = layout.scratch_work(text)
    run_on = layout.run_on(text, scratch[-1].end if scratch else 0)
    ignored = scratch + run_on
    sentences = _read(text, regions, ignored, problem)
    answers = find_answers(text, sentences, posed)
    if scratch and not any(sentence.equations or sentence.annotations for sentence in sentences):
        # All the working is in the think block, so that is what there is to check.
        ignored = run_on
        sentences = _read(text, regions, ignored, problem)
        answers = find_answers(text, sentences, posed) if answers else ()

    if isinstance(solution, str):
        regions = layout.split_steps(text, sentences, ignored)
        starts = [region.start for region in regions]
        sentences = [s._replace(step=max(0, bisect_right(starts, s.span.start) - 1)) for s in sentences]
        by_span = {sentence.span: sentence for sentence in sentences}
        answers = tuple(answer._replace(sentence=by_span[answer.sentence.span]) for answer in answers)
    cut_off = still_thinking or stops_short(sentences, answers)
    return Document(
        posed, text, tuple(regions), tuple(sentences), () if cut_off else answers, tuple(ignored), cut_off
    )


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


def _read_problem(text: str) -> Problem:
    sentences = tuple(read_sentences(text, Span(0, len(text)), 0))
    asking = (s for s in reversed(sentences) if any(t.text in _ASKING or t.text == "?" for t in s.tokens))
    return Problem(text, sentences, next(asking, sentences[-1] if sentences else None))


# Samples of one problem tend to come together.
_recent_problem = lru_cache(maxsize=64)(_read_problem)
