"""Feedback on a link that one of the rules has found false, in prose or in symbols."""

from contextlib import suppress

from atomgraph.checks.feedback.advice import Advice, advise
from atomgraph.checks.feedback.standards import SameSolutions, SameWorth
from atomgraph.checks.links import Link, Shape
from atomgraph.checks.memory.known import Known
from atomgraph.checks.rulings import Ruling, Topic
from atomgraph.checks.school.agreement import agreement, worked_out
from atomgraph.checks.school.solution_sets import Solving
from atomgraph.maths.amounts import mantissa_of, unit_words
from atomgraph.maths.calculus import CONSTANTS_OF_INTEGRATION
from atomgraph.maths.comparison import Truth
from atomgraph.maths.limits import UnreadError
from atomgraph.maths.quantities import without_units
from atomgraph.maths.results import numeral_like
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import NOWHERE, Number, contents, has_call, is_read, unknowns, walk
from atomgraph.maths.units import read_unit

_MAX_SIZE = 50  # parts of a link. Advice on a longer one costs much, and seldom is found


def advised(link: Link, ruling: Ruling, known: Known) -> Ruling:
    """With the link as it should be, and the mistake that gives it, where those can be found."""
    claim = ruling.implied or link
    if (
        ruling.correction
        or link.shape is Shape.CONCLUSION
        or claim.relation.modulus
        or not is_read(claim.relation)
    ):
        return ruling
    if contents(claim.relation).size > _MAX_SIZE:
        return ruling
    with suppress(UnreadError):
        is_of_sides = ruling.implied or (ruling.topic and ruling.topic & (Topic.NUMBERS | Topic.IDENTITY))
        advice = _on_sides(claim) if is_of_sides else _on_step(link, known)
        if advice.correction:
            opening = "" if link.left.span == NOWHERE else f"{link.said(link.left)} "
            right = spell(advice.correction)
            is_rounded = (
                is_of_sides and agreement(without_units(claim.left), advice.correction) is Truth.ROUNDED
            )
            return ruling._replace(
                correction=f"{opening}{'≈' if is_rounded else '='} {right}" if is_of_sides else right,
                mistake=advice.mistake,
            )
    return ruling


def _on_sides(link: Link) -> Advice:
    """The right line is not clear with several units, or where a percentage may be a plain number."""
    is_scaled = has_call(link.relation, "scaled", "remainder", "°", "±") or (
        has_call(link.right, "%")
        and any(isinstance(part, Number) and part.value == 100 for part in walk(link.left))
    )
    if link.sign not in "=≈" or is_scaled or len({*map(read_unit, unit_words(link.relation))} - {None}) > 1:
        return Advice()
    source, line = map(without_units, link.relation.sides)
    if unknowns(worked_out(line)) - unknowns(worked_out(source)) - CONSTANTS_OF_INTEGRATION or (
        mantissa_of(source) and mantissa_of(line)
    ):
        return Advice()
    advice = advise([source], line, SameWorth(source, line))
    return advice._replace(correction=numeral_like(line, worked_out(source)) or advice.correction)


def _on_step(link: Link, known: Known) -> Advice:
    above, letters = known.previous, unknowns(link.relation)
    if not above or len(letters) != 1 or unknowns(above.relation) != letters or above.claim is link.claim:
        return Advice()
    source, line = above.relation, link.relation
    solving = Solving(source, next(iter(letters)))
    if solving.are_same(solving.truth, solving.of(line)):
        return Advice()
    earlier = [part for part in walk(source) if isinstance(part, Number)]
    return advise([source], line, SameSolutions(solving, solving.truth, line, solving.of), earlier)
