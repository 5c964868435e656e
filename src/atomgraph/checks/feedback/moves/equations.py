"""Wrong moves from one equation or inequality to the next."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations

from atomgraph.checks.feedback.moves.move import MOST_TERMS, PRODUCTS, Moves, WrongMove, is_call
from atomgraph.maths.building import ZERO, multiplied_out, negated, signed_terms, total
from atomgraph.maths.conditions import REVERSED, links_in
from atomgraph.maths.forms import unsigned
from atomgraph.maths.limits import UnreadError
from atomgraph.maths.polynomials import Ring
from atomgraph.maths.tree import Expr, Relation, Symbol, call, has_call, is_closed

_Place = tuple[int, int]  # of a side, and of a term in it


def sign_when_moving(before: Expr, line: Expr) -> Moves:
    """One term, or two, goes across with its sign as it was."""
    if not isinstance(before, Relation) or (
        isinstance(line, Relation) and before.sides[-1] == ZERO == line.sides[-1]
    ):
        return  # where a zero stays alone on its side, nothing has moved
    sides = [_terms_of(side) for side in before.sides]
    places = [
        (i, n) for i, terms in enumerate(sides) for n, term in enumerate(terms[:MOST_TERMS]) if term != ZERO
    ]
    singles = [(place,) for place in places if len(sides[place[0]]) > 1]
    pairs = [(a, b) for a, b in combinations(places, 2) if singles and (a[0] != b[0] or sides[a[0]][2:])]
    pairs.sort(key=lambda pair: sum(not is_closed(sides[i][n]) for i, n in pair))
    singles.sort(key=lambda single: not is_closed(sides[single[0][0]][single[0][1]]))
    for moved in (*singles, *pairs):
        yield WrongMove(
            *(Relation(_after_moving(sides, moved, is_right), before.signs) for is_right in (False, True))
        )


def _terms_of(side: Expr) -> Sequence[Expr]:
    return signed_terms(side if is_call(side, "+") or is_closed(side) else multiplied_out(side))


def _after_moving(
    sides: Sequence[Sequence[Expr]], moved: Sequence[_Place], is_right: bool
) -> tuple[Expr, ...]:
    kept = ([term for n, term in enumerate(terms) if (i, n) not in moved] for i, terms in enumerate(sides))
    come = ([sides[j][n] for j, n in moved if j != i] for i in range(len(sides)))
    return tuple(
        total(*old, *(map(negated, new) if is_right else new)) for old, new in zip(kept, come, strict=True)
    )


def not_flipped(before: Expr, line: Expr) -> Expr | None:
    """The line with its signs turned round, if it came by a negative factor."""
    if not isinstance(line, Relation) or not REVERSED.keys() >= {*line.signs}:
        return None
    old, new = (_slope(links_in(each)[0]) for each in (before, line))
    is_negated = old < 0 or old * new < 0
    return Relation(line.sides, tuple(REVERSED[sign] for sign in line.signs)) if is_negated else None


def _slope(link: Relation) -> int:
    """The sign of the unknown's coefficient: on the one side that has it, or on the left less the right."""
    with suppress(UnreadError):
        left, right = link.sides
        gap = Ring().difference(right, left) if is_closed(left) else Ring().difference(left, right)
        if gap.total_degree() >= 1:
            return 1 if gap.leading_coefficient() > 0 else -1
    return 0


def with_root_signs_changed(before: Expr, line: Expr) -> Iterator[Expr]:
    """The line with all its roots negated, or one, if it comes from factors that are set to zero."""
    links, roots = links_in(before), links_in(line)
    if not links or not all(link.sides[1] == ZERO for link in links):
        return
    first = links[0].sides[0]
    is_factored = links[1:] or (is_call(unsigned(first), *PRODUCTS, "^") and has_call(first, "+"))
    if is_factored and all(isinstance(root.sides[0], Symbol) and root.signs == ("=",) for root in roots):
        for changed in (roots, *([root] for root in roots)):
            parts = [
                Relation((r.sides[0], negated(r.sides[1])), r.signs) if r in changed else r for r in roots
            ]
            yield call("or", *parts) if parts[1:] else parts[0]
