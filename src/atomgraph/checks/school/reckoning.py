"""Comparing what is written with the task, and with itself, once its names are replaced by their worth."""

from contextlib import suppress
from functools import cached_property
from itertools import islice

from atomgraph.checks.school.agreement import STRICT, Leeway, agreement, worked_out
from atomgraph.checks.school.named_values import Names
from atomgraph.checks.school.solution_sets import SolutionSet, Solving
from atomgraph.language.school import WorkingWords
from atomgraph.maths.amounts import unit_words
from atomgraph.maths.calculus import CONSTANTS_OF_INTEGRATION
from atomgraph.maths.comparison import Truth
from atomgraph.maths.conditions import is_among
from atomgraph.maths.derivatives import derivative
from atomgraph.maths.evaluation import Point, evaluate
from atomgraph.maths.limits import MAX_PAGE_WORK, UnreadError
from atomgraph.maths.solving import arbitrary_point
from atomgraph.maths.tree import (
    Applied,
    Call,
    Expr,
    Relation,
    call,
    contents,
    has_call,
    has_kind,
    is_closed,
    is_read,
    unknowns,
    walk,
)
from atomgraph.maths.units import Unit, read_unit
from atomgraph.maths.values import Value
from atomgraph.parse.school.entries import Entry
from atomgraph.parse.school.pupil_page import PupilPage
from atomgraph.parse.school.task import IMAGINARY

_MAX_PARTS = 40


class Reckoning:
    """Its methods raise `UnreadError` for what cannot be worked out."""

    def __init__(self, page: PupilPage) -> None:
        self.page, self.task = page, page.task
        self.names = Names(self.task.givens, None if self.task.is_to_solve else self.task.letter)
        self.has_rounded = False
        self._work = 0
        self._solutions: dict[Expr, SolutionSet] = {}

    @cached_property
    def worth(self) -> Expr | None:
        """Of the expression that the task asks for, in its own letters."""
        if not self.task.subject or self.task.is_to_solve:
            return None
        worth = Names(self.task.givens, self.task.letter).expanded(self.task.subject)
        return None if has_kind(worth, Applied) or IMAGINARY in unknowns(worth) else worth

    @cached_property
    def solving(self) -> Solving:
        task = self.task
        if not task.letter or not isinstance(task.subject, Relation):
            raise UnreadError
        return Solving(task.subject, task.letter, task.bounds, may_round=task.precision is not None)

    @cached_property
    def _units(self) -> frozenset[Unit]:
        written = (formula.expr for line in self.page.lines for formula in line.formulas)
        words = [word for expr in (*self.task.formulas, *written) for word in unit_words(expr)]
        return frozenset(filter(None, map(read_unit, (*words, *(unit.text for unit in self.task.units)))))

    def leeway(self, entry: Entry) -> Leeway:
        """Measurements may be rounded with no word said."""
        is_announced = entry.sign == "≈" or WorkingWords.rounded in entry.line.wording or self.task.precision
        figures = 1 if is_announced else 2 if self.task.has_amounts and not self.task.units else None
        return Leeway(figures, self.has_rounded, self._units)

    def compare(self, left: Expr, right: Expr, leeway: Leeway = STRICT) -> Truth:
        """Antiderivatives may differ by a constant. A letter that the task has not may stand for anything."""
        left, right = self.names.expanded(left), self.names.expanded(right)
        self._work += contents(left).size + contents(right).size
        if self._work > MAX_PAGE_WORK:
            raise UnreadError
        if self.task.letter and any(map(self._is_antiderivative, (left, right))):
            return agreement(self.slope(left), self.slope(right))
        found = agreement(left, right, leeway)
        own = {*unknowns(self.worth or left), self.task.letter} - {IMAGINARY}
        return (
            Truth.UNKNOWN if found is Truth.FALSE and not unknowns(left) | unknowns(right) <= own else found
        )

    def _is_antiderivative(self, expr: Expr) -> bool:
        is_asked = self.worth and has_call(self.worth, "integral")
        constants = CONSTANTS_OF_INTEGRATION & unknowns(expr)
        return bool(is_asked and constants) or any(map(is_indefinite, walk(expr)))

    def slope(self, expr: Expr) -> Expr:
        if not self.task.letter or unknowns(expr) - CONSTANTS_OF_INTEGRATION - {self.task.letter}:
            raise UnreadError
        return derivative(worked_out(expr), self.task.letter)

    def is_value(self, expr: Expr) -> bool:
        return is_closed(worked_out(self.names.expanded(expr)))

    def fits_the_task(self, expr: Expr, leeway: Leeway = STRICT) -> Truth:
        if len(self.task.units) == 1 and not has_call(expr, "unit"):
            expr = call("unit", expr, *self.task.units)
        with suppress(UnreadError):
            if self.worth and is_read(expr) and (self.is_value(expr) or not self.is_value(self.worth)):
                return self.compare(self.worth, expr, leeway)
        return Truth.UNKNOWN

    def is_part(self, expr: Expr, whole: Expr | None) -> bool:
        """Whether it is worth as much as some part of the whole, and so may be worked out on its own."""
        if not whole:
            return False
        whole, expr = map(self.names.expanded, (whole, expr))
        point = arbitrary_point(unknowns(whole) | unknowns(expr))
        value, parts = _value_at(expr, point), islice(walk(whole), _MAX_PARTS)
        others = (_value_at(part, point) for part in parts if is_closed(part) == is_closed(expr))
        return value is not None and is_among(value, (other for other in others if other is not None))

    def solutions(self, condition: Expr) -> SolutionSet:
        condition = self.names.expanded(condition)
        if condition not in self._solutions:
            self._solutions[condition] = self.solving.of(condition)
        return self._solutions[condition]


def is_indefinite(expr: Expr) -> bool:
    return isinstance(expr, Call) and expr.name == "integral" and len(expr.args) == 2


def _value_at(expr: Expr, point: Point) -> Value | None:
    with suppress(UnreadError):
        return evaluate(worked_out(expr), point)
    return None
