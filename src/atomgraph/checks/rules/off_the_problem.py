"""The line at which the work on a system or a formula leaves the problem."""

from atomgraph.checks.links import Link, Shape, links_of
from atomgraph.checks.memory.facts import Fact
from atomgraph.checks.memory.known import Known
from atomgraph.checks.rules.answer_misfit import final_misfit, has_branches
from atomgraph.checks.rules.rule import Example, rule
from atomgraph.checks.rulings import Ruling, Topic, fails
from atomgraph.linking.claims import given_claims
from atomgraph.linking.roles import SAID_TO_FOLLOW
from atomgraph.maths.comparison import Truth
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import unknowns
from atomgraph.parse.symbols.asked import find_asked


@rule(
    "off-the-problem",
    Shape.EQUATION,
    Topic.STEP,
    Example("Solve 3x + y = 11 and x + y = 5.", "2x = «16|6»\nx = «8|3», y = «-3|2»"),
)
def off_the_problem(link: Link, known: Known) -> Ruling | None:
    """Where a system is solved or a formula rearranged, and the final answer does not fit, the first equation
    that no solution of the problem fits.
    """
    problem = link.reasoning.document.problem
    asked = find_asked(problem)
    if not (asked and asked.is_to_solve) or link.claim.role not in SAID_TO_FOLLOW or known.has_proof:
        return None
    system = tuple(Fact(given, given.relation) for given in links_of(given_claims(problem), link.reasoning))
    letters = {letter for equation in system for letter in equation.unknowns}
    if len(letters) < 2 or has_branches(link.relation) or any(has_branches(e.relation) for e in system):
        return None
    if known.follows(known.fact(link), system) is not Truth.FALSE or not unknowns(link.relation) <= letters:
        return None
    given = " and ".join(spell(equation.relation) for equation in system)
    message = f"{spell(link.relation)} does not follow from the problem's {given}."
    return fails(message) if final_misfit(link.reasoning) else None
