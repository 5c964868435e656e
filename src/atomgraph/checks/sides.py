"""Questions about a link's sides and words that several rules and guards ask."""

from collections.abc import Iterator
from fractions import Fraction

from atomgraph.checks.links import Link
from atomgraph.language.english import English
from atomgraph.maths.comparison import Truth, truth
from atomgraph.maths.evaluation import NO_UNKNOWNS, Point
from atomgraph.maths.tree import Call, Expr, Number, bare, call, has_call, number, relation, with_children
from atomgraph.parse.symbols.passages import RELATION

_UNIT_FACTORS = (3, 7, 10, 12, 16, 24, 36, 60, 100, 144, 1000, 3600, 5280, 10**4, 10**6)


def numeral_of(side: Expr) -> Number | None:
    """The number that is all of a side, but for its sign or unit."""
    match bare(side):
        case Number() as numeral:
            return numeral
        case Call("-" | "unit" | "°" | "%", (inside, *_)):
            return numeral_of(inside)
    return None


def speaks_of_rounding(link: Link) -> bool:
    return English.rounds.search(link.claim.before[-120:] + link.claim.after[:80]) is not None


def has_unit(link: Link) -> bool:
    return has_call(link.relation, "unit") or English.unit_next.match(link.claim.after) is not None


def is_in_another_unit(found: Expr, claimed: Expr, point: Point = NO_UNKNOWNS) -> bool:
    converted = (call(by, claimed, number(factor)) for factor in _UNIT_FACTORS for by in "*/")
    return any(truth(relation(found, "=", each), point) <= Truth.ROUNDED for each in converted)


def in_base(side: Expr, base: int) -> Iterator[Expr]:
    """The side as written, and with its numerals read in the base."""

    def reread(part: Expr) -> Expr:
        if isinstance(part, Number) and part.base == 10 and part.value.denominator == 1:
            digits = reversed(str(part.value))
            return Number(Fraction(sum(int(digit) * base**place for place, digit in enumerate(digits))))
        return with_children(part, reread)

    yield from (side, reread(side))


def is_true(left: Expr, right: Expr) -> bool:
    return truth(relation(left, "=", right)) <= Truth.ROUNDED


def is_an_alternative(link: Link) -> bool:
    """One of several possibilities: "x = 3 or 9", "x = 1, 2"."""
    return bool(
        English.alternative_before.search(link.claim.before)
        or English.alternative_after.match(link.claim.after)
    )


def names_another(link: Link) -> bool:
    """Whether it is said to come from some equation other than the last."""
    return English.another_equation.search(link.claim.sentence) is not None


def reuses_a_name(link: Link) -> bool:
    """Since the last relation, words have brought in another sequence or function, with no formula."""
    return English.brings_in_another.search(link.claim.before.rpartition(RELATION)[2]) is not None
