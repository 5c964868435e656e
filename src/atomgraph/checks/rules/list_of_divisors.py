"""Lists of divisors."""

from flint import fmpz

from atomgraph.checks.algebra.whole_numbers import small_integer
from atomgraph.checks.links import Link, Shape
from atomgraph.checks.memory.known import Known
from atomgraph.checks.rules.rule import Example, rule
from atomgraph.checks.rulings import HOLDS, Ruling, Topic, fails
from atomgraph.maths.tree import Call, Listing
from atomgraph.report import FindingKind


@rule(
    "list-of-divisors",
    Shape.CLOSED,
    Topic.INTEGERS,
    Example("How many divisors has 54?", "The divisors of 54 are 1, 2, 3, 6, 9, «|18, »27, 54."),
    kind=FindingKind.FALSE_EQUATION,
)
def list_of_divisors(link: Link, known: Known) -> Ruling | None:
    """A list of a number's divisors that has a stranger in it, or leaves one out."""
    match link.left, link.right:
        case Call("divisors" | "some divisors" as name, (whole,)), Listing(items):
            value, listed = small_integer(whole), {*map(small_integer, items)}
        case _:
            return None
    if strangers := sorted(each for each in listed if value % each):
        return fails(f"{strangers[0]} does not divide {value}.")
    if name == "some divisors":
        return None
    if missing := sorted(_divisors(value) - listed):
        message = f"The list of the divisors of {value} leaves out {missing[0]}."
        is_meant_whole = {1, value} <= listed
        return fails(message) if is_meant_whole else None
    return HOLDS


def _divisors(value: int) -> set[int]:
    found = {1}
    for prime, times in fmpz(value).factor():
        found = {divisor * int(prime) ** power for divisor in found for power in range(times + 1)}
    return found
