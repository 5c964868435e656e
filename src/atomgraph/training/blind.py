"""Blind arithmetic: a problem's numbers combined with no regard to the story."""

from fractions import Fraction
from functools import reduce
from operator import add, mul, sub, truediv
from random import Random

from atomgraph.parse.document import Problem
from atomgraph.training.retelling import Calculation, written

_OPERATIONS = {"+": add, "-": sub, "*": mul, "/": truediv}
_OPERATOR_SETS = ("+", "+", "*", "*", "+-*/", "+-*/", "+-*/", "+*", "+-")
_PART_OPERATORS = ("*", "*", "*/", "+*", "+-*/")
_CONSTANTS = (2, 2, 2, 3, 4, 5, 7, 10, 12, 60, 100)
_MAX_GIVENS = 8


def given_values(problem: Problem) -> list[Fraction]:
    return [given.value for given in problem.quantities if given.value and not given.is_label][:_MAX_GIVENS]


def blind_calculations(problem: Problem, random: Random) -> list[Calculation]:
    """Random calculations over most or all of the givens. Most keep their results positive and tidy."""
    values = given_values(problem)
    if random.random() < 0.4:
        random.shuffle(values)
    if len(values) > 2 and random.random() < 0.25:
        values.pop(random.randrange(len(values)))
    make_parts = random.choice([_pairs, _pairs, _groups])
    parts = make_parts(values, random) if len(values) > 2 and random.random() < 0.5 else []
    return parts + _combined([_as_written(part.value) for part in parts] or values, bool(parts), random)


def _pairs(values: list[Fraction], random: Random) -> list[Calculation]:
    """Calculations on pairs that share givens, lest reusing a given be learnt as a sign of right work."""
    operators = random.choice(_PART_OPERATORS)
    return [
        _combine(random.choice(values[:index]), values[index], operators, True, random)
        for index in range(1, len(values))
    ]


def _groups(values: list[Fraction], random: Random) -> list[Calculation]:
    """Two or three sums or products of any of the givens. Each given is in one at least."""
    groups = [random.sample(values, random.randint(2, len(values))) for _ in range(random.randint(2, 3))]
    for value in values:
        if not any(value in group for group in groups):
            random.choice(groups).append(value)
    groups = [[*map(_as_written, group)] for group in groups]
    operators = [random.choice("+*" if len(group) < 5 else "+") for group in groups]
    return [
        Calculation(f" {operator} ".join(map(written, group)), reduce(_OPERATIONS[operator], group))
        for group, operator in zip(groups, operators, strict=True)
    ]


def _combined(values: list[Fraction], are_parts: bool, random: Random) -> list[Calculation]:
    """Calculations that combine the values into one, in a chain or a tree."""
    if values and random.random() < 0.15:
        values.append(random.choice(values))
    operators = "+" if are_parts and random.random() < 0.6 else random.choice(_OPERATOR_SETS)
    is_tree, is_tidy = random.random() < 0.3, random.random() < 0.85
    calculations = []
    while len(values) > 1:
        at = random.randrange(len(values) - 1) if is_tree else 0
        calculations.append(_combine(values[at], values[at + 1], operators, is_tidy, random))
        values[at : at + 2] = [_as_written(calculations[-1].value)]
    if len(calculations) > 1 and not is_tree and len(operators) == 1 and random.random() < 0.7:
        rest = (calculation.working.partition(" ")[2] for calculation in calculations[1:])
        calculations = [Calculation(" ".join([calculations[0].working, *rest]), calculations[-1].value)]
    if calculations and random.random() < 0.25:
        calculations.append(_combine(values[0], Fraction(random.choice(_CONSTANTS)), "*/", False, random))
    return calculations


def _as_written(value: Fraction) -> Fraction:
    """The value as rounded in the text, with 1 for 0 so that it can divide."""
    return Fraction(written(value)) or Fraction(1)


def _combine(a: Fraction, b: Fraction, operators: str, is_tidy: bool, random: Random) -> Calculation:
    options = []
    for operator in operators:
        left, right = (max(a, b), min(a, b)) if is_tidy and operator in "-/" else (a, b)
        value = _OPERATIONS[operator](left, right)
        if not is_tidy or (value > 0 and (operator != "/" or value.denominator == 1)) or operator in "+*":
            options.append(Calculation(f"{written(left)} {operator} {written(right)}", value))
    return random.choice(options)
