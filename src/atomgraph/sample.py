"""What a verification takes."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from numbers import Real
from typing import Any

from atomgraph.errors import InputError

Solution = str | Sequence[str]
"""Text, or a list of steps whose indices the report keeps."""


@dataclass(frozen=True, slots=True)
class Sample:
    """A problem and a solution, with whatever else the caller knows.

    Attributes:
        reference: A worked solution, or just the right answer.
        dependencies: For each step, the indices of the steps that it declares as premises; -1 is the problem.
        cut_off: The generator is known to have stopped early.
        thinking_open: The prompt opened a think block, so a solution that never closes it is unfinished.
        step_scores: Another judge's chance, from 0 to 1, that each step is right. One number is its
            chance for the whole solution, and names no step.
    """

    problem: str
    solution: Solution
    _: KW_ONLY
    reference: Solution | None = None
    dependencies: Sequence[Sequence[int]] | None = None
    cut_off: bool = False
    thinking_open: bool = False
    step_scores: Sequence[float] | float | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.problem, str):
            raise InputError(f"The problem must be text, not {type(self.problem).__name__}.")
        _require_text("solution", self.solution)
        if self.reference is not None:
            _require_text("reference", self.reference)
        if self.step_scores is not None:
            steps = None if isinstance(self.solution, str) else len(self.solution)
            object.__setattr__(self, "step_scores", checked_scores("step_scores", self.step_scores, steps))


def checked_scores(name: str, scores: Any, steps: int | None) -> tuple[float, ...]:
    """Raises `InputError` unless they are chances: just one, or one for each step if `steps` is known."""
    scores = scores.tolist() if hasattr(scores, "tolist") else scores  # NumPy and PyTorch
    scores = [scores] if isinstance(scores, Real) else scores
    if isinstance(scores, str | bytes) or not isinstance(scores, Sequence):
        raise InputError(f"{name} should be a score, or a list with one for each step, not {scores!r:.30}.")
    if steps is not None and len(scores) not in (1, steps):
        raise InputError(f"{name} has {len(scores)} scores for {steps} step{'s' * (steps != 1)}.")
    for number, score in enumerate(scores, 1):
        if not isinstance(score, Real) or score < 0 or not score <= 1:
            place = f" for step {number}" * (len(scores) > 1)
            raise InputError(f"{name} has {score!r:.30}{place}, but a score is from 0 to 1.")
    return tuple(map(float, scores))


def _require_text(name: str, value: object) -> None:
    if isinstance(value, str):
        return
    if not isinstance(value, Sequence) or isinstance(value, bytes):
        raise InputError(f"The {name} must be text or a list of steps, not {type(value).__name__}.")
    for number, step in enumerate(value, 1):
        if not isinstance(step, str):
            raise InputError(f"Step {number} of the {name} must be text, not {type(step).__name__}.")
