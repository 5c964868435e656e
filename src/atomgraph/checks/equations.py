"""Chains of equations between numbers."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

from atomgraph.checks.equality import Outcome, compare
from atomgraph.linking.reasoning import Node, Origin, Reasoning
from atomgraph.maths.numerals import readable
from atomgraph.parse.document import Equation, Form, Formula, Kind, Quantity, Side, Unary
from atomgraph.parse.readings import PLAIN, evaluate, plain_value
from atomgraph.parse.units import DIMENSION, SIZES
from atomgraph.report import Finding, FindingKind
from atomgraph.span import Span

# In such a problem, 5 + 4 need not be 9.
_OTHER_ARITHMETIC = re.compile(
    r"\bbase[- ]\$?(?:[0-9]|[a-z]\b|two|three|four|five|six|seven|eight|nine)|\bbinary|\boctal|\bhexadec"
    r"|[0-9]_\{?[0-9]|\bmodulo\b|\\[pb]?mod\b|\b(?:units|ones|tens|last|last two) digit"
    r"|\bdefined?\b|\boperation\b.{0,20}[*@#]",
    re.IGNORECASE,
)
_PRICES = ("money", "leg", "wheel", "point")


def is_ordinary_arithmetic(problem: str) -> bool:
    return not _OTHER_ARITHMETIC.search(problem)


def check_chain(reasoning: Reasoning, node: Node, equation: Equation) -> tuple[Outcome, Finding | None]:
    """The worst outcome among the links, with the finding if one fails."""
    worst = Outcome.EXACT if len(equation.sides) > 1 else Outcome.UNREAD
    for left, right in pairwise(equation.sides):
        if left.variables or right.variables:
            is_naming = not isinstance((left if left.variables else right).expression, Formula)
            worst = max(worst, Outcome.EXACT if is_naming and len(equation.sides) > 2 else Outcome.UNREAD)
            continue
        remainder = equation.remainder if right is equation.sides[-1] else None
        outcome = _check_link(reasoning, node, left, right, remainder)
        if outcome is Outcome.FAILS:
            span = Span(left.span.start, (remainder or right).span.end)
            message = _explain(reasoning, left, right, remainder)
            return outcome, Finding(FindingKind.FALSE_EQUATION, node.step, span, message, proved=True)
        worst = max(worst, outcome)
    return worst, None


def _check_link(
    reasoning: Reasoning, node: Node, left: Side, right: Side, remainder: Quantity | None
) -> Outcome:
    if remainder and (division := _whole_division(left, right)):
        dividend, divisor, quotient = division
        outcome = Outcome.EXACT if dividend == divisor * quotient + remainder.value else Outcome.FAILS
    else:
        outcome = compare(left, right)
    if outcome is not Outcome.FAILS:
        return outcome
    if _is_running_total(left, right) or _takes_first_terms_first(left, right):
        return Outcome.REREAD
    if left.clipped or right.clipped or _is_correspondence(left, right) or _is_modular(node):
        return Outcome.UNREAD
    rounded = {*_maybe_rounded(reasoning, node, left), *_maybe_rounded(reasoning, node, right)}
    return compare(left, right, rounded) if rounded and not remainder else outcome


def _whole_division(left: Side, right: Side) -> tuple[Fraction, Fraction, Fraction] | None:
    match left.expression, right.expression:
        case Formula((top, bottom), ("/" | "tight /" | "frac" | "over",)), Quantity(places=0) as quotient:
            dividend, divisor = plain_value(top), plain_value(bottom)
            if dividend is not None and divisor is not None:
                return dividend, divisor, quotient.value
    return None


def _is_running_total(left: Side, right: Side) -> bool:
    """In `5 * 16 = 80 - 26 = 54`, the result of one side is an operand of the next."""
    if not isinstance(right.expression, Formula) or (
        right.expression.operators == ("frac",) and right.clipped
    ):
        return False
    return any(
        compare(left, right._replace(expression=operand)) < Outcome.UNREAD
        for operand in (right.expression.operands[0], right.expression.operands[-1])
    )


def _takes_first_terms_first(left: Side, right: Side) -> bool:
    """In `32 + 54 + 12 = 32 + 54 = 86`, the writer takes the first terms first."""
    terms, first_terms = ([quantity.value for quantity in side.quantities] for side in (left, right))
    return 1 < len(first_terms) < len(terms) and first_terms == terms[: len(first_terms)]


def _is_correspondence(left: Side, right: Side) -> bool:
    """Whether "=" means "corresponds to", as in "3 parts = 24 tiles" or "2 adults + 1 child = $25"."""
    match left.expression, right.expression:
        case Quantity(form=Form.FRACTION, unit=""), Quantity() as share:
            return share.unit != "%" and share.value >= 1
        case ((Quantity() | Unary("-" | "bullet", Quantity())), _):
            return True
        case Formula(_, operators), claimed if {*operators} <= {"+", "plus", "and"}:
            things, results = (
                {DIMENSION.get(q.unit, q.unit) for q in side.quantities} for side in (left, right)
            )
            is_priced = isinstance(claimed, Formula) or not results.isdisjoint(_PRICES)
            return all(things) and things.isdisjoint(results) and is_priced
    return False


def _is_modular(node: Node) -> bool:
    tokens = node.sentence.tokens[:400] if node.sentence else ()
    return any(
        token.kind is Kind.OPAQUE and ("mod" in token.text or token.text == "\\equiv") for token in tokens
    )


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
        if source and source.equation:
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
