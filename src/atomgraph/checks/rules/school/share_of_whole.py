"""Percentages that are said to come to an amount: 80% = 72."""

from atomgraph.checks.rules.rule import Example, page_rule
from atomgraph.checks.rulings import Ruling
from atomgraph.checks.school.faults import misworked, settled
from atomgraph.checks.school.progress import Progress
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
    number. Where the whole is not given, a share in proportion with the one above holds.
    """
    if not is_a_share(entry, progress) or has_call(entry.expr, "%") or not (whole := _whole(progress)):
        return None
    share = call("*", entry.left, whole)
    if (found := progress.compare(share, entry.expr, progress.leeway(entry))) is not Truth.FALSE:
        return settled(found)
    return misworked(entry, share, progress) if entry.is_firm and progress.ending.is_wrong else None


def _whole(progress: Progress) -> Expr | None:
    match progress.worth and bare(progress.worth):
        case Call("*", (a, b)) if has_call(a, "%") != has_call(b, "%"):
            return b if has_call(a, "%") else a
    shares = (done for done in reversed(progress.done) if is_a_share(done, progress))
    return next((call("/", done.result, done.left) for done in shares), None)
