"""Congruences in one unknown, each said to follow from the one before."""

from flint import fmpq, fmpz_poly

from atomgraph.checks.evidence import Outcome
from atomgraph.checks.rules.guards import ALWAYS
from atomgraph.checks.rules.ruling import Link, Ruling, fails_unless
from atomgraph.linking.roles import SAID_TO_FOLLOW
from atomgraph.maths.evaluation import evaluate
from atomgraph.maths.limits import MAX_RESIDUES, UnreadError
from atomgraph.maths.polynomials import Ring
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import difference, unknowns
from atomgraph.maths.values import integer


def derived_congruence(link: Link, earlier: list[Link], previous: Link | None) -> Ruling | None:
    """`earlier` are the congruences so far, and `previous` the last link of any kind."""
    letters = unknowns(link.relation)
    if (
        link.sign not in "=≡"
        or len(letters) != 1
        or not link.relation.modulus
        or unknowns(link.relation.modulus)
    ):
        return None
    modulus = integer(evaluate(link.relation.modulus))
    alike = [
        e for e in earlier if unknowns(e.relation) == letters and e.relation.modulus == link.relation.modulus
    ]
    if not 1 < modulus <= MAX_RESIDUES:
        return None
    fitting = _fitting(link, modulus)
    if len(fitting) == modulus or any(_is_narrowed(_fitting(each, modulus), fitting) for each in alike):
        return Ruling(Outcome.EXACT, "congruence")
    if not alike or alike[-1] is not previous or link.place or link.claim.role not in SAID_TO_FOLLOW:
        return None
    solutions = _fitting(previous, modulus)
    if not solutions or any(fitting & _fitting(each, modulus) for each in alike):
        return None
    (letter,) = letters
    message = (
        f"{spell(link.relation)} does not follow from {spell(previous.relation)}, "
        f"which {spell(letter)} = {min(solutions)} fits."
    )
    return fails_unless(ALWAYS, link, "congruence", message)


def may_be_congruent(link: Link, premises: list[Link]) -> bool:
    """Whether an equation could follow if its = stood for ≡, by some modulus that is in play."""
    moduli, links = link.claim.scope.moduli, (link, *premises)
    has_one_letter = len({letter for each in links for letter in unknowns(each.relation)}) == 1
    if not has_one_letter or not all(1 < modulus <= MAX_RESIDUES for modulus in moduli):
        return True
    try:
        return any(set.intersection(*(_fitting(each, modulus) for each in links)) for modulus in moduli)
    except UnreadError:
        return True


def _is_narrowed(earlier: set[int], later: set[int]) -> bool:
    return bool(earlier) and (earlier <= later or (bool(later) and later <= earlier))


def _fitting(link: Link, modulus: int) -> set[int]:
    """The remainders that make it true. Only a polynomial's values repeat with them."""
    ring = Ring()
    top, bottom = ring.ratio(difference(link.left, link.right))
    terms = {powers[0]: coefficient for powers, coefficient in top.terms()}
    if (
        not bottom.is_one()
        or {*ring.parts} != unknowns(link.relation)
        or any(c.q != 1 for c in terms.values())
    ):
        raise UnreadError
    polynomial = fmpz_poly([terms.get(power, fmpq(0)).p for power in range(max(terms, default=0) + 1)])
    return {value for value in range(modulus) if polynomial(value) % modulus == 0}
