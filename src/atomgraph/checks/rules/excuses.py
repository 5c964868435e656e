"""Guards for claims between numbers: ways in which one that is false as written may be rightly meant."""

import re
from collections.abc import Iterator
from fractions import Fraction

from flint import acb

from atomgraph.checks.rules.guards import ALWAYS
from atomgraph.checks.rules.ruling import Link
from atomgraph.language.cues import any_of
from atomgraph.linking.roles import Role
from atomgraph.maths.comparison import Truth, truth
from atomgraph.maths.evaluation import NO_UNKNOWNS, Point, value_of
from atomgraph.maths.notation import TRIGONOMETRIC
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import (
    Call,
    Expr,
    Number,
    bare,
    call,
    children,
    contents,
    difference,
    has_call,
    number,
    relation,
    walk,
    with_children,
)
from atomgraph.maths.values import is_real, size

_UNIT_FACTORS = (3, 7, 10, 12, 16, 24, 36, 60, 100, 144, 1000, 3600, 5280, 10**4, 10**6)
_UNIT_NEXT = re.compile(
    r" (?:\( )?(?:cents?|dollars?|minutes?|hours?|seconds?|days?|months?|inch\w*|feet|foot|yards?"
    r"|\w*met(?:er|re)s?|[ckm]?m|\w*grams?|ounces?|pence|pounds?|[mk]?[gl]|lit(?:er|re)s?|weeks?|years?|miles?|mins?)\b"
)
_SCALES = re.compile(r"illion|thousand|hundred|dozen|percent|ths?$|base")
_TRIES = any_of(r"(?:if|try|case)\b|check|test|want|need")
_SETS_A_TEST = any_of(
    r"(?:when|for|must|should|such that|becomes)\b|verify|substitut|plug|satisf|condition|inequality",
    r"assum|suppos",
)
_SUPPOSES = any_of(r"(?:suppose|assume) (?:that )?$")
_UNDER_A_VALUE = re.compile(r"⊜ : (?:\n |⊜ \n )*$")  # "n = 9: 512 > 729"
_ROUNDS = any_of(
    r"round|nearest|approx|about|roughly|estimat|floor|ceiling|truncat|whole|full\b|complete\b|ignor|discard",
    r"integer (?:part|division)|quotient|remainder|rem\b|r\b|left ?over|multiples|divisible",
    r"at (?:least|most)",
)
_TURNS = any_of(r"angle|argument|period|coterminal|rotat|radian")
_CARRIED = 0.001  # how far an operand that is rounded to three digits may move a result, for its size
_INVERSES = ("arctan", "arcsin", "arccos")


def numeral_of(side: Expr) -> Number | None:
    """The number that is all of a side, but for its sign or unit."""
    match bare(side):
        case Number() as numeral:
            return numeral
        case Call("-" | "unit" | "°" | "%", (inside, *_)):
            return numeral_of(inside)
    return None


def speaks_of_rounding(link: Link) -> bool:
    return _ROUNDS.search(link.claim.before[-120:] + link.claim.after[:80]) is not None


def has_unit(link: Link) -> bool:
    return has_call(link.relation, "unit") or _UNIT_NEXT.match(link.claim.after) is not None


def is_in_another_unit(found: Expr, claimed: Expr, point: Point = NO_UNKNOWNS) -> bool:
    converted = (call(by, claimed, number(factor)) for factor in _UNIT_FACTORS for by in "*/")
    return any(truth(relation(found, "=", each), point) <= Truth.ROUNDED for each in converted)


def is_an_estimate(link: Link) -> bool:
    """14 × 26 ≈ 10 × 30, and 3846 ≈ 4000."""
    numeral = numeral_of(link.right)
    is_round = not numeral or numeral.value % 10 == 0
    return link.sign == "≈" and is_round and not contents(link.right).has_decimal


def is_two_numerals(link: Link) -> bool:
    """Nobody believes 8 = 13. It ends a proof by contradiction, or pairs two things off."""
    numerals = [*map(numeral_of, link.relation.sides)]
    is_bare = all(numeral and numeral.base == 10 for numeral in numerals) and not has_call(link.relation, "%")
    return is_bare and link.sign in "=≠" and not link.relation.modulus


def is_no_ratio(link: Link) -> bool:
    """A colon also writes times of day, and labels."""
    ratios = [side for side in map(bare, link.relation.sides) if isinstance(side, Call) and side.name == ":"]
    if len(ratios) < 2:
        return has_call(link.relation, ":")
    return ratios[0].args[1] == ratios[1].args[1] or has_call(link.relation, "+")


def is_tested_condition(link: Link) -> bool:
    """An inequality or a congruence with numbers put in is often a test, whose failure is the point."""
    claim = link.claim
    if link.sign in "=≈" and not claim.passage.in_words:
        return False
    if link.sign == "≡" and not link.is_last:
        return False  # in 98 ≡ 6 ≢ 0, only the last link is the test
    if _TRIES.search(claim.sentence):
        return True
    is_set = _SETS_A_TEST.search(claim.sentence) or _UNDER_A_VALUE.search(claim.before)
    return link.sign != "≡" and (claim.role is Role.SUPPOSED or bool(is_set))


def runs_on(link: Link) -> bool:
    """In 5 × 16 = 80 - 26 = 54, the result of one side starts the next."""
    goes_on = not link.is_last or link.claim.passage.is_continued
    right = bare(link.right)
    while goes_on and link.sign == "=" and isinstance(right, Call) and right.name in ("+", "*", "/"):
        right = bare(right.args[0])
        if _is_true(link.left, right):
            return True
    return False


def ends_in_exclamation(link: Link) -> bool:
    """108 - 35 = 73!"""
    match link.right:
        case Call("!", (result,)):
            return link.is_last and _is_true(link.left, result)
    return False


def changes_unit(link: Link) -> bool:
    """2 × 3 = 360 minutes."""
    units = {spell(p.args[1]) for p in walk(link.relation) if isinstance(p, Call) and p.name == "unit"}
    if len(units) > 1 or any(map(_SCALES.search, units)):
        return True
    return bool(numeral_of(link.right)) and has_unit(link) and is_in_another_unit(link.left, link.right)


def holds_for_a_modulus(link: Link) -> bool:
    """Once remainders are in play, = is often written for ≡."""
    if link.sign not in "=≡" or link.relation.modulus or _has_base(link):
        return False
    moduli = link.claim.scope.moduli
    if known := moduli - {0}:
        return any(truth(relation(link.left, "≡", link.right, number(m))) is Truth.EXACT for m in known)
    return bool(moduli) and not has_call(link.relation, "mod")


def holds_in_a_base(link: Link) -> bool:
    """Either side may be written in a base that is in play, with no mark to say so."""
    bases = link.claim.scope.bases
    return any(
        truth(relation(left, link.sign, right)) is Truth.EXACT
        for base in (range(2, 17) if 0 in bases else bases)
        for left in in_base(link.left, base)
        for right in in_base(link.right, base)
    )


def is_same_direction(link: Link) -> bool:
    """Angles that differ by whole turns: 300° + 90° = 30°."""
    if link.sign != "=" or has_call(link.relation, *TRIGONOMETRIC):
        return False
    in_degrees = has_call(link.right, "°") and numeral_of(link.right)
    is_made_positive = spell(link.left).startswith("-") and not has_call(link.relation, "+")
    in_radians = has_call(link.relation, "π") and (is_made_positive or _TURNS.search(link.claim.before))
    return bool(in_degrees or in_radians) and _differ_by_multiple(link, call("*", number(2), call("π")))


def omits_degree_sign(link: Link) -> bool:
    """2π/3 = 120."""
    is_bare = has_call(link.left, "π") and numeral_of(link.right)
    return bool(is_bare) and _is_true(link.left, call("°", link.right))


def omits_absolute_bars(link: Link) -> bool:
    """½(2 - 8) = 3, taking the absolute value."""
    is_said = "absolute" in link.claim.sentence + link.claim.after[:40]
    return is_said and link.sign == "=" and _is_true(call("abs", link.left), link.right)


def is_supposed(link: Link) -> bool:
    """Suppose that √2 = 7/5."""
    return link.is_last and link.place == 0 and _SUPPOSES.search(link.claim.sentence) is not None


def floors_each_quotient(link: Link) -> bool:
    """245/5 + 245/25 + 245/125 = 49 + 9 + 1."""
    terms = link.left.args if isinstance(link.left, Call) and link.left.name == "+" else ()
    is_term_by_term = len(children(link.right)) == len(terms) or speaks_of_rounding(link)
    floored = [call("floor", term) for term in terms if has_call(term, "/", "frac")]
    return len(floored) == len(terms) > 1 and is_term_by_term and _is_true(call("+", *floored), link.right)


def carries_a_rounding(link: Link) -> bool:
    """1.5¹² = 86.5 × 1.5, where 86.5 stands for 1.5¹¹."""
    if link.sign != "=" or numeral_of(link.right) or not contents(link.right).has_decimal:
        return False
    found, claimed = map(value_of, link.relation.sides)
    is_long = has_call(link.left, "^", "sqrt", "log", "ln", "π", *TRIGONOMETRIC)
    return is_long and bool(found and claimed and size(found - claimed) < _CARRIED * size(found))


def has_several_values(link: Link) -> bool:
    """A root of a complex number, or an angle given by its tangent, in a quadrant that the words choose."""
    if all(has_call(side, "arctan") for side in link.relation.sides) and _differ_by_multiple(link, call("π")):
        return True
    if has_call(link.relation, *_INVERSES) and has_call(link.relation, "π", "°"):
        is_alone = any(isinstance(side, Call) and side.name in _INVERSES for side in link.relation.sides)
        return is_alone or _differ_by_multiple(link, call("π"))
    for part in walk(link.relation):
        match part:
            case Call("sqrt" | "root", (operand, *_)) | Call("^", (operand, Call("frac" | "/" | "()"))):
                if (value := value_of(operand)) is not None and not is_real(value):
                    return True
    return False


def is_legendre_symbol(link: Link) -> bool:
    """A fraction alone in brackets, where remainders are in play."""
    inside = (part.args[0] for part in walk(link.relation) if isinstance(part, Call) and part.name == "()")
    return bool(link.claim.scope.moduli) and any(isinstance(x, Call) and x.name == "frac" for x in inside)


EXCUSES = (
    *ALWAYS,
    is_two_numerals,
    is_an_estimate,
    is_no_ratio,
    is_tested_condition,
    runs_on,
    ends_in_exclamation,
    changes_unit,
    holds_for_a_modulus,
    holds_in_a_base,
    is_same_direction,
    omits_degree_sign,
    omits_absolute_bars,
    is_supposed,
    floors_each_quotient,
    carries_a_rounding,
    has_several_values,
    is_legendre_symbol,
)


def _is_true(left: Expr, right: Expr) -> bool:
    return truth(relation(left, "=", right)) <= Truth.ROUNDED


def _differ_by_multiple(link: Link, period: Expr) -> bool:
    times = value_of(call("/", difference(link.left, link.right), period))
    return times is not None and acb(times).contains_integer()


def _has_base(link: Link) -> bool:
    return any(isinstance(part, Number) and part.base != 10 for part in walk(link.relation))


def in_base(side: Expr, base: int) -> Iterator[Expr]:
    """The side as written, and with its numerals read in the base."""

    def reread(part: Expr) -> Expr:
        if isinstance(part, Number) and part.base == 10 and part.value.denominator == 1:
            digits = reversed(str(part.value))
            return Number(Fraction(sum(int(digit) * base**place for place, digit in enumerate(digits))))
        return with_children(part, reread)

    yield from (side, reread(side))
