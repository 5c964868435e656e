"""Endless sets of evenly spaced values: `π/6 + 2kπ`, `5k + 3 for any integer k`, `x ≡ 3 (mod 5)`."""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from flint import fmpq

from atomgraph.answers.expressions import COUNTERS
from atomgraph.answers.outcomes import Same
from atomgraph.answers.shapes import unnamed
from atomgraph.maths.evaluation import evaluate
from atomgraph.maths.functions import divide
from atomgraph.maths.limits import UnreadError
from atomgraph.maths.tree import Call, Expr, Relation, Symbol, Words, has_call, unknowns
from atomgraph.maths.values import Value, equal, rational, real
from atomgraph.parse.answer.measures import without_unit
from atomgraph.parse.answer.question import PosedQuestion

_MAX_MEMBERS = 240  # in one period of all the families together
_FINEST = 3_600  # the greatest denominator of a start or a step, as a share of the first step


class Family(NamedTuple):
    """An answer without the "for any integer k" that it may have."""

    value: Expr
    counter: Expr | None = None
    domain: str = ""


def family_of(answer: Expr) -> Family:
    match answer:
        case Call("family", (value, counter, Words(domain))):
            return Family(value, counter, domain)
    return Family(answer)


def counter_in(value: Expr) -> Expr | None:
    """The one letter that may count in a formula that does not say so."""
    counters = unknowns(unnamed(value)) & COUNTERS
    return next(iter(counters)) if len(counters) == 1 else None


def are_families(members: Sequence[Expr], domains: set[str], question: PosedQuestion) -> bool:
    """With no word on it, a letter counts through the integers only in a formula for angles."""
    if any(isinstance(member, Relation) and member.modulus for member in members) or "ℤ" in domains:
        return True
    values = [*map(unnamed, members)]
    letters = frozenset[Expr]().union(*map(unknowns, values))
    are_angles = all(has_call(value, "π", "°") for value in values)
    return not domains and are_angles and bool(letters) and letters <= COUNTERS - question.letters


def same_families(left: Sequence[Expr], right: Sequence[Expr]) -> Same:
    """Whether the two unions hold the same values."""
    try:
        ours, theirs = ([*map(_start_and_step, members)] for members in (left, right))
        origin, unit = ours[0]
        scaled = [
            [(_share(start - origin, unit), _share(step, unit)) for start, step in each]
            for each in (ours, theirs)
        ]
    except UnreadError:
        return None
    steps = [abs(step) for each in scaled for _, step in each]
    if not all(steps):
        return None
    period = lcm(*(step.numerator for step in steps))
    if sum(period / step for step in steps) > _MAX_MEMBERS:
        return None
    one, other = (
        {(start + step * index) % period for start, step in each for index in range(int(period / abs(step)))}
        for each in scaled
    )
    return one == other


def _start_and_step(member: Expr) -> tuple[Value, Value]:
    match member:
        case Relation((Symbol(), start), ("≡" | "=",), modulus) if modulus:
            return evaluate(start), evaluate(modulus)
    value = unnamed(member)
    value = value if has_call(value, "°") else without_unit(value)[0]
    if len(unknowns(value)) != 1:
        raise UnreadError
    first, second, third, fourth = (
        evaluate(value, dict.fromkeys(unknowns(value), fmpq(n))) for n in range(4)
    )
    if not (equal(third - second, second - first) and equal(fourth - third, second - first)):
        raise UnreadError
    return first, second - first


def _share(value: Value, unit: Value) -> Fraction:
    """Raises `UnreadError` unless the value is a simple fraction of the unit."""
    ratio = divide(value, unit)
    if not abs(real(ratio)) < _FINEST:
        raise UnreadError
    share = Fraction(float(real(ratio).mid())).limit_denominator(_FINEST)
    if not equal(ratio, rational(share)):
        raise UnreadError
    return share
