"""Trees that are built as one would write them: with no factor of 1, no term of 0, and numbers gathered."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction

from flint import fmpq

from atomgraph.maths.evaluation import value_of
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
from atomgraph.maths.values import fraction

ZERO, ONE = number(0), number(1)
_LONG = 10**6


def rational_of(expr: Expr) -> Fraction | None:
    value = value_of(expr)
    return fraction(value) if isinstance(value, fmpq) else None


def written(value: Fraction) -> Expr:
    """A whole number or a fraction, with its sign outside."""
    top = number(abs(value.numerator))
    whole = top if value.denominator == 1 else call("frac", top, number(value.denominator))
    return call("-", whole) if value < 0 else whole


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
    whole = call("implicit", *others) if others[1:] else others[0]
    return call("-", whole) if coefficient < 0 else whole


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


def factored(expr: Expr) -> Expr | None:
    """A polynomial as the product of its factors, or None if it has only itself."""
    ring = Ring()
    top, bottom = ring.ratio(expr)
    content, parts = top.factor()
    factors = [raised(multiplied_out(ring.tree(part)), number(times)) for part, times in parts]
    is_split = sum(times for _, times in parts) > 1 or (abs(content) > 1 and content.q == 1)
    return product(written(fraction(content)), *factors) if is_split and bottom.is_one() else None
