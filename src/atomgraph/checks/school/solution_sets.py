"""The solutions of a task's condition, and of each line that is derived from it."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from flint import acb, fmpq

from atomgraph.checks.school.agreement import FLOAT_NOISE, approximately
from atomgraph.maths.building import product, quotient, written
from atomgraph.maths.conditions import (
    coincide,
    distinct,
    holds_at,
    is_algebraic,
    links_in,
    samples_between,
    turning_points,
)
from atomgraph.maths.evaluation import evaluate
from atomgraph.maths.limits import MAX_ROOTS, MAX_SEARCHES, UnreadError
from atomgraph.maths.notation import TRIGONOMETRIC
from atomgraph.maths.readings import degrees_as_numbers
from atomgraph.maths.results import numeral_like
from atomgraph.maths.tree import (
    Call,
    Expr,
    Number,
    Relation,
    call,
    has_call,
    is_read,
    number,
    relation,
    unknowns,
    walk,
)
from atomgraph.maths.values import Value
from atomgraph.parse.school.entries import is_solved

_STEPS_A_HALF_TURN = 24
_MAX_GRID = 100
_MOST_RADIANS = 13  # a greater bound on an angle is in degrees
_ROUGHLY = Fraction(2, 100)


class SolutionSet(NamedTuple):
    """`points` are the roots of an equation, or where the truth of an inequality may change."""

    written: Expr
    condition: Expr  # with its angles in the task's measure
    points: tuple[Value, ...]
    places: int | None  # to which its numbers may be rounded


class Solving:
    """Raises `UnreadError` for a task or a line whose solutions cannot be found."""

    def __init__(
        self, subject: Relation, letter: Expr, bounds: Sequence[Relation] = (), may_round: bool = False
    ) -> None:
        self.subject, self.letter, self.is_equation = subject, letter, "=" in subject.signs
        self._is_angle = has_call(subject, *TRIGONOMETRIC)
        self._may_round = may_round or self._is_angle
        self._in_degrees = self._is_angle and _are_in_degrees(bounds)
        self._bounds = call("and", *map(self._as_meant, bounds))
        self._searches = 0
        self._grid = [*self._angles()] if self._is_angle else []
        self.truth = self.of(call("and", subject, *bounds), is_whole=True)._replace(places=None)

    def _as_meant(self, condition: Expr) -> Expr:
        return degrees_as_numbers(condition) if self._in_degrees else condition

    def _angles(self) -> Iterator[Value]:
        """The range that the task sets, with a step to spare at each end."""
        ends = turning_points(self._bounds, self.letter)
        step: Value = fmpq(180, _STEPS_A_HALF_TURN) if self._in_degrees else acb.pi() / _STEPS_A_HALF_TURN
        if len(ends) != 2 or approximately((ends[1] - ends[0]) / step) > _MAX_GRID:
            raise UnreadError
        low, high = (round(approximately(end / step)) for end in ends)
        yield from (step * place for place in range(low - 2, high + 3))

    def of(self, condition: Expr, is_whole: bool = False) -> SolutionSet:
        """Roots outside the task's bounds count only once they are stated."""
        if not is_read(condition):
            raise UnreadError
        links, meant = links_in(condition), self._as_meant(condition)
        if not is_whole and any((link.signs[0] in "=≈") != self.is_equation for link in links):
            raise UnreadError
        places = [part.places for part in walk(condition) if isinstance(part, Number)]
        is_rough = self._may_round or any(link.signs[0] == "≈" for link in links)
        points = self.turning_points(condition)
        found = SolutionSet(
            condition, meant, tuple(points), max(places, default=0) or (0 if is_rough else None)
        )
        if self.is_equation:
            bounded = meant if is_solved(condition) else call("and", meant, self._bounds)
            return found._replace(points=tuple(p for p in points if holds_at(bounded, self.letter, p)))
        if isinstance(meant, Call) and meant.name == "and" and not is_whole and not [*self._held(found)]:
            return found._replace(condition=call("or", *meant.args))  # "x < 1 and x > 3" lists two parts
        return found

    def _held(self, solutions: SolutionSet) -> Iterator[Value]:
        samples = (*solutions.points, *samples_between(solutions.points))
        return (sample for sample in samples if self.has(solutions, sample))

    def has(self, solutions: SolutionSet, value: Value) -> bool:
        """A value that is not among an equation's points is put in, as a search may have missed it."""
        points = solutions.points if self.is_equation else ()
        is_a_root = any(coincide(value, point) or _is_near(value, point, solutions) for point in points)
        return is_a_root or holds_at(solutions.condition, self.letter, value)

    def lost(self, source: SolutionSet, line: SolutionSet) -> list[Value]:
        """Values that fit the source, and not the line."""
        return [v for v in self._samples(source, line) if self.has(source, v) and not self.has(line, v)]

    def gained(self, source: SolutionSet, line: SolutionSet) -> list[Value]:
        """Values that fit the line, and not the source."""
        samples = (v for v in self._samples(source, line) if self.has(line, v) and not self.has(source, v))
        is_stated = is_solved(line.condition) and self.is_equation
        return [v for v in samples if is_stated or holds_at(self._bounds, self.letter, v)]

    def differences(self, source: SolutionSet, line: SolutionSet) -> list[Value]:
        return [*self.lost(source, line), *self.gained(source, line)]

    def holds_for_all(self, condition: Expr) -> bool:
        """Whether each of the task's solutions meets a further condition."""
        if unknowns(condition) - {self.letter}:
            raise UnreadError
        points = distinct([*self.truth.points, *([] if self.is_equation else self.turning_points(condition))])
        held = self._held(self.truth._replace(points=tuple(points)))
        return all(holds_at(self._as_meant(condition), self.letter, value) for value in held)

    def turning_points(self, condition: Expr) -> list[Value]:
        if unknowns(condition) - {self.letter}:
            raise UnreadError
        is_found = is_solved(condition) or all(is_algebraic(s) for k in links_in(condition) for s in k.sides)
        self._searches += not is_found
        if self._searches > MAX_SEARCHES:
            raise UnreadError
        if len(points := turning_points(self._as_meant(condition), self.letter, self._grid)) > MAX_ROOTS:
            raise UnreadError
        return points

    def are_same(self, source: SolutionSet, line: SolutionSet) -> bool:
        return not self.differences(source, line)

    def is_rounded(self, source: SolutionSet, line: SolutionSet) -> bool:
        return not all(any(coincide(point, other) for other in source.points) for point in line.points)

    def is_well_rounded(self, line: SolutionSet) -> bool:
        """Whether each of its points is the nearest to one of the task's that its places allow."""
        exact = [*map(approximately, self.truth.points)]
        half = Fraction(1, 2 * 10 ** (line.places or 0))
        gaps = (
            min(abs(approximately(point) - other) for other in exact or [Fraction()]) for point in line.points
        )
        return all(gap <= max(half, FLOAT_NOISE) for gap in gaps)

    def _samples(self, source: SolutionSet, line: SolutionSet) -> list[Value]:
        """Where the two may differ. A point and its rounding count as one."""
        own = [p for p in line.points if not any(_is_near(other, p, line) for other in source.points)]
        points = distinct([*source.points, *own])
        if self.is_equation:
            return points
        sharp = [p for p in points if not any(_is_near(p, other, line) for other in line.points)]
        return [*samples_between(points), *sharp]

    def at(self, value: Value) -> Relation:
        """That the unknown has the value, as one would write it."""
        if self._is_angle and not self._in_degrees:
            share = Fraction(round(approximately(value * _STEPS_A_HALF_TURN / acb.pi())), _STEPS_A_HALF_TURN)
            angle = quotient(
                product(written(Fraction(share.numerator)), call("π")), number(share.denominator)
            )
            if coincide(evaluate(angle), value):
                return relation(self.letter, "=", angle)
        shown = numeral_like(
            number(0),
            written(approximately(value))
            if isinstance(value, fmpq)
            else call("enclosed", written(approximately(value)), number(0)),
        )
        if not shown:
            raise UnreadError
        sign = "=" if coincide(evaluate(shown), value) else "≈"
        return relation(self.letter, sign, call("°", shown) if self._in_degrees else shown)

    def solved(self, solutions: SolutionSet) -> Expr | None:
        """A set of solutions as an answer, unless it is empty or everything."""
        parts = [*map(self.at, solutions.points)] if self.is_equation else [*self._stretches(solutions)]
        return call("or", *parts) if parts[1:] else parts[0] if parts else None

    def _stretches(self, solutions: SolutionSet) -> Iterator[Relation]:
        points, (*between, below, above) = solutions.points, samples_between(solutions.points)
        ends = [(self.at(p).sides[1], "≤" if self.has(solutions, p) else "<") for p in points]
        for low, inside, high in zip([None, *ends], [below, *between, above], [*ends, None], strict=False):
            if not self.has(solutions, inside):
                continue
            if low and high:
                yield Relation((low[0], self.letter, high[0]), (low[1], high[1]))
            elif low:
                yield relation(self.letter, "≥" if low[1] == "≤" else ">", low[0])
            elif high:
                yield relation(self.letter, high[1], high[0])


def _are_in_degrees(bounds: Sequence[Relation]) -> bool:
    ends = [side for bound in bounds for side in bound.sides if not unknowns(side)]
    is_wide = any(has_call(end, "°") or abs(approximately(evaluate(end))) > _MOST_RADIANS for end in ends)
    return is_wide and not any(has_call(end, "π") for end in ends)


def _is_near(exact: Value, stated: Value, line: SolutionSet) -> bool:
    """Whether a point of the line is another's, rounded."""
    if line.places is None or coincide(exact, stated):
        return False
    value = approximately(exact)
    gap = abs(value - approximately(stated))
    if is_solved(line.condition):
        return gap < max(Fraction(1, 10**line.places), FLOAT_NOISE * abs(value))
    return line.places > 1 and gap <= _ROUGHLY * abs(value)
