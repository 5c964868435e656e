"""Whether two answers are the same. References, votes and rewards all ask here."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import Literal

from atomgraph.answers.choices import with_options
from atomgraph.answers.comparison import same_tree
from atomgraph.answers.given import Given, answer_in, as_text, is_placeholder
from atomgraph.answers.outcomes import Same
from atomgraph.maths.tree import Expr
from atomgraph.parse.answer.stated import MAX_ANSWER, read_stated
from atomgraph.parse.answer.tidying import as_the_problem_means, tidied

_SPACING = re.compile(r"(?<![0-9]) +| +(?![0-9])")
# What people mean in two ways: 4,80 and 1.200 as in Europe, 100,200 as a list, and the m of 5m as a letter.
_OTHER_SPELLINGS = [
    (re.compile(r"^((?:[a-z] ?= ?)?-?[0-9]+),([0-9]+)\b(?!,)"), r"\1.\2"),
    (re.compile(r"(?<![0-9])([1-9][0-9]{0,2})\.(?=[0-9]{3}\b)|(?<=\.[0-9]{3})\.(?=[0-9]{3}\b)"), r"\1"),
    (re.compile(r"(?<=[0-9]),(?=[1-9][0-9]{2})"), ", "),
    (re.compile(r"(?<=[0-9}]) ?(?=[ghlLms]\b)"), "*"),
]


def same_answer(a: str | float, b: str | float, *, problem: str = "") -> bool | None:
    """True if two answers are equal, False if they differ, and None if that cannot be told.

    Each may be a bare answer, in TeX or plain text, or a whole solution that ends on one. The order does not
    matter. With the `problem`, the letter of a choice is equal to its value.
    """
    left, right = (answer_in(as_text(answer), problem) for answer in (a, b))
    return same_given(left, right, problem) if left and right else None


@dataclass(frozen=True, slots=True)
class Grade:
    """How a solution's answer compares with the gold one. It is true only if they are equal."""

    outcome: Literal["equal", "different", "unknown"]
    answer_text: str | None
    reason: str

    def __bool__(self) -> bool:
        return self.outcome == "equal"


def grade(solution: str, gold: object, problem: str | None = None) -> Grade:
    """Find the final answer of a solution, and compare it with the gold one."""
    stated, right = (answer_in(as_text(text), problem or "") for text in (solution, gold))
    if not stated or not right:
        return Grade("unknown", stated and stated.text, "There is no answer to compare.")
    same = same_given(stated, right, problem or "")
    reason = f"The answer is {stated.text}, and the gold answer is {right.text}."
    return Grade("unknown" if same is None else "equal" if same else "different", stated.text, reason)


def same_given(a: Given, b: Given, problem: str) -> Same:
    """Two answers do not surely differ where another number in a closing sentence would match."""
    same = same_stated(a.text, b.text, problem)
    others = (*product(a.rivals, [b.text]), *product([a.text], b.rivals)) if same is False else ()
    return None if any(same_stated(*pair) for pair in others) else same


def same_stated(a: str, b: str, problem: str = "") -> Same:
    """As `same_answer`, for answers that have been taken out of their solutions."""
    if is_placeholder(a) or is_placeholder(b):
        return None
    if a == b:
        return True
    if max(len(a), len(b)) > MAX_ANSWER:
        return None
    a, b = as_the_problem_means(a, problem), as_the_problem_means(b, problem)
    same = same_tree(*(with_options(read_stated(answer), problem) for answer in (a, b)))
    if same or _SPACING.sub("", tidied(a)) == _SPACING.sub("", tidied(b)) != "":
        return True
    others = [*product(_readings(a), _readings(b))][1:] if same is False else []
    return None if any(same_tree(*pair) for pair in others) else same


def _readings(answer: str) -> Iterator[Expr]:
    """The usual one first."""
    yield read_stated(answer)
    for pattern, replacement in _OTHER_SPELLINGS:
        if (other := pattern.sub(replacement, answer)) != answer:
            yield read_stated(other)
