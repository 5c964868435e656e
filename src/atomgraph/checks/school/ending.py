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
from atomgraph.language.school import TaskWords, WorkingWords
from atomgraph.maths.calculus import CALCULUS
from atomgraph.maths.comparison import Truth, truth
from atomgraph.maths.conditions import is_among, is_polynomial, links_in
from atomgraph.maths.evaluation import value_of
from atomgraph.maths.forms import is_numeral
from atomgraph.maths.limits import UnreadError
from atomgraph.maths.notation import TRIGONOMETRIC
from atomgraph.maths.quantities import without_units
from atomgraph.maths.tree import (
    Call,
    Expr,
    Relation,
    Symbol,
    call,
    has_call,
    is_closed,
    is_read,
    relation,
    substitute,
    unknowns,
    walk,
)
from atomgraph.parse.school.entries import Entry, Says, is_solved
from atomgraph.parse.school.pupil_page import PupilLine, PupilPage
from atomgraph.parse.school.task import is_name

_MAX_CASES = 4


class PageEnding(Reckoning):
    """It knows only the problem's names.

    `answer` is the last entry but for checks and the `choice` of letter.
    """

    def __init__(self, page: PupilPage, entries: Sequence[Entry]) -> None:
        super().__init__(page)
        kinds = (Says.CONDITION,) if self.task.is_to_solve else (Says.OFFER, Says.OPENING, Says.EQUALITY)
        self._entries = entries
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

    def has_only_checks_after(self, last: PupilLine) -> bool:
        """Or notes, or a value that a letter may not have."""
        restrictions = [
            e.line for e in self._entries if e.says is Says.COMPARISON and len(e.line.formulas) == 1
        ]
        later = (line for line in self.page.lines if line.span > last.span and line not in restrictions)
        return all(WorkingWords.checks.search(line.wording) or not line.wording for line in later)

    def _may_change_it(self, line: PupilLine) -> bool:
        """Whether what the line has after the answer may be the true one, or turn part of it down."""
        if not self.answer or line.span < self.answer.line.span:
            return False
        if line is self.answer.line:
            last = line.formulas[-1] if line.formulas and self.worth else None
            return bool(
                last and "⟦" not in last.before and not any(p is self.answer.expr for p in walk(last.expr))
            )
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
        found = self.fits_the_task(answer.expr, leeway)
        if found is Truth.FALSE and (
            self._may_be_meant_otherwise(answer, leeway) or not self._is_offered(answer)
        ):
            return Truth.UNKNOWN
        return found

    def _may_be_meant_otherwise(self, answer: Entry, leeway: Leeway) -> bool:
        """As a percentage with no sign, or as the first terms of a series."""
        question, expr = self.task.question, answer.expr
        if question.says(WorkingWords.as_percent) and not has_call(expr, "%"):
            return self.fits_the_task(call("%", expr), leeway) is not Truth.FALSE
        is_whole = [is_polynomial(relation(each, "=", each)) for each in (self.worth or expr, expr)]
        return question.says(TaskWords.expanded) and is_whole == [False, True]

    def _is_offered(self, answer: Entry) -> bool:
        """Whether the last entry is meant as the answer, and is no check, remark or unfinished part."""
        head, words = answer.head, [*filter(str.isalpha, answer.line.wording.split())]
        if not WorkingWords.naming_the_answer.isdisjoint(words) or self.fits_the_task(head) is Truth.EXACT:
            return True
        if any(entry.starts_line and entry.expr is head for entry in self._said):
            return True  # its chain opens with "=", and so carries on from the task
        if answer.says is Says.OFFER:
            is_alone = not words and len(answer.line.formulas) == 1  # unlike the 9 of "x = 2: 9"
            return is_alone or not (self.is_part(head, self.worth) or self._is_answered_above(answer))
        if self._is_answered_above(answer):
            return False
        if self.worth and has_call(self.worth, "gcd", "lcm"):  # what leads to one is no part of it
            return isinstance(head, Symbol) and bool(TaskWords.common_multiple_or_factor.search(head.name))
        if is_name(head):
            return head not in unknowns(self.worth or head) and self.names.expanded(head) == head
        match self.worth, head:
            case Call("limit", (body, *_)), _ if self.compare(body, head) is Truth.EXACT:
                return True
            case Call("frac", terms), Call("/", (term, _)) if term in terms:
                return False  # top and bottom are cancelled one at a time
        if self.worth and not self.is_value(self.worth) and (is_closed(head) or has_call(head, *CALCULUS)):
            return False  # it works out one term
        return has_call(head, "%") or not self.is_part(head, self.worth)

    def _is_answered_above(self, answer: Entry) -> bool:
        """Whether the right answer stands finished above it, under another name or none."""
        above = (
            entry for entry in self._said if entry.line is not answer.line and entry.expr is entry.result
        )
        is_aside = is_closed(answer.expr) or (is_name(answer.head) and not self.names.knows(answer.head))
        return any(
            (entry.head != answer.head or not is_name(entry.head))
            and (
                is_numeral(without_units(entry.expr))
                or (is_aside and not is_closed(entry.expr) and not self.is_value(entry.expr))
            )
            and (entry.expr,) != self.task.formulas
            and self.fits_the_task(entry.expr) is Truth.EXACT
            for entry in above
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
        solving, right = self.solving, self.solving.truth
        if not is_solved(answer.result):
            solutions = self.solutions(answer.result)
            is_astray = solving.lost(right, solutions) and solving.gained(right, solutions)
            return Truth.FALSE if is_astray else Truth.UNKNOWN
        if way := next((way for way in self.stated if solving.are_same(right, way)), None):
            return Truth.ROUNDED if solving.is_equation and solving.is_rounded(right, way) else Truth.EXACT
        if solving.gained(right, self.stated[0]):
            return Truth.UNKNOWN if self._fits_in_another_notation(answer) else Truth.FALSE
        is_one_enough = solving.is_equation and not self.task.wants_all_roots and self.stated[0].points
        return Truth.UNKNOWN if is_one_enough or self._may_have_the_rest(answer) else Truth.FALSE

    def _fits_in_another_notation(self, answer: Entry) -> bool:
        """With "log" as the natural logarithm, or with angles in the other measure."""
        solving, roots = self.solving, [link.sides[1] for link in links_in(answer.result)]
        bounds = [bound for bound in self.task.bounds if has_call(solving.subject, *TRIGONOMETRIC)]
        measures = {sign for each in (*bounds, *roots) for sign in "π°" if has_call(each, sign)}
        if not solving.is_equation or not (
            len(measures) > 1 or any(has_call(each, "log") for each in (solving.subject, *roots))
        ):
            return False
        tried = (substitute(solving.subject, {solving.letter: root}) for root in roots)
        return all(isinstance(each, Relation) and truth(each) <= Truth.ROUNDED for each in tried)

    def _may_have_the_rest(self, answer: Entry) -> bool:
        """Whether what the answer lacks may stand in a remark, or in something that was not read."""
        solving, formulas = self.solving, [f.expr for line in self.page.lines for f in line.formulas]
        lost = solving.lost(solving.truth, self.stated[0])
        spoken_of = [value for each in formulas if (value := value_of(each)) is not None]
        is_a_check = any(isinstance(f.expr, Relation) and is_closed(f.expr) for f in answer.line.formulas)
        is_in_a_remark = solving.is_equation and all(is_among(root, spoken_of) for root in lost)
        return is_in_a_remark or is_a_check or not all(is_read(entry.expr) for entry in self._entries)


def has_several_parts(answer: Entry) -> bool:
    """A check of several roots may be there to choose among them."""
    return has_call(answer.expr, "or", "±")
