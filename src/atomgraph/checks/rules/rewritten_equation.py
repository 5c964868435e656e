"""An equation that is not the one before it in another form."""

from atomgraph.checks.algebra.derivation import false_step
from atomgraph.checks.links import Link, Shape
from atomgraph.checks.memory.facts import Fact, System
from atomgraph.checks.memory.known import Known
from atomgraph.checks.rules.rule import Example, rule
from atomgraph.checks.rulings import Ruling, Topic
from atomgraph.linking.claims import given_claims
from atomgraph.linking.roles import Role
from atomgraph.maths.comparison import Truth
from atomgraph.parse.symbols.passages import RELATION


@rule(
    "rewritten-equation",
    Shape.EQUATION,
    Topic.STEP,
    Example(
        "Write $2x + 4y = 10$ in another form.",
        "We have $2x + 4y = 10$. Dividing both sides by 2 gives $x + «4|2»y = 5$.",
    ),
)
def rewritten_equation(link: Link, known: Known) -> Ruling | None:
    """An equation that is said to be the one before in another form, and has other solutions."""
    return false_step(link, known, _premises)


def _premises(equation: Fact, known: Known) -> System:
    """Said to be the equation before in another form, it has the same unknowns and other solutions."""
    previous, claim = known.previous_equation, equation.link.claim
    is_next_line = claim.role is Role.NEXT_LINE and len(equation.unknowns) == 1
    is_implied = claim.before.endswith(f"{RELATION} ⇒ ")
    if not (claim.role is Role.REWRITTEN or is_next_line or is_implied) or not previous:
        return ()
    if (
        known.last_identity
        or not equation.unknowns <= previous[0].unknowns
        or _may_be_another_given(previous[0])
    ):
        return ()
    if known.parts(equation) != known.parts(previous[0]) or not known.is_polynomial(equation):
        return ()
    return previous if known.follows(equation, known.system_for(equation)) is Truth.FALSE else ()


def _may_be_another_given(premise: Fact) -> bool:
    """A solution that opens by rewriting an equation may mean any of the problem's."""
    link = premise.link
    return link.claim.role is Role.GIVEN and len(given_claims(link.reasoning.document.problem)) > 1
