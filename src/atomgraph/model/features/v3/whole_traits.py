"""What only the whole shows: the kind of task, how the working fits it, and how the answer was reached."""

from collections.abc import Sequence, Set
from math import log1p
from typing import NamedTuple

from atomgraph.language.english import English
from atomgraph.linking.reasoning import Reasoning
from atomgraph.maths.tree import Call, Expr, Symbol, contents, is_closed, numerals_in
from atomgraph.model.features.v3.pieces import Piece
from atomgraph.parse.answer.question import question_of
from atomgraph.parse.document import Answer, Problem, once_per_problem
from atomgraph.parse.prose.syntax import Kind
from atomgraph.parse.text.conventions import is_foreign

_CLOSING = 3  # pieces before the answer


class WholeTraits(NamedTuple):
    """Counts are on a log scale."""

    # The task.
    problem_size: float
    problem_numbers: float
    problem_letters: float
    has_figure: float
    is_foreign: float
    # How the working fits it, as shares.
    unused_numbers: float
    unused_letters: float
    unused_words: float
    foreign_letters: float  # of the working's
    is_ungrounded: float  # the answer rests on nothing that the problem gives
    # The answer.
    is_choice: float = 0
    is_whole: float = 0
    is_fraction: float = 0
    has_letters: float = 0
    is_trivial: float = 0  # 0 or 1, which is what a writer who is stuck guesses
    is_small: float = 0
    is_negative: float = 0
    is_round: float = 0
    is_given: float = 0
    digits: float = 0
    ends_true_claim: float = 0
    ends_open_claim: float = 0
    unreached: float = 0  # share of its numbers that no claim has
    is_nearly_reached: float = 0  # the working ends close to it, and not on it
    follows_fraction: float = 0  # it is whole, and the last result is not
    differs_from_last: float = 0


class _Posed(NamedTuple):
    words: Set[str]
    letters: Set[Expr]
    tokens: int


@once_per_problem
def _posed(problem: Problem) -> _Posed:
    tokens = [token for sentence in problem.sentences for token in sentence.tokens]
    words = {token.text for token in tokens if token.kind is Kind.WORD} - English.function_words
    letters = {
        letter for passage in problem.mathematics.passages for letter in contents(passage.expr).unknowns
    }
    return _Posed(words, letters, len(tokens))


def whole_traits(pieces: Sequence[Piece], words: Sequence[list[str]], reasoning: Reasoning) -> WholeTraits:
    document, question, working = reasoning.document, pieces[0], pieces[1:]
    posed, given = _posed(document.problem), question.numbers - {"0", "1", "2"}
    claims = (reasoning.nodes[piece.atoms[-1]].claim for piece in working if piece.atoms)
    letters = {letter for claim in claims if claim for letter in contents(claim.relation).unknowns}
    return WholeTraits(
        problem_size=log1p(posed.tokens) / 3,
        problem_numbers=log1p(len(given)),
        problem_letters=log1p(len(posed.letters)),
        has_figure="[asy]" in document.problem.text,
        is_foreign=is_foreign(document.problem.text),
        unused_numbers=_missing(given, {number for piece in working for number in piece.numbers}),
        unused_letters=_missing(posed.letters, letters),
        unused_words=_missing(posed.words, {word for said in words[1:] for word in said}),
        foreign_letters=_missing(letters, posed.letters),
        is_ungrounded=not _reaches(pieces, question),
        **(_of_answer(document.answer, pieces, reasoning) if document.answer else {}),
    )


def _missing(wanted: Set[object], found: Set[object]) -> float:
    return len(wanted - found) / (len(wanted) or 1)


def _reaches(pieces: Sequence[Piece], source: Piece) -> bool:
    resting = {source}
    for piece in pieces:
        if not resting.isdisjoint(piece.sources):
            resting.add(piece)
    return pieces[-1] in resting


def _of_answer(answer: Answer, pieces: Sequence[Piece], reasoning: Reasoning) -> dict[str, float]:
    option = _option(answer.tree, reasoning.document.problem)
    tree, is_choice = option or answer.tree, option is not None
    parts = numerals_in(tree)
    value = parts[0] if is_choice and parts else answer.value
    results = [reasoning.nodes[piece.atoms[-1]].value for piece in pieces[1:-1] if piece.checked]
    closing = [result for result in results[-_CLOSING:] if result is not None]
    claimed = {float(number) for piece in pieces if piece.checked for number in piece.numbers}
    source = next(iter(pieces[-1].sources), pieces[0])
    traits: dict[str, float] = {
        "is_choice": is_choice,
        "has_letters": not is_choice and not is_closed(tree),
        "is_given": not is_choice and bool(pieces[-1].numbers) and pieces[-1].numbers <= pieces[0].numbers,
        "digits": log1p(sum(map(len, pieces[-1].numbers))),
        "ends_true_claim": source.holds,
        "ends_open_claim": source.checked is not None and not source.holds,
        "unreached": _missing({float(part) for part in parts if abs(part) < 2**1000}, claimed),
    }
    if value is None:
        return traits
    is_whole = value.denominator == 1
    return traits | {
        "is_whole": is_whole,
        "is_fraction": not is_whole,
        "is_trivial": value in (0, 1),
        "is_small": is_whole and abs(value) < 10,
        "is_negative": value < 0,
        "is_round": is_whole and value % 10 == 0,
        "is_nearly_reached": value not in closing and any(abs(x - value) < abs(value) / 10 for x in closing),
        "follows_fraction": is_whole and bool(closing) and closing[-1].denominator > 1,
        "differs_from_last": bool(closing) and value not in closing,
    }


def _option(answer: Expr, problem: Problem) -> Expr | None:
    """What the problem offers under the letter that is chosen."""
    match answer:
        case Call("choice", (Symbol(letter), *_)):
            return question_of(problem.text).options.get(letter, answer)
    return None
