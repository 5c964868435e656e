"""Each "=" on a pupil's page."""

from atomgraph.checks.evidence import Outcome
from atomgraph.checks.rules.rule import Example, page_rule
from atomgraph.checks.rules.school.share_of_whole import is_a_share
from atomgraph.checks.rulings import HOLDS, Ruling
from atomgraph.checks.school.misworking import misworked, settled
from atomgraph.checks.school.progress import Progress
from atomgraph.language.school import WorkingWords
from atomgraph.maths.amounts import mantissa_of
from atomgraph.maths.calculus import CALCULUS
from atomgraph.maths.comparison import Truth
from atomgraph.maths.tree import Call, Expr, bare, has_call, is_closed, number
from atomgraph.parse.school.entries import Entry, Says
from atomgraph.report import FindingKind


@page_rule(
    "amounts",
    Example("Write 15 m/s in km/h.", "15 m/s = 54000 m/h\n= «540|54» km/h"),
    kind=FindingKind.FALSE_EQUATION,
)
def amounts(entry: Entry, progress: Progress) -> Ruling | None:
    """On a pupil's page, a false equation between amounts with units: a conversion, or a formula with its
    values put in. A number with no unit may be in any unit that the page has, and a measurement may be
    rounded.
    """
    sides = entry.left, entry.expr
    if entry.says is not Says.EQUALITY or not all(
        is_closed(side) and has_call(side, "unit") for side in sides
    ):
        return None
    if (found := progress.compare(*sides, progress.leeway(entry))) is not Truth.FALSE:
        return settled(found)
    if not entry.is_firm or WorkingWords.has_a_scale.search(progress.task.question.text.lower()):
        return None
    ruling = misworked(entry, entry.left, progress)
    # With no task to go by, "1 h = 45 min" may be what a story says, and the rules for prose know more.
    return ruling if progress.ending.is_wrong or ruling.mistake or not mantissa_of(entry.left) else None


@page_rule(
    "worked-line",
    Example("Find the limit.", "lim x→0 sin(7x)/(2x)\n= lim x→0 «|7 »cos(7x)/2\n= «1|7»/2"),
)
def worked_line(entry: Entry, progress: Progress) -> Ruling | None:
    """On a pupil's page, a side that is not worth the side before it, on the same line or the line above.
    Derivatives, integrals, limits and series are worked out, and antiderivatives may differ by a constant.
    """
    if entry.says is not Says.EQUALITY or entry.gives_a_name:
        return None
    left, right = entry.left, entry.expr
    if (found := progress.compare(left, right, progress.leeway(entry))) is not Truth.FALSE:
        return settled(found)
    if entry.starts_line and _is_set_aside(entry, progress) and progress.fits_the_task(right) is Truth.EXACT:
        return HOLDS  # it goes back to the task, after a line such as "u = x, v = sin x"
    if _runs_on(left, right, progress):
        return Ruling(Outcome.REREAD)
    if not entry.is_firm or progress.takes_the_value(entry) or is_a_share(entry, progress):
        return None
    is_asked = has_call(left, *CALCULUS) and progress.task.subject
    if (
        is_asked
        or _is_far_from_its_amount(entry, progress)
        or (progress.ending.is_wrong and _is_an_identity(entry, progress))
    ):
        return misworked(entry, left, progress)
    return None


def _is_set_aside(entry: Entry, progress: Progress) -> bool:
    """Whether its chain only names a part of the task."""
    is_first = progress.done[-1].gives_a_name and not progress.is_fixed(entry.head)
    return is_first and not progress.is_value(entry.left) and progress.is_in_the_task(entry.left)


def _runs_on(left: Expr, right: Expr, progress: Progress) -> bool:
    """3 + 4 = 7 × 2 carries on from the result, as on a calculator."""
    if (
        not is_closed(right)
        or right is not bare(right)
        or mantissa_of(left)
        or progress.fits_the_task(left) is Truth.EXACT
    ):
        return False
    first = bare(right)
    while isinstance(first, Call) and first.name in ("+", "*", "/"):
        first = first.args[0]
    return bool(mantissa_of(first)) and progress.compare(left, first) is Truth.EXACT


def _is_far_from_its_amount(entry: Entry, progress: Progress) -> bool:
    """Whether a calculation with measurements is not the amount that it ends on, whatever was rounded."""
    left, right = entry.left, entry.expr
    if not (
        is_closed(left) and has_call(right, "unit") and mantissa_of(right) and entry.left is not entry.head
    ):
        return False
    leeway = progress.leeway(entry)._replace(has_rounded=True)
    return not mantissa_of(left) and progress.compare(left, right, leeway) is Truth.FALSE


def _is_an_identity(entry: Entry, progress: Progress) -> bool:
    """Whether it is meant to be true whatever its letters are, and is no equation to solve."""
    if progress.is_value(entry.left) and not progress.is_value(entry.expr):
        return False
    if progress.is_value(entry.expr):
        is_the_subject = entry.expr != number(0) and progress.fits_the_task(entry.left) is Truth.EXACT
        return is_the_subject or progress.is_value(entry.left)
    return entry.left is not entry.head or entry.starts_line or progress.is_in_the_task(entry.left)
