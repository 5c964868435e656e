"""The value of a tree."""

from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import TypeAlias
from zlib import crc32

from flint import fmpq

from atomgraph.maths.functions import FUNCTIONS, add, multiply
from atomgraph.maths.limits import MAX_SUMMED, MAX_SUMMED_AT_A_POINT, UnreadError
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import Applied, Call, Either, Expr, Number, Symbol, contents, has_call, unknowns
from atomgraph.maths.values import Value, integer, show

Point: TypeAlias = Mapping[Expr, Value]  # a value for each unknown

NO_UNKNOWNS: Point = MappingProxyType({})


def evaluate(expr: Expr, point: Point = NO_UNKNOWNS) -> Value:
    """In its usual reading, and without its unit. Raises `UnreadError` if it has no single value."""
    if isinstance(expr, Number):
        return expr.exact
    if isinstance(expr, Call) and (function := FUNCTIONS.get(expr.name)):
        values = []
        for arg in expr.args:  # a comprehension would be one more call for each node
            values.append(evaluate(arg, point))
        try:
            return function(*values)
        except TypeError:  # the wrong number of arguments
            raise UnreadError from None
    if isinstance(expr, (Symbol, Applied)) and (value := point.get(expr)) is not None:
        return value
    match expr:
        case Either(inside) | Call("unit", (inside, _)):
            return evaluate(inside, point)
        case Call("sum" | "product", (_, _, _, _)):
            return _series(expr, point) if unknowns(expr) else _closed_series(expr)
    raise UnreadError


def value_of(expr: Expr, point: Point = NO_UNKNOWNS) -> Value | None:
    """As `evaluate`, with None where it has no value."""
    try:
        return evaluate(expr, point)
    except UnreadError:
        return None


def sample_value(expr: Expr) -> Value | None:
    """Its value where each letter has one that its name decides, so that equal expressions have the same."""
    return value_of(expr, {name: fmpq(crc32(repr(name).encode()) % 89 + 8, 97) for name in unknowns(expr)})


def show_point(point: Point) -> str:
    return ", ".join(
        f"{spell(part)} = {show(value)}".replace("= about", "≈") for part, value in point.items()
    )


def _series(series: Call, point: Point = NO_UNKNOWNS) -> Value:
    body, letter, *bounds = series.args
    low, high = (integer(evaluate(bound, point)) for bound in bounds)
    work = (high - low + 1) * max(1, contents(body).size // 10)
    if not 0 < work <= (MAX_SUMMED_AT_A_POINT if point else MAX_SUMMED) or has_call(body, "sum", "product"):
        raise UnreadError
    terms = [evaluate(body, {**point, letter: fmpq(index)}) for index in range(low, high + 1)]
    return add(*terms) if series.name == "sum" else multiply(*terms)


# One rule after another asks for the same sum.
_closed_series = lru_cache(maxsize=32)(_series)
