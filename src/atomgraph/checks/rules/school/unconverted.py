"""An amount that goes into a law of science in the wrong unit."""

from collections.abc import Callable, Iterator
from fractions import Fraction

from atomgraph.checks.feedback.advice import Advice
from atomgraph.checks.rules.rule import Example, page_rule
from atomgraph.checks.rulings import Ruling
from atomgraph.checks.school.agreement import Leeway, agreement
from atomgraph.checks.school.misworking import fault
from atomgraph.checks.school.progress import Progress
from atomgraph.checks.school.science import lawful_numbers
from atomgraph.maths.amounts import mantissa_of
from atomgraph.maths.comparison import Truth
from atomgraph.maths.quantities import si_size, unit_of, without_units
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import Expr, Relation, has_call, is_closed, numerals_in
from atomgraph.maths.units import Unit
from atomgraph.parse.school.entries import Entry
from atomgraph.report import FindingKind


@page_rule(
    "unconverted-amount",
    Example(
        "Find the force that gives a 250 g mass an acceleration of 8 m/s².",
        "F = «250|0.25» × 8\nF = «2000|2» N",
    ),
    kind=FindingKind.CHANGED_VALUE,
    proves=False,
)
def unconverted_amount(entry: Entry, progress: Progress) -> Ruling | None:
    """On a pupil's page, an answer that a law of school science gives only if an amount is put in as it
    stands, though its unit does not suit the rest: grams for kilograms, or minutes for hours.
    """
    task, answer = progress.task, progress.ending.answer
    if task.subject or not task.has_amounts or not answer or not has_call(answer.expr, "unit"):
        return None
    if not (entry.is_firm and is_closed(entry.expr) and mantissa_of(answer.expr)) or mantissa_of(entry.expr):
        return None

    def laws_with(size_of: Callable[[Unit], Fraction]) -> Iterator[str]:
        given, found = without_units(answer.expr), lawful_numbers(task, answer.expr, size_of)
        return (law for law, due in found if agreement(due, given, Leeway(figures=2)) <= Truth.ROUNDED)

    amounts = [*_amounts(progress)]
    used = [each for each in amounts if numerals_in(each)[0] in numerals_in(entry.expr)]
    # A bare number, such as a density of 2.7, may be in whatever unit suits the others.
    if not used or not all(has_call(each, "unit") for each in amounts) or any(laws_with(si_size)):
        return None
    for amount in used:
        if law := next(laws_with(_but_for(unit_of(amount))), None):
            message = f"{spell(amount)} is put into {law} without being converted."
            return fault(entry, message, Advice(None, "unit_conversion"))
    if law := next(laws_with(lambda _: Fraction(1)), None):
        message = f"The amounts are put into {law} as they stand, in units that do not give the answer's."
        return fault(entry, message, Advice(None, "unit_conversion"))
    return None


def _amounts(progress: Progress) -> Iterator[Expr]:
    values = (each.sides[-1] if isinstance(each, Relation) else each for each in progress.task.formulas)
    return (value for value in values if mantissa_of(value))


def _but_for(skipped: Unit) -> Callable[[Unit], Fraction]:
    return lambda unit: Fraction(1) if unit == skipped else si_size(unit)
