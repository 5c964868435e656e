"""Sums and products that are written with dots."""

from flint import fmpz

from atomgraph.checks.algebra.working_out import compared
from atomgraph.checks.links import Link, Shape
from atomgraph.checks.memory.known import Known
from atomgraph.checks.rules.rule import Example, rule
from atomgraph.checks.rulings import UNREAD, Ruling, Topic
from atomgraph.maths.limits import MAX_FACTORED
from atomgraph.maths.series import without_dots
from atomgraph.maths.tree import Call, Number, has_call, walk
from atomgraph.report import FindingKind


@rule(
    "sum-with-dots",
    Shape.CLOSED,
    Topic.NUMBERS,
    Example("Add the odd numbers up to 29.", r"$1 + 3 + 5 + \dots + 29 = «215|225»$"),
    kind=FindingKind.FALSE_EQUATION,
)
def sum_with_dots(link: Link, known: Known) -> Ruling | None:
    """A sum or product that is written with dots, where its terms keep one difference or one ratio."""
    if not has_call(link.relation, "…"):
        return None
    if _may_list_primes(link):
        return UNREAD
    return compared(link, without_dots(link.left), without_dots(link.right))


def _may_list_primes(link: Link) -> bool:
    lists = (part.args for part in walk(link.relation) if isinstance(part, Call) and Call("…") in part.args)
    shown = [term.value for terms in lists for term in terms if isinstance(term, Number)]
    return bool(shown) and all(
        value < MAX_FACTORED and value % 1 == 0 and fmpz(int(value)).is_prime() for value in shown
    )
