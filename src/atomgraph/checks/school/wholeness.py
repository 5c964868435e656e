"""Whether a page is proved whole: each calculation holds, and the answer is what the task asks for."""

from contextlib import suppress

from atomgraph.checks.evidence import Outcome
from atomgraph.checks.rulings import Ruling
from atomgraph.checks.school.agreement import Leeway
from atomgraph.checks.school.progress import NO_CLAIM, Marks, Progress
from atomgraph.language.school import WorkingWords
from atomgraph.maths import forms
from atomgraph.maths.amounts import mantissa_of, unit_words
from atomgraph.maths.building import rational_of, signed_terms
from atomgraph.maths.calculus import CALCULUS, CONSTANTS_OF_INTEGRATION
from atomgraph.maths.comparison import Truth
from atomgraph.maths.conditions import links_in
from atomgraph.maths.limits import UnreadError
from atomgraph.maths.quantities import significant_figures
from atomgraph.maths.tree import Expr, Symbol, has_call, is_closed, is_read, unknowns
from atomgraph.maths.units import read_unit
from atomgraph.parse.answer.words import WORDS
from atomgraph.parse.document import Document
from atomgraph.parse.school.entries import Entry, Says
from atomgraph.parse.school.task import Task, is_name

_FIGURES = 3  # that a rounded answer needs, where the task says nothing of rounding


def is_proved_whole(marks: Marks, progress: Progress, document: Document) -> bool:
    ending = progress.ending
    last = ending.choice or ending.answer
    if not (last and progress.task.is_plain) or ending.truth > Truth.ROUNDED:
        return False
    if not all(is_read(entry.expr) and stands(ruling) for entry, ruling in marks):
        return False
    with suppress(UnreadError):
        is_only_an_answer = document.answer and document.answer.marked and not _shows_working(progress)
        if is_only_an_answer or _has_a_loose_formula(progress) or not is_last_word(last, progress, document):
            return False
        return last is ending.choice or _is_finished(last, progress)
    return False


def stands(ruling: Ruling | None) -> bool:
    """Whether its entry holds, or claims nothing."""
    return ruling is NO_CLAIM or bool(ruling and ruling.outcome < Outcome.UNREAD)


def is_last_word(last: Entry, progress: Progress, document: Document) -> bool:
    """Whether nothing after it takes from it, and no other line is marked as the answer."""
    line, marked = last.line, [answer.span for answer in document.answers if answer.marked]
    if marked and not line.span.start < marked[-1].end <= line.span.end:
        return False
    if not last.is_firm and (line.is_asserted or WorkingWords.hedges.search(line.wording)):
        return False
    closing = [word for formula in line.formulas[-1:] for word in formula.after if word.isalpha()]
    is_closed_off = not progress.worth or WorkingWords.may_close.issuperset(closing)
    return is_closed_off and progress.ending.has_only_checks_after(line)


def _shows_working(progress: Progress) -> bool:
    """Whether something beside the answer is about the task."""
    on_the_task = [
        entry
        for entry in progress.done
        if entry.says in (Says.CONDITION, Says.CHOICE) or progress.fits_the_task(entry.expr) <= Truth.ROUNDED
    ]
    return len(on_the_task) > 1


def _has_a_loose_formula(progress: Progress) -> bool:
    """One in letters that never get a worth could only be taken on trust."""
    subject = progress.worth or progress.task.subject
    own = {*(unknowns(subject) if subject else ()), progress.task.letter, *CONSTANTS_OF_INTEGRATION}
    named = (entry.expr for entry in progress.done if entry.says is Says.EQUALITY and is_name(entry.head))
    return any(unknowns(progress.names.expanded(expr)) - own for expr in named)


def _is_finished(answer: Entry, progress: Progress) -> bool:
    """Whether nothing is left to work out. The task written out again is worth as much as its answer."""
    task, expr = progress.task, answer.expr
    if task.is_to_solve:
        sides = (side for link in links_in(answer.result) for side in link.sides)
        return progress.solving.is_well_rounded(progress.solutions(answer.result)) and all(
            map(_is_worked_out, sides)
        )
    has_names = unknowns(expr) and progress.names.expanded(expr) != expr
    if has_names or has_call(expr, *CALCULUS, "…") or task.formulas == (expr,):
        return False
    if not task.precision and not _is_precise(expr, progress):
        return False
    if task.units:
        units = [*map(read_unit, unit_words(expr))]
        is_in_them = not units or units == [read_unit(unit.text) for unit in task.units]
        return is_in_them and all(map(mantissa_of, signed_terms(expr)))
    return _has_its_form(expr, task)


def _is_precise(answer: Expr, progress: Progress) -> bool:
    found, numeral = progress.fits_the_task(answer, Leeway(_FIGURES)), mantissa_of(answer)
    has_figures = numeral is not None and significant_figures(numeral)[-1] >= _FIGURES
    return found is Truth.EXACT or (found is Truth.ROUNDED and has_figures)


def _has_its_form(answer: Expr, task: Task) -> bool:
    """Stricter than the rule on forms, which lets pass whatever a teacher might."""
    says, subject = task.question.says, task.subject or answer
    if says(WorkingWords.as_percent) and not has_call(subject, "%"):
        return has_call(answer, "%")
    if says(WORDS.factored):
        return forms.is_factored(answer)
    if says(WORDS.single_power) or says(WORDS.prime_factors):
        return forms.is_single_power(answer) or (is_closed(answer) and forms.is_prime_product(answer))
    if is_closed(answer):
        return _is_worked_out(answer)
    is_collected = forms.has_like_terms_collected(answer) and forms.has_like_factors_collected(answer)
    return is_collected or task.letter is not None  # a derivative need not be tidied


def _is_worked_out(value: Expr) -> bool:
    is_a_result = isinstance(value, Symbol) or mantissa_of(value) or forms.is_numeral(value)
    return bool(is_a_result) or rational_of(value) is None
