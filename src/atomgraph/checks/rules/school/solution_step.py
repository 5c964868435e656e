"""The lines by which an equation or an inequality is solved."""

from contextlib import suppress

from atomgraph.checks.evidence import Outcome
from atomgraph.checks.feedback.advice import Advice, advise
from atomgraph.checks.feedback.standards import SameSolutions
from atomgraph.checks.rules.rule import Example, page_rule
from atomgraph.checks.rulings import HOLDS, Ruling
from atomgraph.checks.school.misworking import fault
from atomgraph.checks.school.progress import NO_CLAIM, Progress
from atomgraph.checks.school.solution_sets import SolutionSet
from atomgraph.maths.conditions import is_among, is_polynomial, links_in
from atomgraph.maths.limits import UnreadError
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import has_call
from atomgraph.maths.values import Value
from atomgraph.parse.school.entries import Entry, Says, is_solved
from atomgraph.report import FindingKind


def _may_fail(entry: Entry, progress: Progress) -> bool:
    return entry.says is Says.CONDITION and entry.is_firm and progress.ending.is_wrong


@page_rule("solution-step", Example("Solve |x + 4| > 6.", "x + 4 > 6 or x + 4 < -6\nx > 2 or x < «-2|-10»"))
def solution_step(entry: Entry, progress: Progress) -> Ruling | None:
    """On a pupil's page that ends on a wrong answer, the first equation or inequality with solutions that the
    lines before it have not. A line may be one case of several, and squaring may bring in roots.
    """
    if not _may_fail(entry, progress):
        return None
    solving, line, earlier = progress.solving, progress.solutions(entry.expr), progress.conditions
    lost, gained = solving.lost(solving.truth, line), solving.gained(solving.truth, line)
    if not solving.is_equation:
        is_a_case = _is_a_case(line, progress) and not any(
            solving.are_same(way, line) for way in progress.ending.stated[:1]
        )
        return (
            _does_not_follow(entry, progress, (gained or lost)[0])
            if (lost or gained) and not is_a_case
            else None
        )
    strays = [root for root in gained if all(is_among(root, solving.gained(e, line)) for e in earlier)]
    keeps_all = not solving.lost(earlier[-1], line) and not is_solved(entry.expr)
    is_widened = keeps_all and not is_polynomial(earlier[0].condition)
    return _does_not_follow(entry, progress, strays[0]) if strays and not is_widened else None


def _is_a_case(line: SolutionSet, progress: Progress) -> bool:
    """Whether an inequality may be one part of the task's, or that with a denominator cleared."""
    truth, is_whole = progress.solving.truth, is_polynomial(progress.conditions[0].condition)
    is_split = len(truth.points) > 1 and all(is_among(point, truth.points) for point in line.points)
    is_alike = all(is_among(value, truth.points) for value in progress.solving.differences(truth, line))
    return is_split and (len(line.points) < len(truth.points) or (is_alike and not is_whole))


def _does_not_follow(entry: Entry, progress: Progress, value: Value, mistake: str | None = None) -> Ruling:
    """`value` fits the line or the task, not both. `mistake` stands unless a wrong move gives the line."""
    solving, line = progress.solving, progress.solutions(entry.expr)
    source = _source(progress, line)
    standard = SameSolutions(solving, source, entry.expr, progress.solutions)
    advice = advise([source.written], entry.expr, standard, progress.earlier_numbers(entry))
    if solving.are_same(source, line) or (mistake and advice.mistake in (None, "miscopied")):
        advice = Advice(solving.solved(solving.truth), mistake)
    against = source if solving.has(source, value) != solving.has(line, value) else solving.truth
    old, at = spell(against.written), spell(solving.at(value))
    if solving.is_equation and is_solved(entry.expr):
        message = (
            f"{at} does not fit {old}."
            if solving.has(line, value)
            else f"This leaves out a solution of {old}."
        )
    else:
        fits = (
            "the new line, but not the old" if solving.has(line, value) else "the old line, but not the new"
        )
        message = f"{spell(entry.expr)} does not follow from {old}: {at} fits {fits}."
    return fault(entry, message, advice)


def _source(progress: Progress, line: SolutionSet) -> SolutionSet:
    """The last line that has all the task's solutions, or the last case, if the line works on that."""
    solving, earlier = progress.solving, progress.conditions
    if not is_solved(earlier[-1].written) and len(links_in(line.written)) == 1:
        return earlier[-1]
    return next((each for each in reversed(earlier) if not solving.lost(solving.truth, each)), earlier[0])


@page_rule("lost-root", Example("Find all the solutions of 3x² = 12x.", "x² = 4x\n«|x = 0 or »x = 4"))
def lost_root(entry: Entry, progress: Progress) -> Ruling | None:
    """On a pupil's page, the line that loses a solution which the answer lacks: by dividing by the unknown,
    by taking one sign of a square root, or by giving one angle of several in a range.
    """
    if not (_may_fail(entry, progress) and progress.solving.is_equation and progress.task.wants_all_roots):
        return None
    solving, line = progress.solving, progress.solutions(entry.expr)
    if entry is not progress.ending.answer and has_call(entry.expr, "arcsin", "arccos", "arctan"):
        return None  # the first angle, from which the others may still be found
    for root in solving.lost(solving.truth, line):
        if not _is_taken_up_elsewhere(root, progress):
            is_a_part = line.points and not solving.gained(solving.truth, line)
            return _does_not_follow(entry, progress, root, "lost_root" if is_a_part else None)
    return None


def _is_taken_up_elsewhere(root: Value, progress: Progress) -> bool:
    """In the answer, or in a later line. One that was not read may have it, and one with a stray root is
    worse.
    """
    solving = progress.solving
    if any(solving.has(way, root) for way in progress.ending.stated):
        return True
    for later in (each for each in progress.ahead[1:] if each.says is Says.CONDITION):
        with suppress(UnreadError):
            solutions = progress.solutions(later.expr)
            if not solving.has(solutions, root) and not solving.gained(solving.truth, solutions):
                continue
        return True
    return False


@page_rule(
    "false-root",
    Example("Solve √(2x + 3) = x.", "2x + 3 = x²\n(x - 3)(x + 1) = 0\nx = 3« or x = -1|»"),
    kind=FindingKind.ANSWER_MISMATCH,
)
def false_root(entry: Entry, progress: Progress) -> Ruling | None:
    """On a pupil's page, a final answer with a value that does not fit the task: one that squaring brought
    in, one outside a logarithm's domain or the range that is set, or one that makes a denominator zero.
    """
    if not _may_fail(entry, progress) or entry is not progress.ending.answer or progress.ending.choice:
        return None
    solving = progress.solving
    false = [root for way in progress.ending.stated[:1] for root in solving.gained(solving.truth, way)]
    if not false or progress.has_rounded or entry.expr != entry.result:
        return None
    message = f"{spell(solving.at(false[0]))} does not fit {spell(solving.truth.written)}."
    return fault(entry, message, Advice(solving.solved(solving.truth), "false_root"))


@page_rule("sound-condition", Example("Solve x² = 7x.", "x(x - 7) = 0\nx = 0 or x = 7"), kind=None)
def sound_condition(entry: Entry, progress: Progress) -> Ruling | None:
    """On a pupil's page, an equation or an inequality that follows from the task, or is one case of a line
    above.
    """
    if entry.says is not Says.CONDITION:
        return None
    solving = progress.solving
    is_of_its_kind = all((link.signs[0] in "=≈") == solving.is_equation for link in links_in(entry.expr))
    if not is_of_its_kind or (
        entry is not progress.ending.answer and any("≠" in link.signs for link in links_in(entry.expr))
    ):
        return _beside_the_task(entry, progress)
    if not entry.line.is_asserted and is_solved(entry.expr):
        return NO_CLAIM  # a value that is tried
    line, earlier = progress.solutions(entry.expr), [solving.truth, *progress.conditions]
    is_a_case = bool(line.points) and any(not solving.gained(each, line) for each in earlier)
    is_implied = not solving.lost(solving.truth, line) and (solving.is_equation or _is_a_case(line, progress))
    if not (is_a_case or solving.are_same(solving.truth, line) or (is_implied and not is_solved(entry.expr))):
        return None
    return (
        Ruling(Outcome.ROUNDED) if is_a_case and all(solving.is_rounded(e, line) for e in earlier) else HOLDS
    )


def _beside_the_task(entry: Entry, progress: Progress) -> Ruling | None:
    """A restriction that an equation's roots meet, or an equation for where an inequality turns."""
    solving, condition = progress.solving, progress.names.expanded(entry.expr)
    if solving.is_equation or "≠" in links_in(condition)[0].signs:
        return NO_CLAIM if solving.holds_for_all(condition) else None
    turns = solving.turning_points(condition)
    return HOLDS if all(is_among(point, solving.truth.points) for point in turns) else None
