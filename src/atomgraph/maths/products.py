"""Products and quotients on one line, which people group in more than one way."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise

from atomgraph.maths.amounts import is_power_of_ten
from atomgraph.maths.limits import MAX_NESTING, UnreadError
from atomgraph.maths.notation import TRIGONOMETRIC
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import (
    Applied,
    Call,
    Either,
    Expr,
    Listing,
    Matrix,
    Number,
    Symbol,
    bare,
    call,
    has_call,
)
from atomgraph.span import Span

_TAKE_BARE_OPERANDS = frozenset({*TRIGONOMETRIC, "log", "ln"})
_DIVISIONS = ("/", "÷")


def side_by_side(factors: list[Expr]) -> Expr:
    """Factors with no sign between. A whole number before a fraction may also be a mixed number."""
    match factors:
        case [Number(places=0) as whole, Call("frac", (Number(top), Number(bottom))) as part, *rest]:
            mixed, product = call("+", whole, part), call("implicit", *factors)
            if top < bottom:
                usual = call("implicit", mixed, *rest) if rest else mixed
                return Either(usual, (product,), span=product.span)
            return Either(product, (call("*", mixed, *rest),), span=product.span)
    for left, right in pairwise(factors):
        if isinstance(left, Number) and isinstance(right, Number):
            raise UnreadError
    factors = [
        part
        for is_point, run in groupby(factors, _is_a_point)
        for part in (_one_name([*run]) if is_point else run)
    ]
    return call("implicit", *factors) if factors[1:] else factors[0]


def _is_a_point(factor: Expr) -> bool:
    match factor:
        case Symbol(name):
            return re.fullmatch("[A-Z]{1,2}'*", name) is not None
        case Applied(name):
            return re.fullmatch("[A-Z]{1,2}_", name) is not None
    return False


def _one_name(points: list[Expr]) -> list[Expr]:
    """Capitals side by side name one length, as AB does: O₁B is not O₁ times B."""
    if len(points) == 1:
        return points
    return [Symbol("".join(map(spell, points)), span=Span(points[0].span.start, points[-1].span.end))]


def join(operands: list[Expr], operators: list[str]) -> Expr:
    """From left to right, with the other groupings that a slash allows."""
    if sum(operator not in "*×" for operator in operators) > MAX_NESTING:
        raise UnreadError
    usual = _left_to_right(operands, operators)
    groupings = (_slashes_first, _factors_after_slash, _all_below_slash, _all_in_operand)
    others = [other for grouping in groupings if (other := grouping(operands, operators))]
    if scientific := _powers_of_ten_first(operands, operators):
        usual, others = scientific, [usual, *others]
    return Either(usual, tuple(others), span=usual.span) if others else usual


def _powers_of_ten_first(operands: list[Expr], operators: list[str]) -> Expr | None:
    """The 9.11 × 10⁻³¹ below a slash is one number."""
    numbers, between = [operands[0]], list[str]()
    for operator, operand in zip(operators, operands[1:], strict=True):
        is_below = between[-1:] == ["/"] and isinstance(numbers[-1], Number)
        if is_below and operator in "*×" and is_power_of_ten(operand):
            numbers[-1] = call("*", numbers[-1], operand)
        else:
            numbers.append(operand)
            between.append(operator)
    return _left_to_right(numbers, between) if len(numbers) < len(operands) else None


def _left_to_right(operands: Sequence[Expr], operators: Sequence[str]) -> Expr:
    factors = [operands[0]]
    for operator, operand in zip(operators, operands[1:], strict=True):
        if operator == "*" or (operator == "×" and not isinstance(bare(operand), Matrix | Listing)):
            factors.append(operand)
        else:
            name = {"÷": "/", "×": "cross"}.get(operator, operator)
            factors = [call(name, _product(factors), operand)]
    return _product(factors)


def _product(factors: Sequence[Expr]) -> Expr:
    return call("*", *factors) if len(factors) > 1 else factors[0]


def _slashes_first(operands: list[Expr], operators: list[str]) -> Expr | None:
    """2/3 ÷ 4/5 and 2/3 / 4/5 divide one fraction by another."""
    if sum(operator in _DIVISIONS for operator in operators) < 2:
        return None
    tight = [
        operator == "/" and left.span.end + 1 == right.span.start
        for left, operator, right in zip(operands, operators, operands[1:], strict=False)
    ]
    if all(tight) or not any(tight):
        tight = [
            operator == "/" and (len(operators) - index) % 2 == 1 for index, operator in enumerate(operators)
        ]
    fractions, between = [operands[0]], []
    for is_tight, operator, operand in zip(tight, operators, operands[1:], strict=True):
        if is_tight:
            fractions[-1] = call("/", fractions[-1], operand)
        else:
            fractions.append(operand)
            between.append(operator)
    return _left_to_right(fractions, between)


def _factors_after_slash(operands: list[Expr], operators: list[str]) -> Expr | None:
    """1/2x may be half of x."""
    flat, signs = [operands[0]], []
    for operator, operand in zip(operators, operands[1:], strict=True):
        factors: tuple[Expr, ...] = (operand,)
        if operator in _DIVISIONS and isinstance(operand, Call) and operand.name == "implicit":
            factors = operand.args
        flat += factors
        signs += [operator, *"*" * (len(factors) - 1)]
    return _left_to_right(flat, signs) if len(flat) > len(operands) else None


def _all_in_operand(operands: list[Expr], operators: list[str]) -> Expr | None:
    """sin 2 · 30° may be the sine of it all, and 8^2/3 a power of two thirds."""
    match operands:
        case [*factors, Call("^", (base, Number() as top)), Number() as bottom] if operators[-1] == "/":
            if top.span.end - top.span.start == len(str(top.value)) and top.span.end + 1 == bottom.span.start:
                return _left_to_right([*factors, call("^", base, call("/", top, bottom))], operators[:-1])
        case [Call(name, (inside, *base)) as first, second] if name in _TAKE_BARE_OPERANDS:
            if inside.span.end == first.span.end and not has_call(second, *_TAKE_BARE_OPERANDS):
                return call(name, _left_to_right([inside, second], operators), *base)
    return None


def _all_below_slash(operands: list[Expr], operators: list[str]) -> Expr | None:
    """7!/3!*4! may divide by both factorials."""
    if "/" not in operators[:-1]:
        return None
    cut = operators.index("/") + 1
    top = _left_to_right(operands[:cut], operators[: cut - 1])
    return call("/", top, _left_to_right(operands[cut:], operators[cut:]))
