"""A reply's final answer against the gold one. No step is read, and no model is loaded."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import Literal, NamedTuple

from atomgraph.answers.asked_form import shortfall
from atomgraph.answers.gold import as_text, bare_answer, final_answer, gold_answer, is_placeholder
from atomgraph.answers.matching import Matcher
from atomgraph.answers.outcomes import Same
from atomgraph.answers.phrases import point_opposite_ways
from atomgraph.answers.shapes import unnamed
from atomgraph.errors import InputError
from atomgraph.maths.limits import MAX_CHARACTERS
from atomgraph.maths.tree import Expr, unknowns
from atomgraph.parse.answer.found import Found
from atomgraph.parse.answer.question import PosedQuestion, question_of
from atomgraph.parse.answer.stated import MAX_ANSWER, is_list, read_stated
from atomgraph.parse.answer.tidying import tidied
from atomgraph.parse.text.conventions import is_foreign
from atomgraph.parse.text.glossing import glossed
from atomgraph.thinking import opens_thinking

UNUSABLE_GOLD = "The gold answer is empty, a placeholder, or a text that states no answer."
_SPACING = re.compile(r"(?<![0-9]) +| +(?![0-9])")
# What people mean in two ways: 4,80 and 1.200 as in Europe, 100,200 as a list, the m of 5m as a letter, the k
# of 45k as thousand, 1-1/4 as a mixed number, and the signs of (±1, ±2) as each free of the other.
_OTHER_SPELLINGS = [
    (re.compile(r"^((?:[a-z] ?= ?)?[-−]?[0-9]+),([0-9]+)\b(?!,)"), r"\1.\2"),
    (re.compile(r"(?<![0-9])([1-9][0-9]{0,2})\.(?=[0-9]{3}\b)|(?<=\.[0-9]{3})\.(?=[0-9]{3}\b)"), r"\1"),
    (re.compile(r"(?<=[0-9]),(?=[1-9][0-9]{2})"), ", "),
    (re.compile(r"(?<=[0-9}]) ?(?=[A-Za-z]\b)"), "*"),
    (re.compile(r"(?<=[0-9]) ?[kK]$"), " thousand"),
    (re.compile(r"^([0-9]+)-(?=[0-9]+/[0-9])"), r"\1 "),
    (re.compile(r"\((?:\\pm|±) ?([^(),]+), ?((?:\\pm|±)[^(),]+)\)"), r"(\1, \2), (-\1, \2)"),
]
_NAME = re.compile(r"^[^-+=,;<>]{1,80}=")
_QUOTED = 80  # characters of an answer in a reason


@dataclass(frozen=True, slots=True)
class Grade:
    """How a solution's final answer compares with the gold one. It is true only if they are equal.

    Attributes:
        outcome: "unknown" means that there is no telling, so the answer is neither paid nor called wrong.
        answer_text: The answer as the solution states it, or None if it states none.
        reason: One sentence for a person.
        has_usable_gold: False if the fault lies with the gold answer, whatever the solution says.
    """

    outcome: Literal["equal", "different", "unknown"]
    answer_text: str | None
    reason: str
    has_usable_gold: bool = True

    def __bool__(self) -> bool:
        return self.outcome == "equal"


class Match(NamedTuple):
    """`remark` says more than that two answers differ, or that there is no telling. It follows "but"."""

    same: Same
    remark: str = ""


def grade(
    solution: str,
    gold: object,
    problem: str | None = None,
    *,
    cut_off: bool = False,
    thinking_open: bool = False,
) -> Grade:
    """Find the final answer of a solution, and compare it with the gold one.

    Args:
        solution: A whole reply, or a bare answer.
        gold: Text, a number, a list of the answer's parts, or a worked solution.
        problem: It tells the options, the unit and the form that are asked for, and how many values.
        cut_off: The generator is known to have stopped early, so the reply has no answer.
        thinking_open: The prompt opened a think block, so a reply that never closes it has no answer.
    """
    if not isinstance(problem, str | None):
        raise InputError(f"The problem must be text, not {type(problem).__name__}.")
    text, question = solution if isinstance(solution, str) else as_text(solution), question_of(problem or "")
    is_open = thinking_open or bool(problem and opens_thinking(problem))
    text = "" if cut_off else text
    stated = final_answer(text, question, thinking_open=is_open) or (None if is_open else _phrase_in(text))
    if not (right := gold_answer(as_text(gold), question)):
        return Grade("unknown", stated.text if stated else None, UNUSABLE_GOLD, has_usable_gold=False)
    if not stated:
        fault = (
            f"has more than {MAX_CHARACTERS:,} characters"
            if len(text) > MAX_CHARACTERS
            else "states no final answer"
        )
        return Grade("unknown", None, f"The solution {'is cut off' if cut_off else fault}.")
    return grade_of(stated, right, question)


def grade_of(stated: Found, right: Found, question: PosedQuestion) -> Grade:
    same, remark = compare(stated, right, question)
    ours, theirs = (
        each if len(each) <= _QUOTED else each[:_QUOTED] + "…" for each in (stated.text, right.text)
    )
    if same:
        return Grade("equal", stated.text, f"The answer {ours} equals the gold answer {theirs}.")
    if same is None:
        reason = f"There is no telling whether the answer {ours} is the gold answer {theirs}"
        return Grade("unknown", stated.text, f"{reason}: {remark}." if remark else f"{reason}.")
    reason = f"has the right value, but {remark}" if remark else f"differs from the gold answer {theirs}"
    return Grade("different", stated.text, f"The answer {ours} {reason}.")


def _phrase_in(text: str) -> Found | None:
    """One line in which the finder sees no answer may still be one, word for word."""
    bare = bare_answer(text)
    return (
        bare._replace(is_guess=True)
        if bare and not is_placeholder(text) and text[-1] not in "+-*/=,:("
        else None
    )


def compare(stated: Found, right: Found, question: PosedQuestion) -> Match:
    """A reply's answer against the gold one. Only what is plainly stated can be wrong."""
    if stated.is_hedged:
        return Match(None, "the solution does not commit to it")
    text = stated.with_unit
    if text.isdigit() and right.with_unit == f"{text}.0":  # most gold answers that were stored as floats
        return Match(True)
    if stated.last_part and not is_list(question.read(right.text)):
        text = stated.last_part
    same = same_stated(text, right.with_unit, question)
    if stated.unit and not same and not question and same_stated(stated.text, right.text, question):
        text, same = stated.text, True  # with no problem, nothing says that the unit is the wrong one
    if same and point_opposite_ways(stated.text, right.text):
        return Match(False)
    if same:
        lacking = (
            shortfall(question.read(text), question.read(right.with_unit), question)
            if text != right.text
            else None
        )
        return Match(lacking.outcome, f"it {lacking.reason}") if lacking else Match(True)
    if stated.in_prose and _has_letters(stated, question) and not _has_letters(right, question):
        return Match(None, "the solution marks no answer")
    if stated.is_guess or right.is_guess:
        return Match(None, f"the {'solution' if stated.is_guess else 'gold text'} marks no answer")
    others = (*product(stated.rivals, [right.text]), *product([text], right.rivals)) if same is False else ()
    if any(same_stated(*pair, question) for pair in others):
        return Match(None, "another value beside it would match")
    return Match(same)


def _has_letters(answer: Found, question: PosedQuestion) -> bool:
    """In its values, and not only as their names."""
    return any(unknowns(unnamed(part)) for part in Matcher(question).members(question.read(answer.text)))


def same_answer(a: object, b: object, *, problem: str = "") -> bool | None:
    """True if two answers are equal, False if they differ, and None if that cannot be told.

    Each may be a bare answer, in TeX or plain text, or a whole solution that ends on one. It is `grade` with
    neither as the gold one: the order does not matter, and no form is required.
    """
    question = question_of(problem)
    left, right = (gold_answer(as_text(answer), question) for answer in (a, b))
    if not left or not right or left.is_hedged or right.is_hedged:
        return None
    if same_stated(left.with_unit, right.with_unit, question):
        return True
    outcomes = {compare(left, right, question).same, compare(right, left, question).same}
    return True if True in outcomes else None if None in outcomes else False


def same_stated(a: str, b: str, question: PosedQuestion) -> Same:
    """For answers that have been taken out of their solutions."""
    if is_placeholder(a) or is_placeholder(b):
        return None
    if a == b:
        return True
    if max(len(a), len(b)) > MAX_ANSWER:
        return None
    matcher = Matcher(question)
    same = matcher.same_tree(question.read(a), question.read(b))
    if same is None and is_foreign(question.text):  # numbers and units in its own words
        same = (
            matcher.same_tree(*(question.read(glossed(each, question.text).text) for each in (a, b))) or None
        )
    if same or (same is None and _are_written_alike(a, b)):
        return True
    others = [*product(_readings(a, question), _readings(b, question))][1:] if same is False else []
    return None if any(matcher.same_tree(*pair) for pair in others) else same


def _are_written_alike(a: str, b: str) -> bool:
    """But for spacing, and for a name that only one of them has."""
    left, right = (_SPACING.sub("", tidied(answer)) for answer in (a, b))
    short, long = sorted((left, right), key=len)
    return bool(short) and short in (long, _NAME.sub("", long))


def _readings(answer: str, question: PosedQuestion) -> Iterator[Expr]:
    """The usual one first."""
    yield question.read(answer)
    if (usual := read_stated(answer)) != question.read(answer) and "," in answer:
        yield usual  # a reply in Spanish may write 27,000 as English does
    for pattern, replacement in _OTHER_SPELLINGS:
        if (other := pattern.sub(replacement, answer)) != answer:
            yield question.read(other)
