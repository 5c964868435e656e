"""Two single values: numbers with their units, or expressions."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import islice, product

from atomgraph.answers.closeness import amount_of, same_number
from atomgraph.answers.constants import has_constants, same_up_to_constants
from atomgraph.answers.expressions import renamed, same_expression
from atomgraph.answers.outcomes import Same, at_best_unsure, some
from atomgraph.language.cues import by_word
from atomgraph.language.english import English
from atomgraph.maths.evaluation import evaluate
from atomgraph.maths.forms import factors, is_numeral
from atomgraph.maths.limits import UnreadError
from atomgraph.maths.parser import read
from atomgraph.maths.polynomials import Ring
from atomgraph.maths.readings import readings
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import Expr, Number, Symbol, bare, call, has_call, is_read, number, unknowns
from atomgraph.maths.units import Unit, read_unit, units_like
from atomgraph.parse.answer.measures import PERCENT, StatedUnit, read_measure, without_unit
from atomgraph.parse.answer.question import PosedQuestion
from atomgraph.parse.answer.words import WORDS

_MAX_READINGS = 4
_DEGREE, _RADIAN, _DOLLAR = read_unit("°"), read_unit("rad"), read_measure("$")
_CURRENCIES = by_word({"$": "dol usd $", "€": "eur €", "£": "gbp £", "¥": "yen yua ¥", "₹": "rup rs ₹"})
_J = Symbol("j")
_INFINITIES = (call("∞"), call("-", call("∞")))


def same_amount(a: Expr, b: Expr, question: PosedQuestion) -> Same:
    (a, a_unit), (b, b_unit) = without_unit(a), without_unit(b)
    if a_unit.unit and b_unit.unit:
        return _same_measure(a, a_unit, b, b_unit, question)
    if a_unit.unit or (a_unit.magnitude > 1 and not b_unit.unit and b_unit.magnitude == 1):
        return _against_plain(a, a_unit, b, b_unit.magnitude, question)
    if b_unit.unit or (b_unit.magnitude != a_unit.magnitude and a_unit.magnitude == 1):
        return _against_plain(b, b_unit, a, a_unit.magnitude, question)
    return _same_value(a, b, question, number(Fraction(a_unit.magnitude, b_unit.magnitude)))


def conversion(a: StatedUnit, b: StatedUnit) -> Expr | None:
    """How many of `b` make one of `a`, magnitudes aside. A rate may leave off its "per day"."""
    for one, other in ((a, b), (b, a)):
        if (one.words.lower().startswith("pound") and other.head == _DOLLAR.head) or _is_pence(one, other):
            a, b = (_DOLLAR, b) if one is a else (a, _DOLLAR)
    if not (a.unit and b.unit and a.head and b.head):
        return None
    if {a.unit, b.unit} == {_DEGREE, _RADIAN}:
        degree = call("°", number(1))
        return degree if a.unit == _DEGREE else call("/", number(1), degree)
    if _DEGREE in (a.unit, b.unit) and all(unit.words.startswith(("°", "deg")) for unit in (a, b)):
        return number(1)  # of temperature, with the scale left off
    is_one_rate = (a.unit == a.head) != (b.unit == b.head)
    ratio = a.unit.size_in(b.unit) or (a.head.size_in(b.head) if is_one_rate else None)
    return number(ratio) if ratio else None


def _is_pence(pounds: StatedUnit, other: StatedUnit) -> bool:
    return pounds.words.lower().startswith("pound") and other.words in ("p", "pence")


def _same_measure(a: Expr, a_unit: StatedUnit, b: Expr, b_unit: StatedUnit, question: PosedQuestion) -> Same:
    magnitudes = number(Fraction(a_unit.magnitude, b_unit.magnitude))
    if len({_CURRENCIES.get(unit.words.lower()[:3]) for unit in (a_unit, b_unit)} - {None}) > 1:
        return None
    if ratio := conversion(a_unit, b_unit):
        return _same_value(a, b, question, call("*", ratio, magnitudes))
    same_number = _same_value(a, b, question, magnitudes)
    if a_unit.words[:2] == b_unit.words[:2]:
        return at_best_unsure(same_number)  # cm for cm²
    return False if same_number else None  # 5 kg are not 5 metres, but 0 °C is 32 °F


def _against_plain(
    amount: Expr, stated: StatedUnit, plain: Expr, magnitude: int, question: PosedQuestion
) -> Same:
    """A value with a unit or a magnitude, against one that has no unit."""
    if stated.unit and unknowns(plain) - unknowns(amount):
        return _with_letters_as_unit(amount, stated, plain, question)
    scale = number(Fraction(stated.magnitude, magnitude))
    outcomes = []
    for factor, is_meant in _plain_units(stated, question):
        same = _same_value(amount, plain, question, call("*", scale, factor))
        outcomes.append(same if is_meant else at_best_unsure(same))
        if outcomes[-1]:
            return True
    if stated.magnitude > magnitude:
        names = {word for word, size in English.magnitudes.items() if size == stated.magnitude}
        is_named = any(word.removesuffix("s") in names for word in question.words)
        same = _same_value(
            amount, plain, question
        )  # 12 million is 12 only where the problem counts in millions
        outcomes.append(same if is_named else at_best_unsure(same) if not question else False)
    return some(outcomes)


def _plain_units(stated: StatedUnit, question: PosedQuestion) -> Iterator[tuple[Expr, bool]]:
    """What takes the stated unit to each that a plain number may be in, and whether it is surely meant."""
    one = number(1)
    if not (stated.unit and stated.head):
        yield one, True
    elif stated.unit == PERCENT:
        yield call("%", one), True
        yield one, not question or "%" in question.text or question.says(WORDS.percent)
    elif asked := [*filter(None, (conversion(stated, unit) for unit in question.asked_measures))]:
        yield from ((factor, True) for factor in asked)
        if stated.unit in (_DEGREE, _RADIAN):
            yield (call("°", one), False) if stated.unit == _DEGREE else (one, False)
    else:
        yield (
            one,
            not any(
                _is_simple(unit.head) and _is_simple(stated.head) for unit in question.asked_measures[-1:]
            ),
        )
        if stated.unit == _DEGREE:
            yield call("°", one), True
        for other in units_like(stated.head) - {stated.head}:
            yield number(stated.head.size / other.size), other in question.units


def _is_simple(unit: Unit | None) -> bool:
    return unit is not None and unit != PERCENT and len(unit.dimensions) == 1


def _with_letters_as_unit(amount: Expr, stated: StatedUnit, other: Expr, question: PosedQuestion) -> Same:
    """The V of `12V` may be volts, and the m of `2 m` a letter."""
    as_letters = read(stated.words)
    if is_read(as_letters) and _same_value(call("*", amount, as_letters), other, question):
        return True
    first, *letters = factors(other)
    unit = read_measure("".join(map(spell, letters)))
    if isinstance(first, Number) and unit.unit and unknowns(other).isdisjoint(question.letters):
        value = call("-", first) if getattr(bare(other), "name", "") == "-" else first
        return _same_measure(amount, stated, value, unit, question)
    return _same_value(amount, other, question) and None


def _same_value(a: Expr, b: Expr, question: PosedQuestion, scale: Expr = number(1)) -> Same:  # noqa: B008
    """Whether `a` times `scale` is `b`. Notation that can be read in two ways differs only if both do."""
    usual, *others = product(islice(readings(a), _MAX_READINGS), islice(readings(b), _MAX_READINGS))
    same = _same_reading(*usual, question, scale)
    return None if same is False and any(_same_reading(*pair, question, scale) for pair in others) else same


def _same_reading(a: Expr, b: Expr, question: PosedQuestion, scale: Expr) -> Same:
    factor = evaluate(scale)
    if factor == 1 and (a == b or _are_one_number(a, b)):
        return True
    if (
        unknowns(a) | unknowns(b) == {_J}
        and has_call(a, "i") != has_call(b, "i")
        and _J not in question.letters
    ):
        a, b = (renamed(each, {_J: call("i")}) for each in (a, b))  # as engineers and Python write it
    if unknowns(a) or unknowns(b):
        a = a if factor == 1 else call("*", a, scale)
        if has_constants(a, b, question):
            return same_up_to_constants(a, b, question)
        return same_expression(a, b, question)
    if isinstance(a, Number) and isinstance(b, Number) and a.base != b.base:
        digits = {spell(numeral).rstrip("₀₁₂₃₄₅₆₇₈₉") for numeral in (a, b)}
        is_about_bases = not question or question.says(WORDS.a_base) or "_" in question.text
        if len(digits) == 1 and 10 in (a.base, b.base) and is_about_bases:
            return True  # the base was left off
        if question and is_about_bases and not digits.isdisjoint(map(str, question.numbers)):
            return False  # one is the numeral that was to be converted
        return at_best_unsure(a.value == b.value)
    if bare(a) in _INFINITIES or bare(b) in _INFINITIES:
        return bare(a) == bare(b)
    with suppress(UnreadError):
        same = same_number(amount_of(a, factor), amount_of(b), question)
        is_exact = not (is_numeral(a) or is_numeral(b))
        return _cancel_exactly(call("*", a, scale), b, same) if same is None or (same and is_exact) else same
    return None


def _are_one_number(a: Expr, b: Expr) -> bool:
    """As 18 and 18.0 are."""
    return isinstance(a, Number) and isinstance(b, Number) and (a.value, a.base) == (b.value, b.base)


def _cancel_exactly(a: Expr, b: Expr, by_value: Same) -> Same:
    """As polynomials in π, √2 and the like, they can be told apart where their values are too close to."""
    with suppress(UnreadError):
        if (gap := Ring().difference(a, b)).is_constant():
            return True if gap.is_zero() else by_value and False
    return by_value
