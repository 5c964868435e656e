"""Primes, squares and cubes."""

from collections.abc import Callable

from flint import fmpz

from atomgraph.checks.algebra.whole_numbers import small_integer
from atomgraph.checks.links import Link, Shape
from atomgraph.checks.memory.known import Known
from atomgraph.checks.rules.rule import Example, rule
from atomgraph.checks.rulings import HOLDS, Ruling, Topic, fails
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import Call, Listing
from atomgraph.report import FindingKind


@rule(
    "kind-of-number",
    Shape.CLOSED,
    Topic.INTEGERS,
    Example("Find the least prime above 88.", "Note that «91|97» is prime."),
    kind=FindingKind.FALSE_EQUATION,
)
def kind_of_number(link: Link, known: Known) -> Ruling | None:
    """A number that is said to be a prime, a square or a cube, or said not to be one."""
    if not isinstance(link.right, Call) or link.right.name not in _KINDS:
        return None
    for each in link.left.items if isinstance(link.left, Listing) else (link.left,):
        is_one, reason = _KINDS[link.right.name](small_integer(each))
        if is_one != (link.sign == "∈"):
            return fails(f"{spell(each)} {reason}.")
    return HOLDS


def _prime(value: int) -> tuple[bool, str]:
    factors = fmpz(value).factor()
    if not factors:
        return False, "is not prime"
    least = int(factors[0][0])
    return (
        (True, "is prime") if least == value else (False, f"is not prime: it is {least} × {value // least}")
    )


def _power(value: int, exponent: int, name: str) -> tuple[bool, str]:
    root, raised = int(fmpz(value).root(exponent)), "²³"[exponent - 2]
    if root**exponent == value:
        return True, f"is a perfect {name}: it is {root}{raised}"
    return False, f"is not a perfect {name}: it lies between {root}{raised} and {root + 1}{raised}"


_KINDS: dict[str, Callable[[int], tuple[bool, str]]] = {
    "primes": _prime,
    "squares": lambda value: _power(value, 2, "square"),
    "cubes": lambda value: _power(value, 3, "cube"),
}
