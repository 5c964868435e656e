"""Wrong moves with powers."""

from collections.abc import Callable, Sequence

from atomgraph.checks.feedback.moves.move import Moves, each_of, is_call, signed_factors
from atomgraph.maths.building import (
    ONE,
    ZERO,
    folded,
    negated,
    product,
    raised,
    total,
)
from atomgraph.maths.tree import Call, Expr, Number, bare, call, is_closed, number


def _as_power(factor: Expr) -> tuple[Expr, Expr]:
    plain = bare(factor)
    return (
        (bare(plain.args[0]), plain.args[1])
        if isinstance(plain, Call) and plain.name == "^"
        else (plain, ONE)
    )


def _power(base: Expr, exponent: Expr) -> Expr:
    return call("^", base, folded(exponent))


def index_law(part: Expr) -> Moves:
    match part:
        case Call("^", (base, exponent)):
            yield from _of_a_power(signed_factors(base), exponent)
            if exponent == ZERO:
                yield from each_of([ZERO, base], ONE)
            elif is_call(exponent, "-"):
                size = raised(base, negated(exponent))
                yield from each_of([negated(size), size], call("frac", ONE, size))
        case Call("*" | "implicit"):
            yield from _of_like_bases(signed_factors(part), [])
        case Call("/" | "frac", (top, bottom)):
            yield from _of_like_bases(signed_factors(top), signed_factors(bottom))


def _of_a_power(factors: Sequence[Expr], outer: Expr) -> Moves:
    powers = [*map(_as_power, factors)]
    if len(factors) == 1 and not is_call(factors[0], "^"):
        return

    def built(index: Callable[[Expr], Expr], coefficient: Callable[[Expr], Expr]) -> Expr:
        is_plain = (isinstance(factor, Number) for factor in factors)
        return product(
            *(
                folded(coefficient(base)) if plain else _power(base, index(inner))
                for (base, inner), plain in zip(powers, is_plain, strict=True)
            )
        )

    indices: list[Callable[[Expr], Expr]] = [
        lambda inner: call("*", inner, outer),
        lambda inner: call("+", inner, outer) if inner != ONE else outer,
        lambda inner: call("^", inner, outer) if inner != ONE else outer,
    ]
    coefficients: list[Callable[[Expr], Expr]] = [
        lambda base: call("^", base, outer),
        lambda base: base,
        lambda base: call("*", base, outer),
    ]
    right, *wrongs = (built(index, coefficient) for index in indices for coefficient in coefficients)
    yield from each_of([*dict.fromkeys(wrongs)], right)


def _of_like_bases(above: Sequence[Expr], below: Sequence[Expr]) -> Moves:
    """The mistake is made with one base, or with every base that comes twice."""
    indices: dict[Expr, tuple[list[Expr], list[Expr]]] = {}
    for side, factors in enumerate((above, below)):
        for base, index in map(_as_power, factors):
            indices.setdefault(base, ([], []))[side].append(index)
    shared = [base for base, (up, down) in indices.items() if len(up + down) > 1 and {*up, *down} != {ONE}]

    def built(bases: Sequence[Expr], wrong: Callable[[Expr, list[Expr], list[Expr]], Expr]) -> Expr:
        factors = [(wrong if base in bases else _by_the_law)(base, *pair) for base, pair in indices.items()]
        plain = [f for f, base in zip(factors, indices, strict=True) if base not in shared and is_closed(f)]
        return product(folded(call("*", ONE, *plain)), *(f for f in factors if f not in plain))

    for bases in [*([base] for base in shared), *[shared] * (len(shared) > 1)]:
        yield from each_of([built(bases, wrong) for wrong in _AGAINST_THE_LAW], built([], _by_the_law))


def _by_the_law(base: Expr, up: list[Expr], down: list[Expr]) -> Expr:
    return raised(base, folded(total(*up, *map(negated, down))))


_AGAINST_THE_LAW: tuple[Callable[[Expr, list[Expr], list[Expr]], Expr], ...] = (
    lambda base, up, down: _power(base, call("/", product(*up), product(*down))),
    lambda base, up, down: _power(base, call("/", total(*up), total(*down) if down else ONE)),
    lambda base, up, down: _power(base, total(product(*up), *map(negated, down))),
    lambda base, up, down: _power(base, total(*up, *down)),
    lambda base, up, down: _power(base, total(*down, *map(negated, up))),
    lambda base, up, down: _by_the_law(
        raised(base, number(len(up) - len(down))) if is_closed(base) else base, up, down
    ),
)
