"""Whether a page is proved whole: each calculation holds, and the answer is what the task asks for."""

from collections.abc import Sequence
from contextlib import suppress

from atomgraph.checks.evidence import Outcome
from atomgraph.checks.rulings import Ruling
from atomgraph.checks.school.agreement import Leeway
from atomgraph.checks.school.progress import NO_CLAIM, Progress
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
from atomgraph.parse.school.task import is_name

_FIGURES = 3  # that a rounded answer needs, where the task says nothing of rounding


def is_proved_whole(
    marks: Sequence[tuple[Entry, Ruling | None]], progress: Progress, document: Document
) -> bool:
    ending = progress.ending
    last = ending.choice or ending.answer
    if not (last and progress.task.is_plain) or ending.truth > Truth.ROUNDED:
        return False
    if not all(ruling and (ruling is NO_CLAIM or ruling.outcome < Outcome.UNREAD) for _, ruling in marks):
        return False
    if not all(is_read(entry.expr) for entry, _ in marks) or not is_last_word(last, progress, document):
        return False
    with suppress(UnreadError):
        if document.answer and document.answer.marked and not _shows_working(progress):
            return False
        return _has_no_loose_formula(progress) and (last is ending.choice or _is_finished(last, progress))
    return False


def is_last_word(last: Entry, progress: Progress, document: Document) -> bool:
    """Whether only checks follow it, and the answer that is reported is not from among the remarks."""
    later = [line for line in progress.page.lines if line.span > last.line.span]
    restrictions = [
        entry.line
        for entry in progress.done
        if entry.says is Says.COMPARISON and len(entry.line.formulas) == 1
    ]
    if not all(
        WorkingWords.checks.search(line.wording) or not line.wording or line in restrictions for line in later
    ):
        return False
    marked = [answer.span for answer in document.answers if answer.marked]
    formulas = last.line.formulas
    is_closing = (
        not formulas
        or last.is_firm
        or (not last.line.is_asserted and not WorkingWords.hedges.search(last.line.wording))
    )
    has_more = (
        formulas
        and not WorkingWords.may_close.issuperset(w for w in formulas[-1].after if w.isalpha())
        and progress.worth
    )
    return bool(is_closing and not has_more) and all(
        last.line.span.start < span.end <= last.line.span.end for span in marked[-1:]
    )


def _shows_working(progress: Progress) -> bool:
    """Whether something beside the answer is about the task."""
    return (
        sum(
            e.says in (Says.CONDITION, Says.CHOICE) or progress.fits_the_task(e.expr) <= Truth.ROUNDED
            for e in progress.done
        )
        > 1
    )


def _has_no_loose_formula(progress: Progress) -> bool:
    """A formula in letters that never get a worth is taken on trust."""
    own = {
        *unknowns(progress.worth or progress.task.subject or Symbol("")),
        progress.task.letter,
        *CONSTANTS_OF_INTEGRATION,
    }
    named = (entry.expr for entry in progress.done if entry.says is Says.EQUALITY and is_name(entry.head))
    return all(unknowns(progress.names.expanded(expr)) <= own for expr in named)


def _is_finished(answer: Entry, progress: Progress) -> bool:
    """Whether nothing is left to work out. The task written out again is worth as much as its answer."""
    task = progress.task
    if task.is_to_solve:
        return progress.solving.is_well_rounded(progress.solutions(answer.result)) and all(
            _is_worked_out(side) for link in links_in(answer.result) for side in link.sides
        )
    expr = answer.expr
    if not task.precision and (found := progress.fits_the_task(expr, Leeway(_FIGURES))) is not Truth.EXACT:
        numeral = mantissa_of(expr)
        if found is not Truth.ROUNDED or not numeral or significant_figures(numeral)[-1] < _FIGURES:
            return False
    if has_call(expr, *CALCULUS, "…") or (progress.names.expanded(expr) != expr and unknowns(expr)):
        return False
    if task.units:
        return [*map(read_unit, unit_words(expr))] in (
            [read_unit(unit.text) for unit in task.units],
            [],
        ) and all(map(mantissa_of, signed_terms(expr)))
    if (task.formulas == (expr,)) or (
        task.question.says(WorkingWords.as_percent)
        and not has_call(expr, "%")
        and not has_call(task.subject or expr, "%")
    ):
        return False
    if task.question.says(WORDS.factored):
        return forms.is_factored(expr)
    if task.question.says(WORDS.single_power) or task.question.says(WORDS.prime_factors):
        return forms.is_single_power(expr) or (is_closed(expr) and forms.is_prime_product(expr))
    if has_call(progress.worth or expr, *CALCULUS) and not is_closed(expr):
        return True
    return (
        _is_worked_out(expr)
        if is_closed(expr)
        else forms.has_like_terms_collected(expr) and forms.has_like_factors_collected(expr)
    )


def _is_worked_out(value: Expr) -> bool:
    return (
        isinstance(value, Symbol)
        or bool(mantissa_of(value))
        or forms.is_numeral(value)
        or rational_of(value) is None
    )
