"""Equations with a derivative, an integral or dots in a sum: worked out first, then compared."""

from atomgraph.checks.rules.definitions import Definitions
from atomgraph.checks.rules.excuses import EXCUSES
from atomgraph.checks.rules.forms import are_alike
from atomgraph.checks.rules.identity import EQUATES, explain_identity, truth_everywhere
from atomgraph.checks.rules.ruling import Link, Ruling, fails_unless, holds
from atomgraph.linking.roles import SAID_TO_FOLLOW, Role
from atomgraph.maths.calculus import derivative, without_calculus
from atomgraph.maths.comparison import Truth
from atomgraph.maths.evaluation import value_of
from atomgraph.maths.series import without_dots
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import (
    Applied,
    Call,
    Expr,
    Symbol,
    bare,
    has_call,
    has_kind,
    number,
    relation,
    substitute,
    unknowns,
)
from atomgraph.maths.values import show


def sum_with_dots(link: Link) -> Ruling | None:
    if not has_call(link.relation, "…") or unknowns(link.relation):
        return None
    return _compared(link, without_dots(link.left), without_dots(link.right), "sum with dots")


def calculus(link: Link) -> Ruling | None:
    """Of polynomials. An antiderivative is checked by its derivative, so its constant does not matter."""
    if not has_call(link.relation, "derivative", "integral"):
        return None
    match bare(link.left):
        case Call("integral", (body, letter)):
            slope = derivative(
                substitute(link.right, {Symbol("C"): number(0), Symbol("c"): number(0)}), letter
            )
            message = f"The derivative of {spell(link.right)} is {spell(slope)}, not {spell(body)}."
            return _compared(link, slope, body, "calculus", message)
    return _compared(link, without_calculus(link.left), without_calculus(link.right), "calculus")


def derivative_of_function(link: Link, definitions: Definitions) -> Ruling | None:
    """f'(x) = 6x - 5, where f has a formula. f'(2) = 0 may be a condition, so a number cannot fail."""
    slope = definitions.derivative_of(link.left)
    if not slope or not unknowns(slope) or link.claim.role in (Role.GIVEN, Role.SUPPOSED, Role.DEFINED):
        return None
    return _compared(link, slope, link.right, "calculus")


def composed(link: Link, definitions: Definitions) -> Ruling | None:
    """f(g(x)) = 4x² + 1, where both have formulas. It is no equation to solve if the two sides are alike."""
    left = definitions.expanded(link.left)
    if not isinstance(link.left, Applied) or all(isinstance(arg, Symbol) for arg in link.left.args):
        return None
    if (
        has_kind(left, Applied)
        or link.claim.role not in (Role.STATED, *SAID_TO_FOLLOW)
        or EQUATES.search(link.claim.sentence)
    ):
        return None
    worked = relation(left, link.sign, link.right)
    if not unknowns(left) or has_kind(link.right, Applied) or not are_alike(left, link.right):
        return None
    return _compared(link, left, link.right, "composed", explain_identity(link, worked))


def _compared(link: Link, left: Expr, right: Expr, rule: str, message: str = "") -> Ruling | None:
    found = truth_everywhere(relation(left, link.sign, right, link.relation.modulus))
    if found is not Truth.FALSE:
        return holds(found, rule)
    if link.sign != "=" or unknowns(left) != unknowns(right):
        return None  # an equation to solve: d/dx (x² - 4x) = 0
    value = value_of(left)
    message = (
        message
        or f"{spell(link.left)} is {spell(left) if value is None else show(value)}, not {spell(link.right)}."
    )
    return fails_unless(EXCUSES, link, rule, message)
