"""Guards for an "=" that means "leads to" or "stands for"."""

from atomgraph.checks.links import Link
from atomgraph.checks.sides import has_unit, is_in_another_unit, is_true, numeral_of, speaks_of_rounding
from atomgraph.language.english import English
from atomgraph.maths.evaluation import value_of
from atomgraph.maths.notation import TRIGONOMETRIC
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import Call, bare, call, children, contents, has_call, walk
from atomgraph.maths.values import size

_CARRIED = 0.001  # how far an operand that is rounded to three digits may move a result, for its size


def is_an_estimate(link: Link) -> bool:
    """Round figures stand in for the true ones: 14 × 26 ≈ 10 × 30."""
    numeral = numeral_of(link.right)
    is_round = not numeral or numeral.value % 10 == 0
    return link.sign == "≈" and is_round and not contents(link.right).has_decimal


def runs_on(link: Link) -> bool:
    """In 5 × 16 = 80 - 26 = 54, the result of one side starts the next."""
    goes_on = not link.is_last or link.claim.passage.is_continued
    right = bare(link.right)
    while goes_on and link.sign == "=" and isinstance(right, Call) and right.name in ("+", "*", "/"):
        right = bare(right.args[0])
        if is_true(link.left, right):
            return True
    return False


def changes_unit(link: Link) -> bool:
    """The result may be in another unit than the working: 2 × 3 = 360 minutes."""
    units = {spell(p.args[1]) for p in walk(link.relation) if isinstance(p, Call) and p.name == "unit"}
    if len(units) > 1 or any(map(English.scales.search, units)):
        return True
    return bool(numeral_of(link.right)) and has_unit(link) and is_in_another_unit(link.left, link.right)


def omits_absolute_bars(link: Link) -> bool:
    """The words take the absolute value, and the formula does not."""
    is_said = bool(English.absolute.search(link.claim.sentence + link.claim.after[:40]))
    return is_said and link.sign == "=" and is_true(call("abs", link.left), link.right)


def floors_each_quotient(link: Link) -> bool:
    """Each quotient of a sum is made whole: 245/5 + 245/25 + 245/125 = 49 + 9 + 1."""
    terms = link.left.args if isinstance(link.left, Call) and link.left.name == "+" else ()
    is_term_by_term = len(children(link.right)) == len(terms) or speaks_of_rounding(link)
    floored = [call("floor", term) for term in terms if has_call(term, "/", "frac")]
    return len(floored) == len(terms) > 1 and is_term_by_term and is_true(call("+", *floored), link.right)


def carries_a_rounding(link: Link) -> bool:
    """1.5¹² = 86.5 × 1.5, where 86.5 stands for 1.5¹¹."""
    if link.sign != "=" or numeral_of(link.right) or not contents(link.right).has_decimal:
        return False
    found, claimed = map(value_of, link.relation.sides)
    is_long = has_call(link.left, "^", "sqrt", "log", "ln", "π", *TRIGONOMETRIC)
    return is_long and bool(found and claimed and size(found - claimed) < _CARRIED * size(found))
