"""What a task is about, where words make it of several formulas: "divide 3 by 4", a series, a statistic."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from statistics import median

from atomgraph.language.school import TaskWords
from atomgraph.maths.building import product, rational_of, signed_terms, written
from atomgraph.maths.limits import MAX_SUMMED, UnreadError
from atomgraph.maths.quantities import without_units
from atomgraph.maths.series import DOTS, Progression, progression_of
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import (
    Applied,
    Expr,
    Relation,
    Symbol,
    bare,
    call,
    difference,
    has_call,
    number,
    relation,
    unknowns,
)
from atomgraph.parse.symbols.passages import mark_of

_MARK = re.compile("[⊙⊗⊜⊚]")


@dataclass
class Phrasing:
    """The wording of a task, and a formula for each of its marks. Reading it uses both up."""

    wording: str
    formulas: list[Expr]

    def take(self, found: re.Match[str]) -> list[Expr]:
        """Remove a part of the wording, and give its formulas."""
        return self._replace(found, "", [])

    def fold(self, found: re.Match[str], build: Callable[..., Expr], verb: str = "calculate") -> None:
        """Put one formula in the place of a part of the wording."""
        expr = build(*self._within(found))
        self._replace(found, f"{verb} {mark_of(expr)}", [expr])

    def _within(self, found: re.Match[str]) -> list[Expr]:
        first = len(_MARK.findall(self.wording, 0, found.start()))
        return self.formulas[first : first + len(_MARK.findall(found[0]))]

    def _replace(self, found: re.Match[str], words: str, formulas: list[Expr]) -> list[Expr]:
        first, taken = len(_MARK.findall(self.wording, 0, found.start())), self._within(found)
        self.formulas[first : first + len(taken)] = formulas
        self.wording = " ".join(
            f"{self.wording[: found.start()]} {words} {self.wording[found.end() :]}".split()
        )
        return taken


def fold_words(task: Phrasing) -> None:
    """Raises `UnreadError` where the words are known, and do not fit their formulas."""
    if zeros := TaskWords.zeros.search(task.wording):
        task.fold(zeros, _set_to_zero, "solve")
    builders = {**_BUILDERS, **_of_series(task)}
    for pattern, meaning in TaskWords.worded.items():
        if found := re.search(rf"(?<!\w)(?:{pattern})", task.wording):
            if meaning not in builders:
                raise UnreadError
            task.fold(found, builders[meaning])


def _value(formula: Expr) -> Expr:
    """Of "x = 2" as of "2"."""
    return formula.sides[-1] if isinstance(formula, Relation) else formula


def _set_to_zero(function: Expr) -> Expr:
    """An equation stays as it is."""
    is_an_equation = (
        isinstance(function, Relation)
        and not isinstance(function.sides[0], Applied)
        and function.sides[0] != Symbol("y")
    )
    return function if is_an_equation else relation(_value(function), "=", number(0))


def _whole(part: Expr) -> Expr:
    return call("()", part) if has_call(part, "+", "-", "/", "*") else part


def _changed(amount: Expr, change: Expr) -> Expr:
    return (
        call("*", amount, call("()", call("+", number(1), change)))
        if has_call(change, "%")
        else call("+", amount, change)
    )


def _integral(body: Expr, low: Expr, high: Expr) -> Expr:
    if len(letters := unknowns(_value(body))) != 1:
        raise UnreadError
    return call("integral", _value(body), *letters, _value(low), _value(high))


def _gradient(*points: Expr) -> Expr:
    match [point.args if isinstance(point, Applied) else getattr(point, "items", ()) for point in points]:
        case [(x1, y1), (x2, y2)]:
            return call("/", _whole(difference(y2, _whole(y1))), _whole(difference(x2, _whole(x1))))
    raise UnreadError


_BUILDERS: dict[str, Callable[..., Expr]] = {
    "sum": lambda *terms: call("+", *terms),
    "difference": lambda a, b: difference(a, _whole(b)),
    "taken from": lambda b, a: difference(a, _whole(b)),
    "product": lambda a, b: call("*", _whole(a), _whole(b)),
    "quotient": lambda a, b: call("/", _whole(a), _whole(b)),
    "increased": _changed,
    "decreased": lambda amount, change: _changed(amount, call("-", change)),
    "whole": lambda share, part: call("/", part, _whole(share)),
    "gcd": partial(call, "gcd"),
    "lcm": partial(call, "lcm"),
    "gradient": _gradient,
    "square": lambda base: call("^", call("()", base), number(2)),
    "cube": lambda base: call("^", call("()", base), number(3)),
    "limit, point first": lambda letter, point, body: call("limit", _value(body), letter, point),
    "root": lambda operand: call("sqrt", operand),
    "limit": lambda body, letter, point: call("limit", _value(body), letter, point),
    "integral, bounds last": lambda body, *rest: _integral(body, *rest[-2:]),
    "integral, bounds first": lambda low, high, body: _integral(body, low, high),
    "itself": lambda total: total,
}


def _of_series(task: Phrasing) -> dict[str, Callable[..., Expr]]:
    """Ways to build what is asked of a progression, if the task gives one."""
    asked = (p for p, meaning in TaskWords.worded.items() if "term" in meaning)
    if not any(re.search(pattern, task.wording) for pattern in asked):
        return {}
    series = _progression(task)
    return {
        "sum of terms": lambda count: written(series.sum(_count(count))),
        "sum of all terms": lambda *end: written(
            series.sum(_count(*end) if end and end != (call("∞"),) else None)
        ),
        "term": lambda place: written(series.term(_count(place))),
        "any term": partial(_general_term, series),
    }


def _general_term(series: Progression) -> Expr:
    step, place = _whole(written(series.step)), Symbol("n")
    if series.is_geometric:
        return call("*", written(series.first), call("^", step, call("()", difference(place, number(1)))))
    return call("+", product(step, place), written(series.term(0)))


def _progression(task: Phrasing) -> Progression:
    named = {spell(each.sides[0]): each for each in task.formulas if isinstance(each, Relation)}
    if named.keys() in ({"a", "d"}, {"a", "r"}) and (found := re.search("⊜ (?:,|and) ⊜", task.wording)):
        task.take(found)
        first, step = (_number(_value(named[name])) for name in sorted(named))
        return Progression(first, step, "r" in named)
    if found := TaskWords.first_term.search(task.wording):
        first = _number(_value(*task.take(found)))
        if not (found := TaskWords.common_step.search(task.wording)):
            raise UnreadError
        return Progression(first, _number(_value(*task.take(found))), bool(found["ratio"]))
    if not (found := TaskWords.listed.search(task.wording) or TaskWords.summed.search(task.wording)):
        raise UnreadError
    terms = task.take(found)
    terms = terms if terms[1:] else [*signed_terms(terms[0])]
    return progression_of(terms[:-1] if has_call(terms[-1], DOTS.name) else terms)


def _number(expr: Expr) -> Fraction:
    if (value := rational_of(expr)) is None:
        raise UnreadError
    return value


def _count(expr: Expr) -> int:
    if (count := _number(expr)).denominator != 1 or not 0 < count <= MAX_SUMMED:
        raise UnreadError
    return int(count)


def statistics_of(data: Sequence[Expr]) -> dict[str, Expr]:
    """By name, each as it would be worked out."""
    ordered = sorted(map(without_units, data), key=_number)
    values, (low, high) = [*map(_number, ordered)], (bare(ordered[0]), bare(ordered[-1]))
    (mode, most), *others = Counter(values).most_common(2)
    found = {
        "mean": call("/", written(sum(values, Fraction())), number(len(values))),
        "median": number(middle) if (middle := median(values)) >= 0 else written(middle),
        "range": difference(high, _whole(low)),
        "sum": call("+", *map(_whole, ordered)),
        "largest": high,
        "smallest": low,
    }
    return found if others and others[0][1] == most else {**found, "mode": written(mode)}
