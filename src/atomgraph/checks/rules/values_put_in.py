"""Letters that were each given one value, and are then put into a formula."""

from collections.abc import Mapping

from atomgraph.checks.algebra.derivation import is_another_case, may_be_digits, may_mix_units
from atomgraph.checks.links import Link, Shape
from atomgraph.checks.memory.facts import Fact
from atomgraph.checks.memory.known import Known
from atomgraph.checks.rules.rule import Example, rule
from atomgraph.checks.rulings import Ruling, Topic, fails
from atomgraph.checks.sides import has_unit
from atomgraph.linking.roles import SAID_TO_FOLLOW, Role, starts_afresh
from atomgraph.maths.comparison import Truth, truth
from atomgraph.maths.evaluation import value_of
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import Applied, Expr, Relation, children, has_kind, is_closed, substitute
from atomgraph.maths.values import show
from atomgraph.report import FindingKind

_RECENT = 4  # equations within which a value still holds, unless the problem gave it


@rule(
    "values-put-in",
    Shape.EQUATION,
    Topic.STEP | Topic.RESIDUES,
    Example("Find $a^2 - b^2$.", "We have $a = 3$ and $b = -2$. So $a^2 - b^2 = 9 «+|-» 4$."),
    kind=FindingKind.CHANGED_VALUE,
)
def values_put_in(link: Link, known: Known) -> Ruling | None:
    """A formula in several letters that is not worth what their values give it."""
    equation = known.fact(link)
    if known.may_be_another_curve(link):
        return None
    if len(equation.unknowns) < 2 or link.sign != "=" or not is_closed(link.right) or known.has_rounded:
        return None
    # One that is only stated may be a condition which those values were never meant to meet.
    if link.claim.role not in SAID_TO_FOLLOW or has_kind(link.relation, Applied):
        return None
    sources = [_only_value(letter, known) for letter in sorted(equation.unknowns, key=spell)]
    values = {next(iter(each.unknowns)): each.solved_value for each in sources if each and each.solved_value}
    if len(values) < len(sources) or starts_afresh(link.claim.before) or known.is_solved_by(equation):
        return None
    if (
        may_be_digits(link)
        or is_another_case(link, known)
        or _writes_digits(link, values)
        or may_mix_units(link, *(each.link for each in sources if each))
    ):
        return None
    worked = substitute(link.relation, values)
    assert isinstance(worked, Relation)
    found = value_of(worked.sides[0])
    if found is None or truth(worked) is not Truth.FALSE or known.follows_from_elsewhere(equation):
        return None
    given = " and ".join(f"{spell(letter)} = {spell(value)}" for letter, value in values.items())
    message = f"With {given}, {spell(link.left)} is {show(found)}, not {spell(link.right)}."
    return fails(message)


def _only_value(letter: Expr, known: Known) -> Fact | None:
    """The equation that set the letter, if it is the only one, in force, and in no particular unit."""
    settings = [each for each in known.stated if each.unknowns == {letter} and each.solved_value]
    chains = (
        each.link.claim.relation.sides for each in known.stated if each.link.claim.relation.sides[0] == letter
    )
    if (
        len(
            {each.solved_value for each in settings} | {sides[-1] for sides in chains if is_closed(sides[-1])}
        )
        != 1
        or not settings
    ):
        return None
    last = settings[-1]
    is_in_force = last.link.claim.role is Role.GIVEN or last in known.stated[-_RECENT:]
    return last if is_in_force and not last.is_shaky and not has_unit(last.link) else None


def _writes_digits(link: Link, values: Mapping[Expr, Expr]) -> bool:
    """With a = 3, b = 2 and c = 1, abc may be 321."""
    return "".join(spell(values.get(part, part)) for part in children(link.left)) == spell(link.right)
