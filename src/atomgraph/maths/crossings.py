"""Solutions of equations that are no polynomials, enclosed where the two sides change order."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from flint import acb, arb, fmpq

from atomgraph.maths.evaluation import Point, evaluate
from atomgraph.maths.limits import UnreadError
from atomgraph.maths.notation import TRIGONOMETRIC
from atomgraph.maths.tree import Expr, contents
from atomgraph.maths.values import Value, real

_MAGNITUDES = (
    fmpq(1, 97),
    *(fmpq(step * 31, 101) for step in range(1, 22)),
    *(fmpq(7 * 3**n, 1) + fmpq(1, 7) for n in range(12)),
)
_GRID = (*(-value for value in reversed(_MAGNITUDES)), *_MAGNITUDES)
_HALVINGS = 36
_CONTINUOUS = TRIGONOMETRIC | {
    "+",
    "-",
    "*",
    "implicit",
    "/",
    "frac",
    "^",
    "()",
    "sqrt",
    "root",
    "log",
    "ln",
    "exp",
    "π",
    "°",
    "e",
}


def is_continuous(expr: Expr) -> bool:
    """Wherever it is finite."""
    return contents(expr).calls <= _CONTINUOUS


def crossings(difference: Expr, letter: Expr, others: Point, grid: Sequence[fmpq] = _GRID) -> Iterator[Value]:
    """Balls that each hold a zero of a continuous expression. Some zeros may be missed."""

    def is_positive(value: fmpq) -> bool | None:
        try:
            found = real(evaluate(difference, {**others, letter: value}))
        except UnreadError:
            return None
        return None if found.contains(0) else bool(found > 0)

    for (low, at_low), (high, at_high) in pairwise((value, is_positive(value)) for value in grid):
        if None in (at_low, at_high) or at_low == at_high:
            continue
        for _ in range(_HALVINGS):
            middle = (low + high) / 2
            if (at_middle := is_positive(middle)) is None:
                break
            low, high = (middle, high) if at_middle == at_low else (low, middle)
        ball = acb(arb(low).union(arb(high)))
        try:
            evaluate(difference, {**others, letter: ball})
        except UnreadError:
            continue  # the sides change order at a pole
        yield ball
