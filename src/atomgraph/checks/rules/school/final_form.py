"""The form of a right answer, and the letter of a choice."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import NamedTuple

from atomgraph.checks.feedback.advice import Advice
from atomgraph.checks.rules.rule import Example, page_rule
from atomgraph.checks.rulings import HOLDS, Ruling
from atomgraph.checks.school.agreement import approximately, in_unit, worked_out
from atomgraph.checks.school.misworking import fault
from atomgraph.checks.school.progress import Progress
from atomgraph.language.school import TaskWords
from atomgraph.maths import forms
from atomgraph.maths.amounts import is_power_of_ten, mantissa_of
from atomgraph.maths.building import factored, multiplied_out, product, rational_of, written
from atomgraph.maths.comparison import Truth
from atomgraph.maths.evaluation import evaluate
from atomgraph.maths.numerals import decimal_places
from atomgraph.maths.quantities import leading_place, rounded, unit_of, without_units
from atomgraph.maths.results import numeral_like, simplest_surd
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import (
    Call,
    Expr,
    Number,
    Symbol,
    call,
    has_call,
    is_closed,
    number,
    unknowns,
)
from atomgraph.parse.answer.words import WORDS
from atomgraph.parse.school.entries import Entry, Says
from atomgraph.report import FindingKind

_MIXED, _SCIENTIFIC = (
    call("+", number(1), call("frac", number(1), number(2))),
    call("*", number(2), call("^", number(10), number(2))),
)


class _AskedForm(NamedTuple):
    words: str
    is_missed: Callable[[Expr], bool]
    fault: str
    mended: Callable[[Expr], Expr | None] = lambda answer: None


def _exactly(answer: Expr) -> Expr | None:
    value = rational_of(answer)
    if value is None and is_closed(answer):
        return simplest_surd(answer)
    return multiplied_out(answer) if unknowns(answer) else None if value is None else written(value)


def _is_improper(answer: Expr) -> bool:
    value = rational_of(answer)
    return (
        value is not None and abs(value) > 1 and value.denominator > 1 and not forms.is_mixed_number(answer)
    )


def _cancels(answer: Expr) -> bool:
    is_one_fraction = isinstance(top := forms.unsigned(answer), Call) and top.name in ("/", "frac")
    if isinstance(top, Call) and top.args[-1:] == (number(1),):
        return False  # 9/1 may be how one gives a whole number as a fraction
    is_whole = is_one_fraction or forms.is_mixed_number(answer)
    return is_whole and not has_call(answer, "sqrt", "root") and not forms.is_in_lowest_terms(answer)


def _has_brackets(answer: Expr) -> bool:
    """A sum that is still a factor, or under a power."""
    return not has_call(answer, "/", "frac") and any(has_call(term, "+") for term in forms.terms(answer))


def _is_unsimplified(answer: Expr) -> bool:
    if has_call(answer, "unit", "%", "°"):
        return False
    return (
        _cancels(answer) or not forms.has_like_terms_collected(answer) or not forms.has_simplest_roots(answer)
    )


def _is_a_sum(answer: Expr) -> bool:
    return len(forms.terms(product(answer))) > 1 and bool(factored(answer))  # a factor of 1 is none


_FORMS = (
    _AskedForm(WORDS.as_mixed_number, _is_improper, "is no mixed number", lambda a: numeral_like(_MIXED, a)),
    _AskedForm(
        WORDS.scientific,
        lambda a: (
            is_closed(a)
            and not has_call(a, "i")
            and not (forms.is_scientific(a) or is_power_of_ten(a))
            and not 1 <= abs(approximately(evaluate(a))) < 10
        ),
        "is not in standard form",
        lambda a: numeral_like(_SCIENTIFIC, a),
    ),
    _AskedForm(
        WORDS.as_decimal,
        lambda a: is_closed(a) and not mantissa_of(a),
        "is no decimal",
        lambda a: numeral_like(Number(Fraction(1, 2), 1), a),
    ),
    _AskedForm(
        WORDS.as_fraction, lambda a: bool((n := mantissa_of(a)) and n.places), "is no fraction", _exactly
    ),
    _AskedForm(TaskWords.improper, forms.is_mixed_number, "is no improper fraction", _exactly),
    _AskedForm(WORDS.lowest_terms, _cancels, "is not in its lowest terms", _exactly),
    _AskedForm(TaskWords.collected, _is_unsimplified, "is not simplified", _exactly),
    _AskedForm(TaskWords.expanded, _has_brackets, "is not expanded", _exactly),
    _AskedForm(
        WORDS.prime_factors,
        lambda a: is_closed(a) and not forms.is_prime_product(a),
        "is no product of primes",
    ),
    _AskedForm(WORDS.factored, _is_a_sum, "is not factorised", factored),
    _AskedForm(
        TaskWords.fully_factored, lambda a: not forms.is_factored(a), "is not fully factorised", factored
    ),
    _AskedForm(
        WORDS.rationalised,
        lambda a: not forms.has_rational_denominator(a),
        "has a root in its denominator",
        simplest_surd,
    ),
    _AskedForm(
        WORDS.single_power,
        lambda a: (
            len([*forms.factors(a)]) > 1
            and not forms.is_numeral(a)
            and not any(map(forms.is_decimal, forms.factors(a)))
        ),
        "is no single power",
    ),
    _AskedForm(TaskWords.single_logarithm, lambda a: len(forms.terms(a)) > 1, "is no single logarithm"),
)


@page_rule(
    "form-asked",
    Example("Write 36/60 in its lowest terms.", "36/60 = 18/30\n= «9/15|3/5»"),
    kind=FindingKind.ANSWER_MISMATCH,
)
def form_asked(entry: Entry, progress: Progress) -> Ruling | None:
    """On a pupil's page, a last line of the right worth that is not in the form that the task asks for:
    lowest terms, standard form, a mixed number, factorised, expanded, or rounded to so many places or
    figures.
    """
    ending = progress.ending
    if entry is not ending.answer or ending.choice or ending.truth > Truth.ROUNDED or not progress.worth:
        return None
    if not (entry.is_firm and progress.task.is_plain and ending.has_only_checks_after(entry.line)):
        return None
    if entry.says is Says.OFFER and any(_is_a_flawless_answer(above, progress) for above in progress.done):
        return None  # this line may multiply it out again, as a check
    for flaw, mended in _flaws(entry.expr, progress):
        return fault(entry, f"{spell(entry.expr)} {flaw}, as the task asks.", Advice(mended))
    return None


def _is_a_flawless_answer(entry: Entry, progress: Progress) -> bool:
    is_right = progress.fits_the_task(entry.expr) is Truth.EXACT and entry.expr not in progress.task.formulas
    return is_right and not any(_flaws(entry.expr, progress))


def _flaws(answer: Expr, progress: Progress) -> Iterator[tuple[str, Expr | None]]:
    task = progress.task
    if task.precision and progress.worth:
        yield from _misrounded(answer, worked_out(progress.worth), progress)
    asked = [form for form in _FORMS if task.question.says(form.words)]
    if task.question.says(WORDS.scientific) and task.subject and forms.is_scientific(task.subject):
        return  # "standard form" may then be the ordinary number
    is_both_ways = task.question.says(WORDS.factored) and task.question.says(TaskWords.expanded)
    for form in () if is_both_ways else asked:
        if form.is_missed(without_units(answer)):
            yield form.fault, form.mended(answer)


def _misrounded(answer: Expr, worth: Expr, progress: Progress) -> Iterator[tuple[str, Expr | None]]:
    precision = progress.task.precision
    if not precision or not is_closed(worth) or not is_closed(answer):
        return
    exact = in_unit(worth, unit_of(answer)) if has_call(worth, "unit") and has_call(answer, "unit") else worth
    exact, said = (
        (call("*", exact, number(100)), answer.args[0])
        if isinstance(answer, Call) and answer.name == "%"
        else (exact, answer)
    )
    if not (value := approximately(evaluate(exact))) or has_call(worth, "unit") != has_call(answer, "unit"):
        return
    place = Fraction(10) ** -precision.digits
    place *= 10 * leading_place(value) if precision.is_significant else 1
    right = rounded(value, place)
    is_tie = 2 * abs(right - value) == place  # some round a half to even
    if (stated := rational_of(said)) != right and not (is_tie and stated == 2 * value - right):
        numeral = Number(abs(right), decimal_places(place) or 0)
        what = "significant figures" if precision.is_significant else "decimal places"
        flaw = (
            f"is not the exact value to {precision.digits} {what}"
            if precision.digits > 0
            else "is not rightly rounded"
        )
        yield flaw, call("-", numeral) if right < 0 else numeral


@page_rule(
    "wrong-choice",
    Example("If 5x + 2 = 37, then x is: (A) 5 (B) 7 (C) 35", "5x = 35\nx = 7\nThe answer is («C|B»)."),
    kind=FindingKind.ANSWER_MISMATCH,
)
def wrong_choice(entry: Entry, progress: Progress) -> Ruling | None:
    """On a pupil's page, the letter of an option that is not worth what the task asks for. Where the task is
    not understood, it doubts a letter that is not that of the value just worked out.
    """
    ending, options = progress.ending, progress.task.options
    if entry is not ending.choice:
        return None
    if ending.truth <= Truth.ROUNDED:
        return HOLDS
    if ending.is_wrong:
        right = [name for name, option in options.items() if ending.option_fits(option) <= Truth.ROUNDED]
    elif ending.answer and not progress.task.subject and _is_chosen_for(ending.answer, entry, progress):
        leeway, worked = progress.leeway(ending.answer)._replace(figures=2), ending.answer.expr
        found = {name: progress.compare(worked, option, leeway) for name, option in options.items()}
        if found.get(entry.line.choice) is not Truth.FALSE:
            return HOLDS if found.get(entry.line.choice) is Truth.EXACT else None
        right = [name for name in options if found[name] <= Truth.ROUNDED]
    else:
        return None
    if len(right) != 1:
        return None
    gives = "The task" if ending.is_wrong else "The working"
    chosen = f"Option {entry.line.choice} is {spell(entry.expr)}"
    message = f"{chosen}. {gives} gives {spell(options[right[0]])}, which is option {right[0]}."
    return fault(entry, message, Advice(Symbol(right[0])), ending.is_wrong)


def _is_chosen_for(result: Entry, choice: Entry, progress: Progress) -> bool:
    """Whether a result ends the line above the choice, with no word that might lead on from it."""
    lines = progress.page.lines
    is_last = result.is_firm and lines[lines.index(choice.line) - 1] is result.line
    return is_last and len(result.line.formulas) == 1 and bool(mantissa_of(result.expr))
