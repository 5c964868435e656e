"""A rewriting of an equation that is no polynomial."""

from atomgraph.checks.algebra.derivation import does_not_follow, premise_beyond_polynomials
from atomgraph.checks.links import Link, Shape
from atomgraph.checks.memory.known import Known
from atomgraph.checks.rules.rule import Example, rule
from atomgraph.checks.rulings import Ruling, Topic, fails
from atomgraph.linking.roles import Role
from atomgraph.maths.comparison import Truth, truth
from atomgraph.maths.crossings import crossings, is_continuous
from atomgraph.maths.notation import TRIGONOMETRIC
from atomgraph.maths.solving import arbitrary_point
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import Applied, Either, Relation, contents, difference, has_call, has_kind
from atomgraph.maths.values import size

_MAX_BISECTED = 120  # nodes of an equation


@rule(
    "rewritten-transcendental",
    Shape.EQUATION,
    Topic.STEP | Topic.RESIDUES,
    Example(
        "Find $t$.", r"We have $\ln t + \ln(t + 1) = 1$. This simplifies to $\ln(«2t + 1|t^2 + t») = 1$."
    ),
)
def rewritten_transcendental(link: Link, known: Known) -> Ruling | None:
    """An equation with roots, logarithms, exponents or sines that is rewritten, and is then false at each
    solution that bisection finds for the old one.
    """
    if link.claim.role is not Role.REWRITTEN or not (previous := premise_beyond_polynomials(link, known)):
        return None
    known.costly += 1
    equation = known.fact(link)
    old, new = previous[0].relation, equation.relation
    may_use_other_facts = len(equation.unknowns) > 1 and len(known.system_for(equation)) > 1
    solves_for_angle = has_call(old, *TRIGONOMETRIC) != has_call(new, *TRIGONOMETRIC)
    if (
        equation.solved_value
        or may_use_other_facts
        or solves_for_angle
        or not all(map(_is_exact, (old, new)))
    ):
        return None
    letter, *rest = sorted(equation.unknowns, key=spell)
    others = arbitrary_point(rest)
    points = [{letter: value, **others} for value in crossings(difference(*old.sides), letter, others)]
    if {truth(new, point) for point in points} != {Truth.FALSE} or known.follows_from_elsewhere(equation):
        return None
    witness = min(points, key=lambda point: float(size(point[letter])))
    return fails(lambda: does_not_follow(equation, previous, witness) + ".")


def _is_exact(equation: Relation) -> bool:
    held = contents(equation)
    is_plain = not held.has_decimal and equation.signs == ("=",) and not has_kind(equation, Applied, Either)
    return is_plain and held.size < _MAX_BISECTED and is_continuous(equation)
