"""Equations and inequalities in one real unknown: where they hold, and where that can change.

A condition is a `Relation`, or a call of "or" or "and" on conditions.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise

from flint import acb, arb, fmpq

from atomgraph.maths.comparison import ORDERS
from atomgraph.maths.crossings import crossings, is_continuous
from atomgraph.maths.evaluation import value_of
from atomgraph.maths.limits import MAX_ROOTS, UnreadError
from atomgraph.maths.polynomials import Ring
from atomgraph.maths.readings import signs_chosen
from atomgraph.maths.solving import solve
from atomgraph.maths.tree import Call, Expr, Relation, children, difference, number, relation, unknowns, walk
from atomgraph.maths.values import Value, is_real, real

REVERSED = {"<": ">", ">": "<", "≤": "≥", "≥": "≤"}
_CLOSE = arb(1e-7)
_ALLOWED = {**ORDERS, "=": (0,), "≈": (0,), "≠": (-1, 1)}  # the signs that left minus right may have
_EDGE_OF = {"/": -1, "frac": -1, "sqrt": 0, "ln": 0, "log": 0}  # the argument at whose zero a domain ends
_OFF_THE_GRID = fmpq(37, 101)  # so that no halving lands on a root


def links_in(condition: Expr) -> list[Relation]:
    """Each two neighbouring sides of each relation in it."""
    chains = (part for part in walk(condition) if isinstance(part, Relation))
    return [
        relation(a, sign, b)
        for chain in chains
        for (a, b), sign in zip(pairwise(chain.sides), chain.signs, strict=True)
    ]


def holds_at(condition: Expr, letter: Expr, value: Value) -> bool:
    """Among the real numbers, so not where a root in it is of a negative number."""
    if isinstance(condition, Call):
        return (any if condition.name == "or" else all)(holds_at(p, letter, value) for p in condition.args)
    return any(
        all(_link_holds(link, letter, value) for link in links_in(reading))
        for reading in signs_chosen(condition)
    )


def _link_holds(link: Relation, letter: Expr, value: Value) -> bool:
    roots = (part for part in walk(link) if isinstance(part, Call) and part.name == "sqrt")
    found = [value_of(part, {letter: value}) for part in (*link.sides, *roots)]
    values = [each for each in found if each is not None and is_real(each)]
    if len(values) < len(found):
        return False
    left, right = values[:2]
    order = 0 if coincide(left, right) else 1 if real(left) > real(right) else -1
    return order in _ALLOWED.get(link.signs[0], ())


def coincide(a: Value, b: Value) -> bool:
    """As `equal`, for the wider balls that a search for roots gives."""
    if isinstance(a, fmpq) and isinstance(b, fmpq):
        return bool(a == b)
    gap = acb(a) - acb(b)
    return bool(gap.contains(0) and gap.rad() < _CLOSE * (1 + abs(acb(a))))


def is_among(value: Value, values: Iterable[Value]) -> bool:
    return any(coincide(value, other) for other in values)


def is_polynomial(condition: Expr) -> bool:
    """Whether each of its sides is one, so that no right step can bring in a root."""
    ring = Ring()
    with suppress(UnreadError):
        ratios = [ring.ratio(side) for link in links_in(condition) for side in link.sides]
        is_plain = not any(isinstance(part, Call) and unknowns(part) for part in ring.parts)
        return is_plain and all(ratio.bottom.is_one() for ratio in ratios)
    return False


def is_algebraic(expr: Expr) -> bool:
    """Whether it is made of ratios of polynomials, square roots and absolute values."""
    ring = Ring()
    with suppress(UnreadError):
        ring.ratio(expr)
        for part in ring.parts:  # grows as it is read
            if isinstance(part, Call) and unknowns(part):
                if part.name not in ("sqrt", "abs"):
                    return False
                ring.ratio(part.args[0])
        return True
    return False


def turning_points(condition: Expr, letter: Expr, grid: Sequence[Value] = ()) -> list[Value]:
    """Where its sides may meet or cease to have a value, in ascending order.

    Those of an algebraic condition are all found. Others are searched for, along `grid` if there is one.
    """
    links = [link for reading in signs_chosen(condition) for link in links_in(reading) if unknowns(link)]
    edges = [
        edge
        for part in walk(signs_chosen(condition)[0])
        if isinstance(part, Call)
        and part.name in _EDGE_OF
        and unknowns(edge := part.args[_EDGE_OF[part.name]])
    ]
    zeros = [*links, *(relation(edge, "=", number(0)) for edge in edges)]
    return distinct(point for link in zeros for point in _meetings(link, letter, grid))


def _meetings(link: Relation, letter: Expr, grid: Sequence[Value]) -> Iterator[Value]:
    gap = difference(*children(link))
    if letter in link.sides and (found := [v for v in map(value_of, link.sides) if v is not None]):
        return filter(is_real, found)
    if is_algebraic(gap):
        return _solved(gap, letter)
    if not is_continuous(gap):
        raise UnreadError
    return _searched(gap, letter, grid)


def _solved(zero: Expr, letter: Expr) -> Iterator[Value]:
    ring = Ring()
    top = ring.ratio(zero).top
    for values, is_sample in solve(ring, [top]):
        if is_sample or top.is_zero():
            raise UnreadError
        if letter in values and is_real(values[letter]):
            yield values[letter]


def _searched(zero: Expr, letter: Expr, grid: Sequence[Value]) -> Iterator[Value]:
    """Points of the grid come first, as they are exact, and may be where the sides only touch."""

    def is_root(point: Value) -> bool:
        return (value := value_of(zero, {letter: point})) is not None and coincide(value, fmpq(0))

    yield from filter(is_root, grid or map(fmpq, range(-3, 4)))
    between = [low + (high - low) * _OFF_THE_GRID for low, high in pairwise(map(midpoint, grid))]
    for ball in crossings(zero, letter, {}, between) if grid else crossings(zero, letter, {}):
        twelfths = real(ball * 12).unique_fmpz()
        yield ball if twelfths is None or not is_root(fmpq(twelfths, 12)) else fmpq(twelfths, 12)


def distinct(values: Iterable[Value]) -> list[Value]:
    """In ascending order. Raises `UnreadError` for more than two lines may have between them."""
    found: list[Value] = []
    for value in values:
        if len(found) > 2 * MAX_ROOTS:
            raise UnreadError
        if not is_among(value, found):
            found.append(value)
    return sorted(found, key=midpoint)


def midpoint(value: Value) -> fmpq:
    return value if isinstance(value, fmpq) else real(value).mid().fmpq()


def samples_between(points: Sequence[Value]) -> list[Value]:
    """One in each stretch that the points mark off, whole where it can be."""
    marks = [*map(midpoint, points)] or [fmpq(0)]
    middles = ((low, (low + high) / 2) for low, high in pairwise(marks))
    between = [whole if (whole := fmpq(mid.floor())) > (low + mid) / 2 else mid for low, mid in middles]
    return [*between, fmpq(marks[0].floor() - 1), fmpq(marks[-1].ceil() + 1)]
