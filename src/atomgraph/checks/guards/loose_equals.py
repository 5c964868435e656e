"""Guards for an "=" that means "leads to" or "stands for"."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from atomgraph.checks.links import Link
from atomgraph.checks.rounding import Precision, is_announced, is_rounded
from atomgraph.checks.sides import all_readings, is_true, measured, takes_first_terms
from atomgraph.language.english import English
from atomgraph.maths.amounts import mantissa_of, numeral_of, unit_words
from atomgraph.maths.comparison import Truth, truth
from atomgraph.maths.evaluation import value_of
from atomgraph.maths.forms import unsigned
from atomgraph.maths.tree import (
    Call,
    Expr,
    Number,
    bare,
    call,
    children,
    contents,
    has_call,
    number,
    relation,
)
from atomgraph.maths.units import read_unit
from atomgraph.maths.values import size
from atomgraph.parse.prose.nouns import singular
from atomgraph.parse.symbols.passages import RELATION

_REMARK = 60  # characters
_LEAST_SUM = 6  # nodes of a side that is more than one fraction or product
_MAX_COMBINED, _MAX_THINGS = 2_000, 8


def counts_up_to_it(link: Link) -> bool:
    """Words go from the last of a run to how many there are: "up to 10², which gives 10 squares"."""
    count, last = numeral_of(link.right), bare(link.left)
    is_worded = "=" not in link.claim.written and has_call(measured(link).sides[1], "unit")
    return is_worded and isinstance(last, Call) and last.name == "^" and count in last.args


def omits_absolute_bars(link: Link) -> bool:
    """The words take the absolute value, and the formula does not."""
    claim, seen = link.claim, link.reasoning.document.glossed
    result = seen.from_original((numeral_of(link.right) or link.right).span)
    is_said = English.absolute.search(claim.sentence + claim.after[:40]) or (
        English.minus_next.match(seen.text, result.end) or English.minus_next.match(claim.after)
    )
    return bool(is_said) and link.sign == "=" and is_true(call("abs", link.left), link.right)


def floors_each_quotient(link: Link) -> bool:
    """Each quotient of a sum is made whole: 245/5 + 245/25 + 245/125 = 49 + 9 + 1."""
    left = bare(link.left)
    terms = left.args if isinstance(left, Call) and left.name == "+" else ()
    is_term_by_term = len(children(link.right)) == len(terms) or is_announced(link)
    floored = [call("floor", term) for term in terms if has_call(term, "/", "frac")]
    return len(floored) == len(terms) > 1 and is_term_by_term and is_true(call("+", *floored), link.right)


def runs_on(link: Link) -> bool:
    """The result of one side is an operand of the next: 5 × 16 = 80 - 26 = 54."""
    if link.sign != "=" or mantissa_of(link.right):
        return False
    is_one_number = has_call(link.right, "/", "frac", "implicit") and contents(link.right).size < _LEAST_SUM
    if (is_one_number or numeral_of(link.left)) and link.is_last and not link.claim.passage.is_continued:
        return False
    terms = (
        link.right.args
        if isinstance(link.right, Call) and link.right.name == "+" and not link.is_last
        else ()
    )
    running = (call("+", *terms[:count]) for count in range(2, min(len(terms), _MAX_THINGS)))
    for operand in (*_outer_operands(link.right), *running):
        part = replace(link, relation=relation(link.left, "=", operand))
        if any(truth(reading) is Truth.EXACT for reading in all_readings(part)):
            return True
        if not is_one_number and numeral_of(operand) and is_rounded(part, Precision()):
            return True
    return False


def works_on_first_terms(link: Link) -> bool:
    """The chain goes on with only the first terms: 32 + 54 + 12 = 32 + 54 = 86."""
    is_a_fraction = isinstance(left := bare(link.left), Call) and left.name == "frac"
    return link.sign == "=" and not is_a_fraction and takes_first_terms(link.left, link.right)


def turns_aside_to_a_part(link: Link) -> bool:
    """One side works on a part, and the next is the whole again: (32 × 8 + 7)/8 = 256 + 7 = 263/8."""
    sides = link.claim.relation.sides
    return any(
        _is_a_part(bare(sides[middle]), bare(sides[middle - 1]))
        and is_true(sides[middle - 1], sides[middle + 1])
        for middle in (link.place, link.place + 1)
        if 0 < middle < len(sides) - 1
    )


def _is_a_part(part: Expr, whole: Expr) -> bool:
    match whole:
        case Call("/" | "frac", (top, _)):
            return is_true(top, part)
        case Call("+", terms):
            return has_call(part, "+") and {*children(part)} < {*terms}
    return False


def pairs_things_off(link: Link) -> bool:
    """One amount stands for another, or labels it: "3 parts = 4 × 6", "80% = 72", "3/4 = 12 apples"."""
    left, right = measured(link).sides
    if link.sign not in "=≈" or link.relation.modulus:
        return False
    if link.claim.passage.in_words:
        return _is_a_share(left) and "$" in link.claim.written  # "3/4 is equal to $15"
    if _is_a_share(left):
        is_percentage = has_call(left, "%")
        value = value_of(right)
        is_amount = not has_call(right, "%") and value is not None and not size(value) < 1
        return is_amount or (is_percentage and not has_call(right, "%", "frac", "/"))
    is_labelled = (
        not link.place
        and not link.claim.passage.continues
        and not English.opens_a_claim.search(link.claim.before[-30:])
    )
    return bool(numeral_of(left)) and not contents(left).has_base and (has_call(left, "unit") or is_labelled)


def totals_what_things_have(link: Link) -> bool:
    """Things are added, and the result is what they have or cost: "2 cows + 3 hens = 14 legs"."""
    left, right = map(bare, measured(link).sides)
    terms = left.args if isinstance(left, Call) and left.name == "+" else ()
    things, results = [*map(unit_words, terms)], unit_words(right)
    counts = [numeral for term in terms if (numeral := numeral_of(term))]
    if not terms or len(counts) < len(terms) or has_call(left, "-") or not all(things):
        return False
    kinds, result_kinds = ({_kind(word) for word in words} for words in (unit_words(left), results))
    if not kinds.isdisjoint(result_kinds):
        return False
    total = numeral_of(right)
    if not total or any(map(read_unit, results)):
        return True
    return bool(results) and _is_whole_combination(total.value, [count.value for count in counts])


def _kind(word: str) -> object:
    return unit.dimensions if (unit := read_unit(word)) else singular(word.lower())


def _is_whole_combination(total: Fraction, counts: Sequence[Fraction]) -> bool:
    """Whether each thing could have a whole number of what is totalled, and at least one."""
    rest = total - sum(counts)
    if any(value.denominator > 1 for value in (rest, *counts)) or not all(counts) or rest < 0:
        return False
    steps = [*map(int, counts)]
    if rest > _MAX_COMBINED:
        return rest % math.gcd(*steps) == 0
    reachable = [True]
    for value in range(1, int(rest) + 1):
        reachable.append(any(step <= value and reachable[value - step] for step in steps[:_MAX_THINGS]))
    return reachable[-1]


def _is_a_share(side: Expr) -> bool:
    match bare(side):
        case Call("%", (Number(),)):
            return True
        case Call("frac" | "/", (Number(top, 0), Number(bottom, 0))):
            return top < bottom
        case Call("+", terms):
            return all(has_call(term, "%") and _is_a_share(unsigned(term)) for term in terms)
    return False


def _outer_operands(side: Expr) -> Iterator[Expr]:
    """Its last operand, its first, and the first of that in turn. A fraction with a bar is one operand."""
    side = bare(side)
    yield from side.args[-1:] if isinstance(side, Call) and side.name in ("+", "*") else ()
    while isinstance(side, Call) and side.name in ("+", "*", "/", "implicit", "sqrt"):
        yield (side := bare(side.args[0]))


def leaves_a_step_to_the_words(link: Link) -> bool:
    """The words after it halve, double or square the working: "5 × 4 = 10 pairs, dividing by 2"."""
    remark = link.claim.after[:_REMARK].partition(".")[0].partition(RELATION)[0]
    steps = (call(name, link.left, number(2)) for name in "/*^")
    return bool(English.halves_or_doubles.search(remark)) and any(is_true(each, link.right) for each in steps)
