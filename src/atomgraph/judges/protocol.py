"""What a judge is asked, and what it answers."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Protocol, runtime_checkable

from atomgraph.errors import AtomGraphError
from atomgraph.report import Usage

ONE_CALL = Usage(calls=1)


@dataclass(frozen=True, slots=True)
class KnownStep:
    """A step, and what the exact checks know of it. It holds nothing of our model's opinion.

    Attributes:
        rests_on: The indices of the earlier steps whose values it uses; -1 is the problem.
        proved: Its claims that were proved true.
        disproved: Why each of its false claims is false.
    """

    text: str
    _: KW_ONLY
    rests_on: tuple[int, ...] = ()
    proved: tuple[str, ...] = ()
    disproved: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Question:
    """One solution, put to a judge. `stored_scores` are its sample's `step_scores`."""

    problem: str
    steps: tuple[KnownStep, ...]
    _: KW_ONLY
    stored_scores: tuple[float, ...] | None = None


@dataclass(frozen=True, slots=True)
class Opinion:
    """`scores` holds, for each step, the chance from 0 to 1 that it is right."""

    scores: Sequence[float]
    explanation: str = ""
    _: KW_ONLY
    usage: Usage = ONE_CALL


@runtime_checkable
class StepJudge(Protocol):
    """Anything that scores steps. It is called from as many threads as the `Budget` allows."""

    @property
    def name(self) -> str:
        """What reports call it."""

    def score(self, question: Question) -> Opinion | None:
        """None means no opinion. A `JudgeError` stops the run; any other error fails only this solution."""


class UnansweredError(AtomGraphError):
    """The judge failed on one solution. The message ends the sentence "The judge failed: ..."."""

    def __init__(self, cause: str, usage: Usage = ONE_CALL) -> None:
        super().__init__(cause)
        self.usage = usage
