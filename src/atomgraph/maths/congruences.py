"""Remainders of expressions whose values are too great to work out, such as 7^2024."""

from functools import reduce

from flint import fmpq

from atomgraph.maths.evaluation import NO_UNKNOWNS, Point, evaluate
from atomgraph.maths.limits import MAX_BITS, UnreadError
from atomgraph.maths.tree import Call, Expr, bare
from atomgraph.maths.values import integer


def residue(expr: Expr, modulus: int, point: Point = NO_UNKNOWNS) -> int:
    """A fraction or a negative power stands for an inverse."""
    if modulus < 1 or modulus.bit_length() > MAX_BITS:
        raise UnreadError
    try:
        match bare(expr):
            case Call("+", terms):
                return sum(residue(term, modulus, point) for term in terms) % modulus
            case Call("-", (operand,)):
                return -residue(operand, modulus, point) % modulus
            case Call("*" | "implicit", factors):
                return reduce(lambda a, b: a * b % modulus, (residue(f, modulus, point) for f in factors))
            case Call("^", (base, exponent)):
                return pow(residue(base, modulus, point), integer(evaluate(exponent, point)), modulus)
        value = evaluate(expr, point)
        if not isinstance(value, fmpq):
            raise UnreadError
        return int(value.p) * pow(int(value.q), -1, modulus) % modulus
    except ValueError:  # it has no inverse
        raise UnreadError from None
