"""Guards for numbers that are not the ordinary ones: residues, numerals in a base, and angles."""

import re

from flint import acb

from atomgraph.checks.links import Link
from atomgraph.checks.sides import in_base, is_true, is_within
from atomgraph.language.english import English
from atomgraph.maths.amounts import numeral_of
from atomgraph.maths.comparison import Truth, truth
from atomgraph.maths.evaluation import value_of
from atomgraph.maths.notation import TRIGONOMETRIC
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import Call, Expr, Number, call, difference, has_call, number, relation, walk
from atomgraph.maths.values import is_real

_DEGREES = re.compile(r"°|\^\{?\\circ")  # prose keeps no sign of them in its tree
_RATIOS = re.compile(r"(sin|cos|tan)[^=\n]{1,12}=")
_NAME_OF_A_RATIO = 16  # characters
_TO_A_DEGREE = 0.02
_INVERSES = ("arctan", "arcsin", "arccos")


def may_be_modular(link: Link) -> bool:
    """Remainders are in play, and the rule knows only ordinary numbers."""
    return bool(link.claim.scope.moduli)


def is_in_a_base(link: Link) -> bool:
    """Another base is in play, so a numeral may be written in it."""
    return bool(link.claim.scope.bases)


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
    if link.claim.is_prose and numeral_of(link.right) and _DEGREES.search(link.claim.written):
        return _differ_by_multiple(link, number(360))
    in_degrees = has_call(link.right, "°") and numeral_of(link.right)
    is_made_positive = spell(link.left).startswith("-") and not has_call(link.relation, "+")
    in_radians = has_call(link.relation, "π") and (
        is_made_positive or English.turns.search(link.claim.before)
    )
    return bool(in_degrees or in_radians) and _differ_by_multiple(link, call("*", number(2), call("π")))


def omits_degree_sign(link: Link) -> bool:
    """An angle is put in degrees with no sign to say so: 2π/3 = 120."""
    is_bare = has_call(link.left, "π") and numeral_of(link.right)
    return bool(is_bare) and is_true(link.left, call("°", link.right))


def runs_on_to_the_angle(link: Link) -> bool:
    """A ratio is set equal to the angle that has it: sin A = 3/5 = 36.9°."""
    angles = [part for part in walk(link.right) if isinstance(part, Number)]
    start = max(0, link.claim.span.start - _NAME_OF_A_RATIO)
    names = _RATIOS.findall(link.reasoning.document.text, start, link.left.span.start)
    if not names or len(angles) != 1:
        return False
    return is_within(_TO_A_DEGREE, link.left, call(names[-1], call("°", angles[0])))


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


def _differ_by_multiple(link: Link, period: Expr) -> bool:
    times = value_of(call("/", difference(link.left, link.right), period))
    return times is not None and acb(times).contains_integer()


def _has_base(link: Link) -> bool:
    return any(isinstance(part, Number) and part.base != 10 for part in walk(link.relation))


def has_another_arithmetic(link: Link) -> bool:
    """A modulus, a base or a sign of the text's own is in play."""
    return not link.claim.scope.is_ordinary
