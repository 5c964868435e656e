"""Numbers that are exact, or else enclosed in a ball that is sure to hold them.

Balls have FLINT's default 53 bits. Its precision is shared by the whole process, so it is left alone: a
ball that grows too wide only leaves a claim unread.
"""

from fractions import Fraction
from typing import TypeAlias

from flint import acb, arb, fmpq

from atomgraph.maths.limits import MAX_EXACT_BITS, UnreadError
from atomgraph.maths.numerals import decimal_places, exact

Value: TypeAlias = fmpq | acb

_CLOSE = arb(1e-9)  # how narrow, for its size, a ball round zero must be to count as zero
_TIMES_I = {"1": "i", "-1": "-i"}
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_HUGE = arb(2) ** 1_000_000


def rational(value: Fraction | int) -> fmpq:
    return fmpq(*value.as_integer_ratio())


def fraction(value: fmpq) -> Fraction:
    return Fraction(int(value.p), int(value.q))


def bounded(value: Value) -> Value:
    """The value, enclosed if it is too long to keep exact."""
    if isinstance(value, fmpq):
        return value if value.height_bits() <= MAX_EXACT_BITS else acb(value)
    if not abs(value) < _HUGE:
        raise UnreadError
    return value


def integer(value: Value) -> int:
    if not isinstance(value, fmpq) or value.q != 1:
        raise UnreadError
    return int(value.p)


def real(value: Value) -> arb:
    if not is_real(value):
        raise UnreadError
    return acb(value).real


def is_real(value: Value) -> bool:
    return isinstance(value, fmpq) or bool(abs(value.imag) <= _CLOSE * (1 + abs(value.real)))


def equal(a: Value, b: Value) -> bool:
    """False is always a proof. True is one for exact values, and agreement to nine digits for balls."""
    if isinstance(a, fmpq) and isinstance(b, fmpq):
        return bool(a == b)
    gap = acb(a) - acb(b)
    if not gap.contains(0):
        return False
    if not gap.rad() <= _CLOSE * (1 + abs(acb(a))):
        raise UnreadError
    return True


def sign(value: Value) -> int:
    if isinstance(value, fmpq):
        return int(value > 0) - int(value < 0)
    if equal(value, fmpq(0)):
        return 0
    if real(value).contains(0):
        raise UnreadError
    return 1 if real(value) > 0 else -1


def size(value: Value) -> arb:
    return abs(acb(value))


def show(value: Value, as_decimal: bool = False) -> str:
    """For a message: exact where that is easy to picture, and otherwise "about" six digits."""
    if isinstance(value, fmpq) and value.height_bits() <= 64:
        places = decimal_places(fraction(value))
        if places is not None and places <= 6:
            return exact(fraction(value))
        if (abs(value) < 1 and value.q <= 20) or (not as_decimal and value.q < 1000 and abs(value.p) < 10**5):
            return str(value)
    ball = acb(value)
    parts = [arb(0) if part.contains(0) else part for part in (ball.real, ball.imag)]
    whole = [part.unique_fmpz() if part.rad() < _CLOSE and abs(part) < 1e9 else None for part in parts]
    across, up = (
        _digits(part) if near is None else str(near) for part, near in zip(parts, whole, strict=True)
    )
    text = (
        across
        if up == "0"
        else f"{across} + {_TIMES_I.get(up, up + 'i')}".removeprefix("0 + ").replace("+ -", "- ")
    )
    return f"about {text}" if None in whole else text


def _digits(part: arb) -> str:
    mantissa, _, exponent = part.mid().str(6, radius=False).partition("e")
    mantissa = mantissa.rstrip("0").rstrip(".") if "." in mantissa else mantissa
    return f"{mantissa} × 10{str(int(exponent)).translate(_RAISED)}" if exponent else mantissa
