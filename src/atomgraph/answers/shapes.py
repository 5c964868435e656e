"""The parts of an answer: its name, its value, its coordinates."""

import re
from collections.abc import Sequence
from operator import itemgetter

from atomgraph.answers.expressions import renamed
from atomgraph.maths.evaluation import sample_value
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import (
    Applied,
    Call,
    Expr,
    Listing,
    Matrix,
    Relation,
    Symbol,
    Words,
    bare,
    call,
    has_call,
    number,
    unknowns,
)
from atomgraph.parse.answer.measures import read_measure
from atomgraph.parse.answer.stated import conclusion_of

_AXES = (Call("i"), Symbol("j"), Symbol("k"))
_MIRRORED = {">": "<", "≥": "≤"}


def name_of(expr: Expr) -> Expr | None:
    """The `f(x)` of `f(x) = 2x`, or the `(x, y)` of `(x, y) = (1, 3)`."""
    if not isinstance(expr, Relation) or (value := conclusion_of(expr)) is expr:
        return None
    name = expr.sides[0]
    is_name = all(map(_is_letter, coordinates(name) or [name]))
    return name if is_name and unknowns(name).isdisjoint(unknowns(value)) else None


def _is_letter(expr: Expr) -> bool:
    return isinstance(expr, Symbol | Applied) or expr in (Call("e"), Call("i"))


def unnamed(expr: Expr) -> Expr:
    """Without its name, or the working that leads to it: 7 for `x = 7` and for `3 + 4 = 7`."""
    if not isinstance(expr, Relation):
        return expr
    is_equation = len(expr.sides) == 2 and unknowns(expr.sides[0]) and name_of(expr) is None
    is_equation = is_equation and not has_call(expr.sides[0], "conjugate", "∩", "∪")
    return expr if is_equation else conclusion_of(expr)


def with_nouns_as_names(parts: Sequence[Expr]) -> Sequence[Expr]:
    """Reads "7 cows, 12 hens" as "cows = 7, hens = 12"."""
    counts = [part.args for part in parts if isinstance(part, Call) and part.name == "unit"]
    named = [
        Relation((Symbol(noun.text), count), ("=",))
        for count, noun in counts
        if isinstance(noun, Words) and not read_measure(noun.text).words
    ]
    return named if len(named) == len(parts) and has_roles(named) else parts


def has_roles(parts: Sequence[Expr]) -> bool:
    """Whether each has a name of its own, as in "x = 1, y = 3". The roots x₁ and x₂ can swap."""
    names = {name.name if isinstance(name, Applied) else name for name in map(name_of, parts)}
    return None not in names and len(names) == len(parts) > 1


def coordinates(expr: Expr) -> tuple[Expr, ...]:
    """Of a point or a vector. Those of a matrix are its rows, whatever brackets they have."""
    match bare(expr):
        case Listing(items, "()" | "[]" | "⟨⟩") | Matrix((items,)):
            return tuple(Listing(row, "()") if (row := coordinates(item)) else item for item in items)
        case Matrix(rows):
            return tuple(row[0] if len(row) == 1 else Listing(row, "()") for row in rows)
        case Call("^", (array, Symbol("T"))) if entries := coordinates(array):
            columns = zip(*map(coordinates, entries), strict=False)
            return tuple(Listing(column, "()") for column in columns) or entries
        case Call("-", (array,)):
            return _scaled(number(-1), coordinates(array))
        case Call("implicit" | "*", (*scalars, array)) if not any(map(coordinates, scalars)):
            return _scaled(call("*", *scalars), coordinates(array))
        case Call("/" | "frac", (array, divisor)):
            return _scaled(call("/", number(1), divisor), coordinates(array))
    return ()


def _scaled(factor: Expr, entries: tuple[Expr, ...]) -> tuple[Expr, ...]:
    rows = map(coordinates, entries)
    return tuple(
        Listing(_scaled(factor, row), "()") if row else call("*", factor, entry)
        for entry, row in zip(entries, rows, strict=True)
    )


def components(expr: Expr, count: int) -> tuple[Expr, ...]:
    """Of a vector that is written with i, j and k, or none if it is not."""
    axes = _AXES[:count]
    if not 1 < count <= len(_AXES) or unknowns(expr).isdisjoint(axes):
        return ()
    if sample_value(renamed(expr, dict.fromkeys(axes, number(0)))) != 0:
        return ()
    return tuple(renamed(expr, {axis: number(axis == along) for axis in axes}) for along in axes)


def in_asked_order(parts: Sequence[Expr], asking: str) -> Sequence[Expr]:
    """Named parts, in the order of their names in the question, or else of x, y and z."""
    names = [spell(name) if (name := name_of(part)) else "" for part in parts]
    places = [
        found.start() if (found := re.search(rf"(?<![\w\\]){re.escape(name)}(?!\w)", asking)) else -1
        for name in names
    ]
    if {*names} <= {*"xyz"} or {*names} <= {*"abcd"}:
        places = [*map(ord, names)]
    return (
        parts
        if -1 in places
        else [part for _, part in sorted(zip(places, parts, strict=True), key=itemgetter(0))]
    )


def rising(relation: Relation) -> Relation:
    """`b > a` as `a < b`."""
    if not {*relation.signs} <= _MIRRORED.keys():
        return relation
    return Relation(relation.sides[::-1], tuple(_MIRRORED[sign] for sign in reversed(relation.signs)))
