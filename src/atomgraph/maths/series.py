"""Sums and products that are written with dots, as in 1 + 3 + 5 + … + 29."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from atomgraph.maths.building import rational_of, written
from atomgraph.maths.limits import MAX_BITS, UnreadError
from atomgraph.maths.tree import Call, Expr, Symbol, call, number, with_children

DOTS = Call("…")
_INDEX = Symbol("k")
_LEAST_TERMS = 3  # that show a pattern


class Progression(NamedTuple):
    """`step` is the common difference or, if it is geometric, the common ratio. Terms count from 1."""

    first: Fraction
    step: Fraction
    is_geometric: bool = False

    def term(self, place: int) -> Fraction:
        if not self.is_geometric:
            return self.first + (place - 1) * self.step
        if not 0 < place * max(map(abs, self.step.as_integer_ratio())).bit_length() <= 2 * MAX_BITS:
            raise UnreadError
        return self.first * self.step ** (place - 1)

    def place_of(self, term: Fraction) -> int:
        if self.is_geometric:
            return next(place for place in range(1, 2 * MAX_BITS + 2) if self.term(place) == term)
        steps = (term - self.first) / self.step
        if steps.denominator != 1 or steps < 0:
            raise UnreadError
        return int(steps) + 1

    def sum(self, count: int | None) -> Fraction:
        """Of so many terms, or with None of them all."""
        if self.is_geometric and self.step != 1 and (count or abs(self.step) < 1):
            return (self.first - (self.term(count + 1) if count else 0)) / (1 - self.step)
        if not count:
            raise UnreadError
        return (self.first + self.term(count)) * count / 2


def progression_of(terms: Sequence[Expr]) -> Progression:
    """Raises `UnreadError` unless there are three or more, with one difference or one ratio."""
    values = [value for term in terms if (value := rational_of(term)) is not None]
    if len(values) == len(terms) >= _LEAST_TERMS and values[0] != values[1]:
        if len({b - a for a, b in pairwise(values)}) == 1:
            return Progression(values[0], values[1] - values[0])
        if all(values) and len({b / a for a, b in pairwise(values)}) == 1 and values[0] != -values[1]:
            return Progression(values[0], values[1] / values[0], is_geometric=True)
    raise UnreadError


def without_dots(expr: Expr) -> Expr:
    """Only where the numbers before the dots make a progression, and those after them are its last."""
    expr = with_children(expr, without_dots)
    if not isinstance(expr, Call) or DOTS not in expr.args:
        return expr
    gap = expr.args.index(DOTS)
    progression, ending = progression_of(expr.args[:gap]), [*map(rational_of, expr.args[gap + 1 :])]
    count = _count(progression, ending, len(expr.args) - 1) if ending else None
    if expr.name == "+":
        return written(progression.sum(count))
    if expr.name != "*" or progression.is_geometric or not count:
        raise UnreadError
    term = call("+", number(progression.first), call("*", number(progression.step), _INDEX))
    return call("product", term, _INDEX, number(0), number(count - 1))


def _count(progression: Progression, ending: Sequence[Fraction | None], least: int) -> int:
    if ending[-1] is None:
        raise UnreadError
    count = progression.place_of(ending[-1])
    if count < least or ending != [*map(progression.term, range(count - len(ending) + 1, count + 1))]:
        raise UnreadError
    return count
