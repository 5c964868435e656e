"""The parts of an answer: its name, its value, its coordinates."""

from collections.abc import Sequence

from atomgraph.maths.tree import Applied, Call, Expr, Listing, Matrix, Relation, Symbol, bare, unknowns
from atomgraph.parse.answer.stated import conclusion_of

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
    return expr if is_equation else conclusion_of(expr)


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
    return ()


def rising(relation: Relation) -> Relation:
    """`b > a` as `a < b`."""
    if not {*relation.signs} <= _MIRRORED.keys():
        return relation
    return Relation(relation.sides[::-1], tuple(_MIRRORED[sign] for sign in reversed(relation.signs)))
