"""Inequalities in one unknown."""

import re

from atomgraph.checks.algebra.ranges import all_true, plainness, turning_samples
from atomgraph.checks.links import Link, Shape
from atomgraph.checks.memory.known import Known
from atomgraph.checks.rules.rule import Example, rule
from atomgraph.checks.rulings import HOLDS, Ruling, Topic, fails
from atomgraph.linking.roles import Role
from atomgraph.maths.amounts import numeral_of
from atomgraph.maths.polynomials import Ring
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import Expr, Number, contents, unknowns, walk
from atomgraph.maths.values import show

_ITEM = re.compile(r"\n *[0-9][.)] +(?:\$|\\\()? ?\Z")  # of a numbered list


@rule(
    "inequality-step",
    Shape.INEQUALITY,
    Topic.ORDER,
    Example("Solve -3x > 12.", "We have -3x > 12, so x «>|<» -4."),
)
def inequality_step(link: Link, known: Known) -> Ruling | None:
    """A linear inequality that is said to follow from the one before, and loses some of its solutions."""
    letters, earlier, previous = unknowns(link.relation), known.inequalities, known.previous
    alike = [each for each in earlier if unknowns(each.relation) == letters and each.claim is not link.claim]
    if len(letters) != 1 or not alike:
        return None
    (letter,) = letters
    source = [each for each in alike if each.claim is alike[-1].claim]
    samples = turning_samples(letter, [link, *source])
    before = [value for value in samples if all_true(source, letter, value)]
    lost = [value for value in before if not all_true([link], letter, value)]
    if before and not lost:
        return HOLDS
    if previous is not source[-1] and (previous is None or previous.claim is not link.claim):
        return None
    if link.claim.role not in (Role.NEXT_LINE, Role.DERIVED, Role.REWRITTEN) or not _is_linear(link, *source):
        return None
    if len(source) > 1 or len(link.claim.links) > 1 or not lost or _is_rounded(link):
        return None
    is_solved = letter in source[0].relation.sides and any(map(numeral_of, source[0].relation.sides))
    if is_solved or any(_agrees(link, each, letter) for each in alike[:-1]):
        return None
    witness = next((value for value in sorted(lost, key=plainness) if value.q == 1), None)
    if witness is None or (link.claim.role is Role.NEXT_LINE and not _is_simpler(link, source[0], letter)):
        return None
    message = (
        f"{spell(link.relation)} does not follow from {spell(source[0].relation)}: "
        f"at {spell(letter)} = {show(witness)} that holds and this does not."
    )
    return fails(message)


def _agrees(link: Link, earlier: Link, letter: Expr) -> bool:
    """Whether it follows from an inequality further back, at least for whole numbers."""
    whole = [value for value in turning_samples(letter, [link, earlier]) if value.q == 1]
    return all(all_true([link], letter, value) for value in whole if all_true([earlier], letter, value))


def _is_simpler(link: Link, source: Link, letter: Expr) -> bool:
    """Lines with no word between are working only while they grow simpler. Else they list conditions."""
    text, start = link.reasoning.document.text, link.claim.span.start
    if _ITEM.search(text[max(0, start - 12) : start]):
        return False
    return (
        letter not in source.relation.sides and contents(link.relation).size < contents(source.relation).size
    )


def _is_linear(*links: Link) -> bool:
    """Others split into cases, and have branches that the words rule out."""
    ring = Ring()
    ratios = [ring.ratio(side) for link in links for side in link.relation.sides]
    return all(ratio.bottom.is_one() and ratio.top.total_degree() <= 1 for ratio in ratios)


def _is_rounded(link: Link) -> bool:
    return any(isinstance(part, Number) and part.places for part in walk(link.relation))
