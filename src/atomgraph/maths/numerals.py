"""Exact numbers as text."""

from fractions import Fraction


def decimal_places(value: Fraction) -> int | None:
    """How many decimals write `value` exactly, or None if they never end."""
    rest = value.denominator
    twos = (rest & -rest).bit_length() - 1
    rest >>= twos
    fives = 0
    while rest % 5 == 0:
        rest //= 5
        fives += 1
    return max(twos, fives) if rest == 1 else None


def exact(value: Fraction) -> str:
    """A decimal where one is exact, else `p/q`. `Fraction` reads both back."""
    if value.denominator == 1 or not (places := decimal_places(value)):
        return str(value)
    digits = str(abs(value.numerator) * 10**places // value.denominator).rjust(places + 1, "0")
    return f"{'-' if value < 0 else ''}{digits[:-places]}.{digits[-places:]}"


def readable(value: Fraction) -> str:
    """As `exact`, but a fraction that is hard to picture is shown as a rounded decimal."""
    places = decimal_places(value)
    if (places is not None and places <= 6) or (abs(value) < 1 and value.denominator <= 20):
        return exact(value)
    rounded = round(value, 4)
    return f"about {exact(rounded)}" if rounded else str(value)
