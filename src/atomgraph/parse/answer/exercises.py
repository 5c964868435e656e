"""The answer of an algebra exercise that marks none, where its last line is not the whole answer."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from atomgraph.maths.evaluation import value_of
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import Expr, Relation, Symbol, Words, has_call, is_closed, unknowns
from atomgraph.maths.values import size
from atomgraph.parse.answer.spans import AnswerReader
from atomgraph.parse.answer.stated import MAX_ANSWER, is_whole
from atomgraph.parse.document import Answer, Problem, once_per_problem
from atomgraph.parse.prose.syntax import Sentence
from atomgraph.parse.symbols.asked import find_asked
from atomgraph.parse.symbols.passages import Mathematics, Passage
from atomgraph.span import Span

_PASSAGES = 40  # at the end of the working
_NEAR = 0.01  # a value this close to another only rounds it
_TO_SOLVE = re.compile(r"\b(?:solve|roots|solutions|zeros|find ⊗ and ⊗)")
_FOR_SOMETHING_ELSE = re.compile(
    r"\b(?:sum|product|difference|how|number of|compute|evaluate|value of|in terms of|what is|find ⊙)"
)
_PICKS_A_ROOT = re.compile(r"\b(?:positive|negative|largest|smallest|greatest|least|integer|larger|smaller)")
_TRIED = re.compile(r"\b(?:try|trying|test|testing|if|when|at|for|let) $")
_REJECTED_BEFORE = re.compile(r"\b(?:reject|discard|ignore)\w* $")
_REJECTED_AFTER = re.compile(
    r"[ ,(]*(?:which |is |but )*(?:reject|does ?n[o']?t|not\b|invalid|impossible|extraneous)"
    r"|[^\n.]*\btoo (?:small|big|large|low|high)"
)


class _Solved(NamedTuple):
    """A letter and the value that a passage gives it."""

    letter: Expr
    value: Expr
    passage: Passage


def rewritten_form(reader: AnswerReader, last: Sentence, problem: Problem) -> Answer | None:
    """Asked to expand, factor or simplify, the answer is what follows the last "="."""
    asked, whole = find_asked(problem), reader.extent(last)
    if not asked or not asked.is_to_rewrite or whole.end - whole.start > MAX_ANSWER:
        return None
    sign = reader.text.rfind("=", *whole)
    answer = reader.read_whole(Span(sign + 1, whole.end), marked=False) if sign >= 0 else None
    return answer if answer and unknowns(answer.tree) and not isinstance(answer.tree, Words) else None


def solved_letters(
    reader: AnswerReader, working: Mathematics, problem: Problem, closing: Answer
) -> Answer | None:
    """Asked to solve, the answer may be on several lines. A check or a rejected root may follow it."""
    letters, passages = _letters_to_solve_for(problem), working.passages[-_PASSAGES:]
    found = [each for each in _solved(passages, letters) if not _is_tried(each.passage, working)]
    if not found or (closing.value is None and _value_given(closing.tree) is None):
        return None
    rejected = [_value_given(p.expr) or p.expr for p in passages if _is_rejected(p, working)]
    parts = _parts([each for each in found if each.value not in rejected], letters, problem)
    later = [passage for passage in passages if passage.at > found[-1].passage.at]
    if any(not isinstance(p.expr, Relation) and not _is_rejected(p, working) for p in later):
        return None  # the words may go on to state the answer
    if not parts or (parts == found[-1:] and closing.span.start < parts[0].passage.span.end):
        return None
    written = ", ".join(f"{spell(part.letter)} = {spell(part.value)}" for part in parts)
    last = max(part.passage.span for part in parts)
    rivals = () if closing.value is None else (closing.value,)
    return reader.read(last, marked=False, written=written)._replace(rivals=rivals)


@once_per_problem
def _letters_to_solve_for(problem: Problem) -> frozenset[Expr]:
    passages, wording = problem.mathematics
    if (asked := find_asked(problem)) and "⊗ and ⊗" not in wording:
        return frozenset(unknowns(asked.expr) if asked.is_to_solve or isinstance(asked.expr, Symbol) else ())
    has_words = any(word.isalpha() and word != "and" for word in wording.split())
    if (has_words and not _TO_SOLVE.search(wording)) or _FOR_SOMETHING_ELSE.search(wording):
        return frozenset()
    named = frozenset(p.expr for p in passages if isinstance(p.expr, Symbol))
    return named or frozenset(letter for passage in passages for letter in unknowns(passage.expr))


def _value_given(expr: Expr) -> Expr | None:
    """The 3 of `x = 6/2 = 3`."""
    match expr:
        case Relation((Symbol(), *_, value), signs, None) if {*signs} <= {"=", "≈"}:
            return value if is_closed(value) and is_whole(value) else None
    return None


def _solved(passages: tuple[Passage, ...], letters: frozenset[Expr]) -> Iterator[_Solved]:
    for passage in passages:
        value = _value_given(passage.expr)
        if value is not None and isinstance(passage.expr, Relation) and passage.expr.sides[0] in letters:
            yield _Solved(passage.expr.sides[0], value, passage)


def _is_tried(passage: Passage, working: Mathematics) -> bool:
    return bool(_TRIED.search(working.before(passage, 12))) or working.after(passage, 2) == " :"


def _is_rejected(passage: Passage, working: Mathematics) -> bool:
    return bool(
        _REJECTED_BEFORE.search(working.before(passage, 12))
        or _REJECTED_AFTER.match(working.after(passage, 40))
    )


def _parts(solved: list[_Solved], letters: frozenset[Expr], problem: Problem) -> list[_Solved]:
    """The last value of each letter of a system, or each root of one equation."""
    if len(letters) > 1:
        latest = {each.letter: each for each in solved}
        return [latest[letter] for letter in sorted(latest, key=repr)] if latest.keys() == letters else []
    roots: list[_Solved] = []
    for each in solved:
        roots = [*(root for root in roots if _are_apart(root.value, each.value)), each]
    is_chosen = any(each.value == solved[-1].value for each in solved[:-2])
    return roots if _may_have_several_roots(problem) and not is_chosen else solved[-1:]


def _are_apart(earlier: Expr, later: Expr) -> bool:
    """What has no one value, such as 1 ± √2, gives way to the lines that work it out."""
    a, b = value_of(earlier), value_of(later)
    return a is not None and b is not None and size(a - b) > _NEAR * size(a)


def _may_have_several_roots(problem: Problem) -> bool:
    passages, wording = problem.mathematics
    has_bound = any(isinstance(p.expr, Relation) and {*p.expr.signs} != {"="} for p in passages)
    if has_bound or _PICKS_A_ROOT.search(wording):
        return False
    return ")(" in problem.text.replace(" ", "") or any(has_call(p.expr, "^", "abs") for p in passages)
