"""The final answer of a page, and how it stands to the task.

A line that is not worth what the task asks may be a calculation on the side. It is held against the pupil
only where the work ends on a wrong answer, for then there surely is an error.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

from atomgraph.checks.school.agreement import Leeway, never_ends
from atomgraph.checks.school.reckoning import Reckoning
from atomgraph.checks.school.solution_sets import SolutionSet
from atomgraph.language.school import WorkingWords
from atomgraph.maths.comparison import Truth
from atomgraph.maths.limits import UnreadError
from atomgraph.maths.tree import Expr, Number, Relation, call, has_call, relation, unknowns, walk
from atomgraph.parse.school.entries import Entry, Says, is_solved
from atomgraph.parse.school.pupil_page import Line, PupilPage
from atomgraph.parse.school.task import is_name

_MAX_CASES = 4


class Ending(Reckoning):
    """It knows only the problem's names.

    `answer` is the last entry but for checks and the `choice` of letter.
    """

    def __init__(self, page: PupilPage, entries: Sequence[Entry]) -> None:
        super().__init__(page)
        kinds = (Says.CONDITION,) if self.task.is_to_solve else (Says.OFFER, Says.OPENING, Says.EQUALITY)
        self._said = [entry for entry in entries if entry.says in kinds]
        meant = [entry for entry in self._said if not WorkingWords.checks.search(entry.line.wording)]
        self.answer = meant[-1] if meant else None
        self.choice = next((entry for entry in reversed(entries) if entry.says is Says.CHOICE), None)

    @cached_property
    def truth(self) -> Truth:
        """It is `FALSE` only of what surely is the answer."""
        with suppress(UnreadError):
            if self.choice and self.task.subject:
                return self.option_fits(self.choice.expr)
            if self.answer and self.task.subject:
                found = self._solves(self.answer) if self.task.is_to_solve else self._is_worth(self.answer)
                is_open = not self.answer.is_firm or any(map(self._may_change_it, self.page.lines))
                return Truth.UNKNOWN if found is Truth.FALSE and is_open else found
        return Truth.UNKNOWN

    @property
    def is_wrong(self) -> bool:
        return self.truth is Truth.FALSE

    def _may_change_it(self, line: Line) -> bool:
        """Whether it is a later line that may hold the answer, or turn part of it down."""
        if not self.answer or line.span <= self.answer.line.span:
            return False
        is_a_check = WorkingWords.checks.search(line.wording) and not has_several_parts(self.answer)
        return bool(WorkingWords.turns_down.search(line.wording) or (line.formulas and not is_a_check))

    def option_fits(self, option: Expr) -> Truth:
        if not self.task.is_to_solve:
            is_rough = self.worth and never_ends(self.worth)
            return self.fits_the_task(option, Leeway(figures=2, has_rounded=True) if is_rough else Leeway())
        solving = self.solving
        solutions = self.solutions(option if is_solved(option) else relation(solving.letter, "=", option))
        if solving.are_same(solving.truth, solutions):
            return Truth.EXACT
        return Truth.FALSE if solving.gained(solving.truth, solutions) else Truth.UNKNOWN

    def _is_worth(self, answer: Entry) -> Truth:
        leeway = self.leeway(answer)._replace(has_rounded=bool(self.worth and never_ends(self.worth)))
        found, head = self.fits_the_task(answer.expr, leeway), answer.head
        if found is not Truth.FALSE:
            return found
        if self.task.question.requests(WorkingWords.as_percent) and not has_call(answer.expr, "%"):
            found = self.fits_the_task(call("%", answer.expr), leeway)
            return found if found is Truth.FALSE else Truth.UNKNOWN
        if is_name(head):
            is_another = head in unknowns(self.worth or head) or self.names.expanded(head) != head
            return Truth.UNKNOWN if is_another and self.fits_the_task(head) is not Truth.EXACT else found
        is_marked = not WorkingWords.naming_the_answer.isdisjoint(answer.line.wording.split())
        if is_marked or self.fits_the_task(head) is Truth.EXACT:
            return found
        if answer.says is Says.OFFER:  # a part that words lead to may be where unfinished work stops
            return Truth.UNKNOWN if len(answer.line.wording) > 1 and self.is_part(head, self.worth) else found
        operands = [part for part in walk(head) if isinstance(part, Number)]
        is_a_check = any(self.fits_the_task(operand) is Truth.EXACT for operand in operands)
        return (
            Truth.UNKNOWN
            if is_a_check or (self.is_part(head, self.worth) and not has_call(head, "%"))
            else found
        )

    @cached_property
    def stated(self) -> list[SolutionSet]:
        """The ways to take a solved answer: its line alone, or with cases that have lines of their own."""
        assert self.answer
        own = (entry.result for entry in self._said if entry.line.is_asserted or entry is self.answer)
        solved = [each for each in own if is_solved(each) and unknowns(each) == {self.task.letter}]
        cases = [
            each for each in dict.fromkeys(solved) if isinstance(each, Relation) and not has_call(each, "±")
        ]
        cases = cases[-_MAX_CASES:] if self.answer.result in cases else []
        joiners = ["or"] if self.solving.is_equation else ["or", "and"]
        together = (call(name, *cases[start:]) for start in range(len(cases) - 1) for name in joiners)
        return [*map(self.solutions, (self.answer.result, *together))]

    def _solves(self, answer: Entry) -> Truth:
        solving, truth = self.solving, self.solving.truth
        if not is_solved(answer.result):
            solutions = self.solutions(answer.result)
            is_astray = solving.lost(truth, solutions) and solving.gained(truth, solutions)
            return Truth.FALSE if is_astray else Truth.UNKNOWN
        if right := next((way for way in self.stated if solving.are_same(truth, way)), None):
            return Truth.ROUNDED if solving.is_equation and solving.is_rounded(truth, right) else Truth.EXACT
        is_one_enough = solving.is_equation and not self.task.wants_all_roots and self.stated[0].points
        return Truth.UNKNOWN if is_one_enough and not solving.gained(truth, self.stated[0]) else Truth.FALSE


def has_several_parts(answer: Entry) -> bool:
    """A check of several roots may be there to choose among them."""
    return has_call(answer.expr, "or", "±")
