"""What a rule says of a link."""

from collections.abc import Callable
from enum import Flag, auto
from typing import NamedTuple

from atomgraph.checks.evidence import Outcome
from atomgraph.checks.links import Link
from atomgraph.maths.comparison import Truth
from atomgraph.span import Span


class Topic(Flag):
    """What a false link is about. That decides which guards can excuse it."""

    NUMBERS = auto()  # the value of a calculation
    INTEGERS = auto()  # a property of a whole number, put in words
    FUNCTION = auto()  # a value of the writer's own function
    ARRAYS = auto()
    IDENTITY = auto()
    STEP = auto()  # an equation that should follow from others
    ORDER = auto()  # an inequality that should follow from another
    RESIDUES = auto()  # it might be true for some modulus
    RESULT = auto()  # a result that is said again, and changed
    OTHER = auto()


class Ruling(NamedTuple):
    """A rule that has nothing to say returns None instead.

    Attributes:
        reason: With its witness. One that takes work to write is a function, called once the guards have run.
        implied: What is false, where that is not the link as written but something that it implies.
        topic: In place of the rule's own.
        span: What the finding points at, where that is not the link.
        is_sure: False makes it a doubt, whatever the strength of its rule.
        correction: With `mistake`, as a finding has them.
        adds_nothing: An equation that is no new fact, as it follows from those before it.
        by: The name of the rule, or of the guard that kept the link from failing. The loop fills it in.
    """

    outcome: Outcome
    reason: str | Callable[[], str] = ""
    implied: Link | None = None
    topic: Topic | None = None
    span: Span | None = None
    is_sure: bool = True
    correction: str | None = None
    mistake: str | None = None
    adds_nothing: bool = False
    by: str = ""

    @property
    def message(self) -> str:
        text = self.reason if isinstance(self.reason, str) else self.reason()
        return text.replace("the ", "The ", text.startswith("the "))


HOLDS, UNREAD = Ruling(Outcome.EXACT), Ruling(Outcome.UNREAD)


def holds(truth: Truth) -> Ruling:
    """For a link that was not found false."""
    return HOLDS if truth is Truth.EXACT else Ruling(Outcome.ROUNDED) if truth is Truth.ROUNDED else UNREAD


def fails(
    reason: str | Callable[[], str],
    topic: Topic | None = None,
    *,
    span: Span | None = None,
    is_sure: bool = True,
) -> Ruling:
    return Ruling(Outcome.FAILS, reason, topic=topic, span=span, is_sure=is_sure)
