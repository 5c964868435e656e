"""Several solutions of one problem: which is best and why, and where each leaves the shared route."""

from collections.abc import Sequence
from itertools import accumulate, takewhile
from typing import NamedTuple

from markupsafe import Markup

from atomgraph.decide.consensus.shared_route import SharedAnswer, SharedResult, merge
from atomgraph.render.markup import inline
from atomgraph.render.pages import fill
from atomgraph.render.typeset import typeset_message
from atomgraph.render.wording import delimited, listed, numbers_of
from atomgraph.report import Report, Verdict
from atomgraph.rerank import rank

_ROUTE_WIDTH, _STOP_MARGIN = 80, 10  # in characters
_MAX_OWN_RESULTS = 2


class Branch(NamedTuple):
    """A solution off the route. It follows the first `shared` stops, then reaches `results` of its own."""

    solution: int
    shared: int
    results: list[str]


class Group:
    """A problem's solutions, named by position.

    Attributes:
        order: The best first.
        best: None if none will do.
        allies: Those that give the leading answer.
        followers: The allies that pass every stop of the `route`. Every other solution is a branch.
    """

    def __init__(self, reports: Sequence[Report]) -> None:
        self.reports = reports
        self.graph = merge(reports)
        self.size = len(reports)
        self.answers = {solution: answer for answer in self.graph.answers for solution in answer.solutions}
        self.order = sorted(rank(reports).order, key=self._standing)
        leader = self.order[0]
        self.best = leader if self._is_usable(leader) else None
        self.answer = self.answers.get(leader)
        agreeing = self.answer.solutions if self.answer else ()
        self.allies = [each for each in agreeing if self._is_usable(each) == self._is_usable(leader)]
        self.route = self._stops()
        self.followers = [each for each in self.allies if self._stops_passed(each) == len(self.route)]
        branches = (self._branch(each) for each in self.order if each not in self.followers)
        # The latest fork comes first, so that no line crosses another.
        self.branches = sorted(branches, key=lambda branch: -branch.shared)

    def headline(self) -> str:
        return "There is no best solution" if self.best is None else f"Solution {self.best + 1} is best"

    def reason(self) -> str:
        """Why the best is best, then the vote."""
        return f"{self._ground()} {self._vote()}".strip()

    def element(self) -> Markup:
        """The choice, the consensus graph, and a button for each solution."""
        return fill(
            "render/web/group.html",
            group=self,
            followers=listed(str(each + 1) for each in self.followers) if self.followers else "",
            message=lambda text: inline(typeset_message(text, is_spelled=True)),
            delimited=delimited,
            numbers_of=numbers_of,
        )

    def _is_usable(self, solution: int) -> bool:
        report = self.reports[solution]
        is_unfinished = report.verdict is Verdict.UNCHECKED and report.score == 0
        return solution in self.answers and report.verdict is not Verdict.REFUTED and not is_unfinished

    def _standing(self, solution: int) -> tuple[bool, ...]:
        """A key to sort by, of what counts before the vote."""
        report = self.reports[solution]
        return (
            not self._is_usable(solution),
            not report.matches_reference,
            report.verdict is not Verdict.CONSISTENT,
            solution not in self.answers,
        )

    def _ground(self) -> str:
        if self.best is None or not self.answer:
            if all(report.verdict is Verdict.REFUTED for report in self.reports):
                return "All are refuted."
            return "Each is refuted, unfinished or without working."
        best = self.reports[self.best]
        if best.matches_reference:
            return "Its answer agrees with the reference, which decides before a vote does."
        rivals = [each for each in self.order if self._is_usable(each) and each not in self.allies]
        if len(self.allies) < len(self.reports) and not rivals:
            return "Every other answer is refuted or unfinished."
        if all(self._votes(self.answers[rival]) < self._votes(self.answer) for rival in rivals):
            return ""
        if self.reports[rivals[0]].score == best.score:
            return "It comes first by order alone, as another answer scores the same."
        return "The count does not decide, but its working scores higher."

    def _vote(self) -> str:
        most = max(map(self._votes, self.graph.answers), default=0)
        if most < 2:
            return "No two agree on an answer."
        leading = [delimited(answer.text) for answer in self.graph.answers if self._votes(answer) == most]
        return f"{most} of {self.size} agree on {f', and {most} on '.join(leading)}."

    def _votes(self, answer: SharedAnswer) -> int:
        return len(answer.solutions)

    def _stops(self) -> list[SharedResult]:
        """The leading answer's route. Of a long one, the results that most solutions reach."""
        if not self.answer:
            return []
        route = self.graph.route(self.answer._replace(solutions=tuple(self.allies)))
        route = [result for result in route if result.label != self.answer.text]
        ranked = sorted(range(len(route)), key=lambda i: (-len(route[i].atoms), len(route[i].label)))
        widths = accumulate(len(route[index].label) + _STOP_MARGIN for index in ranked)
        kept = (index for index, width in zip(ranked, widths, strict=True) if width <= _ROUTE_WIDTH)
        return [route[index] for index in sorted(kept)]

    def _stops_passed(self, solution: int) -> int:
        """How many it reaches before it first misses one."""
        return len([*takewhile(lambda result: solution in result.atoms, self.route)])

    def _branch(self, solution: int) -> Branch:
        report = self.reports[solution]

        def is_before_error(atom: int) -> bool:
            return report.first_error is None or (report.graph.atoms[atom].step or 0) < report.first_error

        passed = (result.atoms[solution] for result in self.route[: self._stops_passed(solution)])
        reached = [*takewhile(is_before_error, passed)]
        on_the_way = set(self.route[: len(reached)])
        answer = self.answers.get(solution)
        own = sorted(
            (atom, result.label)
            for result in self.graph.results
            if (atom := result.atoms.get(solution)) is not None
            and result not in on_the_way
            and (report.first_error is None or not is_before_error(atom))
            and not (answer and result.label == answer.text)
        )
        labels = [label for _, label in own]
        return Branch(
            solution, len(reached), labels[:_MAX_OWN_RESULTS] + ["…"] * (len(own) > _MAX_OWN_RESULTS)
        )
