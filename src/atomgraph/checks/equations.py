"""Chains of equations between numbers."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

from atomgraph.checks.equality import compare
from atomgraph.checks.evidence import Outcome
from atomgraph.checks.excuses import Link, excuse
from atomgraph.checks.rounding import is_announced
from atomgraph.linking.reasoning import Node, Origin, Reasoning
from atomgraph.maths.numerals import readable
from atomgraph.parse.prose.ambiguities import PLAIN, evaluate, plain_value
from atomgraph.parse.prose.nouns import DIMENSION, SIZES
from atomgraph.parse.prose.syntax import Equation, Formula, Quantity, Side
from atomgraph.report import Finding, FindingKind
from atomgraph.span import Span

_THIRDS = {Fraction(hundredths, 100) for hundredths in (33, 66, 67)}


def check_chain(reasoning: Reasoning, node: Node, equation: Equation) -> tuple[Outcome, Finding | None]:
    """The worst outcome among the links. The finding is of a link that fails, or else of one that rounds."""
    worst, rounding = Outcome.EXACT if len(equation.sides) > 1 else Outcome.UNREAD, None
    for left, right in pairwise(equation.sides):
        if left.variables or right.variables:
            is_naming = not isinstance((left if left.variables else right).expression, Formula)
            worst = max(worst, Outcome.EXACT if is_naming and len(equation.sides) > 2 else Outcome.UNREAD)
            continue
        remainder = equation.remainder if right is equation.sides[-1] else None
        outcome = _check_link(reasoning, node, left, right, remainder)
        span = Span(left.span.start, (remainder or right).span.end)
        if outcome is Outcome.FAILS:
            message = _explain(reasoning, left, right, remainder)
            return outcome, Finding(
                FindingKind.FALSE_EQUATION, node.step, span, message, proved=True, rule="arithmetic"
            )
        if outcome is Outcome.ROUNDED and not rounding:
            message = f"{reasoning.quote(span)} is not exact. It was allowed as rounding."
            rounding = Finding(FindingKind.ROUNDED, node.step, span, message)
        worst = max(worst, outcome)
    return worst, rounding


def _check_link(
    reasoning: Reasoning, node: Node, left: Side, right: Side, remainder: Quantity | None
) -> Outcome:
    if remainder and (division := _whole_division(left, right)):
        outcome = Outcome.EXACT if _leaves(*division, remainder.value) else Outcome.FAILS
    else:
        outcome = compare(left, right, is_announced=False)
        if outcome is Outcome.FAILS and is_announced(
            reasoning.document, Span(left.span.start, right.span.end)
        ):
            outcome = compare(left, right)
    if outcome is not Outcome.FAILS:
        return outcome
    if excused := excuse(Link(reasoning.document, node, left, right)):
        return excused
    rounded = {*_maybe_rounded(reasoning, node, left), *_maybe_rounded(reasoning, node, right)}
    return compare(left, right, rounded) if rounded and not remainder else outcome


def _leaves(dividend: Fraction, divisor: Fraction, quotient: Fraction, remainder: Fraction) -> bool:
    """Some call the fraction that is left a remainder: 7 / 2 = 3 remainder 1/2."""
    return dividend - divisor * quotient in (remainder, remainder * divisor if remainder < 1 else remainder)


def _whole_division(left: Side, right: Side) -> tuple[Fraction, Fraction, Fraction] | None:
    match left.expression, right.expression:
        case Formula((top, bottom), ("/" | "tight /" | "frac" | "over",)), Quantity(places=0) as quotient:
            dividend, divisor = plain_value(top), plain_value(bottom)
            if dividend is not None and divisor is not None:
                return dividend, divisor, quotient.value
    return None


def _maybe_rounded(reasoning: Reasoning, node: Node, side: Side) -> Iterator[Quantity]:
    """Decimals such as 0.33 that are no given, and that no earlier step is known to have found exactly."""
    if not isinstance(side.expression, Formula):
        return
    uses = {use.span: use for use in node.uses}
    for quantity in side.quantities:
        if not quantity.places or not quantity.approx:
            continue
        use = uses.get(quantity.span)
        source = reasoning.nodes[use.sources[0]] if use and use.origin is Origin.SOURCE else None
        if quantity.value % 1 in _THIRDS and not (source and source.step is None):
            yield quantity
        elif source and source.equation:
            if plain_value(source.equation.working.expression) not in (quantity.value, quantity.value / 100):
                yield quantity
        elif (
            not (source and source.step is None)
            and quantity.places > 1
            and quantity.value.denominator % 25 == 0
        ):
            yield quantity


def _explain(reasoning: Reasoning, left: Side, right: Side, remainder: Quantity | None) -> str:
    working, claim = reasoning.quote(left.span), reasoning.quote(right.span)
    if remainder and (division := _whole_division(left, right)) and division[1]:
        quotient, rest = divmod(division[0], division[1])
        return f"{working} is {quotient} remainder {readable(rest)}, not {claim} remainder {remainder.value}."
    unit = _shared_unit(left, right)
    try:
        value = Fraction(
            evaluate(left.expression, {DIMENSION[unit]: unit} if unit not in ("", "%") else PLAIN)
        )
        found = readable(100 * value if unit == "%" else value)
        if isinstance(right.expression, Formula):
            return f"{working} is {found}, but {claim} is {readable(Fraction(evaluate(right.expression)))}."
    except ZeroDivisionError:
        return f"{working} = {claim} divides by zero."
    if unit == "%":
        return f"{working} is {found}%, not {claim}."
    if unit and not unit.isalpha():
        return f"{working} is {unit}{found}, not {claim}."
    if unit:
        return f"{working} {left.quantities[-1].after}".strip() + f" is {found} {unit}s, not {claim}."
    return f"{working} is {found}, not {claim}."


def _shared_unit(left: Side, right: Side) -> str:
    """The result's unit, where the true value reads best in it: a percentage, or a sum over several units."""
    unit = right.expression.unit if isinstance(right.expression, Quantity) else ""
    if unit == "%":
        return unit if not any(q.approx == 100 or q.unit == "%" for q in left.quantities) else ""
    is_sum = isinstance(left.expression, Formula) and {*left.expression.operators} <= {"+", "-", "and"}
    units = {quantity.unit for quantity in left.quantities} & SIZES.get(DIMENSION.get(unit, ""), {}).keys()
    return unit if is_sum and units - {unit} else ""
