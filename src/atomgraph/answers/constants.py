"""Expressions with arbitrary constants: antiderivatives, and general solutions of differential equations.

Such an expression stands for all the functions that its constants give. If it is linear in them, that is one
function plus any mix of a few others, and two are the same if they have the same mixes.
"""

from collections.abc import Sequence
from itertools import permutations

from flint import fmpq

from atomgraph.answers.expressions import renamed, same_expression
from atomgraph.answers.outcomes import Same
from atomgraph.maths.evaluation import evaluate
from atomgraph.maths.forms import terms
from atomgraph.maths.functions import divide
from atomgraph.maths.limits import UnreadError
from atomgraph.maths.tree import Applied, Expr, Symbol, call, unknowns
from atomgraph.maths.values import Value, equal, size
from atomgraph.parse.answer.question import PosedQuestion
from atomgraph.parse.answer.words import WORDS

_C = Symbol("C")
_CONSTANTS = {Symbol(letter) for letter in "ABCDKck"}
_VARIABLES = {Symbol(letter) for letter in "xtθ"}
_MAX_CONSTANTS = 3
# A function may be real only near zero, or only far from it.
_STRETCHES = [[fmpq(top, 97) + shift for top in (13, 29, 41, 59, 71, 83, 91)] for shift in (0, 1, 5)]
_ZERO, _ONE = fmpq(0), fmpq(1)

_Samples = list[Value]  # of one function


def has_constants(a: Expr, b: Expr, question: PosedQuestion) -> bool:
    return bool(_constants(a, question) or _constants(b, question))


def _constants(expr: Expr, question: PosedQuestion) -> list[Expr]:
    letters = unknowns(expr)
    found = {
        each for each in letters if each in _CONSTANTS or (isinstance(each, Applied) and each.name in "C_ c_")
    }
    if not found or not letters - found:
        return []
    if question:
        is_asked = question.says(WORDS.an_antiderivative) or any(
            sign in question.text for sign in ("∫", "\\int", "'", "/d", "}{d")
        )
        return sorted(found - question.letters, key=repr) if is_asked else []
    is_added = found == {_C} and terms(expr)[-1] == _C
    is_conventional = all(each == _C or isinstance(each, Applied) for each in found)
    return sorted(found, key=repr) if (is_added or is_conventional) and letters - found <= _VARIABLES else []


def same_up_to_constants(a: Expr, b: Expr, question: PosedQuestion) -> Same:
    """An antiderivative without its constant is at best the one that was asked for."""
    if same_expression(a, b, question):
        return True
    left, right = _constants(a, question), _constants(b, question)
    if left and not right:
        a, b, left, right = b, a, right, left
    if not left and len(right) == 1:
        added = call("+", a, right[0])
        same = _same_mixes(added, right, b, right)
        return same and (False if question.says(WORDS.the_general_one) else None)
    if not left and right:
        right = [each for each in right if each not in unknowns(a)]
        left = [*(unknowns(a) & _CONSTANTS)]  # with no problem, A and B are constants only beside C₁ and C₂
    if max(len(left), len(right)) > _MAX_CONSTANTS:
        return None
    orders = permutations(right) if len(left) == len(right) else ()
    if any(same_expression(renamed(a, dict(zip(left, order, strict=True))), b, question) for order in orders):
        return True
    return _same_mixes(a, left, b, right)


def _same_mixes(a: Expr, a_constants: Sequence[Expr], b: Expr, b_constants: Sequence[Expr]) -> Same:
    letters = sorted((unknowns(a) - {*a_constants}) | (unknowns(b) - {*b_constants}), key=repr)
    for stretch in _STRETCHES:
        # Only the first letter moves: the others are parameters, which a constant may take in.
        variable = next((letter for letter in letters if letter in _VARIABLES), letters[-1])
        fixed = {letter: fmpq(17 + 6 * index, 11) for index, letter in enumerate(letters)}
        points = [{**fixed, variable: value} for value in stretch]
        try:
            (a_base, a_parts), (b_base, b_parts) = (
                _split(a, a_constants, points),
                _split(b, b_constants, points),
            )
            gap = [left - right for left, right in zip(a_base, b_base, strict=True)]
            return _rank(a_parts) == _rank(b_parts) == _rank([*a_parts, *b_parts, gap])
        except UnreadError:
            continue
    return None


def _split(
    expr: Expr, constants: Sequence[Expr], points: list[dict[Expr, fmpq]]
) -> tuple[_Samples, list[_Samples]]:
    """The function with all constants zero, and what each adds. Unless it is linear in them, it is unread."""

    def samples(values: Sequence[fmpq]) -> _Samples:
        return [evaluate(expr, {**point, **dict(zip(constants, values, strict=True))}) for point in points]

    base = samples([_ZERO] * len(constants))
    alone = (samples([_ONE if other == one else _ZERO for other in constants]) for one in constants)
    parts = [[value - first for value, first in zip(each, base, strict=True)] for each in alone]
    weights = [fmpq(3 + 2 * index) for index in range(len(constants))]
    for index, value in enumerate(samples(weights)):
        if not equal(
            value, sum((w * part[index] for w, part in zip(weights, parts, strict=True)), base[index])
        ):
            raise UnreadError
    return base, parts


def _rank(functions: list[_Samples]) -> int:
    """How many of them are independent, by elimination."""
    rank = 0
    while functions := [row for row in functions if not all(equal(value, _ZERO) for value in row)]:
        pivot, *rest = functions
        column = max(range(len(pivot)), key=lambda index: float(size(pivot[index]).mid()))
        factors = [divide(row[column], pivot[column]) for row in rest]
        functions = [
            [value - factor * above for value, above in zip(row, pivot, strict=True)]
            for row, factor in zip(rest, factors, strict=True)
        ]
        rank += 1
    return rank
