"""A value that is solved for and adjusted in one step: rounded, put in another unit, or turned round."""

from flint import fmpq

from atomgraph.checks.links import Link
from atomgraph.checks.memory.facts import Fact, System
from atomgraph.checks.memory.known import Known
from atomgraph.checks.rounding import is_announced
from atomgraph.checks.sides import has_unit, is_an_alternative, is_in_another_unit
from atomgraph.language.english import English
from atomgraph.maths.amounts import numeral_of
from atomgraph.maths.evaluation import evaluate
from atomgraph.maths.tree import Expr, has_call
from atomgraph.maths.values import Value, equal, rational, size


def is_adjusted(equation: Fact, premises: System, known: Known) -> bool:
    link, value = equation.link, equation.solved_value
    if not value or has_call(value, "±", "∓"):
        return False
    (letter,) = equation.unknowns
    roots = [root for each in known.solutions(premises) if (root := each.values.get(letter)) is not None]
    if has_call(value, "°", "π") and _is_same_angle(link, value, premises, roots):
        return True
    if not (numeral := numeral_of(value)):
        return False
    written = evaluate(value)
    if not numeral.places and may_be_made_whole(link, known) and any(size(r - written) < 1 for r in roots):
        return True
    is_percentage = any(equal(100 * root, written) for root in roots)
    return is_percentage or (
        has_unit(link) and any(is_in_another_unit(letter, value, {letter: r}) for r in roots)
    )


def may_be_made_whole(link: Link, known: Known) -> bool:
    """A story counts things, and a bound asks for the nearest whole number."""
    is_story = not link.claim.passage.is_symbolic
    seeks_extreme = (
        English.extreme.search(link.claim.sentence + link.claim.after.partition(".")[0]) is not None
    )
    return is_story or known.has_bounds or seeks_extreme or is_announced(link)


def _is_same_angle(link: Link, value: Expr, premises: System, roots: list[Value]) -> bool:
    """In radians for degrees, or with whole turns added before or after dividing."""
    changes_measure = any(has_call(each.relation, "°" if has_call(value, "π") else "π") for each in premises)
    numeral = numeral_of(value)
    turns = [(rational(numeral.value) - root) / 360 for root in roots] if numeral else []
    return changes_measure or is_an_alternative(link) or any(isinstance(t, fmpq) and t.q == 1 for t in turns)
