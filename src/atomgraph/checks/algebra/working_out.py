"""Comparing the sides of a link once a derivative, a series or a formula in them is worked out."""

from atomgraph.checks.algebra.probing import truth_everywhere
from atomgraph.checks.links import Link
from atomgraph.checks.rulings import Ruling, fails, holds
from atomgraph.maths.comparison import Truth
from atomgraph.maths.evaluation import value_of
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import Expr, relation, unknowns
from atomgraph.maths.values import show


def compared(link: Link, left: Expr, right: Expr, message: str = "") -> Ruling | None:
    found = truth_everywhere(relation(left, link.sign, right, link.relation.modulus))
    if found is not Truth.FALSE:
        return holds(found)
    if link.sign != "=" or unknowns(left) != unknowns(right):
        return None  # an equation to solve: d/dx (x² - 4x) = 0
    value = value_of(left)
    message = (
        message
        or f"{spell(link.left)} is {spell(left) if value is None else show(value)}, not {spell(link.right)}."
    )
    return fails(message)
