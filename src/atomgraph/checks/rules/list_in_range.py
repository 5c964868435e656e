"""Lists of the primes or multiples in a range."""

from flint import fmpz

from atomgraph.checks.algebra.whole_numbers import small_integer
from atomgraph.checks.links import Link, Shape
from atomgraph.checks.memory.known import Known
from atomgraph.checks.rules.rule import Example, rule
from atomgraph.checks.rulings import HOLDS, Ruling, Topic, fails
from atomgraph.maths.limits import MAX_SUMMED, UnreadError
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import Call, Listing
from atomgraph.report import FindingKind


@rule(
    "list-in-range",
    Shape.CLOSED,
    Topic.INTEGERS,
    Example(
        "How many primes lie between 40 and 60?", "The primes between 40 and 60 are 41, 43, 47, 53«|, 59»."
    ),
    kind=FindingKind.FALSE_EQUATION,
)
def list_in_range(link: Link, known: Known) -> Ruling | None:
    """A list of the primes or multiples in a range that has a stranger in it, or leaves one out. Either end
    of the range may count or not.
    """
    match link.left, link.right:
        case Call("primes between" | "multiples between", (low, high, *step)), Listing(items):
            first, last, listed = small_integer(low), small_integer(high), {*map(small_integer, items)}
        case _:
            return None
    if last - first > MAX_SUMMED:
        raise UnreadError
    kind = f"a multiple of {spell(step[0])}" if step else "a prime"
    divisor = small_integer(step[0]) if step else 0
    fitting = {n for n in range(first, last + 1) if (n % divisor == 0 if divisor else fmpz(n).is_prime())}
    if strangers := sorted(listed - fitting):
        return fails(f"{strangers[0]} is not {kind} from {first} to {last}.")
    if missing := sorted(fitting - listed - {first, last}):
        return fails(f"The list leaves out {missing[0]}, which is {kind}.")
    return HOLDS
