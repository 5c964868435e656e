"""Whole numbers that are small enough to factor."""

from atomgraph.maths.evaluation import evaluate
from atomgraph.maths.limits import MAX_FACTORED, UnreadError
from atomgraph.maths.tree import Expr
from atomgraph.maths.values import integer


def small_integer(expr: Expr) -> int:
    value = integer(evaluate(expr))
    if not 0 < value <= MAX_FACTORED:
        raise UnreadError
    return value
