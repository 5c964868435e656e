"""Questions about a link's sides and words that several rules and guards ask."""

from collections.abc import Iterator
from fractions import Fraction

from atomgraph.checks.links import Link, Shape
from atomgraph.language.cues import Cue
from atomgraph.language.english import English
from atomgraph.maths.amounts import conversions, numeral_of, with_scientific_divisors
from atomgraph.maths.comparison import Truth, truth
from atomgraph.maths.evaluation import NO_UNKNOWNS, Point, evaluate, value_of
from atomgraph.maths.notation import TRIGONOMETRIC
from atomgraph.maths.readings import readings, signs_chosen
from atomgraph.maths.tree import (
    Call,
    Expr,
    Number,
    Relation,
    Words,
    call,
    contents,
    has_call,
    is_closed,
    number,
    numerals_in,
    relation,
    with_children,
)
from atomgraph.maths.values import show, size
from atomgraph.parse.prose.syntax import Quantity
from atomgraph.parse.prose.trees import plain_tree
from atomgraph.parse.symbols.passages import RELATION
from atomgraph.parse.text.characters import CURRENCIES

_CURRENCY_SIGNS = ("\\$", *CURRENCIES)
_WORD_NEXT = Cue(r"(?:\}|\$|\\\)|\*\*)* ([A-Za-zμΩ]+(?:[²³]|\^-?[123])?(?:/[A-Za-z]+[²³]?)?)")
_BY_CHANCE = 3  # numbers up to this come up anywhere
_UNIT_FACTORS = (3, 7, 10, 12, 16, 24, 36, 60, 100, 144, 1000, 3600, 5280, 10**4, 10**6)


def has_unit(link: Link) -> bool:
    return has_call(measured(link), "unit")


def measured(link: Link) -> Relation:
    """With the unit of its result, where that stands just outside the formula: `$2 \\cdot 3 = 6$ hours`."""
    seen, right = link.reasoning.document.glossed, link.right
    if link.claim.is_prose or link.claim.step is None or has_call(right, "unit", "%", "°"):
        return link.relation
    unit = ""
    if seen.original.endswith(_CURRENCY_SIGNS, 0, right.span.start):
        unit = "$"
    elif link.is_last and (following := _WORD_NEXT.match(seen.text, seen.from_original(link.claim.span).end)):
        unit = "" if following[1].lower() in English.function_words and following[1] != "A" else following[1]
    amount = Call("unit", (right, Words(unit)), span=right.span)
    return relation(link.left, link.sign, amount, link.relation.modulus) if unit else link.relation


def all_readings(link: Link) -> Iterator[Relation]:
    """Each way to read its notation, with its amounts as written and then brought into one unit."""
    for reading in readings(measured(link)):
        regrouped = with_scientific_divisors(reading) if has_call(reading, "/") else reading
        others = () if regrouped == reading else (regrouped, *conversions(regrouped))
        for each in (reading, *conversions(reading), *others):
            assert isinstance(each, Relation)
            yield each


def is_posed(link: Link) -> bool:
    """Whether its working has the numbers of a formula in the problem, in the same order."""
    own, passages = numerals_in(link.left), link.reasoning.document.problem.mathematics.passages
    posed = (numerals_in(passage.expr) for passage in passages if len(own) > 1)
    return any(own == each[start : start + len(own)] for each in posed for start in range(len(each)))


def takes_first_terms(old: Expr, new: Expr) -> bool:
    """Whether only the first terms are worked on: 6 × 4 × 5 = 6 × 4 = 24."""
    terms, first = numerals_in(old), numerals_in(new)
    return is_closed(old) and 1 < len(first) < len(terms) and first == terms[: len(first)]


def differ(found: Quantity, claimed: Quantity) -> bool:
    """Whether a result that is said again has changed, by more than its unit or its rounding."""
    if found.unit != claimed.unit and found.unit and claimed.unit:
        return False
    link = relation(plain_tree(found), "≈" if found.value.denominator > 1 else "=", plain_tree(claimed))
    return all(
        isinstance(each, Relation) and truth(each) is Truth.FALSE for each in (link, *conversions(link))
    )


def may_be_converted(a: Fraction, b: Fraction) -> bool:
    """Whether one may be the other in another unit, without its sign, or counted from the other end."""
    a, b = abs(a), abs(b)
    return abs(a - b) <= 1 or any(a * factor == b or b * factor == a for factor in _UNIT_FACTORS[1:])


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


def is_within(share: float, found: Expr, claimed: Expr) -> bool:
    """Whether both have a value, and they are less than that share of the first apart."""
    value, other = value_of(found), value_of(claimed)
    return value is not None and other is not None and bool(size(value - other) < size(value) * share)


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


def shown_value(side: Expr, as_decimal: bool = False) -> str:
    """For a message, and in degrees if that is how it is written."""
    if has_call(side, "±", "∓"):
        return " or ".join(map(shown_value, signs_chosen(side)))
    if has_call(side, "°") and not has_call(side, *TRIGONOMETRIC):
        return show(evaluate(call("/", side, call("°", number(1))))) + "°"
    value = value_of(side)
    return "undefined" if value is None else show(value, as_decimal or contents(side).has_decimal)


def is_relied_on(link: Link) -> bool:
    """Whether the number that its claim arrives at is new, and goes on into the answer."""
    reasoning = link.reasoning
    atom = reasoning.atom_of(link.claim)
    if atom not in reasoning.live_numbers or link.shape is not Shape.CLOSED or link.sign not in "=≈":
        return False
    value, problem = reasoning.nodes[atom].value, reasoning.document.problem
    givens = {token.quantity.value for s in problem.sentences for token in s.tokens if token.quantity}
    return value is not None and value not in givens and not numeral_of(link.left) and abs(value) > _BY_CHANCE
