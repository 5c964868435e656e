"""What each operation of the tree does to values. Each raises `UnreadError` where it is undefined."""

import math
from collections.abc import Callable
from functools import reduce

from flint import acb, arb, fmpq, fmpz

from atomgraph.maths.limits import MAX_EXACT_BITS, MAX_FACTORED, MAX_FACTORIAL, UnreadError
from atomgraph.maths.values import Value, bounded, integer, is_real, real, sign, size

_MAX_INDEX = 1_000  # of a root that is tried exactly


def add(total: Value, *terms: Value) -> Value:
    for term in terms:
        total = bounded(total + term)
    return total


def multiply(product: Value, *factors: Value) -> Value:
    for factor in factors:
        product = bounded(product * factor)
    return product


def divide(top: Value, bottom: Value) -> Value:
    if bottom == 0 or (isinstance(bottom, acb) and bottom.contains(0)):
        raise UnreadError
    return bounded(top / bottom)


def power(base: Value, exponent: Value) -> Value:
    if base == 0 and sign(exponent) <= 0:
        raise UnreadError
    if isinstance(exponent, fmpq) and exponent.q > _MAX_INDEX and is_real(base) and sign(base) > 0:
        return bounded(acb(base) ** acb(exponent))  # by way of the root, the ball would grow too wide
    if isinstance(exponent, fmpq) and exponent.q != 1:
        return power(root(base, fmpq(exponent.q)), fmpq(exponent.p))
    if isinstance(base, fmpq) and isinstance(exponent, fmpq):
        if abs(base) == 1 or base == 0:
            return base ** (2 + int(exponent.p % 2))
        if int(base.height_bits()) * abs(int(exponent.p)) <= 2 * MAX_EXACT_BITS:
            return bounded(base ** int(exponent.p))
    return bounded(acb(base) ** acb(exponent))


def root(operand: Value, index: Value) -> Value:
    """An odd root of a negative number is the real one, as at school."""
    order = integer(index)
    if order < 1:
        raise UnreadError
    if is_real(operand) and sign(operand) < 0:
        if order % 2 == 0 and order != 2:
            raise UnreadError
        return root(-operand, index) * (acb(0, 1) if order == 2 else -1)
    if isinstance(operand, fmpq) and order <= _MAX_INDEX:
        exact = fmpq(operand.p.root(order), operand.q.root(order))
        if exact**order == operand:
            return exact
    return bounded(acb(operand).sqrt() if order == 2 else acb(operand) ** acb(fmpq(1, order)))


def log(operand: Value, base: Value | None = None) -> Value:
    """To base 10 unless one is written."""
    base = fmpq(10) if base is None else base
    result = divide(_ln(operand), _ln(base))
    if isinstance(base, fmpq) and isinstance(operand, fmpq) and size(result) < MAX_EXACT_BITS:
        whole = real(result).unique_fmpz()
        if whole is not None and power(base, fmpq(whole)) == operand:
            return fmpq(whole)
    return result


def _ln(operand: Value) -> Value:
    if sign(operand) <= 0:
        raise UnreadError
    return acb(operand).log()


def floor(operand: Value) -> Value:
    if isinstance(operand, fmpq):
        return fmpq(operand.floor())
    whole = real(operand).floor().unique_fmpz() if abs(operand) < 2**50 else None
    if whole is None:
        raise UnreadError
    return fmpq(whole)


def _factorial(operand: Value) -> Value:
    if not 0 <= integer(operand) <= MAX_FACTORIAL:
        raise UnreadError
    return fmpq(math.factorial(integer(operand)))


def _binomial(top: Value, bottom: Value) -> Value:
    n, k = integer(top), integer(bottom)
    if min(n, k) < 0 or min(k, n - k) * n.bit_length() > MAX_EXACT_BITS:
        raise UnreadError
    return fmpq(math.comb(n, k))


def _remainder(dividend: Value, divisor: Value) -> Value:
    if integer(divisor) < 1:
        raise UnreadError
    return fmpq(integer(dividend) % integer(divisor))


def _of_integers(combine: Callable[[int, int], int]) -> Callable[..., Value]:
    def function(first: Value, second: Value, *rest: Value) -> Value:
        return reduce(lambda a, b: bounded(fmpq(combine(integer(a), integer(b)))), (second, *rest), first)

    return function


def _digit_sum(value: Value) -> Value:
    return fmpq(sum(map(int, str(abs(integer(value))))))


def _divisor_count(value: Value) -> Value:
    if not 0 < integer(value) <= MAX_FACTORED:
        raise UnreadError
    return fmpq(math.prod(times + 1 for _, times in fmpz(integer(value)).factor()))


def _least(first: Value, second: Value, *rest: Value) -> Value:
    return reduce(lambda a, b: a if sign(a - b) <= 0 else b, (second, *rest), first)


def _on_reals(function: Callable[[arb], arb]) -> Callable[[Value], Value]:
    return lambda operand: bounded(acb(function(real(operand))))


FUNCTIONS: dict[str, Callable[..., Value]] = {
    "+": add,
    "mixed": add,
    "-": lambda x: -x,
    "*": multiply,
    "implicit": multiply,
    "scaled": multiply,
    "converted": multiply,
    "/": divide,
    "frac": divide,
    ":": divide,
    "^": power,
    "()": lambda x: x,
    "%": lambda x: x / 100,
    "°": lambda x: x * acb.pi() / 180,
    "!": _factorial,
    "binom": _binomial,
    "mod": _remainder,
    "gcd": _of_integers(math.gcd),
    "lcm": _of_integers(math.lcm),
    "the digit sum": _digit_sum,
    "the number of divisors": _divisor_count,
    "the mean": lambda *values: add(*values) / len(values),
    "min": _least,
    "max": lambda *values: -_least(*(-value for value in values)),
    "abs": lambda x: abs(x) if isinstance(x, fmpq) else acb(abs(x)),
    "conjugate": lambda x: x if isinstance(x, fmpq) else x.conjugate(),
    "floor": floor,
    "ceil": lambda x: -floor(-x),
    "sqrt": lambda x: root(x, fmpq(2)),
    "root": root,
    "log": log,
    "ln": _ln,
    "exp": lambda x: bounded(acb(x).exp()),
    "cis": lambda x: bounded((acb(0, 1) * x).exp()),
    "sin": _on_reals(arb.sin),
    "cos": _on_reals(arb.cos),
    "tan": _on_reals(arb.tan),
    "cot": _on_reals(arb.cot),
    "sec": _on_reals(arb.sec),
    "csc": _on_reals(arb.csc),
    "arcsin": _on_reals(arb.asin),
    "arccos": _on_reals(arb.acos),
    "arctan": _on_reals(arb.atan),
    "enclosed": lambda middle, radius: acb(arb(middle, radius)),
    "π": acb.pi,
    "e": lambda: acb(1).exp(),
    "i": lambda: acb(0, 1),
}
