"""A class's work side by side: a row for each pupil, and the mistakes that several share."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from atomgraph.render.markup import inline
from atomgraph.render.pages import fill
from atomgraph.render.standing import Strength, finding_at_error, is_place_a_guess, strength_of
from atomgraph.render.typeset import typeset_message
from atomgraph.render.wording import (
    FINDINGS,
    headline,
    mistake_text,
    numbers_of,
    renumbered,
    stated_answer,
    title_of,
)
from atomgraph.report import Finding, Report, StepStatus, Verdict

_VERDICT_WORDS = {
    Verdict.REFUTED: "proved wrong",
    Verdict.SUSPECT: "in doubt",
    Verdict.CONSISTENT: "with no error found",
    Verdict.UNCHECKED: "unchecked",
}


class Work(NamedTuple):
    """One pupil's solution, verified."""

    name: str
    report: Report

    @property
    def fault(self) -> Finding | None:
        """What is wrong in the first wrong step, or else what was proved of the solution as a whole."""
        found = finding_at_error(self.report)
        if found and (self.report.verdict is Verdict.REFUTED or strength_of(found) is not Strength.NOTE):
            return found
        return next((finding for finding in self.report.findings if finding.proved), None)

    @property
    def line(self) -> str:
        """The number of the first wrong step. It is empty if there is none, or only a guess."""
        if self.report.first_error is None or is_place_a_guess(self.report):
            return ""
        return numbers_of(self.report)[self.report.first_error]

    @property
    def is_line_proved(self) -> bool:
        step = self.report.first_error
        return step is not None and self.report.steps[step].status is StepStatus.REFUTED

    @property
    def reason(self) -> str:
        if self.report.verdict is Verdict.CONSISTENT:
            return headline(self.report)
        return renumbered((self.fault.message if self.fault else self.report.reason), numbers_of(self.report))


class SharedMistake(NamedTuple):
    """`pupils` lists by position those who get each message, with the commonest message first."""

    title: str
    meaning: str
    strength: Strength
    pupils: dict[str, list[int]]

    @property
    def size(self) -> int:
        return sum(map(len, self.pupils.values()))


class Classroom:
    def __init__(self, works: Sequence[Work]) -> None:
        self._works = works
        counts = Counter(work.report.verdict for work in works)
        self._counts = {verdict: counts[verdict] for verdict in Verdict if counts[verdict]}

    def headline(self) -> str:
        """How many have each verdict, in one line."""
        return (
            ", ".join(f"{n:,} {_VERDICT_WORDS[verdict]}" for verdict, n in self._counts.items())
            or "No pupils"
        )

    def shared_mistakes(self) -> list[SharedMistake]:
        """Those of two pupils or more, commonest first. One with no name goes by its rule, or its kind."""
        pupils: dict[tuple[str, str, Strength], dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
        for position, work in enumerate(self._works):
            if fault := work.fault:
                title = title_of(fault.mistake or fault.rule or fault.kind)
                meaning = mistake_text(fault.mistake) if fault.mistake else FINDINGS.get(fault.kind, "")
                pupils[title, meaning, strength_of(fault)][work.reason].append(position)
        mistakes = (
            SharedMistake(*key, dict(sorted(messages.items(), key=lambda each: -len(each[1]))))
            for key, messages in pupils.items()
        )
        return sorted((mistake for mistake in mistakes if mistake.size > 1), key=lambda each: -each.size)

    def summary(self, notice: str = "") -> Markup:
        """The counts of verdicts, and the shared mistakes."""
        return self._fill("class_summary", notice=notice, counts=self._counts, shared=self.shared_mistakes())

    def rows(self) -> Markup:
        """A table row for each pupil."""
        has_several_problems = len({work.report.problem for work in self._works}) > 1
        return self._fill("class_rows", answer=stated_answer, has_several_problems=has_several_problems)

    def _fill(self, template: str, **values: object) -> Markup:
        return fill(f"render/web/{template}.html", works=self._works, message=_message, **values)


def _message(text: str) -> Markup:
    return inline(typeset_message(text, is_spelled=False))
