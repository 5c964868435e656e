"""Expressions whose numbers have units, and numerals as they are rounded."""

from fractions import Fraction
from functools import reduce
from math import floor

from atomgraph.maths.amounts import mantissa_of
from atomgraph.maths.building import rational_of
from atomgraph.maths.limits import UnreadError
from atomgraph.maths.tree import Call, Expr, Number, Words, bare, call, has_call, number, with_children
from atomgraph.maths.units import Unit, read_unit

_GRAMS_IN_THE_SI_UNIT = 1000


def si_size(unit: Unit) -> Fraction:
    """How many SI units make one of it."""
    return unit.size / Fraction(_GRAMS_IN_THE_SI_UNIT) ** dict(unit.dimensions).get("mass", 0)


def in_si(expr: Expr) -> Expr:
    """With each amount in SI units, and no unit written."""
    match expr := with_children(expr, in_si):
        case Call("unit", (amount, Words(text))):
            return call("*", amount, number(si_size(_unit_named(text))))
    return expr


def without_units(expr: Expr) -> Expr:
    expr = with_children(expr, without_units)
    return expr.args[0] if isinstance(expr, Call) and expr.name == "unit" else expr


def unit_of(expr: Expr) -> Unit:
    """That of its value, where a sum has that of its first term. Raises `UnreadError` if it has none."""
    if not has_call(expr, "unit"):
        return Unit()
    match bare(expr):
        case Call("unit", (amount, Words(text))):
            return unit_of(amount).times(_unit_named(text))
        case Call("+" | "-", terms) if len({unit_of(term).dimensions for term in terms}) == 1:
            return unit_of(terms[0])
        case Call("*" | "implicit", factors):
            return reduce(Unit.times, map(unit_of, factors))
        case Call("/" | "frac", (top, bottom)):
            return unit_of(top).times(unit_of(bottom).raised(-1))
        case Call("^", (base, exponent)) if (times := rational_of(exponent) or 0) in range(-4, 5):
            return unit_of(base).raised(int(times))
    raise UnreadError


def _unit_named(text: str) -> Unit:
    if not (unit := read_unit(text)):
        raise UnreadError
    return unit


def significant_figures(numeral: Number) -> range:
    """How many it may have, as the zeros that end a whole number may or may not count."""
    digits = str(int(numeral.value * 10**numeral.places))
    return range(len(digits if numeral.places else digits.rstrip("0")), len(digits) + 1)


def last_place(result: Expr, zeros_count: bool = True) -> Fraction | None:
    """What 1 in the last digit is worth, in a result such as 2.50 or 1.5 × 10⁵."""
    numeral, value = mantissa_of(result), rational_of(result)
    if not numeral or not numeral.value or value is None:
        return None
    zeros = 0 if zeros_count else len(significant_figures(numeral)) - 1
    return abs(value) / numeral.value * Fraction(10) ** (zeros - numeral.places)


def rounded(value: Fraction, place: Fraction) -> Fraction:
    """To a multiple of `place`. A half goes away from zero, as at school."""
    return floor(abs(value) / place + Fraction(1, 2)) * place * (-1 if value < 0 else 1)


def leading_place(value: Fraction) -> Fraction:
    """What 1 in its first significant digit is worth."""
    place = Fraction(10) ** (len(str(abs(value.numerator))) - len(str(value.denominator)))
    return place if place <= abs(value) else place / 10
