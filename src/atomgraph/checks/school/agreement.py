"""Whether a teacher would take two expressions as equal: with units, rounding and calculus."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from flint import arb, fmpq

from atomgraph.checks.algebra.probing import truths_at_probes
from atomgraph.maths.amounts import mantissa_of, unit_words
from atomgraph.maths.building import rational_of
from atomgraph.maths.calculus import CALCULUS, without_calculus
from atomgraph.maths.comparison import Truth
from atomgraph.maths.conditions import midpoint
from atomgraph.maths.evaluation import evaluate, value_of
from atomgraph.maths.limits import MAX_BITS, UnreadError
from atomgraph.maths.notation import TRIGONOMETRIC
from atomgraph.maths.numerals import decimal_places
from atomgraph.maths.quantities import in_si, last_place, si_size, significant_figures, unit_of, without_units
from atomgraph.maths.readings import readings
from atomgraph.maths.series import without_dots
from atomgraph.maths.tree import (
    Call,
    Either,
    Expr,
    Relation,
    call,
    children,
    contents,
    has_call,
    has_kind,
    is_closed,
    number,
    relation,
    walk,
    with_children,
)
from atomgraph.maths.units import Unit, read_unit
from atomgraph.maths.values import Value, equal, fraction, size

FLOAT_NOISE = Fraction(1, 10**12)
_LARGEST = arb(10) ** 100
_SMOOTH = TRIGONOMETRIC | {"+", "-", "*", "implicit", "/", "frac", "()", "^", "exp", "e", "π"}
_HALF = Fraction(1, 2)
_MAX_READINGS = 12
_CARRIED = Fraction(1, 100)  # how far rounded operands may move a result, for its size
_ROUGH_FACTOR, _FAR_OFF = Fraction(3, 100), Fraction(1, 4)  # 5 miles are 8 km, and tons differ
_IN_KELVIN = {  # each scale's degree, and its zero
    read_unit("K"): (Fraction(1), Fraction(0)),
    read_unit("°C"): (Fraction(1), Fraction("273.15")),
    read_unit("°F"): (Fraction(5, 9), Fraction("459.67") * 5 / 9),
}


class Leeway(NamedTuple):
    """What a page allows.

    Attributes:
        figures: The fewest significant figures to which a whole number may be rounded, or None if it may not.
        has_rounded: Something was rounded earlier.
        units: Those in which a number with no unit may be meant.
    """

    figures: int | None = None
    has_rounded: bool = False
    units: frozenset[Unit] = frozenset()


STRICT = Leeway()


@lru_cache(maxsize=256)  # each line is compared with the task
def worked_out(expr: Expr) -> Expr:
    """In its usual reading, with its series and its calculus done."""
    expr = _as_usual(expr)
    return without_calculus(without_dots(expr) if has_call(expr, "…") else expr)


def _as_usual(expr: Expr) -> Expr:
    return with_children(expr, _as_usual) if has_kind(expr, Either) else expr


def agreement(left: Expr, right: Expr, leeway: Leeway = STRICT) -> Truth:
    """In the kindest reading. It is `right` that may be a rounding of `left`."""
    best, claim = Truth.FALSE, relation(left, "=", right)
    if not is_closed(claim) and not has_call(claim, *CALCULUS, "…"):
        return _for_any_value(claim)
    ways = [claim] if mantissa_of(left) and mantissa_of(right) else [*readings(claim)]
    best = Truth.UNKNOWN if len(ways) > _MAX_READINGS else best
    for index, reading in enumerate(ways[:_MAX_READINGS]):
        found = Truth.UNKNOWN
        with suppress(UnreadError):
            found = _as_read(*map(worked_out, children(reading)), leeway=leeway)
        if found is not Truth.UNKNOWN or index == 0:
            best = min(best, found)
        if best is Truth.EXACT:
            break
    return best


def _as_read(left: Expr, right: Expr, *, leeway: Leeway) -> Truth:
    if not (is_closed(left) and is_closed(right)):
        return _for_any_value(relation(left, "=", right))
    if has_call(left, "unit") and has_call(right, "unit"):
        return _of_amounts(left, right, leeway)
    if has_call(left, "unit") or has_call(right, "unit"):
        return _with_one_unit(left, right, leeway)
    return _of_numbers(left, right, leeway)


def _for_any_value(claim: Relation) -> Truth:
    """By the first probe, at which nothing is true by chance. Only with branches do the others count."""
    truths = (found for found in truths_at_probes(claim) if found is not Truth.UNKNOWN)
    first = next(truths, Truth.UNKNOWN)
    has_branches = has_call(claim, "abs") or (first is Truth.FALSE and not _has_one_branch(claim))
    if has_branches and any((found is Truth.FALSE) != (first is Truth.FALSE) for found in truths):
        return Truth.UNKNOWN
    return first


def _has_one_branch(claim: Relation) -> bool:
    """Whether what is false at one value is false at nearly all, as it is with no root or logarithm."""
    powers = (part.args for part in walk(claim) if isinstance(part, Call) and part.name == "^")
    return contents(claim).calls <= _SMOOTH and all(
        base == call("e") or (rational_of(base) or 0) > 0 or (rational_of(exponent) or _HALF).denominator == 1
        for base, exponent in powers
    )


def _of_numbers(left: Expr, right: Expr, leeway: Leeway) -> Truth:
    found, claimed = evaluate(left), evaluate(right)
    if equal(found, claimed):
        return Truth.EXACT
    value, said = approximately(found), approximately(claimed)
    if _is_rounded_to(value, right, leeway) or (
        not mantissa_of(right) and _is_rounded_to(said, left, STRICT)
    ):
        return Truth.ROUNDED
    if contents(right).has_decimal and abs(value - said) < FLOAT_NOISE * abs(value):
        return Truth.ROUNDED
    if abs(value - said) > _CARRIED * abs(value):
        return Truth.FALSE
    if leeway.has_rounded and (leeway.figures or contents(right).has_decimal):
        return Truth.ROUNDED
    has_rounded_part = not mantissa_of(right) and never_ends(left) and contents(right).has_decimal
    return (
        Truth.UNKNOWN
        if has_rounded_part or (has_call(left, "π") and not has_call(right, "π"))
        else Truth.FALSE
    )


def approximately(value: Value) -> Fraction:
    """Raises `UnreadError` for one that is not real, or is too long to show."""
    if not size(value) < _LARGEST or (isinstance(value, fmpq) and value.height_bits() > MAX_BITS):
        raise UnreadError
    return fraction(midpoint(value)) if size(value) > 1 / _LARGEST else Fraction(0)


def never_ends(expr: Expr) -> bool:
    """Whether some part of it has no exact decimal."""
    values = (value for part in walk(expr) if (value := value_of(part)) is not None)
    return any(not isinstance(value, fmpq) or decimal_places(fraction(value)) is None for value in values)


def _is_rounded_to(value: Fraction, result: Expr, leeway: Leeway) -> bool:
    """Rounded, or else cut off."""
    numeral = mantissa_of(result)
    if not numeral or not (place := last_place(result, zeros_count=False)):
        return bool(numeral and leeway.figures == 1 and 2 * abs(value) * 10**numeral.places <= 1)  # to zero
    said = approximately(evaluate(result))
    is_allowed = numeral.places or (leeway.figures and significant_figures(numeral).start >= leeway.figures)
    if not is_allowed and leeway.figures and len(significant_figures(numeral)) > 1:
        place, is_allowed = place / 10, True  # its first zero counts
    is_cut_off = numeral.places and 0 < abs(value) - abs(said) < place and value * said > 0
    return bool(is_allowed and (2 * abs(value - said) <= place or is_cut_off))


def _of_amounts(left: Expr, right: Expr, leeway: Leeway) -> Truth:
    source, target = unit_of(left), unit_of(right)
    are_alone = mantissa_of(left) and mantissa_of(right)
    if are_alone and source != target and {source, target} <= _IN_KELVIN.keys():
        return _of_temperatures(left, right)
    if source.dimensions != target.dimensions:
        found = min(_of_numbers(form(left), form(right), leeway) for form in (without_units, in_si))
        return Truth.UNKNOWN if are_alone or found is Truth.FALSE else found
    converted, said = in_unit(left, target), _number_in(right, target)
    if (found := _of_numbers(converted, said, leeway)) is not Truth.FALSE:
        return found
    amounts = [part for part in walk(left) if isinstance(part, Call) and part.name == "unit"]
    if not are_alone and len(amounts) == 1 and _of_numbers(without_units(left), said, leeway) is Truth.EXACT:
        return _of_numbers(in_unit(amounts[0], target), said, leeway)  # 2 km × 1000 = 2000 m
    units = [unit for unit in map(unit_of, amounts) if unit.size_in(target)]
    has_tons = read_unit("ton") in (*units, target)  # 2,000 lb looks everyday, but is only one of several
    if not has_tons and all(is_everyday(unit.size / target.size) for unit in units):
        return Truth.FALSE
    value = approximately(evaluate(converted))
    gap = abs(value - approximately(evaluate(said)))
    return (
        Truth.ROUNDED
        if gap <= _ROUGH_FACTOR * abs(value)
        else Truth.FALSE
        if gap > _FAR_OFF * abs(value)
        else Truth.UNKNOWN
    )


def in_unit(amount: Expr, unit: Unit) -> Expr:
    """The number that it is in that unit."""
    return call("/", in_si(amount), number(si_size(unit)))


def _number_in(amount: Expr, unit: Unit) -> Expr:
    """As it is written, where it has only that unit."""
    return without_units(amount) if len(unit_words(amount)) == 1 else in_unit(amount, unit)


def is_everyday(ratio: Fraction) -> bool:
    """Whether it is made of tens, sixties and the like, as the factors that are learned by heart are."""
    product = abs(ratio.numerator * ratio.denominator)
    return bool(product) and 30 ** product.bit_length() % product == 0


def _of_temperatures(left: Expr, right: Expr) -> Truth:
    """Equal numbers may be of a difference in temperature."""
    numbers = [approximately(evaluate(side)) for side in (left, right)]
    scales = (_IN_KELVIN[unit_of(side)] for side in (left, right))
    a, b = (value * degree + zero for value, (degree, zero) in zip(numbers, scales, strict=True))
    if abs(a - b) < 1:
        return Truth.EXACT if a == b else Truth.ROUNDED
    return Truth.UNKNOWN if numbers[0] == numbers[1] else Truth.FALSE


def _with_one_unit(left: Expr, right: Expr, leeway: Leeway) -> Truth:
    """The side with none may be meant in the same unit, in SI units, or in one that the page has."""
    measured = left if has_call(left, "unit") else right
    unit, found = unit_of(measured), Truth.FALSE
    for other in (unit, *_likely_units(unit, leeway.units)):
        if measured is left:
            found = min(found, _of_numbers(in_unit(left, other), right, leeway))
        else:
            converted = call("*", left, number(other.size / unit.size))
            found = min(found, _of_numbers(converted, _number_in(right, unit), leeway))
        if found is Truth.EXACT:
            return found
    is_a_conversion = any(
        _of_numbers(
            call("*", without_units(left), number(Fraction(1000) ** power)), without_units(right), leeway
        )
        is not Truth.FALSE
        for power in range(-2, 3)
    )
    return Truth.UNKNOWN if found is Truth.FALSE and (is_a_conversion or unit in _IN_KELVIN) else found


def _likely_units(unit: Unit, written: frozenset[Unit]) -> Iterator[Unit]:
    yield Unit(unit.size / si_size(unit), unit.dimensions)
    powers = (each.raised(power) for each in written for power in (1, 2, 3))
    pairs = (a.times(b.raised(power)) for a, b in permutations(written, 2) for power in (1, -1))
    yield from {each for each in (*powers, *pairs) if each.dimensions == unit.dimensions}
