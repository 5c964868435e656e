"""An expression that starts afresh, against what the task asks for."""

from atomgraph.checks.feedback.advice import Advice, made_in
from atomgraph.checks.feedback.moves.brackets import order_of_operations
from atomgraph.checks.feedback.repairs import looks_like
from atomgraph.checks.rules.rule import Example, page_rule
from atomgraph.checks.rulings import HOLDS, Ruling
from atomgraph.checks.school.misworking import advice_on, fault, misworked, settled
from atomgraph.checks.school.progress import NO_CLAIM, Progress
from atomgraph.language.school import WorkingWords
from atomgraph.maths.amounts import mantissa_of
from atomgraph.maths.building import places
from atomgraph.maths.comparison import Truth, truth
from atomgraph.maths.conditions import links_in
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import Applied, Call, Number, bare, call, is_closed, is_read, unknowns
from atomgraph.parse.school.entries import Entry, Says
from atomgraph.report import FindingKind


def _starts_afresh(entry: Entry, progress: Progress) -> bool:
    return entry.says in (Says.OFFER, Says.OPENING) or entry.gives_a_name or progress.takes_the_value(entry)


@page_rule(
    "miscopied-result",
    Example("Calculate 23 × 16 − 45.", "23 × 16 = 368\n«386|368» − 45 = «341|323»"),
    kind=FindingKind.CHANGED_VALUE,
)
def miscopied_result(entry: Entry, progress: Progress) -> Ruling | None:
    """On a pupil's page that ends on a wrong answer, a result that is never used again, while a later line
    has a number from nowhere that looks like it.
    """
    if not (_starts_afresh(entry, progress) and entry.is_firm and progress.ending.is_wrong):
        return None
    known = {each.value for each in progress.earlier_numbers(entry)}
    for part, put in places(entry.expr):
        if isinstance(part, Number) and part.value not in known and not progress.is_in_the_task(part):
            for result in progress.unused_results():
                if looks_like(part, result):
                    message = f"{spell(result)} was worked out above, and is now written as {spell(part)}."
                    return fault(entry, message, Advice(put(result), "miscopied"))
    return None


@page_rule(
    "antiderivative",
    Example("Find the integral of 2x + 1 from 0 to 3.", "F(x) = x² + «1|x»\nF(3) - F(0) = «9|12»"),
)
def antiderivative(entry: Entry, progress: Progress) -> Ruling | None:
    """On a pupil's page, the antiderivative that a definite integral is worked from, by its derivative."""
    match progress.worth and bare(progress.worth):
        case Call("integral", (body, letter, _, _)) if _starts_afresh(entry, progress):
            integral = call("integral", body, letter)
        case _:
            return None
    if letter not in unknowns(progress.names.expanded(entry.expr)) or progress.is_value(entry.expr):
        return None
    if (found := progress.compare(integral, entry.expr)) is not Truth.FALSE:
        return settled(found)
    is_named = isinstance(entry.head, Applied) and entry.head.name.isupper()
    is_meant = is_named or WorkingWords.antiderivative in entry.line.wording or entry.says is Says.OFFER
    if is_meant and entry.is_firm and progress.ending.is_wrong and not progress.is_part(entry.expr, body):
        return misworked(entry, integral, progress)
    return None


@page_rule(
    "task-value", Example("Expand and simplify 5(a + 3) - 2(a - 4)", "5a + 15 - 2a «-|+» 8\n3a + «7|23»")
)
def task_value(entry: Entry, progress: Progress) -> Ruling | None:
    """On a pupil's page that ends on a wrong answer, the first expression on the way to it that is not worth
    what the task asks for. Any other may be a calculation on the side.
    """
    if not _starts_afresh(entry, progress) or not is_read(entry.expr):
        return None
    is_named_anew = entry.gives_a_name and entry.head != progress.task.letter and progress.knows(entry.head)
    found = progress.fits_the_task(entry.expr, progress.leeway(entry))
    if found <= Truth.ROUNDED and not (entry.gives_a_name and progress.is_fixed(entry.head)):
        return settled(found)
    if (
        found is Truth.FALSE
        and entry.is_firm
        and progress.ending.is_wrong
        and _is_on_the_way(entry, progress)
    ):
        return misworked(entry, progress.main or entry.expr, progress)
    if entry.is_firm and progress.ending.is_wrong and (ruling := _done_too_soon(entry, progress)):
        return ruling
    if entry.says is Says.OFFER:
        return NO_CLAIM if progress.is_in_the_task(entry.expr) else None
    return None if is_named_anew or progress.takes_the_value(entry) else NO_CLAIM


def _done_too_soon(entry: Entry, progress: Progress) -> Ruling | None:
    """For a calculation that only a wrong order of operations calls for, as 6 + 2 in 6 + 2 × 7."""
    main, final = progress.main, progress.ending.answer
    if not (main and final and is_closed(main) and entry.says is Says.OPENING) or progress.is_in_the_task(
        entry.expr
    ):
        return None
    for wrong, right in made_in(main, order_of_operations):
        if progress.compare(wrong, final.expr) is Truth.EXACT and progress.is_part(entry.expr, wrong):
            message = f"{spell(entry.expr)} is not to be worked out first in {spell(main)}."
            return fault(entry, message, Advice(right, "order_of_operations"))
    return None


def _is_on_the_way(entry: Entry, progress: Progress) -> bool:
    """Whether it is meant as the task's subject in another form."""
    final = progress.ending.answer
    if final and progress.compare(entry.expr, final.expr, progress.leeway(final)) <= Truth.ROUNDED:
        return True
    if entry is final or progress.is_in_the_task(entry.expr):
        return entry is final
    if mantissa_of(entry.expr):
        return entry.starts_line
    is_alone = entry.says is Says.OFFER and len(entry.line.formulas) == 1
    return is_alone or bool(progress.main and advice_on(entry, progress.main, progress).mistake)


@page_rule("true-comparison", Example("Simplify 6/8.", "6/8 = 3/4, and 3 < 4"), kind=None)
def true_comparison(entry: Entry, progress: Progress) -> Ruling | None:
    """On a pupil's page, a true comparison of numbers. A value that a letter may not have claims nothing."""
    if entry.says is not Says.COMPARISON:
        return None
    links = links_in(entry.expr)
    if is_closed(entry.expr):
        return HOLDS if all(truth(link) is Truth.EXACT for link in links) else None
    excludes = all(link.signs == ("≠",) for link in links)
    return NO_CLAIM if excludes else None
