"""Percentages that are said to come to an amount: 80% = 72."""

from atomgraph.checks.rules.rule import Example, page_rule
from atomgraph.checks.rulings import Ruling
from atomgraph.checks.school.misworking import misworked, settled
from atomgraph.checks.school.progress import NO_CLAIM, Progress
from atomgraph.maths.comparison import Truth
from atomgraph.maths.tree import Call, Expr, Number, bare, call, has_call
from atomgraph.parse.school.entries import Entry, Says
from atomgraph.report import FindingKind


def is_a_share(entry: Entry, progress: Progress) -> bool:
    """Whether it opens on a percentage that is not itself what the task asks about."""
    match entry.left:
        case Call("%", (Number(),)) if entry.says is Says.EQUALITY and entry.left is entry.head:
            return progress.fits_the_task(entry.left) is not Truth.EXACT
    return False


@page_rule(
    "share-of-whole",
    Example("Find 35% of 80.", "10% = 8\n5% = «3|4»\n35% = «27|28»"),
    kind=FindingKind.FALSE_EQUATION,
)
def share_of_whole(entry: Entry, progress: Progress) -> Ruling | None:
    """On a pupil's page, a percentage that is said to come to an amount, and is not that share of the task's
    number. Where the whole is not given, the share on the line above shows it.
    """
    if not is_a_share(entry, progress) or has_call(entry.expr, "%"):
        return None
    if not (whole := _whole(progress)):
        return NO_CLAIM if progress.compare(entry.left, entry.expr) is Truth.FALSE else None
    if progress.compare(entry.left, entry.expr) is Truth.EXACT:
        return None  # 15% = 0.15
    share = call("*", entry.left, whole)
    if (found := progress.compare(share, entry.expr, progress.leeway(entry))) is not Truth.FALSE:
        return settled(found)
    if not entry.is_firm or progress.ending.truth <= Truth.ROUNDED:
        return None
    shares = [done for done in progress.done if is_a_share(done, progress)]
    is_next = (
        shares
        and shares[-1].left != entry.left
        and not progress.task.subject
        and progress.done[-2].line is shares[-1].line
    )
    if not (progress.ending.is_wrong or is_next):
        return None
    # A line that was in proportion shows that the page is about one whole.
    is_one_whole = (
        shares[1:] and progress.compare(call("*", shares[0].left, whole), shares[0].result) is Truth.EXACT
    )
    return misworked(entry, share, progress)._replace(is_sure=progress.ending.is_wrong or bool(is_one_whole))


def _whole(progress: Progress) -> Expr | None:
    match progress.worth and bare(progress.worth):
        case Call("*", (a, b)) if has_call(a, "%") != has_call(b, "%"):
            return b if has_call(a, "%") else a
    shares = (done for done in reversed(progress.done) if is_a_share(done, progress))
    return next((call("/", done.result, done.left) for done in shares), None)
