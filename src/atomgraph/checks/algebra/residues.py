"""The remainders that fit a congruence in one unknown."""

from flint import fmpq, fmpz_poly

from atomgraph.checks.links import Link
from atomgraph.maths.limits import MAX_RESIDUES, UnreadError
from atomgraph.maths.polynomials import Ring
from atomgraph.maths.tree import difference, unknowns


def may_be_congruent(link: Link, premises: list[Link]) -> bool:
    """Whether an equation could follow if its = stood for ≡, by some modulus that is in play."""
    moduli, links = link.claim.scope.moduli, (link, *premises)
    has_one_letter = len({letter for each in links for letter in unknowns(each.relation)}) == 1
    if not has_one_letter or not all(1 < modulus <= MAX_RESIDUES for modulus in moduli):
        return True
    try:
        return any(
            set.intersection(*(fitting_residues(each, modulus) for each in links)) for modulus in moduli
        )
    except UnreadError:
        return True


def fitting_residues(link: Link, modulus: int) -> set[int]:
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
