"""Claims with no unknown: equations, inequalities, congruences and divisibility."""

import re
from collections.abc import Iterator
from fractions import Fraction

from flint import acb

from atomgraph.checks.equality import Outcome
from atomgraph.checks.rules.guards import ALWAYS
from atomgraph.checks.rules.ruling import Link, Ruling, fails_unless, holds
from atomgraph.linking.roles import Role
from atomgraph.maths.comparison import ORDERS, Truth, truth
from atomgraph.maths.congruences import residue
from atomgraph.maths.evaluation import evaluate, value_of
from atomgraph.maths.limits import UnreadError
from atomgraph.maths.readings import signs_chosen
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import (
    Call,
    Expr,
    Number,
    bare,
    call,
    has_call,
    is_closed,
    number,
    relation,
    walk,
    with_children,
)
from atomgraph.maths.values import integer, is_real, show, size
from atomgraph.parse.passages import RELATION

_ROUNDS = re.compile(
    r"\b(?:round\w*|nearest|approx\w*|about|roughly|estimat\w+|floor|ceiling|truncat\w+|whole|full|complete|integer part"
    r"|quotient|remainders?|rem|r|left over|leftover|multiples|divisible|at (?:least|most)|ignor\w+|discard\w*|integer division)\b"
)
_UNIT_FACTORS = (3, 7, 10, 12, 16, 24, 36, 60, 100, 144, 1000, 3600, 5280, 10**4, 10**6)
_UNIT_NEXT = re.compile(
    r" (?:\( )?(?:cents?|dollars?|minutes?|hours?|seconds?|days?|months?|inch\w*|feet|foot|yards?|\w*met(?:er|re)s?|[ckm]?m|\w*grams?|ounces?)\b"
)
_CONDITIONAL = re.compile(
    r"\b(?:if|when|for|case|try|check\w*|test\w*|verify\w*|substitut\w+|plug\w*|want|need\w*|must|should|such that|satisf\w+|condition|inequality|becomes|assum\w+|suppos\w+)\b"
)


def closed_claim(link: Link) -> Ruling | None:
    if not is_closed(link.relation):
        return None
    found = truth(link.relation)
    if found is not Truth.FALSE:
        return holds(found, "closed claim")
    if _is_rounded_to_whole(link):
        return Ruling(Outcome.ROUNDED, "closed claim")
    return fails_unless(GUARDS, link, "closed claim", _explain(link))


def is_two_numerals(link: Link) -> bool:
    """Nobody believes 8 = 13. It ends a proof by contradiction, or pairs two things off."""
    is_numeral = [numeral_of(side) is not None for side in link.relation.sides]
    return (
        link.sign in "=≠"
        and not link.relation.modulus
        and all(is_numeral)
        and not has_call(link.relation, "%")
        and not any(n.base != 10 for n in walk(link.relation) if isinstance(n, Number))
    )


def runs_on(link: Link) -> bool:
    """In 5 × 16 = 80 - 26 = 54, the result of one side starts the next."""
    right = bare(link.right)
    if link.is_last and not link.claim.after.startswith((f" \n {RELATION}", f" \n ; {RELATION}")):
        return False
    while isinstance(right, Call) and right.name in ("+", "*", "/") and link.sign == "=":
        right = bare(right.args[0])
        if truth(relation(link.left, "=", right)) <= Truth.ROUNDED:
            return True
    return False


def ends_in_exclamation(link: Link) -> bool:
    """108 - 35 = 73!"""
    exclaims = link.is_last and link.claim.written.endswith("!") and isinstance(link.right, Call)
    return exclaims and link.right.name == "!" and _is_true(link.left, link.right.args[0])


def changes_unit(link: Link) -> bool:
    units = [part.args[1] for part in walk(link.relation) if isinstance(part, Call) and part.name == "unit"]
    if len({*units}) > 1 or any(
        re.search("illion|thousand|hundred|dozen|percent|th$|base", spell(unit)) for unit in units
    ):
        return True
    has_unit = units or _UNIT_NEXT.match(link.claim.after)
    return bool(has_unit) and any(
        _is_true(link.left, call(by, link.right, number(factor))) for factor in _UNIT_FACTORS for by in "*/"
    )


def holds_for_a_modulus(link: Link) -> bool:
    """Once remainders are in play, = is often written for ≡."""
    moduli = link.claim.scope.moduli
    if link.sign not in "=≡" or link.relation.modulus:
        return False
    known = [modulus for modulus in moduli if modulus]
    if not known and (0 in moduli or link.sign == "≡"):
        return not has_call(link.relation, "mod")
    return any(truth(relation(link.left, "≡", link.right, number(m))) is Truth.EXACT for m in known)


def holds_in_a_base(link: Link) -> bool:
    bases = link.claim.scope.bases
    for base in range(2, 17) if 0 in bases else bases:
        for left in _in_base(link.left, base):
            if any(
                truth(relation(left, link.sign, right)) is Truth.EXACT for right in _in_base(link.right, base)
            ):
                return True
    return False


def is_same_direction(link: Link) -> bool:
    """Angles that differ by whole turns."""
    if (
        link.sign != "="
        or has_call(link.relation, "sin", "cos", "tan")
        or not has_call(link.relation, "°", "π")
    ):
        return False
    is_turning = has_call(link.relation, "°") or re.search(
        r"angle|argument|period|coterminal|rotat|radian", link.claim.before
    )
    turns = value_of(call("/", call("+", link.left, call("-", link.right)), call("*", number(2), call("π"))))
    return (
        bool(is_turning)
        and turns is not None
        and acb(turns).contains_integer()
        and all(numeral_of(s) for s in link.relation.sides[1:] if has_call(s, "°"))
    )


def has_several_values(link: Link) -> bool:
    """A root of a complex number, or an inverse of a trigonometric function."""
    if has_call(link.relation, "arctan", "arcsin", "arccos") and has_call(link.relation, "π", "°"):
        return True
    for part in walk(link.relation):
        match part:
            case Call("sqrt" | "root", (operand, *_)) | Call("^", (operand, Call("frac" | "/" | "()"))):
                if (value := value_of(operand)) is not None and not is_real(value):
                    return True
    return False


def is_legendre_symbol(link: Link) -> bool:
    """A fraction alone in brackets, where remainders are in play."""
    symbols = (part for part in walk(link.relation) if isinstance(part, Call) and part.name == "()")
    return bool(link.claim.scope.moduli) and any(
        isinstance(s.args[0], Call) and s.args[0].name == "frac" for s in symbols
    )


def is_tested_condition(link: Link) -> bool:
    """An inequality or a congruence with numbers put in is often a test, whose failure is the point."""
    if link.sign in "=≈" and not link.claim.passage.in_words:
        return False
    is_plain = link.sign == "≡" and not re.search(
        r"\b(?:if|try|check\w*|test\w*|want|need\w*|case)\b", link.claim.sentence
    )
    return not is_plain and (
        link.claim.role is Role.SUPPOSED or _CONDITIONAL.search(link.claim.sentence) is not None
    )


def is_no_ratio(link: Link) -> bool:
    """A colon also writes times of day, and labels."""
    ratios = [side for side in map(bare, link.relation.sides) if isinstance(side, Call) and side.name == ":"]
    return bool(ratios) and (
        len(ratios) == 1 or ratios[0].args[1] == ratios[1].args[1] or has_call(link.relation, "+")
    )


GUARDS = (
    *ALWAYS,
    is_two_numerals,
    is_no_ratio,
    is_tested_condition,
    runs_on,
    ends_in_exclamation,
    changes_unit,
    holds_for_a_modulus,
    holds_in_a_base,
    is_same_direction,
    has_several_values,
    is_legendre_symbol,
)


def _is_true(left: Expr, right: Expr) -> bool:
    return truth(relation(left, "=", right)) <= Truth.ROUNDED


def numeral_of(side: Expr) -> Number | None:
    match bare(side):
        case Number() as numeral:
            return numeral
        case Call("-" | "unit" | "°" | "%", (inside, *_)):
            return numeral_of(inside)
    return None


def _is_rounded_to_whole(link: Link) -> bool:
    """103 ÷ 12 = 8, where the words round it speak of rounding or of what is left over."""
    claimed, claim = numeral_of(link.right), link.claim
    if link.sign != "=" or not claimed or claimed.value.denominator != 1 or numeral_of(link.left):
        return False
    found = value_of(link.left)
    is_near = found is not None and size(found - evaluate(link.right)) < 1
    return is_near and _ROUNDS.search(claim.before[-120:] + claim.after[:80]) is not None


def _in_base(side: Expr, base: int) -> Iterator[Expr]:
    """The side as written, and with its numerals read in the base."""

    def reread(part: Expr) -> Expr:
        if isinstance(part, Number) and part.base == 10 and part.value.denominator == 1:
            return Number(Fraction(sum(int(d) * base**i for i, d in enumerate(reversed(str(part.value))))))
        return with_children(part, reread)

    yield from (side, reread(side))


def _explain(link: Link) -> str:
    left, right, modulus = spell(link.left), spell(link.right), link.relation.modulus
    try:
        if modulus:
            divisor = integer(evaluate(modulus))
            remainders = [residue(side, divisor) for side in link.relation.sides]
            if link.sign in "≠≢":
                return f"{left} and {right} both leave {remainders[0]} when divided by {divisor}."
            other = f"not {right}" if right == str(remainders[1]) else f"but {right} leaves {remainders[1]}"
            return f"{left} leaves {remainders[0]} when divided by {divisor}, {other}."
        if link.sign in "∣∤":
            rest = residue(link.right, abs(integer(evaluate(link.left))))
            return (
                f"{right} is not divisible by {left}: it leaves {rest}."
                if rest
                else f"{right} is divisible by {left}."
            )
    except UnreadError:
        pass
    values = [" or ".join(_shown(choice) for choice in signs_chosen(side)) for side in link.relation.sides]
    worked = [
        f"{text} is {value}" for text, value in zip((left, right), values, strict=True) if text != value
    ]
    if link.sign in ORDERS or link.sign == "≠" or not worked:
        return f"{left} {link.sign} {right} is false" + (f": {' and '.join(worked)}." if worked else ".")
    if len(worked) == 2:
        return f"{worked[0]}, but {worked[1]}."
    return f"{worked[0]}, not {right if left != values[0] else left}."


def _shown(side: Expr) -> str:
    """Its value, in degrees or as a percentage if that is how it is written."""
    if numeral_of(side) and numeral_of(side).base == 10:
        return spell(side)
    if has_call(side, "°") and not has_call(side, "sin", "cos", "tan", "cot", "sec", "csc"):
        return show(evaluate(call("/", side, call("°", number(1))))) + "°"
    value = value_of(side)
    return "undefined" if value is None else show(value)


# ruff: noqa: E501
