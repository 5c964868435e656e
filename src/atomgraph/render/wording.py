"""The words and signs that the terminal, the page and the diagrams share."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from atomgraph.graph import Atom, AtomKind
from atomgraph.maths.numerals import exact, readable
from atomgraph.mistakes import MISTAKES
from atomgraph.numbering import step_numbers
from atomgraph.parse.text.tex import find_regions
from atomgraph.render.printable import printable
from atomgraph.render.standing import is_place_a_guess
from atomgraph.render.typeset import plain, typeset_message
from atomgraph.report import FindingKind, JudgeOutcome, Report, StepStatus, Verdict

_MAX_EXACT_CHARACTERS = 11
_POSITION = re.compile(r"(?<=\b[Ss]tep )[0-9]{1,6}\b")

GUESSED_PLACE = "The place is a guess: no check points here."


class Status(NamedTuple):
    sign: str
    words: str


STATUSES: dict[StepStatus, Status] = {
    StepStatus.HOLDS: Status("✓", "checked, and holds"),
    StepStatus.UNPROVED: Status("·", "nothing that a check could settle"),
    StepStatus.UNREAD: Status("○", "has maths that could not be read"),
    StepStatus.REFUTED: Status("✗", "proved wrong"),
    StepStatus.SUSPECT: Status("?", "suspected, not proved"),
    StepStatus.INHERITED: Status("↓", "inherits the error"),
    StepStatus.IGNORED: Status("–", "not judged"),
}

FINDINGS: dict[str, str] = {
    FindingKind.FALSE_EQUATION: "The two sides have different values.",
    FindingKind.FALSE_ALGEBRA: "An equation does not follow from the one before.",
    FindingKind.CHANGED_VALUE: "A result is carried on as another number.",
    FindingKind.ANNOTATION_MISMATCH: "A calculator note and the text disagree.",
    FindingKind.ANSWER_MISMATCH: "The final answer is not what the working reached.",
    FindingKind.MISSING_DEPENDENCY: "A step uses a value that none of its declared premises holds.",
    FindingKind.WRONG_ANSWER: "The answer differs from the reference.",
    FindingKind.UNSOURCED_NUMBER: "A number comes from neither the problem nor an earlier step.",
    FindingKind.UNUSED_GIVEN: "The problem gives a number that the answer does not rest on.",
    FindingKind.DEAD_END: "A result is worked out, and the answer never uses it.",
    FindingKind.REPEAT: "A step does the same work as another.",
    FindingKind.IMPLAUSIBLE_VALUE: "A value is unlikely, such as a negative count.",
    FindingKind.UNIT_MISMATCH: "Quantities in different units are added or subtracted.",
    FindingKind.LEAVES_REFERENCE: "A step takes another way than the worked reference.",
    FindingKind.LEAVES_CONSENSUS: "A step takes another way than the problem's other solutions.",
    FindingKind.JUDGE_DOUBT: "Another judge doubts a step.",
    FindingKind.ROUNDED: "An equation holds only after rounding.",
    FindingKind.MENDED_SLIP: "The thinking has a slip that the answer does not rest on.",
    FindingKind.STOPS_EARLY: "The answer is a value on the way to the reference's.",
    FindingKind.WRONG_OPERATION: "The reference does another operation on the same numbers.",
    FindingKind.WRONG_QUANTITY: "The reference uses another number in the same operation.",
    FindingKind.MISSED_GIVEN: "The reference uses a given that the solution leaves out.",
    FindingKind.EXTRA_GIVEN: "The solution uses a given that the reference leaves out.",
    FindingKind.UNUSABLE_REFERENCE: "The reference has no answer that can be compared.",
    FindingKind.FAULTY_REFERENCE: "The reference itself has a false step.",
    FindingKind.RULE_FAILED: "A claim was not checked, through a fault in AtomGraph.",
}

_JUDGE_OUTCOMES = {
    JudgeOutcome.JUDGED: "Also judged by {}.",
    JudgeOutcome.SPARED: "{} was not asked: the verdict was settled without it.",
    JudgeOutcome.OVER_CAP: "{} was not asked: its calls were used up.",
    JudgeOutcome.NO_OPINION: "{} gave no opinion.",
    JudgeOutcome.FAILED: "{} failed, so this is AtomGraph's own verdict.",
}


def headline(report: Report) -> str:
    """The verdict in a few words. A step is called wrong only where that was proved."""
    if report.verdict is Verdict.UNCHECKED:
        was_checked = report.claims_checked and report.score > 0
        return "No error in what was checked" if was_checked else "Too little to go on"
    if report.verdict is Verdict.CONSISTENT:
        if report.claims_checked != 0:
            return "No error found"
        return "Right answer, but no step was checked" if report.matches_reference else "No step was checked"
    if report.first_error is None:
        return "Proved wrong" if report.verdict is Verdict.REFUTED else "May be wrong"
    number = numbers_of(report)[report.first_error]
    if report.steps[report.first_error].status is StepStatus.REFUTED:
        return f"Step {number} is wrong"
    if report.verdict is Verdict.REFUTED:
        return f"Proved wrong, probably from step {number}"
    if is_place_a_guess(report):
        return f"May be wrong; step {number} is only a guess"
    return f"May be wrong, most likely at step {number}"


def numbers_of(report: Report) -> list[str]:
    """The number by which each step is shown."""
    return step_numbers(report.solution, [step.span for step in report.steps], report.thinking)


def renumbered(message: str, numbers: Sequence[str]) -> str:
    """A message with each step that it names by position named as it is shown."""

    def shown(found: re.Match[str]) -> str:
        return numbers[position - 1] if 0 < (position := int(found[0])) <= len(numbers) else found[0]

    return _POSITION.sub(shown, message)


def title_of(name: str) -> str:
    """A kind's, rule's or mistake's name as a heading."""
    return re.sub(r"[-_]", " ", name).capitalize()


def mistake_text(name: str) -> str:
    """What a pupil who made the named mistake should know, if there is a sentence for it."""
    return MISTAKES.get(name, "")


def stated_answer(report: Report) -> str:
    """The final answer, or nothing if there is none. A report of schema 1 has only the value."""
    return delimited(report.answer_text or ("" if report.answer is None else number_text(report.answer)))


def delimited(answer: str) -> str:
    """An answer in TeX or in brackets gets delimiters, so that it is set as one formula."""
    is_bare = re.search(r"[\\{]|^[(\[][^A-Za-z]*[)\]]$", answer) and not any(find_regions(answer))
    return rf"\({answer}\)" if is_bare else answer


def who_judged(report: Report) -> str:
    if not (judge := report.judge):
        return ""
    return printable(f"{_JUDGE_OUTCOMES[judge.outcome].format(judge.name)} {judge.note}".strip())


def is_claim(atom: Atom) -> bool:
    """Whether it stands for a whole equation, and not for one number."""
    return atom.kind is AtomKind.COMPUTATION or (atom.kind is AtomKind.GIVEN and not atom.value_span)


def number_text(value: Fraction) -> str:
    return text if len(text := exact(value)) <= _MAX_EXACT_CHARACTERS else readable(value)


def value_text(atom: Atom) -> str:
    """A given as the problem words it, and a result as a number."""
    if atom.step is None or atom.value is None:
        return plain(typeset_message(atom.label, is_spelled=False))
    return number_text(atom.value)


def listed(words: Iterable[str]) -> str:
    """The words joined by commas and a last "and", without repeats."""
    *others, last = dict.fromkeys(words)
    return f"{', '.join(others)} and {last}" if others else last
