"""Whether a solution's working is tied to its problem, so that canned text and filler earn nothing.

The answer is followed back through the steps that do something, by the numbers and letters that they share.
Small numbers and the letter x are shared by chance, so each term has a weight. An argument in words cannot be
followed like that: it must hold the problem's terms somewhere, and speak of what the problem speaks of.
"""

from collections.abc import Iterable, Sequence, Set
from contextlib import suppress
from typing import NamedTuple

from flint import fmpq

from atomgraph.answers.shapes import unnamed
from atomgraph.checks.evidence import Evidence, Outcome
from atomgraph.decide.working import Move, Size, Term, copied_sentences, moves_of, terms_in
from atomgraph.language.cues import Cue
from atomgraph.language.english import English
from atomgraph.linking.reasoning import Reasoning
from atomgraph.maths.amounts import numeral_of
from atomgraph.maths.comparison import Truth, truth
from atomgraph.maths.evaluation import sample_value
from atomgraph.maths.limits import UnreadError
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import Call, Expr, Relation, contents, relation, unknowns, walk
from atomgraph.maths.values import Value, equal
from atomgraph.parse.answer.question import question_of
from atomgraph.parse.answer.spelled import in_digits
from atomgraph.parse.document import Document, Problem, once_per_problem
from atomgraph.parse.text.glossing import glossed

NO_WORKING = "The solution shows no working that can be read."
_LEADS_NOWHERE = "The answer does not rest on the working."
_OF_ANOTHER_PROBLEM = "The working does not rest on the problem's numbers, letters or equations."

_STEM = Cue(r"(?<![^\W\d_])(?<!\\)[^\W\d_\u3040-\u9fff]{4,5}|(?=([\u3040-\u9fff]{2}))")
_BY_CHANCE, _BEYOND_CHANCE = 0.25, 4.0  # weights: of a term that any working has, and of enough terms
_INSTRUCTION = 3  # words of a problem that only says what to do
_TELLING_FORMULA = 5  # nodes of its tree
_SHARED_WORDS, _ARGUMENT = 4, 12  # different words: in common with a long problem, and in an argument


class _Posed(NamedTuple):
    """What a problem holds."""

    terms: Set[Term]
    formulas: Set[Expr]  # and their parts, if they are too large to be written by chance
    values: Sequence[Value]  # of the calculations that it sets
    stems: Set[str]


def why_untied(reasoning: Reasoning, evidence: Evidence) -> str:
    """For a solution that has an answer. It is empty if the working is tied."""
    document, posed = reasoning.document, _posed(reasoning.document.problem)
    moves = [_as_a_check(move) if move.gives <= posed.terms else move for move in moves_of(reasoning)]
    route = _route_to(_answer_terms(document, moves), moves)
    if route and (_rests_on(route, posed) or _follows_from_the_problem(route, moves, evidence)):
        return ""
    if route and reasoning.rests_on_code and max(_numbers(terms_in(document.problem.text)), default=0) <= 2:
        return ""  # a program has "three-digit" as range(100, 1000), and "two dice" as 6
    if _argues_about(document, posed, route or _route_to(moves[-1].gives if moves else set(), moves)):
        return ""
    return _OF_ANOTHER_PROBLEM if route else _LEADS_NOWHERE if _do_work(moves) else NO_WORKING


def touches_the_problem(reasoning: Reasoning) -> bool:
    """Whether any step works on anything of the problem's. That is enough beside a right answer."""
    posed, moves = _posed(reasoning.document.problem), moves_of(reasoning)
    own = (move for move in moves if _letters(move.takes) & posed.terms or not _is_an_identity(move))
    terms = {term for move in own for term in (*move.takes, *move.gives)}
    return (len(moves) > 1 or _do_work(moves)) and bool(terms & posed.terms if posed.terms else terms)


def _as_a_check(move: Move) -> Move:
    """A calculation that ends on the problem's own number tries out its operands, so it runs either way."""
    terms = move.takes | move.gives
    return move._replace(takes=terms, gives=terms)


@once_per_problem
def _posed(problem: Problem) -> _Posed:
    question = question_of(problem.as_given)
    passages = [
        each
        for each in problem.mathematics.passages
        if not question.options or each.span.start < len(question.stem)
    ]
    in_formulas = terms_in(" ".join(glossed(problem.text).of(passage.span) for passage in passages))
    in_stem = terms_in(in_digits(glossed(question.stem).text))
    letters = _letters(in_formulas & in_stem)
    parts = (part for passage in passages for part in walk(passage.expr))
    formulas = {part for part in parts if contents(part).size >= _TELLING_FORMULA}
    sides = (side for p in passages for side in (p.expr.sides if isinstance(p.expr, Relation) else [p.expr]))
    calculations = (side for side in sides if isinstance(side, Call) and not numeral_of(side))
    values = [value for value in map(sample_value, calculations) if value is not None]
    return _Posed(letters | _numbers(in_stem), formulas, values, _stems(question.stem))


def _numbers(terms: Iterable[Term]) -> set[Size]:
    return {term for term in terms if not isinstance(term, str)}


def _letters(terms: Iterable[Term]) -> set[Term]:
    return {term for term in terms if isinstance(term, str)}


def _stems(text: str) -> set[str]:
    return {word[0] or word[1] for word in _STEM.regex.finditer(text.lower())} - English.function_words


def _weight(terms: Set[Term]) -> float:
    """Letters count for little, however many they are."""
    letters = sum(_BY_CHANCE if term == "x" else 0.5 for term in _letters(terms))
    heights = (max(number.as_integer_ratio()) for number in _numbers(terms))
    return min(letters, 1) + sum(
        _BY_CHANCE if height <= 2 else 1 if height <= 10 else 2 for height in heights
    )


def _holds(terms: Set[Term], posed: _Posed, share: float) -> bool:
    """Whether they have that share of the problem's terms, or so many that the share does not matter."""
    return _weight(terms & posed.terms) >= min(share * _weight(posed.terms), _BEYOND_CHANCE)


def _answer_terms(document: Document, moves: Sequence[Move]) -> Set[Term]:
    """Its most telling ones. A letter of a choice, or a word, stands for whatever the last step gives."""
    if not (answer := document.answer) or not moves:
        return set()
    numbers = _numbers(terms_in(answer.text))
    letters = {spell(letter) for letter in unknowns(unnamed(answer.tree))}
    line = document.text[document.text.rfind("\n", 0, answer.span.start) + 1 : answer.span.start]
    stated: set[Term] = {
        *sorted(numbers)[-1:],
        *letters,
        *([] if answer.value is None else [abs(answer.value)]),
    }
    return stated | moves[-1].gives if not numbers or line.lstrip().startswith(("=", "≈")) else stated


def _route_to(answer: Set[Term], moves: Sequence[Move]) -> list[Move]:
    """The steps that it rests on, last first, if any of them does more than name a value."""
    wanted, route = {*answer}, []
    for before, move in reversed([*zip([None, *moves], moves, strict=False)]):
        if not wanted.isdisjoint(move.gives):
            # "y = 1" comes from the line above it, whatever letters that has.
            wanted |= move.takes | _letters(before.takes if before and move.only_names else ())
            route.append(move)
    return route if _do_work(route) else []


def _do_work(moves: Sequence[Move]) -> bool:
    return not all(move.only_names for move in moves)


def _taken(route: Sequence[Move]) -> set[Term]:
    return {term for move in route for term in move.takes}


def _rests_on(route: Sequence[Move], posed: _Posed) -> bool:
    """On one of its formulas, or on half of its terms. Small numbers count only with none from elsewhere."""
    if not posed.terms and len(posed.stems) <= _INSTRUCTION:
        return True  # the exercise is the first line of the working, or there is no problem to go by
    shared, first = _taken(route) & posed.terms, route[-1]
    is_telling = _weight(shared) >= _BEYOND_CHANCE or any(_weight({term}) > 1 for term in shared)
    brings_none_in = max(_numbers(first.starts_from - posed.terms), default=0) <= 2
    if (
        _holds(shared, posed, 1 / 3)
        if is_telling
        else shared and brings_none_in and _holds(shared, posed, 1 / 2)
    ):
        return True
    formulas = [move.formula for move in route if move.formula]
    openings = (sample_value(each.sides[0] if isinstance(each, Relation) else each) for each in formulas[-2:])
    return any(part in posed.formulas for formula in formulas for part in walk(formula)) or any(
        _agree(opening, value) for opening in openings if opening is not None for value in posed.values
    )


def _agree(a: Value, b: Value) -> bool:
    """A value that is known too loosely to compare, as the sine of a huge number is, agrees with none."""
    with suppress(UnreadError):
        return equal(a, b)
    return False


def _follows_from_the_problem(route: Sequence[Move], moves: Sequence[Move], evidence: Evidence) -> bool:
    """Whether it rests on the first claim in letters, and that was proved, though it is no identity."""
    outcomes = {claim.atom: claim.outcome for claim in evidence.claims if claim.atom}
    claims = (move for move in moves if move.atom in outcomes and move.formula and unknowns(move.formula))
    if not (first := next(claims, None)) or first not in route:
        return False
    return outcomes[first.atom or 0] is Outcome.EXACT and not _is_an_identity(first)


def _is_an_identity(move: Move) -> bool:
    """Whether its first two sides agree whatever its letters stand for."""
    chain = move.formula
    if not isinstance(chain, Relation) or not (letters := sorted(unknowns(chain), key=repr)):
        return False
    link = relation(chain.sides[0], chain.signs[0], chain.sides[1])
    points = ({each: fmpq(size + 7 * n, 11) for n, each in enumerate(letters)} for size in (-997, 3, 997))
    return all(truth(link, point) is not Truth.FALSE for point in points)


def _argues_about(document: Document, posed: _Posed, route: Sequence[Move]) -> bool:
    """In the problem's words, with steps that use some of its terms, or at length and with half of them."""
    copied = {*copied_sentences(document)}
    text = " ".join(each.span.of(document.text) for each in document.sentences if each.span not in copied)
    stems = _stems(text)
    if not stems & posed.stems or len(stems & posed.stems) < min(len(posed.stems) / 4, _SHARED_WORDS):
        return False
    if route and _holds(_taken(route), posed, 1 / 4):
        return True
    return len(stems) >= _ARGUMENT and _holds(terms_in(in_digits(text)), posed, 1 / 3)
