"""A value written out as a result: a decimal, a mixed number, standard form or a surd."""

from fractions import Fraction
from math import floor, log10, prod

from flint import arb, fmpq, fmpz

from atomgraph.maths.amounts import mantissa_of
from atomgraph.maths.building import ONE, product, quotient, written
from atomgraph.maths.evaluation import value_of
from atomgraph.maths.forms import is_mixed_number, is_numeral
from atomgraph.maths.numerals import decimal_places
from atomgraph.maths.tree import (
    Call,
    Expr,
    Number,
    bare,
    call,
    contents,
    has_call,
    number,
)
from atomgraph.maths.values import equal, fraction, is_real, rational, real, sign, size

_LARGEST_SURD, _LARGEST = 10**6, arb(10) ** 60
_MOST_DIGITS, _FIGURES = 10, 4


def numeral_like(model: Expr, expr: Expr) -> Expr | None:
    """The value of an expression, in the form of a result: a decimal, a mixed number, a percentage, and so
    on.
    """
    match bare(model):
        case Call("unit", (amount, words)):
            return (inner := numeral_like(amount, expr)) and call("unit", inner, words)
        case Call("%", (amount,)):
            return (inner := numeral_like(amount, call("*", expr, number(100)))) and call("%", inner)
    if not is_numeral(model) or (found := value_of(expr)) is None or not is_real(found):
        return None
    if found != 0 and not 1 / _LARGEST < size(found) < _LARGEST:
        return None
    if not isinstance(found, fmpq) and not contents(model).has_decimal and (surd := simplest_surd(expr)):
        return surd
    value = fraction(found if isinstance(found, fmpq) else real(found).mid().fmpq())
    if value < 0:
        return (unsigned := numeral_like(model, call("-", expr))) and call("-", unsigned)
    if is_mixed_number(model) and isinstance(found, fmpq) and value > 1 and value.denominator > 1:
        return call("mixed", number(int(value)), written(value % 1))
    if (
        isinstance(found, fmpq)
        and not contents(model).has_decimal
        and (has_call(model, "/", "frac") or decimal_places(value) is None)
    ):
        return written(value)
    if has_call(model, "^") and value:
        power = floor(log10(value.numerator) - log10(value.denominator))
        return call(
            "*", _decimal(value / Fraction(10) ** power), call("^", number(10), written(Fraction(power)))
        )
    return _decimal(value, mantissa.places if (mantissa := mantissa_of(model)) else 0)


def _decimal(value: Fraction, places: int = 0) -> Number:
    """Exact if that is short, and otherwise to a few significant figures, or to more places if asked."""
    if (exact := decimal_places(value)) is not None and len(str(int(value * 10**exact))) <= _MOST_DIGITS:
        return Number(value, exact)
    leading = floor(log10(value.numerator) - log10(value.denominator))
    places = max(2, min(places, _MOST_DIGITS), _FIGURES - 1 - leading)
    return Number(round(value, places), places)


def simplest_surd(expr: Expr) -> Expr | None:
    """A number as a fraction times the root of the least whole number that will do, if it is of that kind."""
    if (value := value_of(expr)) is None or not is_real(value) or not 0 < size(value) < _LARGEST_SURD:
        return None
    square = fraction(real(value * value).mid().fmpq()).limit_denominator(1_000)
    if not square or not equal(value * value, rational(square)):
        return None
    powers = fmpz(square.numerator * square.denominator).factor()
    inside = prod(int(prime) for prime, times in powers if times % 2)
    outside = Fraction(prod(int(prime) ** (times // 2) for prime, times in powers), square.denominator)
    top = product(
        written(Fraction(outside.numerator * sign(value))),
        call("sqrt", number(inside)) if inside > 1 else ONE,
    )
    return quotient(top, number(outside.denominator))
