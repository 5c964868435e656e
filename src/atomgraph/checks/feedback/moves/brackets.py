"""Wrong moves in opening brackets, and in the order of operations."""

from collections.abc import Iterator, Sequence
from functools import reduce

from atomgraph.checks.feedback.moves.move import (
    MOST_TERMS,
    PRODUCTS,
    Moves,
    WrongMove,
    each_of,
    is_call,
    signed_factors,
)
from atomgraph.maths.building import (
    folded,
    multiplied_out,
    negated,
    product,
    raised,
    signed_terms,
    total,
)
from atomgraph.maths.forms import unsigned
from atomgraph.maths.tree import Call, Expr, call, is_closed


def _brackets(term: Expr) -> Iterator[tuple[Expr, tuple[Expr, ...]]]:
    """Each sum that is a factor of an unsigned term, after the product of the other factors."""
    factors = signed_factors(term)
    for index, factor in enumerate(factors):
        if 1 < len(terms := signed_terms(factor)) <= MOST_TERMS:
            yield product(*factors[:index], *factors[index + 1 :]), terms


def _spread(factor: Expr, terms: Sequence[Expr]) -> list[Expr]:
    return [product(factor, term) for term in terms]


def sign_over_bracket(part: Expr) -> Moves:
    match part:
        case Call("-", (Call("/" | "frac", (top, bottom)),)):
            yield from (
                WrongMove(*(call("/", each, bottom) for each in move))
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
        yield from each_of([total(changed[0], *kept[1:]), *only_one], total(*changed))


def partial_distribution(part: Expr) -> Moves:
    if is_call(unsigned(part), *PRODUCTS) and not is_call(part, "()"):
        for size, terms in _brackets(unsigned(part)):
            factor = negated(size) if is_call(part, "-") else size
            spread = _spread(factor, terms)
            one_missed = (total(*spread[:i], terms[i], *spread[i + 1 :]) for i in range(len(terms)))
            yield from each_of([total(spread[0], *terms[1:]), *one_missed], total(*spread))


def power_of_sum(part: Expr) -> Moves:
    match part:
        case Call("^", (base, exponent)) if is_call(base, "+"):
            powers = [raised(call("()", unsigned(term)), exponent) for term in signed_terms(base)]
            signed = [
                negated(p) if is_call(t, "-") else p for p, t in zip(powers, signed_terms(base), strict=True)
            ]
            right = raised(call("()", folded(base)), exponent) if is_closed(base) else multiplied_out(part)
            yield from each_of([total(*powers), total(*signed)], right)
        case Call("sqrt", (inside,)) if is_call(inside, "+"):
            roots = [(is_call(term, "-"), call("sqrt", unsigned(term))) for term in signed_terms(inside)]
            wrong = total(*(negated(root) if is_taken else root for is_taken, root in roots))
            yield WrongMove(wrong, call("sqrt", folded(inside)))


def order_of_operations(part: Expr) -> Moves:
    if not is_closed(part):
        return
    match part:
        case Call("+", terms) if len(terms) <= MOST_TERMS:
            yield from each_of([*_sums_first(terms)], total(*map(folded, terms)))
        case Call("*", (Call("/", (top, bottom)), factor, *rest)):
            wrong = call("*", call("/", top, call("*", bottom, factor)), *rest)
            yield WrongMove(wrong, call("*", folded(call("/", top, bottom)), factor, *rest))
        case Call("*" | "implicit", (*others, factor, Call("^", (base, exponent)) as power)):
            wrong = call("*", *others, call("^", call("()", call("*", factor, base)), exponent))
            yield WrongMove(wrong, call("*", *others, factor, folded(power)))
        case Call("-", (Call("^", (base, exponent)) as power,)):
            yield WrongMove(call("^", call("()", call("-", base)), exponent), call("-", folded(power)))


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
