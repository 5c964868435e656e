"""Numerals with their signs and units, and the ways to bring the amounts in a relation into one unit."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import islice, product

from atomgraph.maths.limits import MAX_NESTING
from atomgraph.maths.tree import (
    Call,
    Expr,
    Number,
    Unread,
    Words,
    bare,
    call,
    has_call,
    number,
    walk,
    with_children,
)
from atomgraph.maths.units import Dimensions, Unit, read_unit, units_like

_WRAPPERS = ("-", "unit", "°", "%", "scaled", "converted")
_EVERYDAY_RATIOS = frozenset({3, 7, 12, 16, 24, 36, 60, 100, 1000, 3600, 5280})
_MAX_CONVERSIONS = 40


def numeral_of(side: Expr) -> Number | None:
    """The number that is all of a side, but for its sign or unit."""
    side = bare(side)
    if isinstance(side, Call) and side.name in _WRAPPERS:
        return numeral_of(side.args[0])
    return side if isinstance(side, Number) else None


def mantissa_of(side: Expr) -> Number | None:
    """As `numeral_of`, and also the 6.02 of 6.02 × 10²³."""
    match bare(side):
        case Call("*", (first, last)) if is_power_of_ten(last):
            return numeral_of(first)
        case Call(name, (inside, *_)) if name in _WRAPPERS:
            return mantissa_of(inside)
    return numeral_of(side)


def is_power_of_ten(part: Expr) -> bool:
    match bare(part):
        case Call("unit", (inside, _)):
            return is_power_of_ten(inside)
        case Call("^", (Number(10), exponent)):
            return numeral_of(exponent) is not None
    return False


def unit_words(expr: Expr) -> list[str]:
    """Of each amount in it that has a unit, in reading order."""
    return [part.text for part in walk(expr) if isinstance(part, Words)] if has_call(expr, "unit") else []


def with_remainder(division: Expr, quotient: Expr, remainder: Expr) -> Expr:
    """The right side of 17 ÷ 5 = 3 remainder 2. It is unread unless it follows a division."""
    left, whole = bare(division), numeral_of(quotient)
    if isinstance(left, Call) and left.name in ("/", "frac") and whole and not whole.places:
        return call("remainder", quotient, remainder)
    return Unread(span=quotient.span)


def conversions(link: Expr) -> Iterator[Expr]:
    """The relation with its amounts in one unit, or with a percentage taken of what stands before it."""
    forms = [link, _percent_of_what_precedes(link)] if has_call(link, "%") else [link]
    yield from forms[1:]
    scales = {part.args[1] for part in walk(link) if isinstance(part, Call) and part.name == "scaled"}
    yield from (_in_multiples_of(scale, link) for scale in scales)
    for targets in islice(product(*_targets(link)), _MAX_CONVERSIONS):
        if chosen := [target for target in targets if target]:
            yield from (in_units(chosen, form) for form in forms)


def in_units(targets: Sequence[Unit], part: Expr) -> Expr:
    """With each amount that converts to one of the targets multiplied up to it."""
    part = with_children(part, partial(in_units, targets))
    match part:
        case Call("unit", (amount, Words(text) as words)) if unit := read_unit(text):
            ratio = next(filter(None, map(unit.size_in, targets)), 1)
            return (
                part
                if ratio == 1
                else Call("unit", (call("converted", amount, number(ratio)), words), span=part.span)
            )
    return part


def _targets(link: Expr) -> list[list[Unit | None]]:
    """For each dimension: no conversion, the units that are written, and their everyday neighbours."""
    by_dimension: dict[Dimensions, dict[Unit | None, None]] = {}
    for unit in filter(None, map(read_unit, unit_words(link))):
        by_dimension.setdefault(unit.dimensions, {None: None})[unit] = None
    for targets in by_dimension.values():
        targets |= dict.fromkeys(near for unit in [*targets] if unit for near in _neighbours(unit))
    return [[*targets] for targets in by_dimension.values()]


@lru_cache(maxsize=256)
def _neighbours(unit: Unit) -> list[Unit]:
    ratios = {other: other.size / unit.size for other in units_like(unit)}
    return sorted(other for other, ratio in ratios.items() if max(ratio, 1 / ratio) in _EVERYDAY_RATIOS)


def _in_multiples_of(scale: Expr, part: Expr) -> Expr:
    """3 × 1.4 = 4.2 million counts in millions throughout."""
    part = with_children(part, partial(_in_multiples_of, scale))
    if isinstance(part, Call) and part.name == "scaled":
        return call("scaled", part.args[0], call("/", part.args[1], scale))
    return part


def _percent_of_what_precedes(part: Expr) -> Expr:
    """140 - 35% takes 35% of 140 away."""
    part = with_children(part, _percent_of_what_precedes)
    if (
        not isinstance(part, Call)
        or part.name != "+"
        or len(part.args) > MAX_NESTING
        or _is_percentage(part.args[0])
    ):
        return part
    total = part.args[0]
    for term in part.args[1:]:
        total = (
            call("*", total, call("+", number(1), term)) if _is_percentage(term) else call("+", total, term)
        )
    return total


def _is_percentage(term: Expr) -> bool:
    return isinstance(term, Call) and (
        term.name == "%" or (term.name == "-" and _is_percentage(term.args[0]))
    )


def with_scientific_divisors(expr: Expr) -> Expr:
    """Read 6 / 2 × 10³ as 6 / (2 × 10³)."""
    expr = with_children(expr, with_scientific_divisors)
    match expr:
        case Call("*", (Call("/", (top, Number() as bottom)), power, *rest)) if is_power_of_ten(power):
            quotient = call("/", top, call("*", bottom, power))
            return call("*", quotient, *rest) if rest else quotient
    return expr
