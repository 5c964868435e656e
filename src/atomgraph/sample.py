"""What a verification takes."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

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
