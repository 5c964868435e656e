"""An equation that clashes with the one before it."""

from atomgraph.checks.algebra.derivation import false_step
from atomgraph.checks.links import Link, Shape
from atomgraph.checks.memory.facts import Fact, System
from atomgraph.checks.memory.known import Known
from atomgraph.checks.rules.rule import Example, rule
from atomgraph.checks.rulings import Ruling, Topic
from atomgraph.checks.sides import names_another
from atomgraph.linking.roles import Role
from atomgraph.maths.tree import Symbol


@rule("equation-step", Shape.EQUATION, Topic.STEP, Example("Solve 7x - 11 = 3x + 25.", "So 4x = «14|36»."))
def equation_step(link: Link, known: Known) -> Ruling | None:
    """An equation that is said to follow from the one just before, where no value fits both."""
    return false_step(link, known, _premises)


def _premises(equation: Fact, known: Known) -> System:
    """No value fits both. Lines with several unknowns and no word between may be a system, or cases."""
    previous = known.previous_in_same_unknowns(equation)
    may_be_a_system = equation.link.claim.role is Role.NEXT_LINE and len(equation.unknowns) > 1
    if not previous or may_be_a_system or names_another(equation.link):
        return ()
    has_same_name = equation.link.left == previous[0].link.left and isinstance(equation.link.left, Symbol)
    if has_same_name and len(equation.unknowns) > 1 and equation.link.claim.role is Role.DERIVED:
        return ()  # "Adding 3 gives y = x² + 3" moves a graph
    return previous if known.clashes(equation, previous) else ()
