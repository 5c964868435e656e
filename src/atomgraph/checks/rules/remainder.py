"""Divisions with a remainder."""

from atomgraph.checks.links import Link, Shape
from atomgraph.checks.memory.known import Known
from atomgraph.checks.rules.rule import Example, rule
from atomgraph.checks.rulings import HOLDS, Ruling, Topic, fails
from atomgraph.maths.evaluation import evaluate
from atomgraph.maths.functions import divide, floor
from atomgraph.maths.tree import Call, bare, children
from atomgraph.maths.values import equal, show, size
from atomgraph.report import FindingKind


@rule(
    "remainder",
    Shape.CLOSED,
    Topic.NUMBERS,
    Example("Share 59 pens among 8.", "59 ÷ 8 = 7 remainder «5|3»"),
    kind=FindingKind.FALSE_EQUATION,
)
def remainder(link: Link, known: Known) -> Ruling | None:
    """A quotient and a remainder that do not make up the dividend."""
    if not isinstance(link.right, Call) or link.right.name != "remainder":
        return None
    dividend, divisor, quotient, rest = map(evaluate, (*children(bare(link.left)), *link.right.args))
    # Some call the fraction that is left a remainder: 7 / 2 = 3 remainder 1/2.
    if any(
        equal(dividend - divisor * quotient, left)
        for left in (rest, rest * divisor if size(rest) < 1 else rest)
    ):
        return HOLDS
    whole = floor(divide(dividend, divisor))
    true, stated = (
        f"{show(q)} remainder {show(r)}" for q, r in ((whole, dividend - divisor * whole), (quotient, rest))
    )
    return fails(f"{link.said(link.left)} is {true}, not {stated}.")
