"""Trees that are built as one would write them: with no factor of 1, no term of 0, and numbers gathered."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from math import floor, log10, prod

from flint import fmpq, fmpz

from atomgraph.maths.amounts import mantissa_of
from atomgraph.maths.evaluation import value_of
from atomgraph.maths.forms import is_mixed_number, is_numeral
from atomgraph.maths.limits import UnreadError
from atomgraph.maths.numerals import decimal_places
from atomgraph.maths.polynomials import Ring
from atomgraph.maths.tree import (
    Call,
    Expr,
    Number,
    Relation,
    bare,
    call,
    children,
    contents,
    has_call,
    has_kind,
    number,
    unknowns,
    with_children,
)
from atomgraph.maths.values import equal, fraction, is_real, rational, real, sign

ZERO, ONE = number(0), number(1)
_LONG, _LARGEST = 10**6, fmpq(10) ** 60
_MOST_DIGITS, _FIGURES = 10, 4


def rational_of(expr: Expr) -> Fraction | None:
    value = value_of(expr)
    return fraction(value) if isinstance(value, fmpq) else None


def written(value: Fraction) -> Expr:
    """A whole number or a fraction, with its sign outside."""
    top = number(abs(value.numerator))
    size = top if value.denominator == 1 else call("frac", top, number(value.denominator))
    return call("-", size) if value < 0 else size


def negated(expr: Expr) -> Expr:
    match bare(expr):
        case Call("-", (inside,)):
            return inside
        case Number(0):
            return ZERO
    return call("-", expr)


def signed_terms(expr: Expr) -> tuple[Expr, ...]:
    """What a sum adds up. Anything else is its own one term."""
    plain = bare(expr)
    return plain.args if isinstance(plain, Call) and plain.name == "+" else (plain,)


def total(*terms: Expr) -> Expr:
    kept = [part for term in terms for part in signed_terms(term) if part != ZERO]
    return call("+", *kept) if kept[1:] else kept[0] if kept else ZERO


def product(*factors: Expr) -> Expr:
    coefficient, others, pending = Fraction(1), list[Expr](), [*reversed(factors)]
    while pending:
        match bare(pending.pop()):
            case Call("*" | "implicit", parts):
                pending += reversed(parts)
            case Call("-", (inside,)):
                coefficient = -coefficient
                pending.append(inside)
            case Number(value):
                coefficient *= value
            case Call("frac", (Number(top), Number(bottom))) if bottom:
                coefficient *= top / bottom
            case other:
                others.append(other)
    if not coefficient or not others:
        return written(coefficient)
    others = others if abs(coefficient) == 1 else [written(abs(coefficient)), *others]
    size = call("implicit", *others) if others[1:] else others[0]
    return call("-", size) if coefficient < 0 else size


def quotient(top: Expr, bottom: Expr) -> Expr:
    return top if top == ZERO or bottom == ONE else call("/", top, bottom)


def raised(base: Expr, exponent: Expr) -> Expr:
    if (times := rational_of(exponent)) is None:
        return call("^", base, exponent)
    return ONE if times == 0 else base if times == 1 else call("^", base, written(times))


def multiplied_out(expr: Expr) -> Expr:
    """A polynomial, or a ratio of two in lowest terms, with like terms collected. Else it is as it was."""
    with suppress(UnreadError):
        ring = Ring()
        top, bottom = ring.ratio(expr)
        shared = top.gcd(bottom)
        above, below = (total(*map(product, signed_terms(ring.tree(p / shared)))) for p in (top, bottom))
        return expr if has_call(expr, "unit", "°") else quotient(above, below)
    return expr


def places(expr: Expr) -> Iterator[tuple[Expr, Callable[[Expr], Expr]]]:
    """Each part, from the whole inwards, with a function that gives the whole with another in its place."""
    expr = with_children(expr, lambda child: child)  # in its usual reading

    def with_child(index: int, new: Expr) -> Expr:
        parts = iter((*children(expr)[:index], new, *children(expr)[index + 1 :]))
        return with_children(expr, lambda _: next(parts))

    def through(index: int, put: Callable[[Expr], Expr]) -> Callable[[Expr], Expr]:
        return lambda new: with_child(index, put(new))

    yield expr, lambda new: new
    for index, child in enumerate(children(expr)):
        yield from ((part, through(index, put)) for part, put in places(child))


def folded(expr: Expr) -> Expr:
    """With each part that is a rational number worked out, but for powers that would run to many digits."""
    value = None if has_call(expr, "unit", "%", "°") else rational_of(expr)
    if value is None or max(map(abs, value.as_integer_ratio())) >= _LONG:
        return with_children(expr, folded)
    if contents(expr).has_decimal and decimal_places(value) is not None:
        return call("-", number(-value)) if value < 0 else number(value)
    return written(value)


def tidied(expr: Expr) -> Expr:
    """Worked out, or multiplied out if that makes it no longer."""
    if has_kind(expr, Relation):
        return with_children(expr, tidied)
    return min(
        folded(multiplied_out(expr)) if unknowns(expr) else folded(expr),
        folded(expr),
        key=lambda e: contents(e).size,
    )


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
    if found != 0 and not 1 / _LARGEST < abs(found) < _LARGEST:
        return None
    value = fraction(found if isinstance(found, fmpq) else real(found).mid().fmpq())
    if value < 0:
        return (size := numeral_like(model, call("-", expr))) and call("-", size)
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
        return number(value)
    return number(
        round(
            value,
            max(
                2,
                min(places, _MOST_DIGITS),
                _FIGURES - 1 - floor(log10(value.numerator) - log10(value.denominator)),
            ),
        )
    )


def factored(expr: Expr) -> Expr | None:
    """A polynomial as the product of its factors, or None if it has only itself."""
    ring = Ring()
    top, bottom = ring.ratio(expr)
    content, parts = top.factor()
    factors = [raised(multiplied_out(ring.tree(part)), number(times)) for part, times in parts]
    is_split = sum(times for _, times in parts) > 1 or (abs(content) > 1 and content.q == 1)
    return product(written(fraction(content)), *factors) if is_split and bottom.is_one() else None


def simplest_surd(expr: Expr) -> Expr | None:
    """A number as a fraction times the root of the least whole number that will do, if it is of that kind."""
    if (value := value_of(expr)) is None or not is_real(value) or not 0 < abs(value) < _LONG:
        return None
    square = fraction(real(value * value).mid().fmpq()).limit_denominator(1_000)
    if not square or not equal(value * value, rational(square)):
        return None
    powers = fmpz(square.numerator * square.denominator).factor()
    inside = prod(int(prime) for prime, times in powers if times % 2)
    outside = Fraction(prod(int(prime) ** (times // 2) for prime, times in powers), square.denominator)
    top = product(written(Fraction(outside.numerator * sign(value))), call("sqrt", number(inside)))
    return quotient(top, number(outside.denominator))
