"""Claims with no unknown."""

from atomgraph.checks.evidence import Outcome
from atomgraph.checks.links import Link, Shape
from atomgraph.checks.memory.known import Known
from atomgraph.checks.rules.rule import Example, rule
from atomgraph.checks.rulings import Ruling, Topic, fails, holds
from atomgraph.checks.sides import numeral_of, speaks_of_rounding
from atomgraph.maths.comparison import ORDERS, Truth, truth
from atomgraph.maths.congruences import residue
from atomgraph.maths.evaluation import evaluate, value_of
from atomgraph.maths.notation import TRIGONOMETRIC
from atomgraph.maths.readings import signs_chosen
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import Expr, call, difference, has_call, number
from atomgraph.maths.values import integer, show, size
from atomgraph.report import FindingKind

_PI_AS_TAUGHT = 0.0006  # how far 3.14 and 22/7 are from π, for its size


@rule(
    "arithmetic",
    Shape.CLOSED,
    Topic.NUMBERS,
    Example("What is √8 in simplest form?", r"$\sqrt{8} = 2\sqrt{«3|2»}$"),
    kind=FindingKind.FALSE_EQUATION,
)
def arithmetic(link: Link, known: Known) -> Ruling | None:
    """An equation, inequality, congruence or divisibility between plain numbers."""
    found = truth(link.relation)
    if found is not Truth.FALSE:
        return holds(found)
    if _is_rounded_to_whole(link) or _rounds_pi(link):
        return Ruling(Outcome.ROUNDED)
    return fails(lambda: _explain(link))


def _is_rounded_to_whole(link: Link) -> bool:
    """103 ÷ 12 = 8, where the words round it speak of rounding or of what is left over."""
    claimed = numeral_of(link.right)
    if link.sign != "=" or link.relation.modulus or not claimed or claimed.places or numeral_of(link.left):
        return False
    is_near = size(evaluate(link.left) - evaluate(link.right)) < 1
    return bool(is_near) and speaks_of_rounding(link)


def _rounds_pi(link: Link) -> bool:
    """49π = 154, with π as 22/7 or 3.14, or to the nearest whole number."""
    if (
        link.sign != "="
        or has_call(link.left, "π") == has_call(link.right, "π")
        or has_call(link.relation, "±", "°")
    ):
        return False
    found, claimed = map(evaluate, link.relation.sides)
    gap = size(found - claimed)
    return bool(
        gap < _PI_AS_TAUGHT * size(found) or (gap < 0.5 and size(found) > 10 and numeral_of(link.right))
    )


def _explain(link: Link) -> str:
    if link.relation.modulus:
        return _explain_congruence(link, integer(evaluate(link.relation.modulus)))
    left, right = spell(link.left), spell(link.right)
    if link.sign in "∣∤":
        rest = residue(link.right, abs(integer(evaluate(link.left))))
        return (
            f"{right} is not divisible by {left}: it leaves {rest}." if rest else f"{left} divides {right}."
        )
    values = [" or ".join(map(_shown, signs_chosen(side))) for side in link.relation.sides]
    worked = [
        f"{text} is {value}" for text, value in zip((left, right), values, strict=True) if text != value
    ]
    if link.sign in ORDERS or link.sign == "≠" or not worked:
        return f"{left} {link.sign} {right} is false" + (f": {' and '.join(worked)}." if worked else ".")
    if values[0] == values[1]:
        return (
            f"{left} and {right} differ by {show(evaluate(call('abs', difference(link.left, link.right))))}."
        )
    if len(worked) == 2:
        return f"{worked[0]}, but {worked[1]}."
    return f"{worked[0]}, not {right if left != values[0] else left}."


def _explain_congruence(link: Link, modulus: int) -> str:
    left, right = spell(link.left), spell(link.right)
    leaves, other_leaves = (residue(side, modulus) for side in link.relation.sides)
    if link.sign in "≠≢":
        return f"{left} and {right} both leave {leaves} when divided by {modulus}."
    other = f"not {right}" if right == str(other_leaves) else f"but {right} leaves {other_leaves}"
    return f"{left} leaves {leaves} when divided by {modulus}, {other}."


def _shown(side: Expr) -> str:
    """Its value, in degrees if that is how it is written."""
    if (numeral := numeral_of(side)) and numeral.base == 10:
        return spell(side)
    if has_call(side, "°") and not has_call(side, *TRIGONOMETRIC):
        return show(evaluate(call("/", side, call("°", number(1))))) + "°"
    value = value_of(side)
    return "undefined" if value is None else show(value)
