"""Derivatives and integrals."""

from atomgraph.checks.algebra.working_out import compared
from atomgraph.checks.links import Link, Shape
from atomgraph.checks.memory.known import Known
from atomgraph.checks.rules.rule import Example, rule
from atomgraph.checks.rulings import Ruling, Topic
from atomgraph.maths.calculus import derivative, without_calculus
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import Call, Symbol, bare, has_call, number, substitute


@rule("calculus", Shape.READ, Topic.NUMBERS, Example("Integrate $6x^2$.", r"$\int 6x^2 dx = «3|2»x^3 + C$"))
def calculus(link: Link, known: Known) -> Ruling | None:
    """A derivative or an integral of a polynomial. An antiderivative is checked by its derivative, so its
    constant does not matter.
    """
    if not has_call(link.relation, "derivative", "integral"):
        return None
    match bare(link.left):
        case Call("integral", (body, letter)):
            slope = derivative(
                substitute(link.right, {Symbol("C"): number(0), Symbol("c"): number(0)}), letter
            )
            message = f"The derivative of {spell(link.right)} is {spell(slope)}, not {spell(body)}."
            return compared(link, slope, body, message)
    return compared(link, without_calculus(link.left), without_calculus(link.right))
