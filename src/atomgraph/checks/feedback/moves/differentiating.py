"""Wrong moves in differentiating."""

from collections.abc import Callable, Iterator

from atomgraph.checks.feedback.moves.move import Moves, as_fraction, each_of, signed_factors
from atomgraph.maths.building import (
    negated,
    product,
    total,
)
from atomgraph.maths.derivatives import by_the_rules, derivative, outer_derivative
from atomgraph.maths.tree import Call, Expr, bare, call, unknowns, walk


def _in_differentiating(wrong_rule: Callable[[Expr, Expr], Iterator[Expr]]) -> Callable[[Expr], Moves]:
    """A rule of differentiation that is misused on one part of a function, or on all that it fits."""

    def derivatives(body: Expr, letter: Expr) -> Iterator[Expr]:
        def misused(part: Expr, at: Expr | None, way: int) -> Expr:
            ways = [*wrong_rule(bare(part), letter)] if at in (None, bare(part)) else []
            return ways[way] if way < len(ways) else by_the_rules(part, letter, lambda p: misused(p, at, way))

        places = [(part, len([*wrong_rule(part, letter)])) for part in dict.fromkeys(map(bare, walk(body)))]
        yield from (misused(body, part, way) for part, ways in places for way in range(ways))
        yield misused(body, None, 0)

    def moves(part: Expr) -> Moves:
        match part:
            case Call("derivative", (body, letter)):
                yield from each_of([*derivatives(body, letter)], derivative(body, letter))
            case Call("limit", (body, letter, point)) if parts := as_fraction(body):
                top, bottom = (derivative(each, letter) for each in parts)  # by l'Hôpital's rule
                tops, bottoms = ([*derivatives(each, letter)] for each in parts)
                pairs = [
                    (top, bottom),
                    *((a, bottom) for a in tops),
                    *((top, b) for b in bottoms),
                    (tops[-1], bottoms[-1]),
                ]
                right, *wrongs = (call("limit", call("/", *pair), letter, point) for pair in pairs)
                yield from each_of(wrongs, right)

    return moves


@_in_differentiating
def chain_rule(part: Expr, letter: Expr) -> Iterator[Expr]:
    if letter in unknowns(part) and (chain := outer_derivative(part, letter)) and bare(chain[1]) != letter:
        yield chain[0]


@_in_differentiating
def product_rule(part: Expr, letter: Expr) -> Iterator[Expr]:
    factors = signed_factors(part)
    varying = [factor for factor in factors if letter in unknowns(factor)]
    if len(varying) == 2:
        constant, (u, v) = product(*(f for f in factors if f not in varying)), varying
        du, dv = derivative(u, letter), derivative(v, letter)
        wrongs = (
            product(du, dv),
            product(du, v),
            product(u, dv),
            total(product(du, v), negated(product(u, dv))),
        )
        yield from (product(constant, wrong) for wrong in (*wrongs, total(du, dv)))
