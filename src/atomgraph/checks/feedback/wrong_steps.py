"""Known wrong moves from one equation or inequality to the next."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations

from atomgraph.checks.feedback.wrong_moves import Move
from atomgraph.maths.building import ZERO, multiplied_out, negated, signed_terms, total
from atomgraph.maths.conditions import links_in
from atomgraph.maths.forms import unsigned
from atomgraph.maths.limits import UnreadError
from atomgraph.maths.polynomials import Ring
from atomgraph.maths.tree import Call, Expr, Relation, Symbol, call, has_call, is_closed, unknowns

_REVERSED = {"<": ">", ">": "<", "≤": "≥", "≥": "≤"}
_MAX_TERMS = 5


def sign_when_moving(before: Expr, line: Expr) -> Iterator[Move]:
    """One term, or one from each side, goes across with its sign as it was."""
    if not isinstance(before, Relation) or (isinstance(line, Relation) and _keeps_a_zero(before, line)):
        return
    sides = [
        signed_terms(side if len(signed_terms(side)) > 1 or not unknowns(side) else multiplied_out(side))
        for side in before.sides
    ]
    movable = [(i, term) for i, terms in enumerate(sides) for term in terms[:_MAX_TERMS] if term != ZERO]
    singles = [[each] for each in movable if len(sides[each[0]]) > 1]
    for moved in (
        *singles,
        *(pair for pair in combinations(movable, 2) if singles and pair[0][0] != pair[1][0]),
    ):

        def after(is_right: bool, moved: tuple | list = moved) -> Relation:
            kept = [
                [t for t in terms if all(t is not m for j, m in moved if j == i)]
                for i, terms in enumerate(sides)
            ]
            come = [[negated(m) if is_right else m for j, m in moved if j != i] for i in range(len(sides))]
            return Relation(tuple(total(*a, *b) for a, b in zip(kept, come, strict=True)), before.signs)

        yield Move(after(False), after(True))


def _keeps_a_zero(before: Relation, line: Relation) -> bool:
    """Then nothing has moved."""
    return before.sides[-1] == ZERO == line.sides[-1]


def not_flipped(before: Expr, line: Expr) -> Expr | None:
    """The line with its signs turned round, if it came by a negative factor."""
    slopes = [_slope(link) for each in (before, line) for link in links_in(each)[:1]]
    if len(slopes) < 2 or (slopes[0] * slopes[1] >= 0 and slopes[0] >= 0):
        return None
    match line:
        case Relation(sides, signs) if {*signs} <= _REVERSED.keys():
            return Relation(sides, tuple(_REVERSED[sign] for sign in signs))
    return None


def _slope(link: Relation) -> int:
    """The sign of the unknown's coefficient, on the left less the right, or on the one side that has it."""
    with suppress(UnreadError):
        left, right = link.sides
        gap = Ring().difference(right, left) if is_closed(left) else Ring().difference(left, right)
        if gap.total_degree() >= 1:
            return 1 if gap.leading_coefficient() > 0 else -1
    return 0


def with_root_signs_changed(before: Expr, line: Expr) -> Iterator[Expr]:
    """The line with one of its roots negated, or all, if it comes from factors that are set to zero."""
    links = links_in(before)
    is_factored = all(link.sides[1] == ZERO for link in links) and (
        links[1:] or _is_a_product(links[0].sides[0])
    )
    roots = links_in(line)
    if not is_factored or not all(
        isinstance(root.sides[0], Symbol) and root.signs == ("=",) for root in roots
    ):
        return
    for changed in (roots, *([root] for root in roots)):
        parts = [Relation((r.sides[0], negated(r.sides[1])), r.signs) if r in changed else r for r in roots]
        yield call("or", *parts) if parts[1:] else parts[0]


def _is_a_product(side: Expr) -> bool:
    plain = unsigned(side)
    return isinstance(plain, Call) and plain.name in ("*", "implicit", "^") and has_call(plain, "+")
