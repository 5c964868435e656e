"""Whether two sides of an equation are equal, under any ordinary reading."""

import math
from collections.abc import Mapping, Set
from fractions import Fraction

from atomgraph.checks.evidence import Outcome
from atomgraph.checks.rounding import goes_without_saying
from atomgraph.parse.prose.ambiguities import (
    NO_NAMES,
    Reading,
    UnreadableError,
    Value,
    absolute,
    evaluate,
    readings,
)
from atomgraph.parse.prose.syntax import Expression, Formula, Quantity, Side, Unary

_ROUGHLY = Fraction(3, 100)  # how far apart the sides of ≈ may be
_FLOAT_ERROR = Fraction(1, 10**12)  # as in 10 / 3 = 3.3333333333333335


def compare(
    left: Side,
    right: Side,
    rounded: Set[Quantity] = frozenset(),
    names: Mapping[str, Value] = NO_NAMES,
    is_announced: bool = True,
) -> Outcome:
    """`rounded` are operands that may have been rounded, which widens what the result may be.

    Where rounding `is_announced`, the last digit may go either way. Elsewhere it must go without saying.
    """
    outcome = Outcome.FAILS
    try:
        for reading in readings(left.expression, right.expression):
            try:
                found, claimed = (
                    evaluate(left.expression, reading, names),
                    evaluate(right.expression, reading, names),
                )
            except ZeroDivisionError:
                continue
            if is_equal(found, claimed):
                return Outcome.REREAD if reading else Outcome.EXACT
            gap, step, slack = claimed - found, _last_place(right.expression, reading), _slack(right, rounded)
            is_rough = right.relation == "≈" and _is_round_figure(found, claimed)
            is_near = absolute(gap) < step + slack * absolute(found)
            if is_rough or (
                is_near
                and (
                    is_announced
                    or slack
                    or goes_without_saying(left.expression, right.expression, found, gap, step)
                )
            ):
                outcome = Outcome.ROUNDED
    except UnreadableError:
        return min(outcome, Outcome.UNREAD)
    return outcome


def is_equal(a: Value, b: Value) -> bool:
    if isinstance(a, float) or isinstance(b, float):
        return math.isclose(a, b, rel_tol=1e-9, abs_tol=1e-12)
    return a == b


def _slack(claimed: Side, rounded: Set[Quantity]) -> Fraction:
    """How far off a result may be, for its size."""
    noise = _FLOAT_ERROR * any(quantity.places > 10 for quantity in claimed.quantities)
    carried = sum(Fraction(1, 10**quantity.places) / quantity.value for quantity in rounded)
    return noise + carried + _ROUGHLY * (claimed.relation == "≈")


def _last_place(claimed: Expression, reading: Reading) -> Value:
    """The worth of the last digit written. A result within that was rounded, up or down."""
    match claimed:
        case Quantity(parts=()):
            places = 3 if claimed.rival else claimed.places  # "1.250" is exact or has three decimals
            step = Fraction(claimed.magnitude, 10**places)
            return evaluate(claimed._replace(value=step, rival=None), reading)
        case Unary("-", operand):
            return _last_place(operand, reading)
        case Formula(operands, operators) if {*operators} <= {"+", "-"}:
            return sum(_last_place(o, reading) for o in operands if isinstance(o, Quantity) and o.places > 1)
    return 0


def _is_round_figure(found: Value, claimed: Value) -> bool:
    """28.57 ≈ 30."""
    digits = str(claimed)
    step: int = 10 ** (len(digits) - len(digits.rstrip("0")))
    return digits.isdigit() and 2 * absolute(found - claimed) <= min(step, claimed)
