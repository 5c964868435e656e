"""Vectors, matrices and points."""

from functools import partial

from atomgraph.checks.algebra.probing import truth_everywhere, witness
from atomgraph.checks.links import Link, Shape
from atomgraph.checks.memory.known import Known
from atomgraph.checks.rules.rule import Example, rule
from atomgraph.checks.rulings import Ruling, Topic, fails, holds
from atomgraph.maths.arrays import has_array, worked_out
from atomgraph.maths.comparison import Truth
from atomgraph.maths.evaluation import evaluate
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import (
    Call,
    Expr,
    Listing,
    Matrix,
    Symbol,
    bare,
    call,
    children,
    has_call,
    is_closed,
    number,
    relation,
    substitute,
    unknowns,
)
from atomgraph.maths.values import show

_AXES: tuple[Expr, ...] = (Symbol("→i"), Symbol("→j"), Symbol("→k"))


@rule(
    "arrays",
    Shape.READ,
    Topic.ARRAYS,
    Example("Find the determinant.", r"$\begin{vmatrix} 1 & 2 \\ 3 & 4 \end{vmatrix} = «2|-2»$"),
)
def arrays(link: Link, known: Known) -> Ruling | None:
    """A sum, product or determinant of vectors and matrices, entry by entry. An entry with an unknown fails
    only where the same letters are worked out, as it may be an equation to solve.
    """
    has_axes = unknowns(link.relation).issuperset(_AXES)
    if not (has_axes or has_array(link.relation)) or link.sign not in "=≈":
        return None
    left, right = worked_out(link.left), worked_out(link.right)
    if has_axes:
        left, right = _as_column(left), _as_column(right)
    if not has_array(link.relation) and not isinstance(left, Matrix):
        return None
    shapes = [
        (len(side.rows), len(side.rows[0])) if isinstance(side, Matrix) else () for side in (left, right)
    ]
    if shapes[0] != shapes[1]:
        return None
    pairs = zip(children(left), children(right), strict=True) if shapes[0] else [(left, right)]
    truths = {(a, b): truth_everywhere(relation(a, link.sign, b, link.relation.modulus)) for a, b in pairs}
    for (a, b), found in truths.items():
        is_one_expression = _is_worked_out(link) and (has_axes or unknowns(a) == unknowns(b))
        if found is Truth.FALSE and (is_one_expression or _is_all_numbers(link)):
            return fails(partial(_explain, link, a, b, is_entry=bool(shapes[0])))
    worst = max(truths.values())
    return None if worst is Truth.FALSE else holds(worst)


def _as_column(side: Expr) -> Expr:
    """A sum such as 3i - 2j + k, as a column. Any other side stays as it is."""
    if isinstance(side, Matrix) or unknowns(side).isdisjoint(_AXES):
        return side
    entries = [substitute(side, {other: number(other == axis) for other in _AXES}) for axis in _AXES]
    rebuilt = call("+", *(call("*", entry, axis) for entry, axis in zip(entries, _AXES, strict=True)))
    is_sum = truth_everywhere(relation(side, "=", rebuilt)) is Truth.EXACT
    return Matrix(tuple((entry,) for entry in entries)) if is_sum else side


def _letters(expr: Expr) -> frozenset[Expr]:
    return unknowns(expr).difference(_AXES)


def _is_all_numbers(link: Link) -> bool:
    """With no array and no working before it, k = i + j may speak of any three vectors."""
    return not _letters(link.relation) and (has_array(link.relation) or link.place > 0)


def _explain(link: Link, found: Expr, claimed: Expr, is_entry: bool) -> str:
    subject = f"An entry of {spell(link.left)}" if is_entry else spell(link.left)
    worked = relation(found, "=", claimed)
    if is_closed(worked):
        return f"{subject} is {show(evaluate(found))}, not {show(evaluate(claimed))}."
    if is_entry and not isinstance(bare(link.right), Matrix | Listing):
        return f"{subject} is not that of {spell(link.right)}{witness(worked)}."
    return f"{subject} is not {spell(claimed if is_entry else link.right)}{witness(worked)}."


def _is_worked_out(link: Link) -> bool:
    """Whether a chain goes on from an operation on arrays to its result, in the same letters."""
    is_to_one_array = isinstance(bare(link.left), Call) and isinstance(bare(link.right), Matrix | Listing)
    in_chain = link.place > 0 or link.claim.passage.continues
    return (
        in_chain
        and (has_call(link.left, "det") or is_to_one_array)
        and _letters(link.left) == _letters(link.right)
    )
