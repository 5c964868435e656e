"""What the laws of school science make of a problem's amounts."""

from collections.abc import Callable, Iterator
from fractions import Fraction

from atomgraph.language.school import ScienceWords
from atomgraph.maths.building import rational_of
from atomgraph.maths.laws import Measured, by_a_law
from atomgraph.maths.limits import UnreadError
from atomgraph.maths.quantities import si_size, unit_of
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import Expr, Relation, call, is_closed, is_read, number
from atomgraph.maths.units import Dimensions, Unit, read_unit
from atomgraph.parse.school.task import Task

_CELSIUS, _KELVIN = (("celsius", 1),), (("temperature", 1),)
_FREEZING = Fraction("273.15")
_MAX_AMOUNTS = 4
_GRAVITY = tuple(Measured(Fraction(g), (("length", 1), ("time", -2))) for g in ("9.8", "9.81", "10"))


def lawful_numbers(
    task: Task, answer: Expr, size_of: Callable[[Unit], Fraction] = si_size
) -> Iterator[tuple[str, Expr]]:
    """Each law, and the number that it gives in the answer's unit, where `size_of` converts to SI."""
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
    amounts = _amounts(task, size_of)
    with_gravity = _GRAVITY if ScienceWords.falls.search(question.stem.lower()) else ()
    for given in (amounts, *([*amounts, g] for g in with_gravity)) if len(amounts) <= _MAX_AMOUNTS else ():
        for law, size in by_a_law(wanted.dimensions, given):
            yield law, call("/", size, number(size_of(unit)))


def _amounts(task: Task, size_of: Callable[[Unit], Fraction]) -> list[Measured]:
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
            found.append(Measured(size * size_of(unit), _with_kelvin(unit) or None))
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
