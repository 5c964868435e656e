"""Inequalities in one unknown."""

import re
from itertools import groupby, pairwise

from flint import fmpq

from atomgraph.checks.evidence import Outcome
from atomgraph.checks.rules.guards import ALWAYS, has_vectors, is_an_alternative
from atomgraph.checks.rules.ruling import Link, Ruling, fails_unless
from atomgraph.linking.roles import Role
from atomgraph.maths.comparison import Truth, truth
from atomgraph.maths.evaluation import show_point, value_of
from atomgraph.maths.limits import UnreadError
from atomgraph.maths.polynomials import Ring
from atomgraph.maths.solving import solve
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import Expr, Number, contents, unknowns, walk
from atomgraph.maths.values import is_real, real, show
from atomgraph.parse.symbols.passages import RELATION

_FOR_EVERY = re.compile(
    r" (?:, )?(?:holds )?for (?:all|every|any) (?:(?:real|positive) )*(?:numbers? )?(?:⊜|⊗)? ?[.,\n]"
)


def derived_inequality(link: Link, earlier: list[Link], previous: Link | None) -> Ruling | None:
    """`earlier` are the inequalities so far, and `previous` the last link of any kind."""
    letters = unknowns(link.relation)
    alike = [each for each in earlier if unknowns(each.relation) == letters and each.claim is not link.claim]
    if len(letters) != 1 or not alike:
        return None
    (letter,) = letters
    source = [each for each in alike if each.claim is alike[-1].claim]
    samples = _samples(letter, [link, *source])
    before = [value for value in samples if _all_true(source, letter, value)]
    lost = [value for value in before if not _all_true([link], letter, value)]
    if before and not lost:
        return Ruling(Outcome.EXACT, "inequality")
    if previous is not source[-1] and (previous is None or previous.claim is not link.claim):
        return None
    if link.claim.role not in (Role.NEXT_LINE, Role.DERIVED, Role.REWRITTEN) or not _is_linear(link, *source):
        return None
    if len(source) > 1 or len(link.claim.links) > 1 or not lost or _is_rounded(link):
        return None
    if any(_agrees(link, each, letter) for each in alike[:-1]):
        return None
    witness = next((value for value in sorted(lost, key=_plainness) if value.q == 1), None)
    if witness is None or (link.claim.role is Role.NEXT_LINE and not _is_simpler(link, source[0], letter)):
        return None
    message = (
        f"{spell(link.relation)} does not follow from {spell(source[0].relation)}: "
        f"at {spell(letter)} = {show(witness)} that holds and this does not."
    )
    return fails_unless((*ALWAYS, has_vectors, is_an_alternative), link, "inequality", message)


def bound_for_every_value(link: Link, following: Link | None) -> Ruling | None:
    """ "x + 25/x ≥ 25 for every x > 0". `following` is the next link, which may be its condition."""
    letters = unknowns(link.relation)
    reach = _FOR_EVERY.match(link.claim.after + " .")
    if len(letters) != 1 or not reach or link.claim.role is Role.GIVEN:
        return None
    if re.search(r"\b(?:if|want|need\w*|such that|must|show|prove|suppose|assume)\b", link.claim.sentence):
        return None
    (letter,) = letters
    conditions = [following] if following and RELATION in reach[0] else []
    for value in sorted((v for v in _samples(letter, [link]) if v > 0), key=_plainness):
        if _all_true(conditions, letter, value) and truth(link.relation, {letter: value}) is Truth.FALSE:
            sides = " and ".join(
                show(v) for side in link.relation.sides if (v := value_of(side, {letter: value})) is not None
            )
            message = (
                f"{spell(link.relation)} is false at {show_point({letter: value})}: its sides are {sides}."
            )
            return fails_unless(ALWAYS, link, "bound for every value", message)
    return None


def _samples(letter: Expr, links: list[Link]) -> list[fmpq]:
    """Values at, beside and between the places where any of them can turn from true to false."""
    ring, turns = Ring(), {fmpq(0)}
    for link in links:
        ratios = [*map(ring.ratio, link.relation.sides)]
        for polynomial in (ring.difference(link.left, link.right), *(ratio.bottom for ratio in ratios)):
            values = (solution.values.get(letter) for solution in solve(ring, [polynomial]))
            turns |= {
                v if isinstance(v, fmpq) else real(v).mid().fmpq()
                for v in values
                if v is not None and is_real(v)
            }
    if len(ring.parts) > 1 + len(ring.constants):
        raise UnreadError
    ordered = sorted(turns)
    near = (fmpq(turn.floor()) + step for turn in ordered for step in (-1, 0, 1, 2))
    between = ((a + b) / 2 for a, b in pairwise(ordered))
    samples = sorted([*near, *between, *(turn for turn in ordered if turn.q < 10**6)])
    return [value for value, _ in groupby(samples)]  # a set would be slow, as hashing an `fmpq` is


def _all_true(links: list[Link], letter: Expr, value: fmpq) -> bool:
    return all(truth(link.relation, {letter: value}) is Truth.EXACT for link in links)


def _agrees(link: Link, earlier: Link, letter: Expr) -> bool:
    """Whether it follows from an inequality further back, at least for whole numbers."""
    whole = [value for value in _samples(letter, [link, earlier]) if value.q == 1]
    return all(_all_true([link], letter, value) for value in whole if _all_true([earlier], letter, value))


def _is_simpler(link: Link, source: Link, letter: Expr) -> bool:
    """Lines with no word between are working only while they grow simpler. Else they list conditions."""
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


def _plainness(value: fmpq) -> tuple[int, fmpq]:
    return int(value.q), abs(value)
