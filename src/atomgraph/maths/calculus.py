"""Derivatives and integrals of polynomials."""

from atomgraph.maths.limits import UnreadError
from atomgraph.maths.polynomials import Polynomial, Ring, degrees
from atomgraph.maths.tree import Call, Expr, Symbol, call, number, substitute, unknowns, with_children
from atomgraph.maths.values import fraction


def without_calculus(expr: Expr) -> Expr:
    """With each derivative and definite integral worked out. Raises `UnreadError` unless all can be."""
    expr = with_children(expr, without_calculus)
    match expr:
        case Call("derivative", (body, letter)):
            return derivative(body, letter)
        case Call("integral", (body, letter, low, high)):
            ring, polynomial = _polynomial(body, letter)
            area = _tree(ring, polynomial.integral(0))
            return call("+", substitute(area, {letter: high}), call("-", substitute(area, {letter: low})))
        case Call("integral"):
            raise UnreadError
    return expr


def derivative(body: Expr, letter: Expr) -> Expr:
    ring, polynomial = _polynomial(body, letter)
    return _tree(ring, polynomial.derivative(0))


def _polynomial(body: Expr, letter: Expr) -> tuple[Ring, Polynomial]:
    """The letter is the ring's first variable. Another letter might depend on it, so none is allowed."""
    ring = Ring()
    ring.ratio(letter)
    top, bottom = ring.ratio(body)
    if not isinstance(letter, Symbol) or not bottom.is_one() or any(map(unknowns, ring.parts[1:])):
        raise UnreadError
    return ring, top


def _tree(ring: Ring, polynomial: Polynomial) -> Expr:
    terms = [
        call(
            "implicit",
            number(fraction(coefficient)),
            *(call("^", ring.parts[v], number(int(powers[v]))) for v in degrees(polynomial) if powers[v]),
        )
        for powers, coefficient in polynomial.terms()
    ]
    return call("+", *terms) if terms else number(0)
