"""Primes, squares, and lists of whole numbers."""

from collections.abc import Callable

from flint import fmpz

from atomgraph.checks.evidence import Outcome
from atomgraph.checks.rules.excuses import is_tested_condition
from atomgraph.checks.rules.guards import ALWAYS
from atomgraph.checks.rules.ruling import Link, Ruling, fails_unless
from atomgraph.maths.evaluation import evaluate
from atomgraph.maths.limits import MAX_FACTORED, MAX_SUMMED, UnreadError
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import Call, Expr, Listing
from atomgraph.maths.values import integer


def kind_of_number(link: Link) -> Ruling | None:
    """ "91 is prime", "1000 is not a perfect cube"."""
    if not isinstance(link.right, Call) or link.right.name not in _KINDS:
        return None
    for each in link.left.items if isinstance(link.left, Listing) else (link.left,):
        is_one, reason = _KINDS[link.right.name](_small(each))
        if is_one != (link.sign == "∈"):
            return fails_unless(GUARDS, link, "kind of number", f"{spell(each)} {reason}.")
    return Ruling(Outcome.EXACT, "kind of number")


def list_of_divisors(link: Link) -> Ruling | None:
    """ "The divisors of 54 are 1, 2, 3, 6, 9, 27, 54." """
    match link.left, link.right:
        case Call("divisors" | "some divisors" as name, (whole,)), Listing(items):
            value, listed = _small(whole), {*map(_small, items)}
        case _:
            return None
    if strangers := sorted(each for each in listed if value % each):
        return fails_unless(GUARDS, link, "list of divisors", f"{strangers[0]} does not divide {value}.")
    if name == "some divisors":
        return None
    if missing := sorted(_divisors(value) - listed):
        message = f"The list of the divisors of {value} leaves out {missing[0]}."
        is_meant_whole = {1, value} <= listed
        return fails_unless(GUARDS, link, "list of divisors", message) if is_meant_whole else None
    return Ruling(Outcome.EXACT, "list of divisors")


def list_in_range(link: Link) -> Ruling | None:
    """ "The primes between 40 and 60 are 41, 43, 47, 53." Either end may count or not."""
    match link.left, link.right:
        case Call("primes between" | "multiples between", (low, high, *step)), Listing(items):
            first, last, listed = _small(low), _small(high), {*map(_small, items)}
        case _:
            return None
    if last - first > MAX_SUMMED:
        raise UnreadError
    kind = f"a multiple of {spell(step[0])}" if step else "a prime"
    divisor = _small(step[0]) if step else 0
    fitting = {n for n in range(first, last + 1) if (n % divisor == 0 if divisor else _prime(n)[0])}
    if strangers := sorted(listed - fitting):
        return fails_unless(
            GUARDS, link, "list in range", f"{strangers[0]} is not {kind} from {first} to {last}."
        )
    if missing := sorted(fitting - listed - {first, last}):
        return fails_unless(
            GUARDS, link, "list in range", f"The list leaves out {missing[0]}, which is {kind}."
        )
    return Ruling(Outcome.EXACT, "list in range")


def count_of_list(link: Link) -> Ruling | None:
    """ "2, 3, 5, 7, so there are 5 of them". The left side is the true count."""
    if link.sign != "#":
        return None
    count, claimed = _small(link.left), _small(link.right)
    if count == claimed:
        return Ruling(Outcome.EXACT, "count of list")
    is_slip = abs(count - claimed) == 1 and count > 3  # a greater gap is a count of something else
    message = f"The list has {count} numbers, not {claimed}."
    return fails_unless(ALWAYS, link, "count of list", message) if is_slip else None


def is_in_a_base(link: Link) -> bool:
    return bool(link.claim.scope.bases)


GUARDS = (*ALWAYS, is_tested_condition, is_in_a_base)


def _small(expr: Expr) -> int:
    value = integer(evaluate(expr))
    if not 0 < value <= MAX_FACTORED:
        raise UnreadError
    return value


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


def _divisors(value: int) -> set[int]:
    found = {1}
    for prime, times in fmpz(value).factor():
        found = {divisor * int(prime) ** power for divisor in found for power in range(times + 1)}
    return found


_KINDS: dict[str, Callable[[int], tuple[bool, str]]] = {
    "primes": _prime,
    "squares": lambda value: _power(value, 2, "square"),
    "cubes": lambda value: _power(value, 3, "cube"),
}
