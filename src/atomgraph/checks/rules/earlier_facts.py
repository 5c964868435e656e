"""An equation that clashes with several earlier ones."""

from atomgraph.checks.algebra.derivation import false_step
from atomgraph.checks.links import Link, Shape
from atomgraph.checks.memory.facts import Fact, System
from atomgraph.checks.memory.known import Known
from atomgraph.checks.rules.rule import Example, rule
from atomgraph.checks.rulings import Ruling, Topic
from atomgraph.checks.sides import is_an_alternative
from atomgraph.language.english import English
from atomgraph.linking.roles import Role
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import Symbol, has_call

_NEAR = 250  # characters
_MAX_NAME = 6  # a longer one, such as "Total cost", is used loosely


@rule(
    "earlier-facts",
    Shape.EQUATION,
    Topic.STEP,
    Example("Find $y$.", "We have $x + y = 10$. Also $x = 4$. So $y = «7|6»$."),
)
def earlier_facts(link: Link, known: Known) -> Ruling | None:
    """An equation that is said to follow, where no values fit both it and the earlier facts of its case. It
    is a proof only where those facts stand just above it.
    """
    return false_step(link, known, _premises, _are_plain_and_near)


def _are_plain_and_near(equation: Fact, premises: System, known: Known) -> bool:
    """A few equations in plain letters stand just above it, and fix all its unknowns."""
    claim, recent = equation.link.claim, known.stated[-len(premises) - 1 :]
    written = [each.link.claim.span.start for each in premises if each.link.claim.step is not None]
    letters = {letter for each in premises for letter in each.unknowns}
    return (
        all(each in recent for each in premises)
        and claim.span.start - min(written, default=0) < _NEAR
        and equation.unknowns <= letters
        and all(isinstance(letter, Symbol) for letter in letters)
        and claim.scope.is_ordinary
        and not (len(premises) > 1 and is_an_alternative(equation.link))
    )


def _premises(equation: Fact, known: Known) -> System:
    """No values fit both it and the facts of its own case."""
    role = equation.link.claim.role
    system = known.system_for(equation, [fact for fact in known.facts if not fact.is_shaky])
    is_named_in_words = any(len(spell(unknown)) > _MAX_NAME for unknown in equation.unknowns)
    if English.opens_a_case.search(equation.link.claim.sentence):
        return ()
    if role is Role.NEXT_LINE or is_named_in_words or not system or not known.clashes(equation, system):
        return ()
    for fact in system:
        fewer = tuple(other for other in system if other is not fact)
        system = fewer if fewer and known.clashes(equation, fewer) else system
    # Two lines in x and y need not meet, and the modulus of a complex number is no absolute value.
    is_rewritten = role is Role.REWRITTEN and [fact.unknowns for fact in system] == [equation.unknowns]
    fixes_unknowns = not any(solution.is_sample for solution in known.solutions(system))
    has_modulus = any(has_call(fact.relation, "abs") for fact in (*system, equation))
    return system if (is_rewritten or fixes_unknowns) and not has_modulus else ()
