"""Equations between plain numbers."""

from flint import fmpq

from atomgraph.checks.evidence import Outcome
from atomgraph.checks.links import Link, Shape
from atomgraph.checks.memory.known import Known
from atomgraph.checks.rounding import is_near_miss, is_quotient, is_rounded
from atomgraph.checks.rules.rule import Example, rule
from atomgraph.checks.rulings import HOLDS, UNREAD, Ruling, Topic, fails
from atomgraph.checks.sides import all_readings, measured, shown_value
from atomgraph.language.english import English
from atomgraph.maths.amounts import in_units, mantissa_of, numeral_of, unit_words
from atomgraph.maths.comparison import Truth, truth
from atomgraph.maths.evaluation import evaluate, value_of
from atomgraph.maths.tree import Call, Expr, Number, call, contents, difference, has_call, number, walk
from atomgraph.maths.units import read_unit
from atomgraph.maths.values import equal, show, size
from atomgraph.report import FindingKind

_MANY_UNITS, _TENFOLD = 4, 10


@rule(
    "arithmetic",
    Shape.CLOSED,
    Topic.NUMBERS,
    Example("How many jars are on 6 shelves of 14?", "6 × 14 = «94|84»"),
    kind=FindingKind.FALSE_EQUATION,
)
def arithmetic(link: Link, known: Known) -> Ruling | None:
    """An equation between plain numbers, in prose or in symbols, that is false in every ordinary reading of
    its notation and its units, and by more than rounding.
    """
    if link.sign not in "=≈" or link.relation.modulus:
        return None
    found, claimed = value_of(link.left), value_of(link.right)
    if found is not None and claimed is not None and equal(found, claimed):
        return HOLDS
    if found is None and numeral_of(link.right) and _divides_by_zero(link.left):
        return fails(f"{link.said(link.left)} = {link.said(link.right)} divides by zero.")
    if (as_written := truth(link.relation)) is Truth.UNKNOWN:
        return UNREAD
    if known.has_proof and len(unit_words(link.relation)) > _MANY_UNITS:
        return UNREAD  # they have hundreds of readings, and the verdict is settled
    if as_written is Truth.EXACT or any(truth(reading) is Truth.EXACT for reading in all_readings(link)):
        return Ruling(Outcome.REREAD)
    if is_rounded(link, known.precision):
        return Ruling(Outcome.ROUNDED)
    is_whole_part = is_quotient(link.left) and isinstance(found, fmpq) and claimed == fmpq(found.floor())
    may_be_floored = is_whole_part and link.reasoning.document.problem.is_symbolic
    return fails(lambda: _explain(link), is_sure=not (may_be_floored or is_near_miss(link)))


def _divides_by_zero(side: Expr) -> bool:
    quotients = (part for part in walk(side) if isinstance(part, Call) and part.name in ("/", "frac"))
    return any(value_of(each.args[1]) == 0 and value_of(each.args[0]) not in (0, None) for each in quotients)


def _explain(link: Link) -> str:
    left, right = link.said(link.left), link.said(link.right)
    if (
        link.claim.is_prose
        and link.claim.equation
        and len({*map(read_unit, unit_words(link.left))} - {None}) > 1
    ):
        left = f"{left} {link.claim.equation.sides[link.place].quantities[-1].after}".strip()
    if mantissa_of(link.right):
        return f"{left} is {_in_form_of(link.right, link.left, link)}, not {right}."
    if mantissa_of(link.left):
        return f"{right} is {_in_form_of(link.left, link.right, link)}, not {left}."
    found, claimed = map(shown_value, link.relation.sides)
    if found == claimed:
        return (
            f"{left} and {right} differ by {show(evaluate(call('abs', difference(link.left, link.right))))}."
        )
    return f"{left} is {found}, " + (f"not {right}." if right == claimed else f"but {right} is {claimed}.")


def _in_form_of(result: Expr, working: Expr, link: Link) -> str:
    """The value of the working, as a percentage or in the unit of the result where that reads best."""
    is_times_100 = any(isinstance(part, Number) and part.value == 100 for part in walk(working))
    is_a_share = has_call(working, "%") or not size(evaluate(working)) > size(evaluate(result)) * _TENFOLD
    if has_call(result, "%") and is_a_share and not is_times_100:
        return shown_value(call("*", working, number(100)), as_decimal=True) + "%"
    names, others = unit_words(measured(link).sides[1])[-1:], {*map(read_unit, unit_words(working))}
    if (
        names
        and (unit := read_unit(names[0]))
        and any(o and o.size_in(unit) not in (None, 1) for o in others)
    ):
        value = shown_value(in_units([unit], working), as_decimal=True)
        return (
            f"{names[0]}{value}"
            if not names[0][0].isalpha()
            else f"{value} {_plural(names[0]) if link.claim.is_prose else names[0]}"
        )
    return shown_value(working, as_decimal=contents(link.relation).has_decimal or link.claim.is_prose)


def _plural(unit: str) -> str:
    return English.plurals.get(unit, unit + English.plural)
