"""Two numbers, of which one may be a rounding of the other.

A rounding stands for a value only where the problem invites one, or if it is fine enough to leave no rival.
"""

from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from flint import acb, fmpq

from atomgraph.answers.outcomes import Same, some
from atomgraph.maths.evaluation import evaluate
from atomgraph.maths.forms import factors, is_decimal, is_numeral
from atomgraph.maths.tree import Expr, Number
from atomgraph.maths.values import Value, equal, fraction, is_real, rational, size
from atomgraph.parse.answer.question import AskedPrecision, PosedQuestion
from atomgraph.parse.answer.words import WORDS

_FLOAT_DIGITS, _FLOAT_NOISE = 12, 1e-12  # a decimal with more digits than this came from a float
_ROUGH_CONSTANTS = 1e-3  # how far π = 3.14 or √2 = 1.414 moves a result
_EXACT_SIZE = 1e12  # two greater values that are only enclosed may differ by a whole number unseen
# The significant digits that a rounding needs: if it is invited, and else by what it stands for.
_INVITED, _FOR_A_FRACTION, _FOR_A_MEASURE, _FOR_AN_IRRATIONAL, _FOR_A_DECIMAL = 2, 3, 3, 4, 6


class Digits(NamedTuple):
    """A number that is written in digits, with or without a power of ten."""

    written: Fraction  # its size, in its own unit
    step: Fraction  # what one in its last place is worth
    places: int

    @property
    def significant(self) -> int:
        """Of its significant digits. Zeros at the end do not narrow down what it stands for."""
        return len(str(self.written / self.step).strip("0"))


class Amount(NamedTuple):
    """`value` is in the unit that two amounts share."""

    value: Value
    digits: Digits | None = None


def amount_of(expr: Expr, scale: Value = fmpq(1)) -> Amount:  # noqa: B008 (it cannot be changed)
    value, first = evaluate(expr), next(factors(expr))
    is_in_digits = isinstance(first, Number) and (is_decimal(expr) or is_numeral(expr)) and first.value
    if not (is_in_digits and isinstance(first, Number) and isinstance(value, fmpq)):
        return Amount(value * scale)
    count, written = first.value * 10**first.places, abs(fraction(value))
    is_short = count.denominator == 1 and value.height_bits() < 2_000  # 0.3 recurring is exact
    return Amount(value * scale, Digits(written, written / count, first.places) if is_short else None)


def same_number(a: Amount, b: Amount, question: PosedQuestion) -> Same:
    if equal(a.value, b.value):
        return (_is_narrow(a.value) and _is_narrow(b.value)) or None
    return some(_rounds(short, full, question) for short, full in ((a, b), (b, a)) if short.digits)


def _is_narrow(value: Value) -> bool:
    """Whether it stands for one number. A ball round zero stands for zero, and for nothing else."""
    return isinstance(value, fmpq) or bool(size(value) < _EXACT_SIZE)


def _rounds(short: Amount, full: Amount, question: PosedQuestion) -> Same:
    """Whether a number in digits stands for a value that needs more of them."""
    digits = short.digits
    if not digits or not is_real(full.value):
        return False
    meant = (
        full.value / short.value * rational(digits.written)
    )  # in the unit of the digits, and with their sign
    gap = size(meant - rational(digits.written))
    if digits.places and digits.significant > _FLOAT_DIGITS and gap <= _FLOAT_NOISE * size(meant):
        return True
    asked = _step_asked(question.precision, digits.written) if question else None
    if asked and (digits.written / asked).denominator == 1 and gap <= size(rational(asked / 2)):
        return _is_rounded_up(meant, digits.written, asked)
    steps = meant / rational(digits.step)
    if isinstance(steps, fmpq) and steps.q == 1:
        return False  # it could have been written exactly
    if gap <= size(rational(digits.step / 2)):
        if not digits.places:
            return None if digits.written >= 100 else False
        return (not asked and _is_fine_enough(digits, meant, full, question)) or None
    if not digits.places or (asked and gap > size(rational(asked))):
        return False
    is_rough = not full.digits and gap < _ROUGH_CONSTANTS * size(meant)
    return None if gap < size(rational(digits.step)) or is_rough else False


def _step_asked(precision: AskedPrecision | None, written: Fraction) -> Fraction | None:
    if not precision:
        return None
    places = precision.digits - 1 - _exponent(written) if precision.is_significant else precision.digits
    return Fraction(10) ** -places


def _exponent(value: Fraction) -> int:
    """The power of ten of its first digit."""
    estimate = len(str(value.numerator)) - len(str(value.denominator))
    return estimate if Fraction(10) ** estimate <= value else estimate - 1


def _is_rounded_up(meant: Value, written: Fraction, step: Fraction) -> Same:
    """A value halfway between two roundings goes to the greater."""
    return None if meant == rational(written + step / 2) else True


def _is_fine_enough(digits: Digits, meant: Value, full: Amount, question: PosedQuestion) -> bool:
    if question.says(WORDS.roughly):
        return digits.significant >= _INVITED
    if isinstance(meant, acb) or (full.digits and full.digits.significant > _FLOAT_DIGITS):
        return digits.significant >= (_FOR_A_MEASURE if question.units else _FOR_AN_IRRATIONAL)
    if full.digits:
        return digits.significant >= _FOR_A_DECIMAL
    simplest = _simplest_between(digits.written - digits.step / 2, digits.written + digits.step / 2)
    return digits.significant >= _FOR_A_FRACTION and simplest == fraction(meant)


def _simplest_between(low: Fraction, high: Fraction) -> Fraction:
    """The fraction with the least denominator. Any other that rounds alike has it as a rival."""
    wholes = []
    while ceil(low) > high:
        wholes.append(floor(low))
        low, high = 1 / (high - wholes[-1]), 1 / (low - wholes[-1])
    simplest = Fraction(ceil(low))
    for whole in reversed(wholes):
        simplest = whole + 1 / simplest
    return simplest
