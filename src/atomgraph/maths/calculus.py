"""Derivatives and integrals of polynomials."""

from atomgraph.maths.limits import UnreadError
from atomgraph.maths.polynomials import Polynomial, Ring
from atomgraph.maths.tree import Call, Expr, Symbol, call, substitute, unknowns, with_children


def without_calculus(expr: Expr) -> Expr:
    """With each derivative and definite integral worked out. Raises `UnreadError` unless all can be."""
    expr = with_children(expr, without_calculus)
    match expr:
        case Call("derivative", (body, letter)):
            return derivative(body, letter)
        case Call("integral", (body, letter, low, high)):
            ring, polynomial = _polynomial(body, letter)
            area = ring.tree(polynomial.integral(0))
            return call("+", substitute(area, {letter: high}), call("-", substitute(area, {letter: low})))
        case Call("integral"):
            raise UnreadError
    return expr


def derivative(body: Expr, letter: Expr) -> Expr:
    ring, polynomial = _polynomial(body, letter)
    return ring.tree(polynomial.derivative(0))


def _polynomial(body: Expr, letter: Expr) -> tuple[Ring, Polynomial]:
    """The letter is the ring's first variable. Another letter might depend on it, so none is allowed."""
    ring = Ring()
    ring.ratio(letter)
    top, bottom = ring.ratio(body)
    if not isinstance(letter, Symbol) or not bottom.is_one() or any(map(unknowns, ring.parts[1:])):
        raise UnreadError
    return ring, top
