"""Sums and products that are written with dots, as in 1 + 3 + 5 + … + 29."""

from flint import fmpq

from atomgraph.maths.evaluation import value_of
from atomgraph.maths.limits import UnreadError
from atomgraph.maths.tree import Call, Expr, Symbol, call, number, with_children
from atomgraph.maths.values import fraction

_DOTS = Call("…")
_INDEX = Symbol("k")


def without_dots(expr: Expr) -> Expr:
    """Only where three numbers before the dots, and all those after them, keep one difference."""
    expr = with_children(expr, without_dots)
    if not isinstance(expr, Call) or _DOTS not in expr.args:
        return expr
    gap = expr.args.index(_DOTS)
    terms = [value_of(term) for term in expr.args if term != _DOTS]
    values = [term for term in terms if isinstance(term, fmpq)]
    if expr.name not in ("+", "*") or len(values) != len(expr.args) - 1 or not 3 <= gap < len(values):
        raise UnreadError
    step = values[1] - values[0]
    if not step or any(values[i + 1] - values[i] != step for i in range(len(values) - 1) if i + 1 != gap):
        raise UnreadError
    count = (values[-1] - values[0]) / step
    if count.q != 1 or count < len(values) - 1:
        raise UnreadError
    if expr.name == "+":
        return number(fraction((values[0] + values[-1]) * (count + 1) / 2))
    term = call("+", number(fraction(values[0])), call("*", number(fraction(step)), _INDEX))
    return call("product", term, _INDEX, number(0), number(fraction(count)))
