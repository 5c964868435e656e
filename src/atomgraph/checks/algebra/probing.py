"""Whether a relation holds whatever its letters are, tried at several points."""

from collections.abc import Iterator, Sequence

from flint import fmpq

from atomgraph.checks.links import Link
from atomgraph.maths.comparison import Truth, truth
from atomgraph.maths.evaluation import Point, show_point, value_of
from atomgraph.maths.solving import ARBITRARY, SMALL
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import Relation, Symbol, is_closed, unknowns
from atomgraph.maths.values import show

# Fractions first, as few false identities hold there. The rest suit conditions that words may set:
# whole, small, even and large, or negative.
_PROBES = (
    ARBITRARY,
    tuple(map(fmpq, (29, 17, 11, 7, 13, 5, 19, 23, 6, 9, 14, 10))),
    tuple(1 / (value + 1) for value in ARBITRARY),
    tuple(map(fmpq, (1002, 204, 36, 48, 10, 14, 22, 26, 34, 38, 46, 58))),
    tuple(-value for value in ARBITRARY),
    tuple(map(fmpq, (7, 13, 29, 41, 53, 67, 71, 83, 97, 101, 103, 107))),
)


def truth_everywhere(link: Relation) -> Truth:
    """False only if it is false at each probe where it has a value."""
    if is_closed(link):
        return truth(link)
    return min(
        (found for found in truths_at_probes(link) if found is not Truth.UNKNOWN), default=Truth.UNKNOWN
    )


def is_identity(link: Relation) -> bool:
    left, right = link.sides
    if isinstance(left, Symbol) and left not in unknowns(right):
        return False
    return (
        next((found for found in truths_at_probes(link) if found is not Truth.UNKNOWN), None) is Truth.EXACT
    )


def explain_identity(link: Link, worked: Relation) -> str:
    """`worked` is the link in a form that has values."""
    return f"{spell(link.left)} is not {spell(link.right)}{witness(worked)}."


def witness(worked: Relation) -> str:
    """The end of a sentence, with the simplest values at which the sides differ."""
    for point in _points(worked, (SMALL, SMALL[1:], SMALL[3:], *_PROBES)):
        a, b = (value_of(side, point) for side in worked.sides)
        if a is not None and b is not None and truth(worked, point) is Truth.FALSE:
            return f": at {show_point(point)} they are {show(a)} and {show(b)}"
    return ""


def _points(link: Relation, probes: Sequence[Sequence[fmpq]]) -> Iterator[Point]:
    letters = sorted(unknowns(link), key=spell)
    return (dict(zip(letters, values, strict=False)) for values in probes)


def truths_at_probes(link: Relation) -> Iterator[Truth]:
    return (truth(link, point) for point in _points(link, _PROBES))
