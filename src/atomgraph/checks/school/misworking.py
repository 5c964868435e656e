"""Rulings against an entry, each with the line as it should be and the mistake that gives it as it is."""

from contextlib import suppress
from fractions import Fraction
from functools import partial
from math import log10

from atomgraph.checks.algebra.probing import witness
from atomgraph.checks.evidence import Outcome
from atomgraph.checks.feedback.advice import Advice, advise
from atomgraph.checks.feedback.moves.move import PRODUCTS, is_call
from atomgraph.checks.feedback.standards import SameWorth
from atomgraph.checks.rulings import Ruling, holds
from atomgraph.checks.school.agreement import approximately, in_unit, worked_out
from atomgraph.checks.school.progress import Progress
from atomgraph.checks.school.reckoning import is_indefinite
from atomgraph.checks.sides import shown_value
from atomgraph.maths.amounts import mantissa_of, unit_words
from atomgraph.maths.building import factored, signed_terms
from atomgraph.maths.calculus import CALCULUS
from atomgraph.maths.comparison import Truth
from atomgraph.maths.evaluation import evaluate
from atomgraph.maths.forms import is_numeral
from atomgraph.maths.limits import UnreadError
from atomgraph.maths.quantities import in_si, unit_of, without_units
from atomgraph.maths.results import numeral_like
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import (
    Expr,
    Number,
    bare,
    call,
    contents,
    has_call,
    is_closed,
    number,
    relation,
    walk,
)
from atomgraph.parse.answer.words import WORDS
from atomgraph.parse.school.entries import Entry, Says

_A_DECIMAL = Number(Fraction(1, 2), places=1)
_EVERYDAY_SLIPS = frozenset(
    Fraction(size) ** power for size in (6, 36, 216, 1296, 24) for power in (1, -1, 0)
)


def settled(found: Truth) -> Ruling | None:
    """For an entry that was not found false. One that was not found true is left to the next rule."""
    return holds(found) if found <= Truth.ROUNDED else None


def fault(entry: Entry, message: str, advice: Advice, is_sure: bool = True, sign: str = "=") -> Ruling:
    """`sign` goes before the correction, where the entry has one before it."""
    correction = spell(bare(advice.correction)) if advice.correction else None
    if correction and (entry.starts_line or entry.says is Says.EQUALITY):
        correction = f"{'' if entry.starts_line else spell(entry.left)} {sign} {correction}".strip()
    return Ruling(Outcome.FAILS, message, is_sure=is_sure, correction=correction, mistake=advice.mistake)


def misworked(entry: Entry, source: Expr, progress: Progress) -> Ruling:
    """For an entry that should be worth as much as `source`, and is not."""
    advice = advice_on(entry, source, progress)
    if (
        advice.correction
        and progress.task.question.says(WORDS.factored)
        and is_call(entry.expr, *PRODUCTS, "^")
    ):
        is_a_product = not is_call(advice.correction, "+")
        advice = advice if is_a_product else advice._replace(correction=factored(advice.correction))
    is_rounded = advice.correction and progress.compare(source, advice.correction) is Truth.ROUNDED
    return fault(entry, _explain(source, entry.expr, progress), advice, sign="≈" if is_rounded else "=")


def _explain(source: Expr, line: Expr, progress: Progress) -> str:
    shown, line_shown = (spell(each) for each in (source, line))
    left, right = map(progress.names.expanded, (source, line))
    if _are_antiderivatives(left, progress):
        slopes = relation(progress.slope(left), "=", progress.slope(right))
        return f"{line_shown} is not {shown}, as their derivatives differ{witness(slopes)}."
    left, right = worked_out(left), worked_out(right)
    if not (is_closed(left) and is_closed(right)):
        return f"{shown} is not {line_shown}{witness(relation(left, '=', right))}."
    if not has_call(left, "°") and (found := _value_like(line, left)):
        return (
            f"{shown} is not {line_shown}."
            if spell(found) == shown
            else f"{shown} is {spell(found)}, not {line_shown}."
        )
    if has_call(left, "unit") or has_call(right, "unit"):
        return f"{shown} is not {line_shown}."
    value, claimed = (shown_value(side, as_decimal=contents(right).has_decimal) for side in (left, right))
    if value == shown:
        return f"{line_shown} is {claimed}, not {shown}."
    return f"{shown} is {value}, " + (
        f"not {claimed}." if claimed == line_shown else f"but {line_shown} is {claimed}."
    )


def _are_antiderivatives(source: Expr, progress: Progress) -> bool:
    return any(is_indefinite(part) for whole in (source, progress.worth or source) for part in walk(whole))


def _value_like(model: Expr, expr: Expr) -> Expr | None:
    if has_call(expr, "unit"):
        if not has_call(model, "unit"):
            return None
        expr = in_unit(expr, unit_of(model))
    found = numeral_like(model, expr)
    is_as_it_was = (
        found and mantissa_of(model) and spell(found) == spell(bare(expr)) and has_call(found, "frac")
    )
    return numeral_like(_A_DECIMAL, expr) if is_as_it_was else found  # 29/14 = 2 is not mended by 29/14


def advice_on(entry: Entry, source: Expr, progress: Progress) -> Advice:
    with suppress(UnreadError):
        source, value = map(progress.names.expanded, (source, entry.expr))
        line = value if is_closed(value) else entry.expr
        if has_call(source, "unit") and (advice := _on_conversion(source, line, progress)):
            return advice
        standard = SameWorth(source, line, partial(_comparable, source, line, progress))
        sources = [source]
        if progress.worth and has_call(progress.worth, *CALCULUS) and standard.is_right(progress.worth):
            sources.append(progress.worth)  # the line before may only have set the derivative up
        advice = advise(sources, line, standard, progress.earlier_numbers(entry))
        is_result = mantissa_of(line) or (is_numeral(line) and entry.expr is entry.result)
        result = _value_like(line, worked_out(source)) if is_result else None
        return advice._replace(correction=result or advice.correction)
    return Advice()


def _comparable(source: Expr, line: Expr, progress: Progress, expr: Expr) -> Expr:
    """An expression in the form in which the source and the line are compared."""
    expr = progress.names.expanded(expr)
    if _are_antiderivatives(source, progress):
        return progress.slope(expr)
    are_measured = has_call(source, "unit") and has_call(line, "unit")
    return in_si(worked_out(expr)) if are_measured else without_units(worked_out(expr))


def _on_conversion(source: Expr, line: Expr, progress: Progress) -> Advice | None:
    """A line with no unit is in the one that the task asks for."""
    if has_call(line, "unit"):
        return _on_amounts(source, line, progress)
    if not progress.task.units:
        return None
    source = in_unit(source, unit_of(call("unit", line, progress.task.units[0])))
    repaired = advise([source], line, SameWorth(source, line)).correction
    return Advice(repaired, "unit_conversion" if _is_by_a_wrong_factor(source, line) else None)


def _on_amounts(source: Expr, line: Expr, progress: Progress) -> Advice | None:
    """For a change of unit."""
    parts = signed_terms(line)
    if len(parts) == 2 and all(map(mantissa_of, parts)):  # 3.25 h = 3 h 25 min
        large, small = (in_unit(source, unit_of(part)) for part in parts)
        whole = approximately(evaluate(large)) // 1
        rest = call("*", small, call("+", number(1), call("-", call("/", number(whole), large))))
        amounts = filter(None, (numeral_like(parts[0], number(whole)), numeral_like(parts[1], rest)))
        return Advice(call("mixed", *amounts), "unit_conversion")
    is_converted = progress.task.units or {*unit_words(source)} != {*unit_words(line)}
    is_in_parts = len(signed_terms(source)) == 2 and all(map(mantissa_of, signed_terms(source)))
    if not is_converted or not (is_in_parts or _is_by_a_wrong_factor(in_si(source), in_si(line))):
        return None
    repaired = _value_like(line, source) or advise([source], line, SameWorth(source, line)).correction
    return Advice(repaired, "unit_conversion")


def _is_by_a_wrong_factor(right: Expr, wrong: Expr) -> bool:
    """Whether they differ by tens and sixties alone, but for rounding."""
    a, b = (approximately(evaluate(each)) for each in (right, wrong))
    if not a or not b or a / b < 0:
        return False
    ratios = (a / b / slip for slip in _EVERYDAY_SLIPS)
    return any(
        abs(ratio / Fraction(10) ** round(log10(ratio.numerator) - log10(ratio.denominator)) - 1)
        < Fraction(1, 200)
        for ratio in ratios
    )
