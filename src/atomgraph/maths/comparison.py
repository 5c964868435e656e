"""Whether a relation between two expressions is true at a point, exactly or as rounded."""

from enum import IntEnum, auto

from flint import acb, arb, fmpq

from atomgraph.maths.congruences import residue
from atomgraph.maths.evaluation import NO_UNKNOWNS, Point, evaluate
from atomgraph.maths.limits import UnreadError
from atomgraph.maths.readings import has_one_reading, readings, signs_chosen
from atomgraph.maths.tree import Call, Expr, Number, Relation, Symbol, bare, contents, has_call, with_children
from atomgraph.maths.values import Value, equal, integer, rational, sign, size

ORDERS = {"<": (-1,), "≤": (-1, 0), ">": (1,), "≥": (0, 1)}  # the signs that left minus right may have
_ROUGHLY = arb(0.03)  # how far apart the sides of ≈ may be, for their size
_FLOAT_NOISE = arb(1e-12)


class Truth(IntEnum):
    """From best to worst, so that the truth over several readings is their minimum."""

    EXACT = auto()
    ROUNDED = auto()
    UNKNOWN = auto()
    FALSE = auto()


def truth(link: Relation, point: Point = NO_UNKNOWNS) -> Truth:
    """Of a relation with two sides, in the kindest reading. One that has no value there cannot be false."""
    if has_one_reading(link):
        return _truth_with_signs(link, point)
    best = Truth.FALSE
    for index, reading in enumerate(readings(link)):
        assert isinstance(reading, Relation)
        found = _truth_with_signs(reading, point)
        if found is not Truth.UNKNOWN or index == 0:
            best = min(best, found)
        if best is Truth.EXACT:
            break
    return best


def _truth_with_signs(link: Relation, point: Point) -> Truth:
    """With ±, each value on one side needs its match on the other."""
    if not has_call(link, "±", "∓"):
        return _truth(link.sides[0], link.signs[0], link.sides[1], link.modulus, point)
    lefts, rights = map(signs_chosen, link.sides)
    table = [[_truth(left, link.signs[0], right, link.modulus, point) for right in rights] for left in lefts]
    return min(max(map(min, table)), max(map(min, zip(*table, strict=True))))


def _truth(left: Expr, relation: str, right: Expr, modulus: Expr | None, point: Point) -> Truth:
    try:
        if _is_true(left, relation, right, modulus, point):
            return Truth.EXACT
        may_be_rounded = relation in ("=", "≈") and not modulus
        return Truth.ROUNDED if may_be_rounded and _is_near(left, relation, right, point) else Truth.FALSE
    except UnreadError:
        return Truth.UNKNOWN


def _is_true(left: Expr, relation: str, right: Expr, modulus: Expr | None, point: Point) -> bool:
    if modulus and relation in "=≡≠≢":
        divisor = integer(evaluate(modulus, point))
        return (residue(left, divisor, point) == residue(right, divisor, point)) == (relation in "=≡")
    if relation in "∣∤":
        return (residue(right, abs(integer(evaluate(left, point))), point) == 0) == (relation == "∣")
    if relation in ORDERS and not modulus:
        return sign(evaluate(left, point) - evaluate(right, point)) in ORDERS[relation]
    if relation in "=≈≠":
        return equal(evaluate(left, point), evaluate(right, point)) == (relation != "≠")
    raise UnreadError


def _is_near(left: Expr, relation: str, right: Expr, point: Point) -> bool:
    """Whether the sides meet once each decimal may be off by one in its last place."""
    is_rough = relation == "≈"
    if not (is_rough or contents(left).has_decimal or contents(right).has_decimal):
        return False
    found, claimed = _blurred(left, point, is_rough), _blurred(right, point, is_rough)
    gap, scale = size(found - claimed), size(evaluate(left, point))
    return not gap > scale * (_ROUGHLY if is_rough else _FLOAT_NOISE)


def _blurred(side: Expr, point: Point, is_rough: bool) -> Value:
    balls: dict[Expr, Value] = {}
    alone = _lone_number(side)

    def blur(part: Expr) -> Expr:
        if isinstance(part, Number) and _may_be_rounded(part, part is alone, is_rough):
            name = Symbol(f"#{len(balls)}")
            balls[name] = acb(arb(rational(part.value), fmpq(99, 100 * 10**part.places)))
            return name
        return with_children(part, blur)

    blurred = blur(side)
    return evaluate(blurred, {**point, **balls})


def _may_be_rounded(number: Number, is_alone: bool, is_rough: bool) -> bool:
    """A decimal that stands alone may be. An operand such as 0.5 or 1.05 is meant exactly."""
    if is_alone:
        return bool(number.places) or is_rough
    is_even_step = (20 * number.value).denominator == 1 and number.value < 2
    return not is_even_step and number.places >= (1 if is_rough else 2)


def _lone_number(side: Expr) -> Expr | None:
    """The number in a result such as -2.5, 12.5%, 3.1 cm or 6.02 × 10²³."""
    match bare(side):
        case Number() as alone:
            return alone
        case Call("-" | "%" | "°" | "unit", (inside, *_)) | Call("*", (inside, Call("^", (Number(), _)))):
            return _lone_number(inside)
    return None
