"""What a verification takes."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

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
    """

    problem: str
    solution: Solution
    _: KW_ONLY
    reference: Solution | None = None
    dependencies: Sequence[Sequence[int]] | None = None
    cut_off: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.problem, str):
            raise InputError(f"The problem must be text, not {type(self.problem).__name__}.")
        _require_text("solution", self.solution)
        if self.reference is not None:
            _require_text("reference", self.reference)


def _require_text(name: str, value: object) -> None:
    if isinstance(value, str):
        return
    if not isinstance(value, Sequence) or isinstance(value, bytes):
        raise InputError(f"The {name} must be text or a list of steps, not {type(value).__name__}.")
    for number, step in enumerate(value, 1):
        if not isinstance(step, str):
            raise InputError(f"Step {number} of the {name} must be text, not {type(step).__name__}.")
