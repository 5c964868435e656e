"""The one policy on rounding. `200 / 7 = 28.57` is rounding, and `$20 - $13.50 = $7` is a slip.

Each numeral that may have been rounded stands for the range of values that would be written so. A link is
rounded if its sides can then meet.
"""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from flint import acb, arb, fmpq

from atomgraph.checks.evidence import Outcome
from atomgraph.checks.links import Link
from atomgraph.checks.sides import all_readings, is_within
from atomgraph.language.english import English
from atomgraph.maths.amounts import is_power_of_ten, mantissa_of, numeral_of, unit_words
from atomgraph.maths.comparison import Truth, truth
from atomgraph.maths.evaluation import evaluate, value_of
from atomgraph.maths.limits import UnreadError
from atomgraph.maths.notation import TRIGONOMETRIC
from atomgraph.maths.numerals import decimal_places
from atomgraph.maths.tree import (
    Call,
    Expr,
    Number,
    Relation,
    Symbol,
    bare,
    children,
    contents,
    has_call,
    numerals_in,
    relation,
    walk,
    with_children,
)
from atomgraph.maths.units import read_unit
from atomgraph.maths.values import Value, fraction, rational, size
from atomgraph.parse.document import wording_of
from atomgraph.parse.symbols.passages import RELATION

_Range = tuple[Fraction, Fraction]  # how far below and above a numeral its true value may lie

_ALMOST_ONE, _HALF = Fraction(9999, 10000), Fraction(1, 2)
_EITHER_WAY, _NEAREST, _NEAREST_OR_CUT_OFF = (_ALMOST_ONE, _ALMOST_ONE), (_HALF, _HALF), (_HALF, _ALMOST_ONE)
_EXACTLY = Fraction(0), Fraction(0)
_BALL_BITS = 45
_ROUGHLY = 0.03  # how far apart the sides of ≈ may be, for their size
_NEGLIGIBLE = 0.005  # the same, for a last digit that may go either way
_BY_HAND = 0.002  # for measurements, roots and π, which people take from memory or from tables
_FIGURES_BY_HAND = 4
_SHORT_FACTOR = 100  # the lesser term of a ratio such as 18/5 or 127/50, which people use exactly
_BY_SERIES = 1e-6  # for ln(1 + x) = x, and the like
_FLOAT_NOISE = 1e-12  # as in 10 / 3 = 3.3333333333333335
_IRRATIONAL = ("sqrt", "root", "log", "ln", "exp", "e", "π", "arcsin", "arccos", "arctan", *TRIGONOMETRIC)
_THIRDS = {Fraction(hundredths, 100) for hundredths in (33, 66, 67)}
_SIGNS_OF_ROUNDING = re.compile(r"≈|\\approx|~ ?\$?[0-9]|//|[0-9](?:\.\.\.|…| ?\\[lc]?dots)")
_BEFORE, _AFTER = 80, 120  # characters round an equation in which its rounding may be announced
_MONEY = (("money", 1),)


class _Leave(NamedTuple):
    """What the words round an equation allow."""

    is_announced: bool
    may_count: bool  # a quotient may count whole things


class Precision:
    """What is known of the decimals that a solution works with."""

    def __init__(self, givens: Iterable[Fraction] = ()) -> None:
        self.givens = {*givens}
        self.exact: set[Fraction] = set()
        self.rounded: set[Fraction] = set()

    def note(self, link: Link, outcome: Outcome | None) -> None:
        if outcome is Outcome.ROUNDED:
            self.rounded.update(numerals_in(link.right))
        elif (
            outcome is Outcome.EXACT
            and isinstance(result := numeral_of(link.right), Number)
            and result.places
        ):
            self.exact.add(result.value)

    def may_be_rounded(self, operand: Number) -> bool:
        """A decimal such as 0.5 or 1.05 is meant exactly."""
        value = operand.value
        if not operand.places or not value or value in self.givens:
            return False
        if value in self.rounded or value % 1 in _THIRDS:
            return True
        return value not in self.exact and operand.places > 1 and (20 * value).denominator > 1


def is_rounded(link: Link, precision: Precision) -> bool:
    """For an equation between numbers that is not exactly true in any reading."""
    if link.sign not in "=≈" or link.relation.modulus:
        return False
    if has_call(link.relation, "±", "∓"):
        return truth(link.relation) is Truth.ROUNDED
    leave = _Leave(link.sign == "≈" or is_announced(link), not _solves_for_a_letter(link))
    remark = link.claim.after.partition(".")[0]
    if English.said_roughly.match(remark) or English.limit.search(link.claim.sentence + remark):
        link = replace(link, relation=relation(link.left, "≈", link.right))
    for reading in all_readings(link):
        with suppress(UnreadError):
            if _may_meet(reading, leave, precision):
                return True
    return False


def is_near_miss(link: Link) -> bool:
    """Measured values that differ only in their third figure may come of finer values than those shown."""
    is_measured = any(map(_is_measured, link.relation.sides)) or has_call(link.left, "π")
    return is_measured and bool(mantissa_of(link.right)) and is_within(_NEGLIGIBLE, link.left, link.right)


def is_announced(link: Link) -> bool:
    """Whether the words or signs near it speak of rounding, or the problem asks for it."""
    document, (start, end) = link.reasoning.document, link.span
    return bool(
        English.rounds.search(f"{link.claim.before[-_BEFORE:]}{RELATION}{link.claim.after[:_AFTER]}")
        or _SIGNS_OF_ROUNDING.search(document.text, max(0, start - _BEFORE), end + _AFTER)
        or English.asks_for_rounding.search(wording_of(document.problem))
    )


def is_quotient(working: Expr) -> bool:
    """Whether its last operation is a division, or it is one amount that is put in another unit."""
    match bare(working):
        case Call("-" | "unit", (inside, *_)):
            return is_quotient(inside)
        case Call("/" | "frac" | "scaled" | "converted"):
            return True
    return False


def _solves_for_a_letter(link: Link) -> bool:
    """In algebra, x = 95/25 = 4 counts nothing, unless the words speak of dividing whole numbers."""
    claim = link.claim
    is_algebra = link.reasoning.document.problem.is_symbolic and isinstance(claim.relation.sides[0], Symbol)
    return is_algebra and not English.divides_whole.search(claim.before[-_AFTER:] + claim.after[:_BEFORE])


def _may_meet(link: Relation, leave: _Leave, precision: Precision) -> bool:
    working, written = (
        link.sides[::-1] if numeral_of(link.sides[0]) and not numeral_of(link.sides[1]) else link.sides
    )
    is_rough, result = link.signs[0] == "≈", mantissa_of(written)
    operands = [part for part in walk(working) if isinstance(part, Number)]
    finest = (
        result.places if result and _is_sum(working) else 0
    )  # a sum is no finer than what was rounded in it
    carried = (each for each in operands if each.places >= finest and precision.may_be_rounded(each))
    ranges = {id(each): _in_last_place(each, _EITHER_WAY) for each in carried}
    found = evaluate(working)
    if result:
        ranges[id(result)] = _range_of_result(
            result,
            working,
            written,
            found,
            leave._replace(is_announced=leave.is_announced or bool(ranges)),
            is_rough,
        )
    else:
        kept = {each.value for each in operands}
        new = (part for part in walk(written) if isinstance(part, Number) and part.places)
        is_loose = leave.is_announced or _is_inexact(working) or has_call(working, "^", "/", "frac")
        ranges |= {
            id(each): _in_last_place(each, _EITHER_WAY)
            for each in new
            if precision.may_be_rounded(each) or (is_loose and each.value not in kept)
        }
    gap = size(_enclosed(working, ranges) - _enclosed(written, ranges))
    return not gap > size(found) * _tolerance(working, written, is_rough)


def _tolerance(working: Expr, written: Expr, is_rough: bool) -> float:
    """How far the sides may lie apart for their size, beyond what their last digits allow."""
    if is_rough:
        return _ROUGHLY
    result = mantissa_of(written)
    by_hand = _BY_HAND / 20 if result and figures_of(result) > _FIGURES_BY_HAND else _BY_HAND
    if any(map(_has_a_tabled_factor, (working, written))):
        return _BY_HAND
    if _is_measured(working) or (_is_measured(written) and _is_inexact(working)):
        return by_hand
    if has_call(working, *_IRRATIONAL):
        is_evaluated = contents(written).has_decimal or has_call(working, "π") != has_call(written, "π")
        return (
            _BY_HAND / 2
            if is_evaluated
            else _BY_SERIES * has_call(written, "log", "ln", "exp", *TRIGONOMETRIC)
        )
    units = [*filter(None, map(read_unit, unit_words(written)))]
    if (
        contents(working).has_decimal
        and not _is_sum(working)
        and any(len(unit.dimensions) > 1 for unit in units)
    ):
        return by_hand
    return _FLOAT_NOISE * any(isinstance(part, Number) and part.places > 10 for part in walk(written))


def _range_of_result(
    result: Number, working: Expr, written: Expr, found: Value, leave: _Leave, is_rough: bool
) -> _Range:
    if not result.places and (zeros := _trailing_zeros(result)):
        figures = len(str(result.value)) - zeros
        if is_rough or (figures > 1 and (leave.is_announced or _is_inexact(working))):
            return _scaled(_NEAREST, Fraction(10**zeros))
    is_in_full = not has_call(written, "^", "scaled")
    if is_in_full and isinstance(found, fmpq) and found.q == 1 and found.height_bits() > _BALL_BITS:
        return _EXACTLY  # or the ball's own width would hide a slip
    if leave.is_announced:
        return _in_last_place(result, _EITHER_WAY)
    units = [*map(read_unit, unit_words(written)[-1:])]
    is_money = any(unit and unit.dimensions == _MONEY and unit.size == 1 for unit in units)
    is_fine = result.value * 10**result.places * _NEGLIGIBLE > 1  # its last digit is negligible
    if result.places or (written != result and has_call(written, "%", "scaled", "^")):
        if result.places == 1 and _is_short_sum(working):
            return _EXACTLY
        return _in_last_place(result, _EITHER_WAY if is_money or is_fine else _NEAREST_OR_CUT_OFF)
    # A whole number. Money that divides into cents is not rounded, and a sum looks like a forgotten borrow.
    is_cents = is_money and isinstance(found, fmpq) and (100 * found).q == 1
    is_count = units == [None] and not _is_sum(working)
    if (is_quotient(working) and leave.may_count and not is_cents) or is_count:
        return _EITHER_WAY
    if _is_short_sum(working):
        return _EXACTLY
    return _scaled(_NEAREST, min(Fraction(1), 2 * result.value * Fraction(_NEGLIGIBLE)))


def _in_last_place(numeral: Number, margins: _Range) -> _Range:
    return _scaled(margins, Fraction(1, 10**numeral.places))


def _scaled(margins: _Range, step: Fraction) -> _Range:
    return margins[0] * step, margins[1] * step


def _enclosed(side: Expr, ranges: Mapping[int, _Range]) -> Value:
    balls: dict[Expr, Value] = {}

    def blurred(part: Expr) -> Expr:
        if not isinstance(part, Number) or not any(margins := ranges.get(id(part), _EXACTLY)):
            return with_children(part, blurred)
        below, above = margins
        name = Symbol(f"#{len(balls)}")
        balls[name] = acb(arb(rational(part.value + (above - below) / 2), rational((above + below) / 2)))
        return name

    return evaluate(blurred(side), balls)


def figures_of(numeral: Number) -> int:
    """Without the zeros at either end."""
    return len(str(numeral.value * 10**numeral.places).strip("0"))


def _trailing_zeros(numeral: Number) -> int:
    digits = str(numeral.value)
    return len(digits) - len(digits.rstrip("0")) if numeral.value else 0


def _is_measured(side: Expr) -> bool:
    """Whether it has a number in scientific notation, as 6.02 × 10²³ is."""
    products = (part.args for part in walk(side) if isinstance(part, Call) and part.name == "*")
    return contents(side).has_decimal and any(any(map(is_power_of_ten, factors[1:])) for factors in products)


def _has_a_tabled_factor(side: Expr) -> bool:
    """Whether a change of unit takes a long factor. Tables differ in those: 4.184 or 4.186 J a calorie."""
    factors = (part.args[1] for part in walk(side) if isinstance(part, Call) and part.name == "converted")
    sizes = (factor.value for factor in factors if isinstance(factor, Number))
    return any(min(each.as_integer_ratio()) > _SHORT_FACTOR for each in sizes)


def _is_inexact(working: Expr) -> bool:
    """Whether one would give its value only to some significant figures."""
    value = value_of(working)
    if not isinstance(value, fmpq) or _is_measured(working):
        return True
    return decimal_places(fraction(value)) is None and (
        contents(working).has_decimal or has_call(working, "^")
    )


def _is_sum(working: Expr) -> bool:
    return isinstance(side := bare(working), Call) and side.name == "+"


def _is_short_sum(working: Expr) -> bool:
    """Whether it only adds and subtracts short decimals of one unit, and so is written in full."""
    terms = [*map(numeral_of, children(bare(working)))]
    measures = {*map(read_unit, unit_words(working))} - {None}
    return _is_sum(working) and len(measures) < 2 and all(t and t.places < 3 for t in terms)
