"""The values at which inequalities in one unknown are tried."""

from itertools import groupby, pairwise

from flint import fmpq

from atomgraph.checks.links import Link
from atomgraph.maths.comparison import Truth, truth
from atomgraph.maths.limits import UnreadError
from atomgraph.maths.polynomials import Ring
from atomgraph.maths.solving import solve
from atomgraph.maths.tree import Expr
from atomgraph.maths.values import is_real, real


def turning_samples(letter: Expr, links: list[Link]) -> list[fmpq]:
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


def all_true(links: list[Link], letter: Expr, value: fmpq) -> bool:
    return all(truth(link.relation, {letter: value}) is Truth.EXACT for link in links)


def plainness(value: fmpq) -> tuple[int, fmpq]:
    return int(value.q), abs(value)
