"""Where a person would round. `200 / 7 = 28.57` is rounding, and `$20 - $13.50 = $7` is a slip."""

import re
from fractions import Fraction

from atomgraph.parse.document import Document
from atomgraph.parse.prose.ambiguities import Value, absolute
from atomgraph.parse.prose.nouns import DIMENSION, SIZES
from atomgraph.parse.prose.syntax import Expression, Formula, Quantity, Unary
from atomgraph.span import Span

_ANNOUNCED = re.compile(
    r"""\b(?: round(?!\ trip) | nearest | about\ \W{0,2}[0-9] | approx | roughly | around\ \W{0,2}[0-9]
      | nearly | almost | estimat | whole\b | full\b | complete\b | at\ (?:least|most) | decimal\ place
      | significant | truncat | integer | (?:ge|ab|auf)rundet | arrondi | redonde | environ | ungefähr )
      | [≈~约] | // | [0-9](?:\.\.\.|…|\\[lc]?dots)""",
    re.IGNORECASE | re.VERBOSE,
)
_ASKED = re.compile(r"\b(?:round(?! trip)|nearest|approx|roughly|estimat|about how|decimal place)", re.I)
_BEFORE, _AFTER = 80, 120  # characters round an equation in which its rounding may be announced
_SUMS = frozenset({"+", "-", "plus", "minus", "from"})
_DIVISIONS = frozenset({"/", "tight /", "frac", "over"})
_NEGLIGIBLE = Fraction(1, 200)  # of the value


def is_announced(document: Document, equation: Span) -> bool:
    """Whether the words near an equation speak of rounding, or the problem asks for it."""
    nearby = document.text[max(0, equation.start - _BEFORE) : equation.end + _AFTER]
    return bool(_ANNOUNCED.search(nearby) or _ASKED.search(document.problem.text))


def goes_without_saying(
    working: Expression, result: Expression, found: Value, gap: Value, step: Value
) -> bool:
    """Whether one would write `result` for `working` with no remark.

    `gap` is the result less the value `found`, and is smaller than `step`, the worth of its last digit.
    """
    written = result.operand if isinstance(result, Unary) else result
    if not isinstance(written, Quantity):
        return True
    if written.places or written.unit == "%" or written.magnitude > 1:
        return _drops_decimals(working, written, found, gap, step)
    return _counts_whole_things(working, written, found) or _is_nearly_whole(working, found, gap, step)


def _drops_decimals(working: Expression, written: Quantity, found: Value, gap: Value, step: Value) -> bool:
    """Decimals are rounded or cut off, and cents are also rounded up. A short sum is written in full."""
    if written.places == 1 and _is_sum_of_decimals(working):
        return False
    is_nearest, is_cut_off = 2 * absolute(gap) <= step, (gap < 0) == (found > 0)
    return is_nearest or is_cut_off or _is_money(written) or absolute(gap) < _NEGLIGIBLE * absolute(found)


def _counts_whole_things(working: Expression, written: Quantity, found: Value) -> bool:
    """`50 / 12 = 5` buses, or `35% * 25 = 9` pupils. Money that divides into cents is not rounded."""
    if is_quotient(working):
        return not (_is_money(written) and (100 * found) % 1 == 0)
    is_count = bool(written.unit) and written.unit not in DIMENSION
    return is_count and not _is_sum(working)


def _is_nearly_whole(working: Expression, found: Value, gap: Value, step: Value) -> bool:
    """`3 * $19.99 = $60`. A sum is not excused, as that is how a forgotten borrow looks."""
    is_close = 2 * absolute(gap) < step and absolute(gap) < _NEGLIGIBLE * absolute(found)
    return is_close and not _is_sum_of_decimals(working)


def _is_money(quantity: Quantity) -> bool:
    """Coins are counted, and so are not meant here."""
    return SIZES["money"].get(quantity.unit) == SIZES["money"]["dollar"]


def _is_sum(working: Expression) -> bool:
    return isinstance(working, Formula) and not _SUMS.isdisjoint(working.operators)


def _is_sum_of_decimals(working: Expression) -> bool:
    """Whether it only adds and subtracts short decimals of one unit."""
    if not isinstance(working, Formula) or not _SUMS.issuperset(working.operators):
        return False
    terms = [term for term in working.operands if isinstance(term, Quantity) and not term.parts]
    measures = {term.unit for term in terms} & DIMENSION.keys()
    return len(terms) == len(working.operands) and len(measures) < 2 and all(t.places < 3 for t in terms)


def is_quotient(working: Expression) -> bool:
    """Whether its last operation is a division."""
    if isinstance(working, Formula):
        return not _is_sum(working) and not _DIVISIONS.isdisjoint(working.operators[-1:])
    if isinstance(working, Unary):
        return working.operator == "-" and is_quotient(working.operand)
    return isinstance(working, Quantity)  # a fraction, or an amount in another unit
