"""Vectors and matrices, worked out entry by entry so that they are checked like any other expression."""

from itertools import permutations
from typing import TypeAlias

from flint import fmpq

from atomgraph.maths.evaluation import evaluate, value_of
from atomgraph.maths.limits import MAX_MATRIX, MAX_TOKENS, UnreadError
from atomgraph.maths.tree import (
    Call,
    Expr,
    Listing,
    Matrix,
    bare,
    call,
    contents,
    has_kind,
    number,
    walk,
    with_children,
)
from atomgraph.maths.values import fraction, integer

Rows: TypeAlias = tuple[tuple[Expr, ...], ...]


def has_array(expr: Expr) -> bool:
    return has_kind(expr, Matrix, Listing) and any(_is_array(part) for part in walk(expr))


def worked_out(expr: Expr) -> Expr:
    """With each operation on arrays done: a `Matrix` of plain expressions, or a plain expression."""
    if isinstance(expr, Listing) and _is_array(expr):
        expr = Matrix(tuple((item,) for item in expr.items))
    expr = with_children(bare(expr), worked_out)
    if isinstance(expr, Matrix) and max(len(expr.rows), len(expr.rows[0])) > MAX_MATRIX:
        raise UnreadError
    if not isinstance(expr, Call) or not any(isinstance(arg, Matrix) for arg in expr.args):
        return expr
    match expr.name, expr.args:
        case "-", (Matrix(rows),):
            return _scaled(number(-1), rows)
        case "+", terms:
            return _sum(terms)
        case (("*" | "implicit"), (first, *factors)):
            for factor in factors:
                first = _product(first, factor)
            return first
        case (("/" | "frac"), (Matrix(rows), divisor)) if not isinstance(divisor, Matrix):
            return _scaled(call("/", number(1), divisor), rows)
        case "cross", (Matrix(((a,), (b,), (c,))), Matrix(((x,), (y,), (z,)))):
            return Matrix(
                tuple(
                    (_determinant(minor),) for minor in (((b, c), (y, z)), ((c, a), (z, x)), ((a, b), (x, y)))
                )
            )
        case "det", (Matrix(rows),) if len(rows) == len(rows[0]) <= 4:
            return _determinant(rows)
        case "abs", (Matrix(rows),) if len(rows[0]) == 1:
            return call("sqrt", _dot([row[0] for row in rows], [row[0] for row in rows]))
        case "^", (Matrix() as base, exponent) if 1 <= (times := integer(evaluate(exponent))) <= MAX_MATRIX:
            return worked_out(Call("*", (base,) * times))
    raise UnreadError


def _is_array(expr: Expr) -> bool:
    return isinstance(expr, Matrix) or (isinstance(expr, Listing) and expr.brackets in ("()", "⟨⟩"))


def _scaled(factor: Expr, rows: Rows) -> Matrix:
    return Matrix(tuple(tuple(_short(call("*", factor, cell)) for cell in row) for row in rows))


def _sum(terms: tuple[Expr, ...]) -> Matrix:
    arrays = [term.rows for term in terms if isinstance(term, Matrix)]
    if len(arrays) < len(terms) or len({(len(rows), len(rows[0])) for rows in arrays}) > 1:
        raise UnreadError
    return Matrix(
        tuple(
            tuple(call("+", *cells) for cells in zip(*rows, strict=True))
            for rows in zip(*arrays, strict=True)
        )
    )


def _product(left: Expr, right: Expr) -> Expr:
    match left, right:
        case Matrix(rows), Matrix(others) if len(rows[0]) == len(others):
            columns = [*zip(*others, strict=True)]
            return Matrix(tuple(tuple(_dot([*row], [*column]) for column in columns) for row in rows))
        case Matrix(rows), Matrix(others):
            if len(rows) != len(others) or len(rows[0]) != 1 or len(others[0]) != 1:
                raise UnreadError
            return _dot([row[0] for row in rows], [row[0] for row in others])
        case (Matrix(rows), factor) | (factor, Matrix(rows)):
            return _scaled(factor, rows)
    return call("*", left, right)


def _dot(left: list[Expr], right: list[Expr]) -> Expr:
    return _short(call("+", *(call("*", a, b) for a, b in zip(left, right, strict=True))))


def _determinant(rows: Rows) -> Expr:
    terms = []
    for order in permutations(range(len(rows))):
        swaps = sum(a > b for index, a in enumerate(order) for b in order[index + 1 :])
        terms.append(
            call("*", number((-1) ** swaps), *(row[column] for row, column in zip(rows, order, strict=True)))
        )
    return _short(call("+", *terms))


def _short(expr: Expr) -> Expr:
    """Entries grow with each product, so one that is rational is replaced by its value."""
    if contents(expr).size > MAX_TOKENS:
        raise UnreadError
    value = value_of(expr)
    return number(fraction(value)) if isinstance(value, fmpq) else expr
