"""Tests of the form in which a value is written: factored, in lowest terms, in scientific notation.

Each looks at one tree alone, and says nothing of whether its value is right.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from math import gcd

from flint import fmpq, fmpz

from atomgraph.maths.evaluation import value_of
from atomgraph.maths.limits import MAX_FACTORED, UnreadError
from atomgraph.maths.polynomials import Polynomial, Ring
from atomgraph.maths.tree import Call, Expr, Number, bare, children, contents, has_call, unknowns, walk

_PRODUCTS, _QUOTIENTS, _ROOTS = ("*", "implicit"), ("/", "frac"), ("sqrt", "root")


def unsigned(expr: Expr) -> Expr:
    """Without the brackets round it, and without its sign."""
    match bare(expr):
        case Call("-", (inside,)):
            return unsigned(inside)
        case plain:
            return plain


def terms(expr: Expr) -> tuple[Expr, ...]:
    """What a sum adds up, without their signs. Anything else is its own one term."""
    plain = unsigned(expr)
    return tuple(map(unsigned, plain.args)) if isinstance(plain, Call) and plain.name == "+" else (plain,)


def factors(expr: Expr) -> Iterator[Expr]:
    """What a product multiplies, without their signs. Anything else is its own one factor."""
    plain = unsigned(expr)
    if isinstance(plain, Call) and plain.name in _PRODUCTS:
        for factor in plain.args:
            yield from factors(factor)
    else:
        yield plain


# Numbers.


def is_decimal(expr: Expr) -> bool:
    """Whether it is one number in digits, whole or not."""
    return isinstance(unsigned(expr), Number)


def is_fraction(expr: Expr) -> bool:
    """Whether it is one whole number over another."""
    match unsigned(expr):
        case Call("/" | "frac", parts):
            return all(_whole(part) is not None for part in parts)
    return False


def is_mixed_number(expr: Expr) -> bool:
    match terms(expr):
        case (Number(places=0), Call("frac" | "/", (Number(top), Number(bottom)))):
            signs = {unsigned(term) is bare(term) for term in children(unsigned(expr))}
            return top < bottom and len(signs) == 1  # 1 - 1/4 is a subtraction
    return False


def is_scientific(expr: Expr) -> bool:
    """Whether it is a number from 1 to under 10, times a power of ten."""
    match [*factors(expr)]:
        case [Number(digits), power]:
            return 1 <= digits < 10 and _is_power_of_ten(power)
    return False


def is_numeral(expr: Expr) -> bool:
    """Whether it is a number with nothing left to work out: 12, 3/4, 1½, 25% or 2 × 10⁵."""
    match unsigned(expr):
        case Call("%" | "°", (inside,)):
            return is_numeral(inside)
        case Call("*", (Number(), power)) if _is_power_of_ten(power):
            return True
    return is_decimal(expr) or is_fraction(expr) or is_mixed_number(expr)


def is_prime_product(expr: Expr) -> bool:
    """Whether it is a product of primes and their powers."""
    bases = (_whole(_base(factor)) for factor in factors(expr))
    return all(base is not None and base <= MAX_FACTORED and fmpz(base).is_prime() for base in bases)


def is_single_power(expr: Expr) -> bool:
    match unsigned(expr):
        case Call("^", (base, exponent)):
            return not has_call(base, "^", *_PRODUCTS) and (is_numeral(exponent) or bool(unknowns(exponent)))
    return False


def is_single_logarithm(expr: Expr) -> bool:
    plain = unsigned(expr)
    return isinstance(plain, Call) and plain.name in ("log", "ln")


def _whole(expr: Expr) -> int | None:
    """The size of a whole number that is written in digits."""
    plain = unsigned(expr)
    is_whole = isinstance(plain, Number) and not plain.places and plain.value.denominator == 1
    return int(plain.value) if is_whole and isinstance(plain, Number) else None


def _is_power_of_ten(expr: Expr) -> bool:
    match bare(expr):
        case Call("^", (Number(10), exponent)):
            return _whole(exponent) is not None
    return False


def _base(expr: Expr) -> Expr:
    """Of a whole power. Anything else is its own base."""
    match expr:
        case Call("^", (base, exponent)) if _whole(exponent) is not None:
            return unsigned(base)
    return expr


# Fractions and roots.


def is_in_lowest_terms(expr: Expr) -> bool:
    """Whether no fraction in it, of numbers or of polynomials, can be cancelled."""
    quotients = (part for part in walk(expr) if isinstance(part, Call) and part.name in _QUOTIENTS)
    return not any(_cancels(*quotient.args) for quotient in quotients)


def _cancels(top: Expr, bottom: Expr) -> bool:
    ring = Ring()
    with suppress(UnreadError):
        above, below = ring.ratio(top), ring.ratio(bottom)
        if not (above.bottom.is_one() and below.bottom.is_one()):
            return True  # a fraction of fractions
        if below.top.is_one() or not above.top.gcd(below.top).is_constant():
            return True
        sizes = [_content(above.top), _content(below.top)]
        return any(size.denominator > 1 for size in sizes) or gcd(*map(int, sizes)) > 1
    return False


def _content(polynomial: Polynomial) -> Fraction:
    """The greatest number of which all its coefficients are whole multiples."""
    content = fmpq(0)
    for coefficient in polynomial.coeffs():
        content = content.gcd(coefficient)
    return Fraction(int(content.p), int(content.q))


def has_rational_denominator(expr: Expr) -> bool:
    return not any(
        isinstance(part, Call) and part.name in _QUOTIENTS and has_call(part.args[1], *_ROOTS, "i")
        for part in walk(expr)
    )


def has_simplest_roots(expr: Expr) -> bool:
    """Whether no root in it is of a whole number from which a factor can be taken out."""
    roots = (part for part in walk(expr) if isinstance(part, Call) and part.name in _ROOTS)
    return not any(_holds_a_power(*root.args) for root in roots)


def _holds_a_power(operand: Expr, index: Expr | None = None) -> bool:
    value, times = value_of(operand), _whole(index) if index else 2
    if not (isinstance(value, fmpq) and value.q == 1 and 0 < abs(value) <= MAX_FACTORED and times):
        return False
    return any(count >= times for _, count in value.p.factor())


# Polynomials.


def is_expanded(expr: Expr) -> bool:
    """Whether it is a sum with no brackets left to multiply out, and with its like terms collected."""
    parts = terms(expr)
    if len(parts) == 1 and isinstance(parts[0], Call) and parts[0].name in _QUOTIENTS:
        return is_expanded(parts[0].args[0])
    has_brackets = any(len(terms(_base(factor))) > 1 for part in parts for factor in factors(part))
    return not has_brackets and has_like_terms_collected(expr)


def has_like_terms_collected(expr: Expr) -> bool:
    """Whether no sum in it has two terms that differ only by a number."""
    sums = (
        part for part in walk(expr) if isinstance(part, Call) and part.name == "+" and not is_numeral(part)
    )
    return not any(_has_repeats([*map(_without_coefficient, terms(each))]) for each in sums)


def has_like_factors_collected(expr: Expr) -> bool:
    """Whether no product in it has two numbers, or two powers of one base."""
    products = (part for part in walk(expr) if isinstance(part, Call) and part.name in _PRODUCTS)
    return not any(
        _has_repeats([*map(_like_factor, factors(each))]) for each in products if not is_numeral(each)
    )


def _has_repeats(kinds: list[object]) -> bool:
    return len({*kinds}) < len(kinds)


def _without_coefficient(term: Expr) -> object:
    counts = Counter(factor for factor in factors(term) if not isinstance(value_of(factor), fmpq))
    return frozenset(counts.items())


def _like_factor(factor: Expr) -> object:
    return None if is_decimal(factor) else _base(factor)


def is_factored(expr: Expr) -> bool:
    """Whether it is a product of which no factor splits further, by a polynomial or a whole number."""
    match unsigned(expr):
        case Call("/" | "frac", parts):
            return all(map(is_factored, parts))
    return not any(_splits(_base(factor)) for factor in factors(expr))


def _splits(factor: Expr) -> bool:
    if len(terms(factor)) == 1 or not unknowns(factor):
        return False
    with suppress(UnreadError):
        polynomial = Ring().ratio(factor).top
        content = _content(polynomial)
        has_common_number = content.denominator == 1 and content > 1
        _, parts = polynomial.factor()
        return has_common_number or sum(times for _, times in parts) > 1 or not is_expanded(factor)
    return False


def is_completed_square(expr: Expr) -> bool:
    """Whether it is of the form a(x + p)² + q, in which each letter is written once."""
    letters = [part for part in walk(expr) if part in unknowns(expr)]
    return has_call(expr, "^") and len(letters) == len({*letters})


def is_simplified(expr: Expr) -> bool:
    """Whether nothing in it can be worked out, cancelled or collected."""
    if isinstance(value_of(expr), fmpq) and contents(expr).size > 1 and not is_numeral(expr):
        return False
    is_collected = has_like_factors_collected(expr) and has_like_terms_collected(expr)
    has_brackets_to_open = len(terms(expr)) > 1 and not is_expanded(expr)
    return is_collected and not has_brackets_to_open and is_in_lowest_terms(expr) and has_simplest_roots(expr)
