"""Trees as exact ratios of polynomials. A part that is no polynomial, such as √2 or sin x, is a variable."""

from collections.abc import Iterator, Sequence
from functools import reduce
from typing import NamedTuple, TypeAlias

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from atomgraph.maths.evaluation import evaluate, value_of
from atomgraph.maths.limits import MAX_BITS, MAX_DEGREE, MAX_TERMS, UnreadError
from atomgraph.maths.tree import (
    Applied,
    Call,
    Either,
    Expr,
    Number,
    Symbol,
    bare,
    call,
    is_read,
    number,
    unknowns,
    with_children,
)
from atomgraph.maths.values import Value, fraction

Polynomial: TypeAlias = fmpq_mpoly

_VARIABLES = 16
_CONTEXT = fmpq_mpoly_ctx.get(("x", _VARIABLES), "lex")
_GENERATORS = _CONTEXT.gens()
_ONE = _CONTEXT.constant(1)
_NO_SINGLE_VALUE = frozenset({"…", "∞", "∅", "ℝ", "±", "∓", ":", "∪", "∩", "cross"})


class RingFullError(UnreadError):
    """A ring has no variable left. A new one may do."""


class Ratio(NamedTuple):
    top: Polynomial
    bottom: Polynomial = _ONE


class Ring:
    """Gives each unknown, and each part that is no polynomial, a variable of its own."""

    def __init__(self) -> None:
        self.parts: list[Expr] = []  # what each variable stands for
        self.constants: dict[int, Value] = {}  # the variables that stand for a number such as √2
        self._variables: dict[Expr, int] = {}

    def ratio(self, expr: Expr) -> Ratio:
        if isinstance(expr, Number):
            return Ratio(_CONTEXT.constant(expr.exact))
        if isinstance(expr, Call):
            return self._call(expr)
        if isinstance(expr, (Symbol, Applied)):
            return self._variable(expr)
        if isinstance(expr, Either):
            return self.ratio(expr.usual)
        raise UnreadError

    def _call(self, expr: Call) -> Ratio:
        match expr.name, expr.args:
            case "()" | "unit" | "°", (inside, *_):
                return self.ratio(inside)
            case "-", (operand,):
                top, bottom = self.ratio(operand)
                return Ratio(-top, bottom)
            case "%", (operand,):
                top, bottom = self.ratio(operand)
                return Ratio(top / 100, bottom)
            case "+", terms:
                return reduce(_add, map(self.ratio, terms))
            case "*" | "implicit", factors:
                return reduce(_multiply, map(self.ratio, factors))
            case "/" | "frac", (above, below):
                return _multiply(self.ratio(above), _inverse(self.ratio(below)))
            case "^", (base, exponent) if unknowns(base) and (times := _small_integer(exponent)) is not None:
                factor = self.ratio(base) if times >= 0 else _inverse(self.ratio(base))
                return reduce(_multiply, [factor] * abs(times), Ratio(_ONE))
        if expr.name in _NO_SINGLE_VALUE or not is_read(expr):
            raise UnreadError
        return self._other(expr)

    def difference(self, left: Expr, right: Expr) -> Polynomial:
        """What is zero where the two are equal."""
        top, bottom = self.ratio(right)
        return _add(self.ratio(left), Ratio(-top, bottom)).top

    def tree(self, polynomial: Polynomial) -> Expr:
        terms = [self._term(powers, coefficient) for powers, coefficient in polynomial.terms()]
        return call("+", *terms) if terms else number(0)

    def _term(self, powers: Sequence[int], coefficient: fmpq) -> Expr:
        used = [(part, int(power)) for part, power in zip(self.parts, powers, strict=False) if power]
        factors = [part if power == 1 else call("^", part, number(power)) for part, power in used]
        if abs(coefficient) != 1 or not factors:
            factors.insert(0, number(abs(fraction(coefficient))))
        term = call("implicit", *factors)
        return call("-", term) if coefficient < 0 else term

    def ties(self, variable: int) -> Iterator[Polynomial]:
        """What a root or an absolute value has to do with the unknowns inside it, but for its sign."""
        match self.parts[variable]:
            case Call("sqrt" | "abs" as name, (operand,)) if variable not in self.constants:
                inside = self.ratio(operand)
                top, bottom = inside if name == "sqrt" else _multiply(inside, inside)
                yield _GENERATORS[variable] ** 2 * bottom - top

    def isolates(self, polynomial: Polynomial, letter: Expr) -> bool:
        """Whether it gives the letter a value whatever the others are, as 2y - x² does y."""
        variable = self._variables.get(letter)
        if variable is None or any(
            isinstance(part, Call) and letter in unknowns(part) for part in self.parts
        ):
            return False
        slope = polynomial.derivative(variable)
        return bool(slope.is_constant() and not slope.is_zero())

    def _other(self, expr: Call) -> Ratio:
        if unknowns(expr):
            return self._variable(with_children(expr, bare))
        value = evaluate(expr)
        if isinstance(value, fmpq):
            return Ratio(_within_limits(_CONTEXT.constant(value)))
        constant = self._variable(expr)
        self.constants[self._variables[expr]] = value
        return constant

    def _variable(self, part: Expr) -> Ratio:
        if (variable := self._variables.get(part)) is None:
            if len(self.parts) == _VARIABLES:
                raise RingFullError
            variable = self._variables[part] = len(self.parts)
            self.parts.append(part)
        return Ratio(_GENERATORS[variable])


def degrees(polynomial: Polynomial) -> dict[int, int]:
    """The degree in each variable that occurs."""
    if polynomial.is_zero():
        return {}
    return {variable: int(degree) for variable, degree in enumerate(polynomial.degrees()) if degree}


def monic(polynomial: Polynomial) -> Polynomial:
    """The same for all multiples of a polynomial."""
    return polynomial if polynomial.is_zero() else polynomial / polynomial.leading_coefficient()


def _small_integer(expr: Expr) -> int | None:
    value = value_of(expr)
    return int(value.p) if isinstance(value, fmpq) and value.q == 1 and abs(value) <= MAX_DEGREE else None


def _add(a: Ratio, b: Ratio) -> Ratio:
    if a.bottom is b.bottom or a.bottom == b.bottom:
        return Ratio(_within_limits(a.top + b.top), a.bottom)
    shared = a.bottom.gcd(b.bottom)
    for_a, for_b = b.bottom / shared, a.bottom / shared
    return Ratio(_within_limits(a.top * for_a + b.top * for_b), _within_limits(a.bottom * for_a))


def _multiply(a: Ratio, b: Ratio) -> Ratio:
    bottom = a.bottom if b.bottom is _ONE else _within_limits(a.bottom * b.bottom)
    return Ratio(_within_limits(a.top * b.top), bottom)


def _inverse(ratio: Ratio) -> Ratio:
    if ratio.top.is_zero():
        raise UnreadError
    scale = ratio.top.leading_coefficient()
    return Ratio(ratio.bottom / scale, ratio.top / scale)


def _within_limits(polynomial: Polynomial) -> Polynomial:
    if len(polynomial) > MAX_TERMS or polynomial.total_degree() > MAX_DEGREE:
        raise UnreadError
    if len(polynomial) and polynomial.leading_coefficient().height_bits() > MAX_BITS:
        raise UnreadError
    return polynomial
