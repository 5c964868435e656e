"""Logic with three values: True, False, and None for "cannot tell"."""

from collections.abc import Iterable
from typing import TypeAlias

Same: TypeAlias = bool | None


def every(outcomes: Iterable[Same]) -> Same:
    found = {*outcomes}
    return False if False in found else None if None in found else True


def some(outcomes: Iterable[Same]) -> Same:
    found = {*outcomes}
    return True if True in found else None if None in found else False


def at_best_unsure(outcome: Same) -> Same:
    """For a reading that the writer may not have meant: it can only cast doubt on a difference."""
    return False if outcome is False else None
