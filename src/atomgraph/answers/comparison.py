"""Two answers of any shape, taken apart until single values are left."""

from collections.abc import Sequence
from itertools import permutations

from atomgraph.answers.amounts import same_amount
from atomgraph.answers.expressions import is_polynomial, proportion, renamed
from atomgraph.answers.outcomes import Same, at_best_unsure, every, some
from atomgraph.answers.phrases import same_phrase, same_time
from atomgraph.answers.regions import is_region, same_region
from atomgraph.maths.readings import signs_chosen
from atomgraph.maths.tree import (
    Applied,
    Call,
    Expr,
    Listing,
    Matrix,
    Relation,
    Symbol,
    Words,
    bare,
    call,
    has_call,
    number,
    unknowns,
)
from atomgraph.parse.stated import conclusion_of, is_whole

_MIRRORED = {">": "<", "≥": "≤"}


def same_tree(a: Expr, b: Expr) -> Same:
    if not is_whole(a) or not is_whole(b):
        return None
    return _same(a, b)


def members(expr: Expr) -> list[Expr]:
    """What a list or a set holds, with ± written out. Anything else is a list of one."""
    match expr:
        case Call("∅"):
            return []
        case Call("or", parts):
            kept: list[Expr] = []  # "3/4 or 75%" is one answer
            for part in parts:
                kept += [each for each in signs_chosen(part) if not any(_same(each, other) for other in kept)]
            return kept
        case Listing(parts, "" | "{}"):
            return [each for part in parts for each in signs_chosen(part)]
        case Relation((Symbol(), Listing(_, "{}") as listed), ("=" | "∈",)):
            return members(listed)
    return signs_chosen(expr)


def _same(a: Expr, b: Expr) -> Same:
    if a == b:
        return True
    if has_call(a, "choice", "clock") or has_call(b, "choice", "clock"):
        return _same_label(a, b) if has_call(a, "choice", "clock") else _same_label(b, a)
    left, right = members(a), members(b)
    if is_region(a) or is_region(b):
        same = same_region(a, b)
        if same is not None:
            return same
        if len(left) != len(right):
            return None
    if left != [a] or right != [b]:
        return _same_members(left, right)
    return _same_single(a, b)


def _same_label(label: Expr, other: Expr) -> Same:
    """A choice or a time of day, against anything."""
    match label, other:
        case Call("choice", (letter, *_)), Call("choice", (other_letter, *_)):
            return letter == other_letter
        case Call("choice", (Symbol(letter), *_)), Symbol(name):
            return letter == name.upper()
        case Call("choice", (_, value)), _:
            return _same(value, other)
        case Call("choice"), Listing(parts, "") | Call("or", parts) if all(
            isinstance(p, Symbol) for p in parts
        ):
            return False
        case Call("clock") as time, Call("clock") as other_time:
            return same_time(time, other_time)
        case Call("clock", (hour, minute, half)), _:
            in_hours = call("+", hour, call("/", minute, number(60)))
            in_minutes = call("*", in_hours, number(60))
            as_ratio = (
                _same(call(":", hour, minute), other) if half == Words("") and minute != number(0) else False
            )
            return some([as_ratio, *(at_best_unsure(_same(n, other)) for n in (in_hours, in_minutes))])
    return None


# Several values.


def _same_members(left: list[Expr], right: list[Expr]) -> Same:
    if len(left) == len(right) == 1:
        return _same_single(left[0], right[0])
    if any(isinstance(member, Words) for member in (*left, *right)):
        return _matched(left, right) if len(left) == len(right) else None  # "and" may be part of a sentence
    for listed, others in ((left, right), (right, left)):
        point = _coordinates(_value(others[0])) if len(others) == 1 else ()
        if point and len(listed) == len(point) and not any(map(_coordinates, listed)):
            return _in_order(listed, point) or at_best_unsure(_matched(listed, point))
    if _has_roles(left) != _has_roles(right) and len(left) == len(right):
        return _in_order(left, right) or at_best_unsure(_matched(left, right))
    if _has_roles(left) and {*_names(left)} == {*_names(right)}:
        by_name = dict(zip(_names(right), right, strict=True))
        return _in_order(left, [by_name[name] for name in _names(left)])
    return _matched(left, right)


def _names(parts: Sequence[Expr]) -> list[Expr | None]:
    return [_named(part)[0] for part in parts]


def _has_roles(parts: Sequence[Expr]) -> bool:
    """Whether each has a name of its own, as in "x = 1, y = 3". The roots x₁ and x₂ can swap."""
    names = {name.name if isinstance(name, Applied) else name for name in _names(parts)}
    return None not in names and len(names) == len(parts) > 1


def _in_order(left: Sequence[Expr], right: Sequence[Expr]) -> Same:
    return len(left) == len(right) and every(map(_same, left, right))


def _matched(left: Sequence[Expr], right: Sequence[Expr]) -> Same:
    """In any order. Where only the repeats differ, they may or may not count."""
    table = [[_same(_value(a), _value(b)) for b in right] for a in left]
    columns = [[row[index] for row in table] for index in range(len(right))]
    same = every(map(some, (*table, *columns)))
    counts = (sorted(line.count(True) for line in lines) for lines in (table, columns))
    has_same_repeats = next(counts) == next(counts) and all(
        row.count(True) == columns[row.index(True)].count(True) for row in table if True in row
    )
    return same if has_same_repeats else at_best_unsure(same)


def _coordinates(expr: Expr) -> Sequence[Expr]:
    """Of a point, a vector or a row of a matrix."""
    match bare(expr):
        case Listing(items, "()" | "[]" | "⟨⟩"):
            return items
        case Matrix((row,)):
            return row
        case Matrix(rows):
            return [row[0] if len(row) == 1 else Listing(row, "()") for row in rows]
    return ()


# One value, which may have a name.


def _named(expr: Expr) -> tuple[Expr | None, Expr]:
    """The name and value in `f(x) = 2x`. Working such as `3 + 4 = 7` has the value that it ends on."""
    if not isinstance(expr, Relation) or (value := conclusion_of(expr)) is expr:
        return None, expr
    name = expr.sides[0]
    if all(
        isinstance(part, Symbol | Applied) or part in (call("e"), call("i"))
        for part in _coordinates(name) or [name]
    ):
        return (None, expr) if unknowns(name) & unknowns(value) else (name, value)
    return None, expr if unknowns(name) and len(expr.sides) == 2 else value


def _value(expr: Expr) -> Expr:
    return _named(expr)[1]


def _same_single(a: Expr, b: Expr) -> Same:
    (a_name, a_value), (b_name, b_value) = _named(a), _named(b)
    match a_name, b_name:
        case Applied(_, a_letters), Applied(_, b_letters) if len(a_letters) == len(b_letters):
            if all(isinstance(letter, Symbol) for letter in (*a_letters, *b_letters)):
                a_value = renamed(a_value, dict(zip(a_letters, b_letters, strict=True)))
        case Symbol(a_letter), Symbol(b_letter) if a_letter.lower() != b_letter.lower():
            return (
                _same_relation(a, b) or at_best_unsure(_same(a_value, b_value))
                if not unknowns(a_value)
                else _same_relation(a, b)
            )
    if isinstance(a_value, Relation) or isinstance(b_value, Relation):
        return _same_relation(a, b)
    if (a_value, b_value) != (a, b):
        return _same(a_value, b_value)
    return _same_value(bare(a), bare(b))


def _same_value(a: Expr, b: Expr) -> Same:
    for one, other in permutations((a, b)):
        match one, other:
            case Words(left), Words(right):
                return same_phrase(left, right)
            case Words(), _:
                return None
            case Call(":", left), Call(":", right):
                return _in_order(*([call("/", term, terms[0]) for term in terms] for terms in (left, right)))
            case Listing(left, "[]" | "(]" | "[)" as brackets), Listing(right, other_brackets) if (
                len(left) == 2
            ):
                return brackets == other_brackets and _in_order(left, right)
    if is_region(a) != is_region(b) or has_call(a, "∪", "∩") or has_call(b, "∪", "∩"):
        return None
    if _coordinates(a) or _coordinates(b):
        return _in_order(_coordinates(a) or [a], _coordinates(b) or [b])
    return same_amount(a, b)


def _same_relation(a: Expr, b: Expr) -> Same:
    if not isinstance(a, Relation) or not isinstance(b, Relation):
        relation, other = (a, b) if isinstance(a, Relation) else (b, a)
        value = conclusion_of(relation)
        is_result = (
            value is not relation and value != number(0) and not unknowns(value) and not unknowns(other)
        )
        return _same(value, other) if is_result else None
    a, b = _rising(a), _rising(b)
    if a.modulus != b.modulus or "?" in (*a.signs, *b.signs) or len(a.signs) != len(b.signs):
        return None
    in_order = _in_order(a.sides, b.sides)
    if in_order or len(a.signs) > 1 or a.modulus:
        return in_order and a.signs == b.signs if not a.modulus else in_order or None
    gaps = [call("+", left, call("-", right)) for left, right in (a.sides, b.sides)]
    factor = proportion(*gaps)
    if factor:
        return a.signs == b.signs and (factor > 0 or a.signs[0] in "=≠")
    is_comparable = a.signs == b.signs == ("=",) and all(map(is_polynomial, gaps))
    return False if factor == 0 and is_comparable else None


def _rising(relation: Relation) -> Relation:
    """`b > a` as `a < b`."""
    if not {*relation.signs} <= _MIRRORED.keys():
        return relation
    return Relation(relation.sides[::-1], tuple(_MIRRORED[sign] for sign in reversed(relation.signs)))
