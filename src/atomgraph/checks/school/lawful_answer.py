"""Whether a page of school science ends on what a known law gives for the problem's amounts.

That vouches for a page, and never faults one: a story may mean more than its amounts show.
"""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from atomgraph.checks.school.agreement import Leeway, agreement
from atomgraph.checks.school.progress import Marks, Progress
from atomgraph.checks.school.wholeness import is_last_word, stands
from atomgraph.language.school import ScienceWords
from atomgraph.maths.amounts import mantissa_of
from atomgraph.maths.building import rational_of
from atomgraph.maths.comparison import Truth
from atomgraph.maths.laws import Measured, by_a_law
from atomgraph.maths.limits import UnreadError
from atomgraph.maths.quantities import si_size, unit_of, without_units
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import Expr, Relation, call, has_call, is_closed, is_read, number
from atomgraph.maths.units import Dimensions, Unit, read_unit
from atomgraph.parse.document import Document
from atomgraph.parse.school.entries import Says
from atomgraph.parse.school.task import Task

_CELSIUS, _KELVIN = (("celsius", 1),), (("temperature", 1),)
_FREEZING = Fraction("273.15")
_MAX_AMOUNTS = 4
_GRAVITY = tuple(Measured(Fraction(g), (("length", 1), ("time", -2))) for g in ("9.8", "9.81", "10"))


def law_behind(marks: Marks, progress: Progress, document: Document) -> str:
    """The law that gives the answer, or "" unless there is one and each calculation on the page holds."""
    task, answer = progress.task, progress.ending.answer
    if task.subject or not answer or not mantissa_of(answer.expr) or progress.ending.choice:
        return ""
    calculations = [
        r for e, r in marks if e.says is Says.EQUALITY and is_closed(e.left) and is_closed(e.expr)
    ]
    shows_working = calculations or len(progress.page.lines) > 1
    if not shows_working or not all(map(stands, calculations)):
        return ""
    with suppress(UnreadError):
        leeway = Leeway(progress.leeway(answer).figures, has_rounded=progress.has_rounded)
        for law, expected in (*_of_science(task, answer.expr), *_of_a_changed_price(task)):
            if agreement(expected, without_units(answer.expr), leeway) <= Truth.ROUNDED:
                return law if is_last_word(answer, progress, document) else ""
    return ""


def _of_science(task: Task, answer: Expr) -> Iterator[tuple[str, Expr]]:
    """Each law, and the number that it gives in the answer's unit."""
    question = task.question
    asked = ScienceWords.asked.search(question.asking.lower())
    wanted = asked and read_unit(ScienceWords.quantities[asked["quantity"]])
    unit = unit_of(answer)
    if (
        not wanted
        or wanted.dimensions != unit.dimensions
        or ScienceWords.says_more.search(question.stem.lower())
    ):
        return
    if any(each.unit != unit for each in question.asked_measures if each.unit and each.unit.size_in(unit)):
        return
    amounts = _amounts(task)
    with_gravity = _GRAVITY if ScienceWords.falls.search(question.stem.lower()) else ()
    for given in (amounts, *([*amounts, g] for g in with_gravity)) if len(amounts) <= _MAX_AMOUNTS else ():
        for law, size in by_a_law(wanted.dimensions, given):
            yield law, call("/", size, number(si_size(unit)))


def _amounts(task: Task) -> list[Measured]:
    """Two temperatures stand for the rise from one to the other. A bare mass of a mole is in grams."""
    found = []
    for formula in task.formulas:
        value = formula.sides[-1] if isinstance(formula, Relation) else formula
        if not is_read(value) and any(map(str.isdigit, spell(formula))):
            raise UnreadError
        if is_closed(value) and (size := rational_of(value)) is not None:
            unit = unit_of(value)
            is_molar = not unit.dimensions and ScienceWords.molar_mass.match(spell(formula))
            unit = (is_molar and read_unit("g/mol")) or unit
            found.append(Measured(size * si_size(unit), _with_kelvin(unit) or None))
    warmths = [each.size for each in found if each.dimensions == _CELSIUS]
    others = [each for each in found if each.dimensions != _CELSIUS]
    if len(warmths) == 1 and not ScienceWords.warms_by.search(task.question.stem.lower()):
        warmths[0] += _FREEZING
    return [*others, Measured(abs(warmths[0] - sum(warmths[1:])), _KELVIN)] if warmths else others


def _with_kelvin(unit: Unit) -> Dimensions:
    """Per degree Celsius is per kelvin."""
    if unit.dimensions == _CELSIUS:
        return _CELSIUS
    return tuple(
        sorted((_KELVIN[0][0] if name == _CELSIUS[0][0] else name, n) for name, n in unit.dimensions)
    )


def _of_a_changed_price(task: Task) -> Iterator[tuple[str, Expr]]:
    """What something was, before it went up or down by a percentage."""
    shares = [each for each in task.formulas if has_call(each, "%")]
    amounts = [each for each in task.formulas if is_closed(each) and each not in shares]
    text = task.question.stem.lower()
    signs = [sign for sign, cue in ScienceWords.changes.items() if cue.search(text)]
    if len(shares) == len(amounts) == len(signs) == 1 and ScienceWords.earlier.search(
        task.question.asking.lower()
    ):
        change = shares[0] if signs[0] == "+" else call("-", shares[0])
        yield f"new = old × (1 {signs[0]} p)", call("/", amounts[0], call("+", number(1), change))
