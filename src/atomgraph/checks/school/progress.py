"""All that a rule may know beside its entry: the task, the work so far, and how the work ends."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from atomgraph.checks.evidence import Outcome
from atomgraph.checks.rulings import Ruling
from atomgraph.checks.school.agreement import never_ends
from atomgraph.checks.school.ending import PageEnding
from atomgraph.checks.school.reckoning import Reckoning
from atomgraph.checks.school.solution_sets import SolutionSet
from atomgraph.maths.comparison import Truth
from atomgraph.maths.limits import UnreadError
from atomgraph.maths.tree import Expr, Number, contents, has_call, is_closed, unknowns, walk
from atomgraph.parse.school.entries import Entry, Says
from atomgraph.parse.school.pupil_page import PupilPage
from atomgraph.parse.school.task import is_name

Marks = Sequence[tuple[Entry, Ruling | None]]
NO_CLAIM = Ruling(Outcome.UNREAD, adds_nothing=True)
"""For an entry that only gives a name, or opens a calculation."""


class Progress(Reckoning):
    def __init__(self, page: PupilPage, entries: Sequence[Entry]) -> None:
        super().__init__(page)
        self.ending = PageEnding(page, entries)
        self.done: list[Entry] = []
        self.ahead = [*entries]  # from the entry in hand on
        self.main: Expr | None = self.task.subject  # the last form of the subject that the work has reached

    @cached_property
    def conditions(self) -> list[SolutionSet]:
        """The task's own, without its bounds, and then those of the lines so far."""
        return [self.solutions(self.solving.subject)]

    def note(self, ruling: Ruling | None) -> None:
        """Take in the entry in hand, once the rules have had their say."""
        self.done.append(entry := self.ahead.pop(0))
        self.has_rounded |= bool(ruling and ruling.outcome is Outcome.ROUNDED)
        if not entry.line.is_asserted:
            return
        with suppress(UnreadError):
            if entry.says is Says.CONDITION:
                self.conditions.append(self.solutions(entry.expr))
                return
            if entry.says is Says.EQUALITY and is_name(entry.head) and not self.is_fixed(entry.head):
                is_a_bound = is_closed(entry.expr) and self.task.letter in unknowns(
                    self.names.expanded(entry.head)
                )
                if not is_a_bound:  # "u = 1" leaves the substitution as it is
                    self.names.define(entry.head, entry.expr)
            if self.fits_the_task(entry.expr) is Truth.EXACT:
                self.main = entry.expr

    def is_fixed(self, name: Expr) -> bool:
        """Whether it is the task's own letter, or has its worth from the problem or by calculus."""
        if name == self.task.letter or (name in self.task.givens and name not in self.task.usual_names):
            return True
        return name not in self.names and self.names.knows(name)

    def last_said_of(self, head: Expr) -> Entry | None:
        """The last equality of a chain with that first side."""
        return next((e for e in reversed(self.done) if e.says is Says.EQUALITY and e.head == head), None)

    def earlier_numbers(self, entry: Entry) -> list[Number]:
        """Those of the problem and the lines above, latest first."""
        above = (done.expr for done in reversed(self.done) if done.line is not entry.line)
        return [*_numbers_in((*above, *self.task.formulas))]

    def unused_results(self) -> list[Number]:
        """Those worked out so far that no entry from here on has."""
        used = {each.value for each in _numbers_in([entry.expr for entry in self.ahead])}
        results = (e.expr for e in self.done if e.says is Says.EQUALITY and e.expr is e.result)
        return [each for each in results if isinstance(each, Number) and each.value not in used]

    def knows(self, name: Expr) -> bool:
        return self.is_fixed(name) or self.last_said_of(name) is not None

    def is_in_the_task(self, expr: Expr) -> bool:
        return any(self.is_part(expr, whole) for whole in dict.fromkeys((self.main, self.worth)))

    def is_exact(self, expr: Expr) -> bool:
        """Whether nothing in it, or before it, calls for rounding."""
        return not (self.has_rounded or never_ends(expr) or contents(expr).has_decimal)

    def takes_the_value(self, entry: Entry) -> bool:
        """Whether it is the value of a limit or an integral, after a side that still has the letter."""
        if entry.says is not Says.EQUALITY or entry.gives_a_name or not self.worth:
            return False
        is_asked = has_call(self.worth, "limit", "integral") and self.is_value(self.worth)
        return is_asked and self.is_value(entry.expr) and not self.is_value(entry.left)


def _numbers_in(exprs: Sequence[Expr]) -> Iterator[Number]:
    return (part for expr in exprs for part in walk(expr) if isinstance(part, Number))
