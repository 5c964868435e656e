"""Whether a page of school science ends on what a known law gives for the problem's amounts.

That vouches for a page. Failing it proves nothing: a story may mean more than its amounts show.
"""

from collections.abc import Iterator
from contextlib import suppress

from atomgraph.checks.school.agreement import Leeway, agreement
from atomgraph.checks.school.progress import Marks, Progress
from atomgraph.checks.school.science import lawful_numbers
from atomgraph.checks.school.wholeness import is_last_word, stands
from atomgraph.language.school import ScienceWords
from atomgraph.maths.amounts import mantissa_of
from atomgraph.maths.comparison import Truth
from atomgraph.maths.limits import UnreadError
from atomgraph.maths.quantities import without_units
from atomgraph.maths.tree import Expr, call, has_call, is_closed, number
from atomgraph.parse.document import Document
from atomgraph.parse.school.entries import Says
from atomgraph.parse.school.task import Task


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
        for law, expected in (*lawful_numbers(task, answer.expr), *_of_a_changed_price(task)):
            if agreement(expected, without_units(answer.expr), leeway) <= Truth.ROUNDED:
                return law if is_last_word(answer, progress, document) else ""
    return ""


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
