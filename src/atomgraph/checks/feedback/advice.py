"""Feedback on a wrong line.

A mistake is named only where its wrong move gives the very line that was written.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from typing import NamedTuple, Protocol

from atomgraph.checks.feedback.moves.equations import not_flipped, sign_when_moving, with_root_signs_changed
from atomgraph.checks.feedback.moves.move import WrongMove
from atomgraph.checks.feedback.moves.table import WRONG_MOVES
from atomgraph.checks.feedback.repairs import recopied, repairs
from atomgraph.maths.building import places, rational_of, tidied
from atomgraph.maths.limits import UnreadError
from atomgraph.maths.tree import Expr, Number, Relation, contents, has_kind, walk, with_children
from atomgraph.parse.school.entries import is_solved

_MAX_SIZE = 80  # of a line that is given advice
TOO_STRAINED = 2
_MAX_COMPARED = 4  # right lines
_MAX_TRIED = 120  # lines, for each mistake and for the repairs


class Advice(NamedTuple):
    correction: Expr | None = None
    mistake: str | None = None


class Standard(Protocol):
    """How lines are told apart. Each method may raise `UnreadError`."""

    def is_right(self, line: Expr) -> bool: ...

    def reproduces(self, line: Expr) -> bool:
        """Whether it says what the wrong line says."""

    def gap(self, line: Expr) -> Fraction | None:
        """As `repairs` needs it."""

    def strain(self, line: Expr) -> int:
        """From 0 up, how unlikely it is that a right line is the one that was meant."""

    def fallback(self) -> Expr | None:
        """A right line, for where no small change gives one."""


def advise(sources: Sequence[Expr], line: Expr, standard: Standard, earlier: Sequence[Number] = ()) -> Advice:
    """`sources` are what the line may have been worked from, the nearest first.

    `earlier` may be miscopied.
    """
    sources = [source for source in dict.fromkeys(sources) if contents(source).size <= _MAX_SIZE]
    if not sources or contents(line).size > _MAX_SIZE:
        return Advice()
    is_right = _never_raising(standard.is_right)
    for name, right in _named(sources, line, standard, earlier):
        if is_right(right):
            return Advice(right, name)
    likely = [value for part in walk(sources[0]) if (value := rational_of(part)) is not None]
    with suppress(UnreadError):
        repaired = islice(repairs(line, standard.gap, likely), _MAX_TRIED) if contents(line).size > 1 else ()
        best = min(islice(filter(is_right, repaired), _MAX_COMPARED), key=standard.strain, default=None)
        return Advice(best if best and standard.strain(best) < TOO_STRAINED else standard.fallback())
    return Advice()


def _named(
    sources: Sequence[Expr], line: Expr, standard: Standard, earlier: Sequence[Number]
) -> Iterator[tuple[str, Expr]]:
    """Each mistake that gives the line, with what should have been written."""
    reproduces = _never_raising(standard.reproduces)
    if has_kind(line, Relation) and has_kind(sources[0], Relation):
        if flipped := not_flipped(sources[0], line):
            yield "inequality_not_flipped", flipped
        yield from (("root_signs", each) for each in with_root_signs_changed(sources[0], line))
    kinds = {**WRONG_MOVES, "sign_when_moving": lambda part: sign_when_moving(part, line)}
    for source in sources:
        for name, moves in kinds.items():
            for wrong, right in islice(made_in(source, moves), _MAX_TRIED):
                if reproduces(wrong):
                    yield name, _as_far_as(line, wrong, right, standard)
    yield from (("miscopied", each) for each in recopied(line, earlier))


def _as_far_as(line: Expr, wrong: Expr, right: Expr, standard: Standard) -> Expr:
    """The right move, worked out as far as the line has worked out the wrong one."""
    if has_kind(line, Relation) and is_solved(line):
        return standard.fallback() or right
    is_tidy = contents(line).size <= contents(tidied(wrong)).size < contents(wrong).size
    return tidied(right) if is_tidy else right


def made_in(whole: Expr, moves: Callable[[Expr], Iterable[WrongMove]]) -> Iterator[WrongMove]:
    """The whole, with a wrong move made in one of its parts, and then with it made in all that it fits."""
    fitting = 0
    for part, put in places(whole):
        with suppress(UnreadError):
            made = [*moves(part)]
            fitting += bool(made)
            yield from (WrongMove(put(wrong), put(right)) for wrong, right in made)
    if fitting > 1:
        with suppress(UnreadError):
            yield WrongMove(*(_everywhere(whole, moves, side) for side in range(2)))


def _everywhere(expr: Expr, moves: Callable[[Expr], Iterable[WrongMove]], side: int) -> Expr:
    move = next(iter(moves(expr)), None)
    return move[side] if move else with_children(expr, lambda child: _everywhere(child, moves, side))


def _never_raising(test: Callable[[Expr], bool]) -> Callable[[Expr], bool]:
    def tested(line: Expr) -> bool:
        with suppress(UnreadError):
            return test(line)
        return False

    return tested
