"""Counts of a written list."""

from atomgraph.checks.algebra.whole_numbers import small_integer
from atomgraph.checks.links import Link, Shape
from atomgraph.checks.memory.known import Known
from atomgraph.checks.rules.rule import Example, rule
from atomgraph.checks.rulings import HOLDS, Ruling, Topic, fails
from atomgraph.report import FindingKind


@rule(
    "count-of-list",
    Shape.CLOSED,
    Topic.OTHER,
    Example("How many primes are below 12?", "They are 2, 3, 5, 7, 11, so there are «6|5» of them."),
    kind=FindingKind.FALSE_EQUATION,
)
def count_of_list(link: Link, known: Known) -> Ruling | None:
    """A written list that is then counted, and the count is off by one."""
    if link.sign != "#":
        return None
    count, claimed = small_integer(link.left), small_integer(link.right)
    if count == claimed:
        return HOLDS
    is_slip = abs(count - claimed) == 1 and count > 3  # a greater gap is a count of something else
    message = f"The list has {count} numbers, not {claimed}."
    return fails(message) if is_slip else None
