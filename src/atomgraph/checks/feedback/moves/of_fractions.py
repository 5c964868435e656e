"""Wrong moves in adding and dividing fractions."""

from collections.abc import Sequence
from itertools import combinations
from math import lcm

from atomgraph.checks.feedback.moves.move import MOST_TERMS, Moves, as_fraction, each_of, is_call
from atomgraph.maths.building import (
    ONE,
    folded,
    multiplied_out,
    negated,
    rational_of,
    signed_terms,
    total,
)
from atomgraph.maths.forms import unsigned
from atomgraph.maths.tree import Call, Expr, bare, call, number


def fractions_added_across(part: Expr) -> Moves:
    terms = [each for term in signed_terms(part) for each in _unmixed(term)] if is_call(part, "+") else []
    fractions = [(term, parts) for term in terms[:MOST_TERMS] if (parts := as_fraction(term))]
    for group in (*combinations(fractions, 2), *[fractions] * (len(fractions) > 2)):
        others = [term for term in terms if all(term is not taken for taken, _ in group)]
        top = total(*(top for _, (top, _) in group))
        bottoms = [negated(bottom) if is_call(term, "-") else bottom for term, (_, bottom) in group]
        wrongs = [call("/", top, total(*form)) for form in (bottoms, [*map(unsigned, bottoms)])]
        yield from each_of([total(*others, wrong) for wrong in wrongs], _over_one_denominator(part))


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
        case Call("/" | "frac", pair) if any(as_fraction(folded(each)) for each in pair):
            (a, b), (c, d) = (as_fraction(each) or as_fraction(folded(each)) or (each, ONE) for each in pair)
            first, second, flipped = (call("frac", *each) for each in ((a, b), (c, d), (d, c)))
            wrongs = [call("*", call("frac", b, a), second), call("*", call("frac", b, a), flipped)]
            yield from each_of([*wrongs, call("*", first, second)], call("*", first, flipped))
