"""Expressions and equations in letters, compared by their values at fixed points."""

from collections.abc import Iterator, Mapping, Sequence, Set
from contextlib import suppress

from flint import fmpq

from atomgraph.answers.outcomes import Same
from atomgraph.maths.evaluation import evaluate
from atomgraph.maths.functions import divide
from atomgraph.maths.limits import MAX_UNKNOWNS, UnreadError
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import (
    Applied,
    Call,
    Expr,
    Number,
    Symbol,
    bare,
    call,
    has_call,
    is_closed,
    unknowns,
    walk,
    with_children,
)
from atomgraph.maths.values import Value, equal, is_real, sign, size
from atomgraph.parse.answer.question import PosedQuestion
from atomgraph.parse.answer.words import WORDS

_POSITIVE = [fmpq(top, 97) for top in (13, 41, 71, 29, 233, 541, 157, 887, 59, 1931, 379, 83, 677)]
_MIXED = [-value if index % 2 else value for index, value in enumerate(_POSITIVE)]
_WHOLE = [fmpq(value) for value in (7, 4, 10, 3, 13, 6, 9, 5, 12, 8, 17, 11, 2)]
_ON_INTEGERS = ("floor", "ceil", "!", "binom", "mod", "gcd", "lcm", "sum", "product")
COUNTERS = {Symbol(letter) for letter in "kmn"}  # kπ and nπ are one family
_POINTS, _ENOUGH = 6, 2
_DECIMAL_ERROR = 0.01  # what rounded coefficients may add up to


def same_expression(a: Expr, b: Expr, question: PosedQuestion) -> Same:
    if not (same := _agree(a, b, question)) and unknowns(a) != unknowns(b):
        letters = {part for part in (*walk(a), *walk(b)) if isinstance(part, Symbol)}
        a, b = _as_products(a, letters), _as_products(b, letters)
        same = _agree(a, b, question) or same
    only_a, only_b = unknowns(a) - unknowns(b), unknowns(b) - unknowns(a)
    if same or not only_a or not only_b:
        return same
    (old, *more), (new, *others) = only_a, only_b
    if not (more or others) and _agree(renamed(a, {old: new}), b, question):
        return _are_one_letter(old, new, a, question) or None
    has_own_letters = question and (
        only_a.isdisjoint(question.letters) or only_b.isdisjoint(question.letters)
    )
    return None if has_own_letters else same


def _as_products(expr: Expr, letters: Set[Expr]) -> Expr:
    """With RC as R times C, and g(a + b) as a product where g is also one of the letters."""
    match expr := with_children(expr, lambda child: _as_products(child, letters)):
        case Applied(name, (argument,)) if Symbol(name) in letters:
            return call("*", Symbol(name), argument)
        case Symbol(name) if len(name) == 2 and name.isalpha() and name.isupper():
            return call("*", *map(Symbol, name))
    return expr


def _are_one_letter(old: Expr, new: Expr, expr: Expr, question: PosedQuestion) -> bool:
    """Whether the writers were free to choose: k or n to count with, k or k_B for a constant."""
    short, long = sorted((old, new), key=lambda letter: len(spell(letter)))
    if {old, new} <= question.letters:
        return False
    if question.letters.isdisjoint((old, new)) and (
        question.has_several_values or ({old, new} <= COUNTERS and has_call(expr, "π"))
    ):
        return True
    has_a_label = (
        isinstance(long, Applied) and long.name == f"{spell(short)}_" and not is_closed(long.args[0])
    )
    is_recased = spell(old).lower() == spell(new).lower()
    is_unnamed = question.letters.isdisjoint((old, new)) or spell(old).lower() in "xyz"
    return (is_recased and is_unnamed) or (has_a_label and long not in question.letters)


def proportion(a: Expr, b: Expr) -> int | None:
    """The sign of the constant that takes `a` to `b`; 0 if there is no such constant, or None if unsure."""
    try:
        ratios = [divide(left, right) for left, right in _values(a, b, _POSITIVE)]
        if len(ratios) < _ENOUGH:
            return None
        return sign(ratios[0]) if all(equal(ratio, ratios[0]) for ratio in ratios) else 0
    except UnreadError:
        return None


def is_polynomial(expr: Expr) -> bool:
    for part in walk(expr):
        match part:
            case Call("+" | "-" | "*" | "implicit" | "()"):
                pass
            case Call("^" | "/" | "frac", (_, second)) if isinstance(bare(second), Number):
                pass
            case Call() | Applied() if unknowns(part):
                return False
    return True


def renamed(expr: Expr, names: Mapping[Expr, Expr]) -> Expr:
    return names.get(expr) or with_children(expr, lambda child: renamed(child, names))


def _agree(a: Expr, b: Expr, question: PosedQuestion) -> Same:
    is_discrete = any(map(_needs_integers, (*walk(a), *walk(b))))
    pairs = [*_values(a, b, _WHOLE if is_discrete else _POSITIVE)]
    try:
        if not all(equal(*pair) for pair in pairs):
            is_rounded = any(isinstance(part, Number) and part.places > 1 for part in (*walk(a), *walk(b)))
            is_close = all(size(left - right) < _DECIMAL_ERROR * size(left) for left, right in pairs)
            has_functions = any(
                isinstance(part, Applied) and part.name[-1] != "_" for part in unknowns(a) ^ unknowns(b)
            )
            return None if (is_rounded and is_close) or has_functions else False
        if len(pairs) < _ENOUGH:
            return None
        if is_discrete or all(equal(*pair) for pair in _values(a, b, _MIXED)):
            return True
        return _are_letters_positive(a, b, question) or None  # only then is √(x²) the same as x
    except UnreadError:
        return None


def _are_letters_positive(a: Expr, b: Expr, question: PosedQuestion) -> bool:
    """The problem says so, or they are the quantities of a formula, for which no sign is ever minded."""
    if (
        has_call(a, "abs") != has_call(b, "abs")
        or question.says(WORDS.signed_letters)
        or "<" in question.text
    ):
        return question.says(WORDS.positive_letters) and not has_call(a, "abs") and not has_call(b, "abs")
    return question.says(WORDS.positive_letters) or "> 0" in question.text or len(unknowns(a)) > 1


def _needs_integers(part: Expr) -> bool:
    match part:
        case Call("^", (base, exponent)):
            return has_call(base, "-") and not unknowns(base) and bool(unknowns(exponent))  # (-1)ⁿ
    return isinstance(part, Call) and part.name in _ON_INTEGERS


def _values(a: Expr, b: Expr, choices: Sequence[Value]) -> Iterator[tuple[Value, Value]]:
    """At each point where both are defined. Without an i in them, that means real."""
    letters = sorted(unknowns(a) | unknowns(b), key=repr)
    is_complex = has_call(a, "i") or has_call(b, "i")
    for shift in range(_POINTS if len(letters) <= MAX_UNKNOWNS else 0):
        # Each point strides differently, so that no two letters keep their order or their distance.
        point: dict[Expr, Value] = {
            letter: choices[(shift + index * (shift + 1)) % len(choices)]
            for index, letter in enumerate(letters)
        }
        with suppress(UnreadError):
            left, right = evaluate(a, point), evaluate(b, point)
            if is_complex or (is_real(left) and is_real(right)):
                yield left, right
