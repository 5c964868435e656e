"""Exact values of expressions, under each ordinary way to read them.

Notation is often ambiguous: is `9 / 3/4` 12 or 0.75, and is `3 hours` 3 or 180? Each ambiguity is a *choice*
with a few options, and a *reading* settles every choice. The empty reading is the plain one.
"""

import math
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from itertools import product
from operator import add, mul, sub, truediv
from types import MappingProxyType

from atomgraph.maths.limits import MAX_BITS, LimitError
from atomgraph.parse.prose.nouns import DIMENSION, SIZES
from atomgraph.parse.prose.syntax import Expression, Formula, Quantity, Unary, Variable

Value = Fraction | float  # a float only where a root is irrational
Reading = Mapping[str, str]
PLAIN: Reading = MappingProxyType({})
NO_NAMES: Mapping[str, Value] = MappingProxyType({})
_MAX_READINGS = 400


class UnreadableError(Exception):
    """The expression has no value that we can find: an unknown in it, say, or too many readings."""


class _Percent(Fraction):
    """A percentage that no operator has touched yet."""


def absolute(value: Value) -> Value:
    """`abs`, which loses the type of a union."""
    return -value if value < 0 else value


def _power(base: Value, exponent: Value) -> Value:
    if base not in (0, 1, -1) and absolute(exponent) * _bits(base) > 2 * MAX_BITS:
        raise LimitError(f"A power has more than about {MAX_BITS * 3 // 10} digits.")
    if exponent != int(exponent) and base < 0:
        raise UnreadableError
    try:
        return base ** int(exponent) if exponent == int(exponent) else math.pow(base, exponent)
    except (OverflowError, ValueError) as error:
        raise UnreadableError from error


def _root(value: Value) -> Value:
    if value < 0:
        raise UnreadableError
    if isinstance(value, Fraction):
        root = Fraction(math.isqrt(value.numerator), math.isqrt(value.denominator))
        if root * root == value:
            return root
    return math.sqrt(value)


def _bits(value: Value) -> int:
    if isinstance(value, float):
        return abs(math.frexp(value)[1]) + 1 if math.isfinite(value) else 2 * MAX_BITS
    return max(value.numerator.bit_length(), value.denominator.bit_length())


_OPERATORS: dict[str, tuple[int, Callable[[Value, Value], Value]]] = {
    "+": (2, add),
    "-": (2, sub),
    "*": (3, mul),
    "/": (3, truediv),
    "tight /": (3, truediv),  # 3/4
    "frac": (3, truediv),
    "juxtaposed": (3, mul),  # 2(3 + 4)
    "aside": (3, mul),  # 12 (3 * 4)
    "^": (5, _power),
    "and": (6, add),  # 1 hour 45 minutes
    "plus": (2, add),
    "minus": (2, sub),
    "from": (2, lambda less, more: more - less),  # 4 less than 22
    "times": (3, mul),
    "of": (3, mul),
    "over": (3, truediv),
}
PHRASES = frozenset({"plus", "minus", "from", "times", "of", "over"})
_OPERATOR_CHOICES = {
    "tight /": ("tight /", "first"),
    "juxtaposed": ("juxtaposed", "first"),
    "aside": ("aside", "ignored"),
    "^": ("sign", "last"),
}


def evaluate(
    expression: Expression, reading: Reading = PLAIN, names: Mapping[str, Value] = NO_NAMES
) -> Value:
    """Raises `UnreadableError`, `ZeroDivisionError` or `LimitError`."""
    if isinstance(expression, Quantity):
        return _quantity(expression, reading) if reading or expression.unit == "%" else expression.value
    if isinstance(expression, Formula):
        return _formula(expression, reading, names)
    if isinstance(expression, Variable):
        if expression.name not in names:
            raise UnreadableError
        return names[expression.name]
    value = evaluate(expression.operand, reading, names)
    if expression.operator == "sqrt":
        return _root(value)
    return value if expression.operator == "bullet" and "bullet" in reading else -value


def plain_value(expression: Expression) -> Fraction | None:
    """The exact value under the plain reading, if there is one."""
    try:
        value = evaluate(expression)
    except (UnreadableError, ZeroDivisionError, LimitError):
        return None
    return value if isinstance(value, Fraction) else None


def _quantity(quantity: Quantity, reading: Reading) -> Value:
    value = quantity.rival * quantity.magnitude if quantity.rival and "rival" in reading else quantity.value
    if quantity.magnitude > 1 and "magnitude" in reading:
        value /= int(reading["magnitude"])
    dimension = DIMENSION.get(quantity.unit, "")
    if target := reading.get(dimension, "whole" if quantity.unit == "%" else ""):
        value *= SIZES[dimension][quantity.unit] / SIZES[dimension][target]
    return _Percent(value) if quantity.unit == "%" else value


def _formula(formula: Formula, reading: Reading, names: Mapping[str, Value]) -> Value:
    operands, operators = _as_read(formula, reading) if reading else formula
    values = [evaluate(operands[0], reading, names)]
    waiting: list[tuple[float, str]] = []
    for operator, operand in zip(operators, operands[1:], strict=True):
        level = _precedence(operator, reading)
        while waiting and waiting[-1][0] >= level and operator != "^":
            _apply(waiting.pop()[1], values, reading)
        waiting.append((level, operator))
        values.append(evaluate(operand, reading, names))
    while waiting:
        _apply(waiting.pop()[1], values, reading)
    return values[0]


def _as_read(formula: Formula, reading: Reading) -> Formula:
    """Rewrite the formula where the reading takes part of it for prose, or a sign for a factor."""
    operands, operators = [formula.operands[0]], list[str]()
    for operator, operand in zip(formula.operators, formula.operands[1:], strict=True):
        base = operands[-1]
        if operator == "aside" and "aside" in reading:
            continue
        if "period" in reading and operand is _period(formula):
            continue
        if operator in PHRASES and reading.get("phrase") == "prose" and formula.operators[-1] not in PHRASES:
            operands, operators = [operand], []  # "half of 4 * 5 = 20" may equate only the symbols
        elif operator == "^" and "sign" in reading and isinstance(base, Unary) and base.operator == "-":
            operands[-1] = Unary("-", Formula((base.operand, operand), ("^",)))
        else:
            operands.append(operand)
            operators.append(operator)
    return Formula(tuple(operands), tuple(operators))


def _period(formula: Formula) -> Quantity | None:
    """The "3 years" of `6 inches/3 years * 4 intervals`, which may be part of a unit and no divisor."""
    match formula:
        case Formula(
            (Quantity() as amount, Quantity() as period, Quantity() as count), ("/" | "tight /", "*")
        ):
            return period if amount.unit and period.unit and count.unit not in ("", period.unit) else None
    return None


def _precedence(operator: str, reading: Reading) -> float:
    if reading.get(operator) == "last":
        return 2.5  # after products, and before sums
    if reading.get(operator) == "first":
        return 4
    if operator in PHRASES and reading.get("phrase") == "last":
        return 1
    return _OPERATORS[operator][0]


def _apply(operator: str, values: list[Value], reading: Reading) -> None:
    right, left = values.pop(), values[-1]
    function = _OPERATORS[operator][1]
    if (
        "percent" in reading
        and function in (add, sub)
        and type(right) is _Percent
        and type(left) is not _Percent
    ):
        right *= left  # $140 - 35%
    values[-1] = function(left, right)
    if _bits(values[-1]) > MAX_BITS:
        raise LimitError(f"A result has more than about {MAX_BITS * 3 // 10} digits.")


def readings(*expressions: Expression) -> Iterator[Reading]:
    """Every reading that could change one of the expressions, the plain one first."""
    yield PLAIN
    options: dict[str, list[str]] = {}
    for choice, option in sorted({pair for expression in expressions for pair in _choices(expression)}):
        options.setdefault(choice, [""]).append(option)
    if math.prod(map(len, options.values())) > _MAX_READINGS:
        raise UnreadableError
    for chosen in product(*options.values()):
        if reading := {choice: option for choice, option in zip(options, chosen, strict=True) if option}:
            yield reading


def _choices(expression: Expression) -> Iterator[tuple[str, str]]:
    match expression:
        case Quantity(unit=unit, magnitude=magnitude):
            if unit == "%":
                yield from (("share", "%"), ("percent", "of what precedes"))
            elif dimension := DIMENSION.get(unit):
                targets = {unit, "cent", "dollar"} if dimension == "money" else SIZES[dimension]
                yield from ((dimension, target) for target in targets)
            if expression.rival:
                yield "rival", "as in English"
            if magnitude > 1:
                yield "magnitude", str(magnitude)
        case Unary(operator, operand):
            if operator == "bullet":
                yield "bullet", "no sign"
            yield from _choices(operand)
        case Formula(operands, operators):
            yield from (
                _OPERATOR_CHOICES[operator] for operator in operators if operator in _OPERATOR_CHOICES
            )
            if operators == ("*", "tight /", "*"):
                yield "tight /", "last"  # 2*9/7*9 may be a fraction whose brackets were left out
            if _period(expression):
                yield "period", "part of a unit"
            if not PHRASES.isdisjoint(operators):
                yield from (("phrase", "last"), ("phrase", "prose"))
            for operand in operands:
                yield from _choices(operand)
