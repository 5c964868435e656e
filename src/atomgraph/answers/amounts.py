"""Two single values: numbers with their units and rounding, or expressions."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice, product
from typing import NamedTuple

from flint import acb, fmpq

from atomgraph.answers.expressions import same_expression
from atomgraph.answers.outcomes import Same, at_best_unsure, some
from atomgraph.maths.evaluation import evaluate
from atomgraph.maths.limits import UnreadError
from atomgraph.maths.readings import readings
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import Call, Expr, Number, bare, call, number, unknowns
from atomgraph.maths.values import Value, equal, rational, size
from atomgraph.parse.answer.measures import Unit, without_unit

_FLOAT_DIGITS, _FLOAT_NOISE = 10**12, 1e-12  # a decimal with more digits than this came from a float
_ROUGH_CONSTANTS = 1e-3  # how far π = 3.14 or √2 = 1.414 moves a result
_EXACT_SIZE = 1e12  # two greater values that are only enclosed may differ by a whole number unseen
_MAX_READINGS = 4
_WHOLE = {"%": call("%", number(1)), "degree": call("°", number(1))}


class _Measured(NamedTuple):
    value: Value
    digits: int = 0  # as one whole number, if it is written in plain digits: 314 for 3.14
    places: int = 0

    @property
    def last_place(self) -> Value:
        return self.value / self.digits


def same_amount(a: Expr, b: Expr) -> Same:
    (a, a_unit), (b, b_unit) = without_unit(a), without_unit(b)
    if a_unit.name and b_unit.name:
        return _same_measure(a, a_unit, b, b_unit)
    if a_unit.magnitude > 1 and b_unit.magnitude > 1:
        return _same_value(a, b, number(Fraction(a_unit.magnitude, b_unit.magnitude)))
    if (same := _same_value(a, b)) or a_unit == b_unit:
        return same
    return some([same, *_without_its_unit(a, a_unit, b), *_without_its_unit(b, b_unit, a)])


def _same_measure(a: Expr, a_unit: Unit, b: Expr, b_unit: Unit) -> Same:
    if not (a_unit.per and b_unit.per):
        a_unit, b_unit = a_unit._replace(per=""), b_unit._replace(per="")  # "$5 a day" and "$5"
    if ratio := a_unit.size_in(b_unit):
        return _same_value(a, b, number(ratio * a_unit.magnitude / b_unit.magnitude))
    same_number = _same_value(a, b)
    if a_unit.name == b_unit.name:
        return at_best_unsure(same_number)  # cm for cm²
    return False if same_number else None  # 5 feet are not 5 metres, but 1 inch is 2.54 cm


def _without_its_unit(amount: Expr, unit: Unit, plain: Expr) -> Iterator[Same]:
    """25% is 0.25, 30° is π/6 and 3 million is 3,000,000, while 2 hours may or may not be 120."""
    if unit.magnitude > 1:
        yield _same_value(amount, plain, number(unit.magnitude))
    if unit.name in _WHOLE:
        yield _same_value(amount, plain, _WHOLE[unit.name])
        return
    for other in unit.alternatives():
        if _same_value(amount, plain, number(unit.size_in(other) or 1)):
            yield None


def _same_value(a: Expr, b: Expr, scale: Expr | None = None) -> Same:
    """Whether `a` times `scale` is `b`. Notation that can be read in two ways differs only if both do."""
    usual, *others = product(islice(readings(a), _MAX_READINGS), islice(readings(b), _MAX_READINGS))
    same = _same_reading(*usual, scale)
    return None if same is False and any(_same_reading(*pair, scale) for pair in others) else same


def _same_reading(a: Expr, b: Expr, scale: Expr | None) -> Same:
    if a == b and not scale:
        return True
    if unknowns(a) or unknowns(b):
        return same_expression(call("*", a, scale) if scale else a, b)
    if isinstance(a, Number) and isinstance(b, Number) and a.base != b.base:
        has_same_digits = spell(a).rstrip("₀₁₂₃₄₅₆₇₈₉") == spell(b).rstrip("₀₁₂₃₄₅₆₇₈₉")
        if has_same_digits and 10 in (a.base, b.base):
            return True  # the base was left off
        return at_best_unsure(a.value == b.value)
    if _is_infinite(a) or _is_infinite(b):
        return a == b
    try:
        left, right = _measured(a), _measured(b)
        return _same_number(left._replace(value=left.value * evaluate(scale)) if scale else left, right)
    except UnreadError:
        return None


def _is_infinite(expr: Expr) -> bool:
    return expr in (call("∞"), call("-", call("∞")))


def _measured(expr: Expr) -> _Measured:
    match bare(expr):
        case (
            Number(value, places)
            | Call("-", (Number(value, places),))
            | Call("*", (Number(value, places), Call("^", (Number(10), _))))
        ):
            return _Measured(evaluate(expr), int(value * 10**places), places)
    return _Measured(evaluate(expr))


def _same_number(a: _Measured, b: _Measured) -> Same:
    if equal(a.value, b.value):
        is_exact = isinstance(a.value, fmpq) and isinstance(b.value, fmpq)
        return True if is_exact or size(a.value) < _EXACT_SIZE else None
    return some(_rounds(short, full) for short, full in ((a, b), (b, a)) if short.digits)


def _rounds(short: _Measured, full: _Measured) -> Same:
    """Whether a number in digits stands for a value that needs more of them."""
    gap, step = size(short.value - full.value), size(short.last_place)
    if short.places and short.digits > _FLOAT_DIGITS and gap <= _FLOAT_NOISE * size(short.value):
        return True
    steps = full.value / short.last_place
    if isinstance(steps, fmpq) and steps.q == 1:
        return False  # it could have been written exactly
    is_nearest = size(steps - short.digits) <= size(rational(Fraction(1, 2)))
    if not short.places:
        return None if is_nearest and short.digits >= 100 else False
    if is_nearest and short.digits >= (10 if short.places > 1 else 100):
        return True
    is_rough = (isinstance(full.value, acb) or not full.digits) and gap < _ROUGH_CONSTANTS * size(full.value)
    return None if gap < step or is_rough else False
