"""The least change that makes a wrong line right: one sign, or one number."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction

from atomgraph.maths.building import negated, places, product, rational_of, written
from atomgraph.maths.conditions import REVERSED
from atomgraph.maths.numerals import decimal_places
from atomgraph.maths.tree import Call, Expr, Number, Relation, call, has_kind, number, unknowns

Gap = Callable[[Expr], Fraction | None]
"""How far a line is from right, as a number that is zero where it is. None if that cannot be said."""

_LOOSENED = {"<": "≤", "≤": "<", ">": "≥", "≥": ">"}
_SMALL = range(1, 13)
_MAX_NUMBERS = 10
_MAX_DENOMINATOR, _MAX_PLACES = 100, 6


def looks_like(written_number: Number, source: Number) -> bool:
    """Whether a slip of the pen turns one into the other: two digits swapped, or one changed, lost or
    doubled.
    """
    a, b = (str(int(each.value * 10**each.places)) for each in (written_number, source))
    if written_number.value == source.value or min(len(a), len(b)) < 2:
        return False
    if len(a) != len(b):
        short, long = sorted((a, b), key=len)
        return (
            len(long) > 3
            and written_number.places == source.places
            and any(long[:i] + long[i + 1 :] == short for i in range(len(long)))
        )
    differing = sum(x != y for x, y in zip(a, b, strict=True))
    return written_number.places == source.places and (
        differing == 1 or (differing == 2 and sorted(a) == sorted(b))
    )


def recopied(line: Expr, earlier: Sequence[Number]) -> Iterator[Expr]:
    """The line with one number as it stands earlier."""
    values = {each.value for each in earlier}
    for part, put in places(line):
        if isinstance(part, Number) and part.value not in values:
            yield from (put(source) for source in dict.fromkeys(earlier) if looks_like(part, source))


def repairs(line: Expr, gap: Gap, likely: Sequence[Fraction]) -> Iterator[Expr]:
    """Lines that may be right, the likeliest first.

    `likely` are the values of the parts of the line before.
    """
    parts = [*places(line)]
    for part, put in parts:
        match part:
            case Relation(sides, signs):
                for other in (_LOOSENED, REVERSED):
                    changed = (
                        (*signs[:i], other[s], *signs[i + 1 :]) for i, s in enumerate(signs) if s in other
                    )
                    yield from (put(Relation(sides, each)) for each in changed)
                    yield put(Relation(sides, tuple(other.get(sign, sign) for sign in signs)))
                yield put(Relation((*sides[:-1], negated(sides[-1])), signs))
            case Call("+", terms):
                yield from (
                    put(call("+", *terms[:i], negated(t), *terms[i + 1 :])) for i, t in enumerate(terms)
                )
    if not has_kind(line, Relation):
        yield negated(line)
    numbers = [(part, put) for part, put in parts if isinstance(part, Number)][-_MAX_NUMBERS:]
    found = [(value, put) for _, put in reversed(numbers) for value in _zeros(gap, put)]
    found.sort(key=lambda pair: (pair[0] not in likely, pair[0].denominator > 1))
    yield from (put(_numeral(value)) for value, put in found)
    if not has_kind(line, Relation) and unknowns(line):
        yield from (product(written(factor), line) for factor in _zeros(gap, lambda k: call("*", k, line)))
    for part, put in parts:
        match part:
            case Call("^", (base, exponent)) if (index := rational_of(exponent)) is not None:
                nearby = (index + step * sign for step in _SMALL for sign in (1, -1))
                yield from (put(call("^", base, written(each))) for each in nearby)


def _zeros(gap: Gap, put: Callable[[Expr], Expr]) -> Iterator[Fraction]:
    """Plain numbers at which the gap would close, if it is linear in the number or in its inverse."""
    at_one, at_two = gap(put(number(1))), gap(put(number(2)))
    if at_one is None or at_two is None or at_one == at_two:
        return
    share = at_one / (at_one - at_two)
    for zero in (1 + share, *([2 / (2 - share)] if share != 2 else [])):
        plain = zero.limit_denominator(10**_MAX_PLACES)
        if plain and (plain.denominator <= _MAX_DENOMINATOR or 10**_MAX_PLACES % plain.denominator == 0):
            yield plain


def _numeral(value: Fraction) -> Expr:
    if decimal_places(value) is None:
        return written(value)
    return number(value) if value >= 0 else call("-", number(-value))
