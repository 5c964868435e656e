"""Expressions with their derivatives, definite integrals and limits worked out."""

from atomgraph.maths.derivatives import derivative
from atomgraph.maths.integrals import between, definite_integral
from atomgraph.maths.limiting_values import limit
from atomgraph.maths.limits import UnreadError
from atomgraph.maths.tree import (
    Call,
    Either,
    Expr,
    Symbol,
    has_call,
    number,
    substitute,
    unknowns,
    walk,
    with_children,
)

CALCULUS = ("derivative", "integral", "between", "limit")
CONSTANTS_OF_INTEGRATION = frozenset[Expr](map(Symbol, "CcKk"))


def without_calculus(expr: Expr) -> Expr:
    """An indefinite integral stays. Raises `UnreadError` unless all the rest can be worked out."""
    if not has_call(expr, *CALCULUS):
        return expr
    match expr := with_children(expr, without_calculus):
        case Call("derivative", (body, letter)):
            return sole_derivative(body, letter)
        case Call("integral", (body, letter, low, high)):
            return definite_integral(body, letter, low, high)
        case Call("between", (body, low, high)):
            return between(body, _sole_letter(body), low, high)
        case Call("limit", (body, letter, point)):
            return limit(body, letter, point)
    return expr


def sole_derivative(body: Expr, letter: Expr) -> Expr:
    """Another letter might depend on this one, so none is allowed. Nor is notation with two meanings."""
    if not isinstance(letter, Symbol) or unknowns(body) - {letter} or _is_ambiguous(body, letter):
        raise UnreadError
    return derivative(body, letter)


def without_constant(antiderivative: Expr) -> Expr:
    return substitute(antiderivative, dict.fromkeys(CONSTANTS_OF_INTEGRATION, number(0)))


def _is_ambiguous(body: Expr, letter: Expr) -> bool:
    """As x^2/3 is, which may be a power of two thirds."""
    choices = (part for part in walk(body) if isinstance(part, Either))
    return any(letter in unknowns(choice) for choice in choices)


def _sole_letter(body: Expr) -> Expr:
    if len(unknowns(body)) != 1:
        raise UnreadError
    return next(iter(unknowns(body)))
