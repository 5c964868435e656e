"""Equations between vectors, matrices and points."""

from atomgraph.checks.rules.guards import ALWAYS, may_be_modular
from atomgraph.checks.rules.identity import explain_identity, truth_everywhere
from atomgraph.checks.rules.ruling import Link, Ruling, fails_unless, holds
from atomgraph.maths.arrays import has_array, worked_out
from atomgraph.maths.comparison import Truth
from atomgraph.maths.evaluation import evaluate
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import (
    Call,
    Listing,
    Matrix,
    bare,
    children,
    has_call,
    is_closed,
    relation,
    unknowns,
    walk,
)
from atomgraph.maths.values import show


def array_equation(link: Link) -> Ruling | None:
    """Entry by entry. Only entries with no unknown can fail, as the others may be equations to solve."""
    if not has_array(link.relation) or link.sign not in "=≈":
        return None
    left, right = worked_out(link.left), worked_out(link.right)
    shapes = [
        (len(side.rows), len(side.rows[0])) if isinstance(side, Matrix) else () for side in (left, right)
    ]
    if shapes[0] != shapes[1]:
        return None
    pairs = zip(children(left), children(right), strict=True) if shapes[0] else [(left, right)]
    truths = {(a, b): truth_everywhere(relation(a, link.sign, b, link.relation.modulus)) for a, b in pairs}
    for (a, b), found in truths.items():
        if found is Truth.FALSE and is_closed(link.relation):
            entry = f"An entry of {spell(link.left)}" if shapes[0] else spell(link.left)
            message = f"{entry} is {show(evaluate(a))}, not {show(evaluate(b))}."
            return fails_unless(GUARDS, link, "arrays", message)
        if found is Truth.FALSE and _is_worked_out(link) and unknowns(a) == unknowns(b):
            worked = relation(a, "=", b)
            shown = link._replace(relation=worked) if shapes[0] else link
            return fails_unless(GUARDS, link, "arrays", explain_identity(shown, worked))
    worst = max(truths.values())
    return None if worst is Truth.FALSE else holds(worst, "arrays")


def _is_worked_out(link: Link) -> bool:
    """Whether a chain goes on from an operation on arrays to its result, in the same letters."""
    is_to_one_array = isinstance(bare(link.left), Call) and isinstance(bare(link.right), Matrix | Listing)
    in_chain = link.place > 0 or link.claim.passage.continues
    return (
        in_chain
        and (has_call(link.left, "det") or is_to_one_array)
        and unknowns(link.left) == unknowns(link.right)
    )


def may_be_no_vector(link: Link) -> bool:
    """Round brackets also write cycles, intervals and a gcd. Two bare tuples are only paired off."""
    is_bare = all(
        isinstance(bare(side), Listing | Matrix)
        and all(len([*walk(item)]) <= 2 for item in children(bare(side)))
        for side in link.relation.sides
    )
    tuples_multiplied = any(
        isinstance(part, Call)
        and part.name == "implicit"
        and sum(isinstance(arg, Listing) for arg in part.args) > 1
        for part in walk(link.relation)
    )
    return is_bare or tuples_multiplied


GUARDS = (*ALWAYS, may_be_modular, may_be_no_vector)
