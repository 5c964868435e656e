"""Known wrong moves on an expression.

Each gives what the mistake makes of it, and what the right move does.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from itertools import combinations
from math import lcm
from typing import NamedTuple

from atomgraph.maths.building import (
    ONE,
    ZERO,
    folded,
    multiplied_out,
    negated,
    product,
    raised,
    rational_of,
    signed_terms,
    total,
)
from atomgraph.maths.derivatives import by_the_rules, derivative, outer_derivative
from atomgraph.maths.forms import unsigned
from atomgraph.maths.tree import Call, Expr, Number, bare, call, is_closed, number, unknowns, walk

_PRODUCTS = ("*", "implicit")
_MAX_TERMS = 6


class Move(NamedTuple):
    wrong: Expr
    right: Expr


Moves = Iterator[Move]


def _all(wrongs: Sequence[Expr], right: Expr) -> Moves:
    return (Move(wrong, right) for wrong in wrongs)


def _factors(term: Expr) -> list[Expr]:
    plain = bare(term)
    return (
        [f for part in plain.args for f in _factors(part)]
        if _is(plain, *_PRODUCTS) and isinstance(plain, Call)
        else [plain]
    )


def _is(expr: Expr, *names: str) -> bool:
    return isinstance(plain := bare(expr), Call) and plain.name in names


def _brackets(term: Expr) -> Iterator[tuple[Expr, tuple[Expr, ...]]]:
    """Each sum that is a factor of an unsigned term, after the product of the other factors."""
    factors = _factors(term)
    for index, factor in enumerate(factors):
        if 1 < len(terms := signed_terms(factor)) <= _MAX_TERMS:
            yield product(*factors[:index], *factors[index + 1 :]), terms


def _spread(factor: Expr, terms: Sequence[Expr]) -> list[Expr]:
    return [product(factor, term) for term in terms]


def sign_over_bracket(part: Expr) -> Moves:
    match part:
        case Call("-", (Call("/" | "frac", (top, bottom)),)):
            yield from (
                Move(*(call("/", each, bottom) for each in move))
                for move in sign_over_bracket(call("-", top))
            )
        case Call("-", (term,)):
            yield from _with_signs_kept(term)
            yield from _with_signs_kept(call("()", multiplied_out(term)))
        case Call("*" | "implicit", (Call("-", (first,)), *rest)):
            yield from _with_signs_kept(call("*", first, *rest))


def _with_signs_kept(term: Expr) -> Moves:
    for factor, terms in _brackets(term):
        kept, changed = _spread(factor, terms), _spread(negated(factor), terms)
        only_one = (total(*changed[:i], kept[i], *changed[i + 1 :]) for i in range(1, len(terms)))
        yield from _all([total(changed[0], *kept[1:]), *only_one], total(*changed))


def partial_distribution(part: Expr) -> Moves:
    if _is(unsigned(part), *_PRODUCTS) and not _is(part, "()"):
        for size, terms in _brackets(unsigned(part)):
            factor = negated(size) if _is(part, "-") else size
            spread = _spread(factor, terms)
            one_missed = (total(*spread[:i], terms[i], *spread[i + 1 :]) for i in range(len(terms)))
            yield from _all([total(spread[0], *terms[1:]), *one_missed], total(*spread))


def power_of_sum(part: Expr) -> Moves:
    match part:
        case Call("^", (base, exponent)) if _is(base, "+"):
            powers = [raised(call("()", unsigned(term)), exponent) for term in signed_terms(base)]
            signed = [
                negated(p) if _is(t, "-") else p for p, t in zip(powers, signed_terms(base), strict=True)
            ]
            right = raised(call("()", folded(base)), exponent) if is_closed(base) else multiplied_out(part)
            yield from _all([total(*powers), total(*signed)], right)
        case Call("sqrt", (inside,)) if _is(inside, "+"):
            roots = [(_is(term, "-"), call("sqrt", unsigned(term))) for term in signed_terms(inside)]
            wrong = total(*(negated(root) if is_taken else root for is_taken, root in roots))
            yield Move(wrong, call("sqrt", folded(inside)))


def order_of_operations(part: Expr) -> Moves:
    if not is_closed(part):
        return
    match part:
        case Call("+", terms) if len(terms) <= _MAX_TERMS:
            yield from _all([*_sums_first(terms)], total(*map(folded, terms)))
        case Call("*", (Call("/", (top, bottom)), factor, *rest)):
            wrong = call("*", call("/", top, call("*", bottom, factor)), *rest)
            yield Move(wrong, call("*", folded(call("/", top, bottom)), factor, *rest))
        case Call("*" | "implicit", (*others, factor, Call("^", (base, exponent)) as power)):
            wrong = call("*", *others, call("^", call("()", call("*", factor, base)), exponent))
            yield Move(wrong, call("*", *others, factor, folded(power)))
        case Call("-", (Call("^", (base, exponent)) as power,)):
            yield Move(call("^", call("()", call("-", base)), exponent), call("-", folded(power)))


def _sums_first(terms: Sequence[Expr]) -> Iterator[Expr]:
    """The sum with one + or − done before the × or ÷ beside it, and then worked from left to right."""

    def taken_into(before: Expr, term: Expr, is_taken: bool = False) -> Expr:
        match term:
            case Call("-", (inside,)):
                return taken_into(before, inside, not is_taken)
            case Call("*" | "/" | "implicit" as name, (first, *rest)):
                return call(name, taken_into(before, first, is_taken), *rest)
        return call("()", call("+", before, call("-", term) if is_taken else term))

    def taking(term: Expr, after: Expr) -> Expr:
        match term:
            case Call("-" | "*" | "/" as name, (*rest, last)):
                return call(name, *rest, taking(last, after))
        return call("()", call("+", term, after))

    yield reduce(taken_into, terms)
    for i in range(1, len(terms)):
        before, rest = terms[: i - 1], terms[i + 1 :]
        yield total(*before, taken_into(terms[i - 1], terms[i]), *rest)
        yield total(taken_into(total(*terms[:i]), terms[i]), *rest)
        yield total(*before, taking(terms[i - 1], terms[i]), *rest)


def _as_fraction(term: Expr) -> tuple[Expr, Expr] | None:
    match bare(term):
        case Call("-", (inside,)) if parts := _as_fraction(inside):
            return negated(parts[0]), parts[1]
        case Call("/" | "frac", (top, bottom)):
            return top, bottom
    return None


def fractions_added_across(part: Expr) -> Moves:
    terms = [each for term in signed_terms(part) for each in _unmixed(term)] if _is(part, "+") else []
    fractions = [(term, parts) for term in terms[:_MAX_TERMS] if (parts := _as_fraction(term))]
    for group in (*combinations(fractions, 2), *[fractions] * (len(fractions) > 2)):
        others = [term for term in terms if all(term is not taken for taken, _ in group)]
        top = total(*(top for _, (top, _) in group))
        bottoms = [negated(bottom) if _is(term, "-") else bottom for term, (_, bottom) in group]
        wrongs = [call("/", top, total(*form)) for form in (bottoms, [*map(unsigned, bottoms)])]
        yield from _all([total(*others, wrong) for wrong in wrongs], _over_one_denominator(part))


def _unmixed(term: Expr) -> Sequence[Expr]:
    match bare(term):
        case Call("-", (inside,)):
            return [*map(negated, _unmixed(inside))]
    return signed_terms(term)


def _over_one_denominator(expr: Expr) -> Expr:
    values = [value for term in signed_terms(expr) if (value := rational_of(term)) is not None]
    if len(values) < len(signed_terms(expr)):
        return multiplied_out(expr)
    bottom = lcm(*(value.denominator for value in values))
    sizes = [call("frac", number(abs(value) * bottom), number(bottom)) for value in values]
    return total(*(negated(size) if value < 0 else size for size, value in zip(sizes, values, strict=True)))


def wrong_fraction_flipped(part: Expr) -> Moves:
    match part:
        case Call("/" | "frac", pair) if any(_as_fraction(folded(each)) for each in pair):
            (a, b), (c, d) = (
                _as_fraction(each) or _as_fraction(folded(each)) or (each, ONE) for each in pair
            )
            first, second, flipped = (call("frac", *each) for each in ((a, b), (c, d), (d, c)))
            wrongs = [call("*", call("frac", b, a), second), call("*", call("frac", b, a), flipped)]
            yield from _all([*wrongs, call("*", first, second)], call("*", first, flipped))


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
            yield from _of_a_power(_factors(base), exponent)
            if exponent == ZERO:
                yield from _all([ZERO, base], ONE)
            elif _is(exponent, "-"):
                size = raised(base, negated(exponent))
                yield from _all([negated(size), size], call("frac", ONE, size))
        case Call("*" | "implicit"):
            yield from _of_like_bases(_factors(part), [])
        case Call("/" | "frac", (top, bottom)):
            yield from _of_like_bases(_factors(top), _factors(bottom))


def _of_a_power(factors: Sequence[Expr], outer: Expr) -> Moves:
    powers = [*map(_as_power, factors)]
    if len(factors) == 1 and not _is(factors[0], "^"):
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
    yield from _all([*dict.fromkeys(wrongs)], right)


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
        yield from _all([built(bases, wrong) for wrong in _AGAINST_THE_LAW], built([], _by_the_law))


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


def _as_logarithm(term: Expr) -> tuple[Call, Expr] | None:
    """The logarithm in an unsigned term, and its operand with any coefficient taken in as a power."""
    *others, last = _factors(term)
    if not isinstance(last, Call) or last.name not in ("log", "ln") or not all(map(is_closed, others)):
        return None
    return last, folded(raised(last.args[0], product(*others)))


def log_law(part: Expr) -> Moves:
    def of(log: Call, operand: Expr) -> Expr:
        return call(log.name, folded(operand), *log.args[1:])

    match part:
        case Call("+", terms):
            logs = [(term, found) for term in terms[:_MAX_TERMS] if (found := _as_logarithm(unsigned(term)))]
            for (one, (log, a)), (other, (_, b)) in combinations(logs, 2):
                rest = [term for term in terms if term is not one and term is not other]
                same, opposite = ("/", "*") if _is(other, "-") else ("*", "/")
                wrongs = [
                    of(log, call("+", a, negated(b) if _is(other, "-") else b)),
                    call(same, of(log, a), of(log, b)),
                    of(log, call(opposite, a, b)),
                ]
                if not _is(one, "-"):
                    right = total(of(log, product(a, b) if same == "*" else call(same, a, b)), *rest)
                    yield from _all([total(wrong, *rest) for wrong in wrongs], right)
        case Call("*" | "implicit", (factor, Call("log" | "ln", (a, *_)) as log)):
            yield from _all([of(log, product(factor, a)), call("^", log, factor)], of(log, raised(a, factor)))
        case Call("/" | "frac", (Call("log" | "ln", (a, *_)) as log, Call("log" | "ln", (b, *_)))):
            yield from _all([of(log, call("/", a, b)), of(log, call("+", a, negated(b)))], call("log", a, b))
        case Call("log" | "ln", (operand, *_)) as log:
            match bare(operand):
                case Call("+", (a, b)):
                    yield Move(
                        total(of(log, a), negated(of(log, unsigned(b))) if _is(b, "-") else of(log, b)),
                        folded(part),
                    )
                case Call("*" | "implicit", (a, b)):
                    yield Move(call("*", of(log, a), of(log, b)), total(of(log, a), of(log, b)))
                case Call("/" | "frac", (a, b)):
                    yield Move(call("/", of(log, a), of(log, b)), total(of(log, a), negated(of(log, b))))
                case Call("^", (a, b)):
                    yield Move(call("^", of(log, a), b), product(b, of(log, a)))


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
                yield from _all([*derivatives(body, letter)], derivative(body, letter))
            case Call("limit", (body, letter, point)) if parts := _as_fraction(body):
                top, bottom = (derivative(each, letter) for each in parts)  # by l'Hôpital's rule
                tops, bottoms = ([*derivatives(each, letter)] for each in parts)
                pairs = [
                    (top, bottom),
                    *((a, bottom) for a in tops),
                    *((top, b) for b in bottoms),
                    (tops[-1], bottoms[-1]),
                ]
                right, *wrongs = (call("limit", call("/", *pair), letter, point) for pair in pairs)
                yield from _all(wrongs, right)

    return moves


@_in_differentiating
def chain_rule(part: Expr, letter: Expr) -> Iterator[Expr]:
    if letter in unknowns(part) and (chain := outer_derivative(part, letter)) and bare(chain[1]) != letter:
        yield chain[0]


@_in_differentiating
def product_rule(part: Expr, letter: Expr) -> Iterator[Expr]:
    factors = _factors(part)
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


# Where two reproduce a line, the first is named.
WRONG_MOVES: dict[str, Callable[[Expr], Moves]] = {
    "product_rule": product_rule,
    "chain_rule": chain_rule,
    "log_law": log_law,
    "fractions_added_across": fractions_added_across,
    "wrong_fraction_flipped": wrong_fraction_flipped,
    "power_of_sum": power_of_sum,
    "index_law": index_law,
    "sign_over_bracket": sign_over_bracket,
    "order_of_operations": order_of_operations,
    "partial_distribution": partial_distribution,
}
