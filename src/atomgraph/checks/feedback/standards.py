"""What makes a line right: to be worth as much as an expression, or to have the solutions of a condition."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from flint import fmpq

from atomgraph.checks.feedback.advice import TOO_STRAINED
from atomgraph.checks.school.agreement import approximately, worked_out
from atomgraph.checks.school.solution_sets import SolutionSet, Solving
from atomgraph.maths.building import rational_of, tidied, total
from atomgraph.maths.conditions import coincide, links_in
from atomgraph.maths.evaluation import value_of
from atomgraph.maths.integrals import antiderivative
from atomgraph.maths.limits import UnreadError
from atomgraph.maths.quantities import in_si
from atomgraph.maths.results import numeral_like
from atomgraph.maths.solving import ARBITRARY
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import (
    Call,
    Expr,
    Number,
    Symbol,
    bare,
    contents,
    difference,
    has_call,
    is_closed,
    unknowns,
    walk,
)
from atomgraph.maths.values import Value, is_real
from atomgraph.parse.school.entries import is_solved

_SHIFTS = (0, 7, -2)  # of the points that are tried, so that one is likely to be in the domain


@dataclass
class SameWorth:
    """`plain` gives a line in a form that has values.

    Lines are compared at a point, as no proof rests on it.
    """

    source: Expr
    line: Expr
    plain: Callable[[Expr], Expr] = lambda expr: in_si(worked_out(expr))

    @cached_property
    def _probe(self) -> tuple[dict[Expr, Value], Value, Value]:
        """A point, and the values of the source and the line there."""
        sides = [*map(self.plain, (self.source, self.line))]
        letters = sorted(unknowns(sides[0]) | unknowns(sides[1]), key=spell)
        for shift in _SHIFTS:
            point: dict[Expr, Value] = {
                letter: v + shift for letter, v in zip(letters, ARBITRARY, strict=False)
            }
            right, wrong = (value_of(side, point) for side in sides)
            if right is not None and wrong is not None:
                return point, right, wrong
        raise UnreadError

    def _value(self, line: Expr) -> Value:
        if (value := value_of(self.plain(line), self._probe[0])) is None:
            raise UnreadError
        return value

    def is_right(self, line: Expr) -> bool:
        return coincide(self._value(line), self._probe[1])

    def reproduces(self, line: Expr) -> bool:
        return coincide(self._value(line), self._probe[2])

    def gap(self, line: Expr) -> Fraction | None:
        try:
            gap = self._value(line) - self._probe[1]
        except UnreadError:
            return None
        return approximately(gap) if is_real(gap) else None

    def strain(self, line: Expr) -> int:
        """Any number in a calculation can be changed to make it right, but only some come from its source."""
        if not is_closed(line):
            return 0
        known = {
            abs(v)
            for whole in (self.source, self.line)
            for p in walk(whole)
            if (v := rational_of(p)) is not None
        }
        return (
            0 if all(part.value in known for part in walk(line) if isinstance(part, Number)) else TOO_STRAINED
        )

    def fallback(self) -> Expr | None:
        right = worked_out(self.source)
        match bare(right):
            case Call("integral", (body, letter)):
                return total(antiderivative(body, letter), Symbol("C"))
        return (
            None
            if has_call(right, "integral", "enclosed")
            else numeral_like(self.line, right) or tidied(right)
        )


@dataclass
class SameSolutions:
    """`of` gives the solutions of a line."""

    solving: Solving
    source: SolutionSet
    line: Expr
    of: Callable[[Expr], SolutionSet]

    def is_right(self, line: Expr) -> bool:
        solutions = self.of(line)
        if self.solving.is_equation and 0 < len(solutions.points) == len(self.of(self.line).points):
            return not self.solving.gained(self.source, solutions)  # it may be one case of several
        return any(self.solving.are_same(each, solutions) for each in (self.source, self.solving.truth))

    def reproduces(self, line: Expr) -> bool:
        wrong = self.of(self.line)
        return bool(wrong.points) and self.solving.are_same(self.of(line), wrong) and not self.is_right(line)

    def gap(self, line: Expr) -> Fraction | None:
        """Between the sides that a point of the source should make equal, and in the wrong line does not."""
        missed = [p for p in self.source.points if not any(coincide(p, q) for q in self.of(self.line).points)]
        pairs = zip(links_in(self.line), links_in(line), strict=True)
        changed = [new for old, new in pairs if new != old] or links_in(line)
        gap = value_of(difference(*changed[0].sides), {self.solving.letter: missed[0]}) if missed else None
        return approximately(gap) if gap is not None and is_real(gap) else None

    def strain(self, line: Expr) -> int:
        """Least where the same was added to each side, or each was multiplied by the same."""
        if is_solved(line):
            return (
                0
                if contents(line).size <= contents(self.line).size + 1 and not has_call(line, "frac", "/")
                else TOO_STRAINED
            )
        point = {self.solving.letter: ARBITRARY[0]}
        old, new = (
            [value_of(side, point) for side in links_in(each)[0].sides]
            for each in (self.source.written, line)
        )
        match [*old, *new]:
            case [fmpq() as a, fmpq() as b, fmpq() as c, fmpq() as d] if a - c == b - d or a * d == b * c:
                return 0
        return 1

    def fallback(self) -> Expr | None:
        return self.solving.solved(self.source)
