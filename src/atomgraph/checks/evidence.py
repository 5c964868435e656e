"""What the checks found in one solution."""

from dataclasses import dataclass
from enum import IntEnum, auto
from typing import NamedTuple

from atomgraph.report import Finding
from atomgraph.span import Span

Sign = tuple[int, Finding]
"""A finding, and the atom that it is about."""


class Outcome(IntEnum):
    """From best to worst, so that a chain's outcome is the maximum over its links."""

    EXACT = auto()
    REREAD = auto()  # true under a reading other than the plain one
    ROUNDED = auto()
    UNREAD = auto()
    FAILS = auto()


class Checked(NamedTuple):
    """One claim. With `outcome` None it was read, but states something new that no check can settle."""

    step: int
    span: Span
    outcome: Outcome | None
    atom: int | None = None

    @property
    def is_settled(self) -> bool:
        return self.outcome not in (None, Outcome.UNREAD)


@dataclass(frozen=True)
class Evidence:
    """What the checks found."""

    proofs: tuple[Finding, ...]  # in reading order
    signs: tuple[Sign, ...]
    outcomes: dict[int, Outcome]  # of each computation
    over_limit: str  # why some equation was not evaluated
    claims: tuple[Checked, ...] = ()  # in reading order
    notes: tuple[Finding, ...] = ()  # they refute nothing, as a slip in the thinking that was mended
    doubts: tuple[Finding, ...] = ()  # of rules, in reading order
    is_whole: bool = False  # each calculation holds, and the answer is what the task asks for
    law: str = ""  # each calculation holds, and the answer is what this law gives

    @property
    def claims_checked(self) -> int:
        return sum(claim.is_settled for claim in self.claims)

    @property
    def summary(self) -> str:
        """What the checks did, for a solution with no proved error. It has no full stop."""
        if not self.claims_checked:
            return "No claim could be checked exactly"
        if self.claims_checked == len(self.claims):
            return "The exact checks found no error"
        return (
            f"The exact checks settled {self.claims_checked} of {len(self.claims)} claims and found no error"
        )
