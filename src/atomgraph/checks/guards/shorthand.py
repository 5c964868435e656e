"""Guards for shorthand whose numbers show what it means, so that it is true when read that way."""

import re
from collections import Counter
from math import factorial, prod

from flint import fmpq

from atomgraph.checks.links import Link
from atomgraph.checks.sides import is_true
from atomgraph.language.english import English
from atomgraph.maths.comparison import Truth, truth
from atomgraph.maths.evaluation import value_of
from atomgraph.maths.solving import arbitrary_point
from atomgraph.maths.tree import (
    Call,
    Either,
    Expr,
    Number,
    bare,
    call,
    contents,
    has_call,
    number,
    numerals_in,
    relation,
    unknowns,
    walk,
)
from atomgraph.maths.values import rational, sign
from atomgraph.parse.document import wording_of

_MAX_PARTS = 12

_ONE_MOVE = 5  # nodes
_MONTH_NEXT = 14  # characters
_SHIFT = re.compile(r"(1[0-2]|[1-9])[-–](1[0-2]|[1-9])")
_CYCLES = re.compile(r"(?:\([1-9]{2,}\)(?: ?(?:[·*=]|\\cdot) ?)?){3,}")


def drops_brackets(link: Link) -> bool:
    """A side typed with no space may leave its brackets out: 11-3/6-2 = 8/4, and 2^27 × 2^3 = 2^27+3."""
    point = arbitrary_point(unknowns(link.relation))
    for side, other in ((link.left, link.right), (link.right, link.left)):
        meant = _as_quotient(bare(side)) or _as_power(bare(side), other)
        if meant and _is_tight(side, link) and truth(relation(meant, link.sign, other), point) is Truth.EXACT:
            return True
    return False


def counts_arrangements(link: Link) -> bool:
    """A sum names a case, and is set equal to its count: 1 + 4 + 4 = 3 ways."""
    parts = _whole_terms(link.left)
    if not 1 < len(parts) <= _MAX_PARTS or not English.arrangements_next.match(link.claim.after):
        return False
    orders = factorial(len(parts)) // prod(map(factorial, Counter(parts).values()))
    return _whole_terms(link.right) == [orders] or English.names_a_case.search(link.claim.before) is not None


def counts_round_a_circle(link: Link) -> bool:
    """Counting starts again after a whole round, whose length the text gives: seat 11 + 3 = 2."""
    found, place = value_of(link.left), _whole_terms(link.right)
    if not isinstance(found, fmpq) or len(place) != 1 or contents(link.left).size > _ONE_MOVE:
        return False
    claim, problem = link.claim, link.reasoning.document.problem
    words = claim.sentence + claim.after.partition(".")[0]
    lengths = {rational(q.value) for sentence in problem.sentences for q in sentence.quantities}
    length = abs(found - place[0])
    is_given = length in lengths and English.goes_round.search(wording_of(problem))
    return (
        has_call(link.left, "+") and place[0] <= length and bool(is_given or English.goes_round.search(words))
    )


def works_on_its_digits(link: Link) -> bool:
    """A number is set equal to something made of its digits, one a term: 19 = 1² + 9², 39 = 3 × 9."""
    whole, made = _whole_terms(link.left), bare(link.right)
    terms = made.args if isinstance(made, Call) and made.name in ("+", "*") else ()
    digits = [digit for term in terms for digit in _whole_terms(_base_of(bare(term)))]
    return len(whole) == 1 and len(digits) == len(terms) and [*str(whole[0])] == [*map(str, digits)]


def _base_of(term: Expr) -> Expr:
    return term.args[0] if isinstance(term, Call) and term.name in ("^", "!") else term


def tells_the_hour(link: Link) -> bool:
    """Hours go round the clock: 9 + 5 = 2 o'clock."""
    found, hour = value_of(link.left), _whole_terms(link.right)
    is_hour = len(hour) == 1 and hour[0] <= 12 and English.hour_next.match(link.claim.after) is not None
    return is_hour and any(found == hour[0] + hours for hours in (-12, 12, 24))


def spans_a_shift(link: Link) -> bool:
    """The dash joins two times of day that the problem gives: 9-5 = 8 hours."""
    document = link.reasoning.document
    if not (shift := _SHIFT.fullmatch(link.left.span.of(document.text))):
        return False
    begins, ends = map(int, shift.groups())
    is_given = re.search(rf"\b{begins} ?{English.up_to} ?{ends}", document.problem.text) is not None
    return is_given and _whole_terms(link.right) == [(ends - begins) % 12]


def turns_the_calendar(link: Link) -> bool:
    """Days and months start again, and the result names its month: March 28 + 7 = 4 April."""
    found, date = value_of(link.left), _whole_terms(link.right)
    result = link.right.span.of(link.reasoning.document.text).lower() + link.claim.after[:_MONTH_NEXT]
    is_a_date = len(date) == 1 and English.months.search(result) is not None
    return is_a_date and any(found in (date[0] - length, date[0] + length) for length in (12, 28, 29, 30, 31))


def composes_cycles(link: Link) -> bool:
    """Digits in brackets may be the cycles of a permutation: (12)(23) = (123)."""
    cycles = link.left.args if isinstance(link.left, Call) and link.left.name in ("implicit", "*") else ()
    results = link.right.args if isinstance(link.right, Call) and link.right.name == "implicit" else ()
    is_result = _whole_terms(bare(link.right)) == [1] or all(map(_is_cycle, results or (link.right,)))
    is_written_so = _CYCLES.fullmatch(link.span.of(link.reasoning.document.text)) is not None
    return is_written_so or (bool(cycles) and all(map(_is_cycle, cycles)) and is_result)


def _whole_terms(side: Expr) -> list[int]:
    """Of a sum of whole numerals, or of one alone. Anything else has none."""
    side = bare(side)
    terms = [*map(_without_noun, side.args if isinstance(side, Call) and side.name == "+" else (side,))]
    whole = [int(term.value) for term in terms if isinstance(term, Number) and term.value.denominator == 1]
    return whole if len(whole) == len(terms) else []


def _without_noun(term: Expr) -> Expr:
    return term.args[0] if isinstance(term, Call) and term.name == "unit" else term


def _is_cycle(part: Expr) -> bool:
    match part:
        case Call("()", (Number(value, 0),)):
            return len({*str(value)} - {"0"}) == len(str(value)) > 1
    return False


def _is_tight(side: Expr, link: Link) -> bool:
    start, end = (edge - link.claim.span.start for edge in side.span)
    return start >= 0 and re.fullmatch(r"[^\s{}()]+", link.claim.written[start:end]) is not None


def _as_quotient(side: Expr) -> Expr | None:
    match side:
        case Call("+", (first, Call("-", (Call("/" | "frac", (top, bottom)),)), last)):
            return call("/", call("+", first, call("-", top)), call("+", bottom, last))
        case Call("+", (first, Call("/" | "frac", (top, bottom)), last)):
            return call("/", call("+", first, top), call("+", bottom, last))
    return None


def _as_power(side: Expr, other: Expr) -> Expr | None:
    """The other side must have a power of the same base: 2^3+1 = 16 is a slip."""
    match side:
        case Call("+", (Call("^", (base, exponent)) | Either(Call("^", (base, exponent))), *rest)):
            powers = (part for part in walk(other) if isinstance(part, Call) and part.name == "^")
            if any(power.args[0] == base for power in powers):
                return call("^", base, call("+", exponent, *rest))
    return None


def divides_the_whole_sum(link: Link) -> bool:
    """The other side shows that brackets were only left out: 19 + 21 + 23 / 3 = 63 / 3."""
    match bare(link.left), bare(link.right):
        case Call("+", (*terms, Call("/", (last, by)))), Call("/", (total, also_by)):
            return is_true(by, also_by) and is_true(call("+", *terms, last), total)
    return False


def scales_both_terms(link: Link) -> bool:
    """A factor of the writer's own cancels a fraction, or gives it a denominator in play: 12/18 ÷ 6 = 2/3."""
    old, new = map(numerals_in, link.relation.sides)
    if len(old) == 4 and old[1] == old[3]:
        del old[1]  # it is written twice: 12 ÷ 6/18 ÷ 6
    is_of_fractions = all(has_call(side, "/", "frac", ":") for side in link.relation.sides)
    if (len(old), len(new)) != (3, 2) or not is_of_fractions or has_call(link.relation, "+"):
        return False
    top, bottom, by = old
    givens = {quantity.value for quantity in link.reasoning.document.problem.quantities}
    if by in givens or by <= 1:
        return False
    denominators = {given if given.denominator == 1 else given.denominator for given in givens}
    is_in_play = any(each > 1 and new[1] % each == 0 and bottom % each for each in denominators)
    return new == [top / by, bottom / by] or (new == [top * by, bottom * by] and is_in_play)


def carries_a_digit(link: Link) -> bool:
    """In a column sum only the last digit is written: "7 + 5 = 2, carry 1"."""
    is_carried = English.carries_a_digit.match(link.claim.after) is not None
    return is_carried and truth(relation(link.left, "≡", link.right, number(10))) is Truth.EXACT


def gives_only_the_sign(link: Link) -> bool:
    """A test of sign sets a product equal to 1 or -1."""
    found, claimed = map(value_of, link.relation.sides)
    is_unit = isinstance(found, fmpq) and claimed in (1, -1) and sign(found) == claimed
    return (
        is_unit
        and English.signs.search(link.claim.after[:80]) is not None
        and has_call(link.left, "*", "implicit")
    )


def gives_only_the_remainder(link: Link) -> bool:
    """Where remainders are sought, a division is set equal to its remainder: 7 ÷ 4 = 3."""
    match bare(link.left):
        case Call("/" | "frac", (top, bottom)) if English.remainders.search(link.claim.before):
            return is_true(call("mod", top, bottom), link.right)
    return False
