"""The answer of an algebra exercise that marks none, where its last line is not the whole answer."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import Expr, Relation, Symbol, Words, has_call, is_closed, unknowns
from atomgraph.parse.answer_reader import AnswerReader
from atomgraph.parse.asked import find_asked
from atomgraph.parse.document import Answer, Problem, Sentence, once_per_problem
from atomgraph.parse.stated import MAX_ANSWER
from atomgraph.span import Span

_LINES = 12  # at the end of the working
_ONLY_SOLVE = re.compile(r"\b(?:solve|find ⊗ and ⊗)(?!.*\b(?:for|find|what|compute|give|enter)\b)", re.S)
_LEAD_IN = re.compile(r"(?:(?i:so|therefore|thus|hence|then|and|or)\b,?|∴|=>|⇒)? *")


class _Solved(NamedTuple):
    """A line that only gives a letter a value."""

    letter: Expr
    answer: Answer

    @property
    def value(self) -> str:
        return self.answer.text.rpartition("=")[2].strip()


def rewritten_form(reader: AnswerReader, last: Sentence, problem: Problem) -> Answer | None:
    """Asked to expand, factor or simplify, the answer is what follows the last "="."""
    asked, whole = find_asked(problem), reader.extent(last)
    if not asked or not asked.is_to_rewrite or (sign := reader.text.rfind("=", *whole)) < 0:
        return None
    answer = _read(reader, Span(sign + 1, whole.end))
    return answer if answer and unknowns(answer.tree) and not isinstance(answer.tree, Words) else None


def solved_letters(
    reader: AnswerReader, working: Sequence[Sentence], problem: Problem, closing: Answer
) -> Answer | None:
    """Asked to solve, the answer may be on several lines, and a line that tries it out may follow."""
    letters = _letters_to_solve_for(problem)
    solved = [line for line in _solved(reader, working[-_LINES:]) if line.letter in letters]
    if not solved or closing.value is None:
        return None
    is_tried_out = closing.sentence is not solved[-1].answer.sentence
    if is_tried_out and reader.text.find("=", *closing.sentence.span) < 0:
        return None
    parts = _parts(solved, letters, problem)
    if not parts or (len(parts) == 1 and not is_tried_out):
        return None
    if len(parts) == 1:
        answer = parts[0].answer
    else:
        written = ", ".join(f"{spell(part.letter)} = {part.value}" for part in parts)
        answer = reader.read(solved[-1].answer.span, marked=False, written=written)
    return answer._replace(rivals=(closing.value,))


@once_per_problem
def _letters_to_solve_for(problem: Problem) -> frozenset[Expr]:
    if (asked := find_asked(problem)) and isinstance(asked.expr, Symbol):
        return frozenset({asked.expr})
    passages, wording = problem.mathematics
    if not _ONLY_SOLVE.search(wording):
        return frozenset()
    return frozenset(letter for p in passages if isinstance(p.expr, Relation) for letter in unknowns(p.expr))


def _solved(reader: AnswerReader, sentences: Sequence[Sentence]) -> Iterator[_Solved]:
    for start, end in map(reader.extent, sentences):
        lead_in = _LEAD_IN.match(reader.text, start, end)
        answer = _read(reader, Span(lead_in.end() if lead_in else start, end))
        match answer and answer.tree:
            case Relation((Symbol() as letter, *_, last), ("=", *_)) if answer and is_closed(last):
                # A line with an afterword, such as "which is impossible", may not be meant.
                if not re.search("[A-Za-z]{3}", reader.text[answer.span.end : end]):
                    yield _Solved(letter, answer)


def _parts(solved: list[_Solved], letters: frozenset[Expr], problem: Problem) -> list[_Solved]:
    """The last value of each letter of a system, or each root of one equation."""
    latest = {line.letter: line for line in solved}
    if len(letters) > 1:
        return [latest[letter] for letter in sorted(latest, key=repr)] if latest.keys() == letters else []
    *earlier, last = solved
    roots = {root.answer.value: root for root in earlier if root.answer.value is not None}
    is_chosen = last.answer.value in roots
    return [last] if is_chosen or not _may_have_roots(problem) else [*roots.values(), last]


def _may_have_roots(problem: Problem) -> bool:
    """Whether its equation may have more than one."""
    passages = problem.mathematics.passages
    return ")(" in problem.text.replace(" ", "") or any(has_call(p.expr, "^", "abs") for p in passages)


def _read(reader: AnswerReader, span: Span) -> Answer | None:
    return reader.read_whole(span, marked=False) if span.end - span.start <= MAX_ANSWER else None
