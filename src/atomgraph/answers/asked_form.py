"""Whether an answer of the right value is in the form that the problem asks for.

A form is required only if the gold answer has it, so a problem that is misread costs a right answer nothing.
"""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from atomgraph.answers.matching import Matcher
from atomgraph.answers.outcomes import Same
from atomgraph.answers.shapes import coordinates, name_of, unnamed
from atomgraph.answers.single_values import conversion
from atomgraph.maths import forms
from atomgraph.maths.evaluation import value_of
from atomgraph.maths.tree import (
    Call,
    Expr,
    Number,
    Relation,
    Symbol,
    call,
    children,
    contents,
    has_call,
    is_closed,
    numerals_in,
    unknowns,
    walk,
)
from atomgraph.parse.answer.measures import PERCENT, StatedUnit, without_unit
from atomgraph.parse.answer.question import PosedQuestion
from atomgraph.parse.answer.words import WORDS

_ARITHMETIC = frozenset({"+", "-", "*", "implicit", "/", "frac", "()", "π", "e", "i", "sqrt", "root", "^"})


class Shortfall(NamedTuple):
    """`outcome` is False, or None where a teacher might let it pass."""

    outcome: Same
    reason: str  # it follows "but it"


def _is_exact(expr: Expr) -> bool:
    return not contents(expr).has_decimal


def _is_rectangular(expr: Expr) -> bool:
    return (
        forms.has_rational_denominator(expr)
        and forms.is_expanded(expr)
        and not has_call(expr, "cis", "e", "cos")
    )


def _is_in_digits(expr: Expr) -> bool:
    return forms.is_decimal(expr) or forms.is_scientific(expr)


# The words that ask for a form, its test, and what is said of an answer that fails it.
_FORMS: tuple[tuple[str, Callable[[Expr], bool], str], ...] = (
    (WORDS.factored, forms.is_factored, "is not fully factored"),
    (WORDS.prime_factors, forms.is_prime_product, "is no product of primes"),
    (WORDS.expanded, forms.is_expanded, "is not expanded"),
    (WORDS.simplified, forms.is_simplified, "is not simplified"),
    (WORDS.lowest_terms, forms.is_in_lowest_terms, "is not in lowest terms"),
    (WORDS.rationalised, forms.has_rational_denominator, "has a root in its denominator"),
    (WORDS.completed_square, forms.is_completed_square, "is no completed square"),
    (WORDS.scientific, forms.is_scientific, "is not in scientific notation"),
    (WORDS.as_decimal, forms.is_decimal, "is no decimal"),
    (WORDS.as_fraction, forms.is_fraction, "is no fraction"),
    (WORDS.as_mixed_number, forms.is_mixed_number, "is no mixed number"),
    (WORDS.single_power, forms.is_single_power, "is no single power"),
    (WORDS.single_logarithm, forms.is_single_logarithm, "is no single logarithm"),
    (WORDS.rectangular, _is_rectangular, "is not in the form a + bi"),
)


def shortfall(answer: Expr, gold: Expr, question: PosedQuestion) -> Shortfall | None:
    """Why an answer that is worth as much as the gold one is still not what was asked for."""
    if answer == gold or not question:
        return None
    matcher = Matcher(question)
    answers, golds = matcher.members(answer), matcher.members(gold)
    pairs = zip(answers, golds, strict=True) if len(answers) == len(golds) == 1 else ()
    found = (each for pair in pairs for each in _shortfalls(*pair, question))
    return _unsolved(answers, golds, question) or next(found, None)


def _unsolved(answers: list[Expr], golds: list[Expr], question: PosedQuestion) -> Shortfall | None:
    if all(map(_is_solved, answers)) or not all(map(_is_solved, golds)):
        return None
    is_to_solve = question.asks(WORDS.to_solve) and not question.asks(WORDS.an_equation)
    return (
        Shortfall(False, "is not solved") if is_to_solve or question.requests(WORDS.slope_intercept) else None
    )


def _is_solved(expr: Expr) -> bool:
    """Whether it is no relation in letters, or one that has a letter alone on a side."""
    if not isinstance(expr, Relation) or not unknowns(expr) or name_of(expr):
        return True
    alone = [side for side in expr.sides if isinstance(side, Symbol)]
    return any(sum(letter in unknowns(side) for side in expr.sides) == 1 for letter in alone)


def _shortfalls(answer: Expr, gold: Expr, question: PosedQuestion) -> Iterator[Shortfall]:
    if has_call(answer, "choice") or has_call(gold, "choice"):
        return
    (value, unit), (gold_value, gold_unit) = without_unit(unnamed(answer)), without_unit(unnamed(gold))
    has_gold_digits = value_of(value) == value_of(gold_value)
    if unit.unit and unit.unit != gold_unit.unit and _is_in_another_unit(unit, question):
        is_as_given = any(isinstance(part, Number) and part.value in question.numbers for part in walk(value))
        is_unconverted = is_as_given and len(question.numbers) == 1
        yield Shortfall(False if is_unconverted else None, f"is not in {question.asked_measures[-1].words}")
    if gold_unit.unit == PERCENT != unit.unit and not has_gold_digits and question.requests(WORDS.as_percent):
        yield Shortfall(False, "is no percentage")
    if unit.unit == PERCENT and not gold_unit.unit and not has_gold_digits:
        value = unnamed(answer)
    if (
        has_call(value, ":")
        and has_call(gold_value, ":")
        and children(value)[1:]
        and children(gold_value)[1:]
    ):
        value, gold_value = (call("/", *children(ratio)[:2]) for ratio in (value, gold_value))
    if isinstance(value, Relation) or value == gold_value or coordinates(value):
        return
    for words, test, reason in _FORMS:
        if question.requests(words) and test(gold_value) and not test(value):
            yield Shortfall(False, reason)
    is_on_one_scale = unit.magnitude == gold_unit.magnitude and len({unit.unit, gold_unit.unit} - {None}) < 2
    if is_on_one_scale and not (has_gold_digits and _is_in_digits(value)):
        yield from _misrounded(value, gold_value, question)
    if _is_the_question(value, gold_value, question):
        yield Shortfall(False, "is the question again, with nothing worked out")


def _is_in_another_unit(unit: StatedUnit, question: PosedQuestion) -> bool:
    factors = [*filter(None, (conversion(unit, asked) for asked in question.asked_measures))]
    return bool(factors) and all(value_of(factor) != 1 for factor in factors)


def _misrounded(value: Expr, gold: Expr, question: PosedQuestion) -> Iterator[Shortfall]:
    """Of two values that are equal only as one is a rounding of the other."""
    if not question.precision:
        if question.requests(WORDS.exactly) and _is_exact(gold) and not _is_exact(value):
            yield Shortfall(False, "is not exact")
    elif (
        _is_in_digits(gold)
        and is_closed(value)
        and not has_call(value, "%")
        and (_places(value) > _places(gold) or question.precision.digits < 0)
    ):
        yield Shortfall(False, "is not rounded as the problem asks")


def _places(value: Expr) -> float:
    """Its decimal places, which are endless if it is not in digits."""
    first = next(forms.factors(value))
    return first.places if _is_in_digits(value) and isinstance(first, Number) else math.inf


def _is_a_division(value: Expr, gold: Expr) -> bool:
    """As 144/12 is, where a whole number is wanted."""
    return forms.is_fraction(value) and forms.is_decimal(gold) and _is_exact(gold)


def _is_the_question(value: Expr, gold: Expr, question: PosedQuestion) -> bool:
    """Whether the problem asks to work something out, and the answer leaves that to do."""
    if (
        (forms.is_numeral(value) and not _is_a_division(value, gold))
        or value == call("ℝ")
        or not question.asks(WORDS.to_work_out)
        or question.asks(WORDS.to_pick_or_count)
    ):
        return False
    if (
        value in question.formulas
        and gold not in question.formulas
        and contents(value).size > 1
        and not question.equations
    ):
        return True
    has_work_left = forms.is_numeral(gold) or not contents(value).calls - contents(gold).calls <= _ARITHMETIC
    if not has_work_left or not is_closed(value):
        return False
    numbers = {*numerals_in(value)}
    matcher = Matcher(question)
    posed = (
        each
        for each in question.formulas
        if isinstance(each, Call) and is_closed(each) and not forms.is_numeral(each)
    )
    is_only_restated = (
        numbers <= {100, *question.numbers, *(n / 100 for n in question.numbers)} and len(question.stem) < 120
    )
    return is_only_restated or (
        forms.is_numeral(gold) and any(matcher.same_tree(each, gold) for each in posed)
    )
