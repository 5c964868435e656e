"""Derivatives, integrals and limits."""

from atomgraph.checks.algebra.working_out import compared
from atomgraph.checks.links import Link, Shape
from atomgraph.checks.memory.known import Known
from atomgraph.checks.rules.rule import Example, rule
from atomgraph.checks.rulings import UNREAD, Ruling, Topic
from atomgraph.maths.calculus import CALCULUS, sole_derivative, without_calculus, without_constant
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import Call, bare, has_call, is_closed, unknowns


@rule("calculus", Shape.READ, Topic.NUMBERS, Example("Find the area.", r"$\int 6x^2 dx = «3|2»x^3 + C$"))
def calculus(link: Link, known: Known) -> Ruling | None:
    """A derivative, an integral or a limit of elementary functions. An antiderivative is checked by its
    derivative, so its constant does not matter.
    """
    if not has_call(link.relation, *CALCULUS):
        return None
    match bare(link.left):
        case Call("integral", (body, letter)) if unknowns(body) <= {letter} and not is_closed(link.right):
            slope = sole_derivative(without_constant(link.right), letter)
            message = f"The derivative of {spell(link.right)} is {spell(slope)}, not {spell(body)}."
            return compared(link, slope, body, message) or UNREAD
    return compared(link, without_calculus(link.left), without_calculus(link.right)) or UNREAD
