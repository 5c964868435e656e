"""Two answers of any shape, taken apart until single values are left."""

from collections.abc import Sequence

from atomgraph.answers.amounts import same_amount
from atomgraph.answers.expressions import is_polynomial, proportion, renamed
from atomgraph.answers.outcomes import Same, at_best_unsure, every, some
from atomgraph.answers.phrases import same_phrase, same_time
from atomgraph.answers.regions import is_region, same_region
from atomgraph.answers.shapes import coordinates, has_roles, name_of, rising, unnamed
from atomgraph.maths.readings import signs_chosen
from atomgraph.maths.tree import (
    Applied,
    Call,
    Expr,
    Listing,
    Relation,
    Symbol,
    Words,
    bare,
    call,
    has_call,
    number,
    unknowns,
)
from atomgraph.parse.answer.stated import conclusion_of, is_whole


def same_tree(a: Expr, b: Expr) -> Same:
    return _same(a, b) if is_whole(a) and is_whole(b) else None


def members(expr: Expr) -> list[Expr]:
    """What a list or a set holds, with ± written out. Anything else is a list of one."""
    match expr:
        case Call("∅"):
            return []
        case Listing(parts, ""):
            return [member for part in parts for member in signs_chosen(part)]
        case Call("or", parts) | Listing(parts, "{}"):
            distinct: list[Expr] = []  # "3/4 or 75%" is one answer
            for member in members(Listing(parts, "")):
                if not any(_same(member, earlier) for earlier in distinct):
                    distinct.append(member)
            return distinct
        case Relation((Symbol(), Listing(_, "{}") as listed), ("=" | "∈",)):
            return members(listed)
    return signs_chosen(expr)


def _same(a: Expr, b: Expr) -> Same:
    if a == b:
        return True
    for label, other in ((a, b), (b, a)):
        if isinstance(label, Call) and label.name in ("choice", "clock"):
            return _same_label(label, other)
    has_region = is_region(a) or is_region(b)
    if has_region and (same := same_region(a, b)) is not None:
        return same
    left, right = members(a), members(b)
    if len(left) == len(right) == 1:
        return _same_single(left[0], right[0])
    return (_same_members(left, right) or None) if has_region else _same_members(left, right)


def _same_label(label: Call, other: Expr) -> Same:
    """A choice or a time of day, against anything."""
    match label, other:
        case Call("choice", (letter, *_)), Call("choice", (other_letter, *_)):
            return letter == other_letter
        case Call("choice", (Symbol(name), *_)), Symbol(other_name):
            return name == other_name.upper()
        case Call("choice", (_, value)), _:
            return _same(value, other)
        case Call("choice"), Listing(parts, "") | Call("or", parts):
            return False if all(isinstance(part, Symbol) for part in parts) else None
        case Call("clock"), Call("choice") as choice:
            return _same_label(choice, label)
        case Call("clock"), Call("clock") as time:
            return same_time(label, time)
        case Call("clock", (hour, minute, half)), _:
            may_be_ratio = half == Words("") and minute != number(0)
            hours = call("+", hour, call("/", minute, number(60)))
            durations = (at_best_unsure(_same(n, other)) for n in (hours, call("*", hours, number(60))))
            return some([may_be_ratio and _same(call(":", hour, minute), other), *durations])
    return None


# Several values.


def _same_members(left: Sequence[Expr], right: Sequence[Expr]) -> Same:
    if len(left) != len(right) and any(isinstance(member, Words) for member in (*left, *right)):
        return None  # its "and" may be part of a sentence
    for listed, others in ((left, right), (right, left)):
        point = coordinates(unnamed(others[0])) if len(others) == 1 else ()
        if point and len(listed) == len(point) and not any(map(coordinates, listed)):
            return _in_order(listed, point) or at_best_unsure(_in_any_order(listed, point))
    if has_roles(left) != has_roles(right):
        return _in_order(left, right) or at_best_unsure(_in_any_order(left, right))
    by_name = {name_of(member): member for member in right}
    if has_roles(left) and by_name.keys() == {*map(name_of, left)}:
        return _in_order(left, [by_name[name_of(member)] for member in left])
    return _in_any_order(left, right)


def _in_order(left: Sequence[Expr], right: Sequence[Expr]) -> Same:
    return len(left) == len(right) and every(map(_same, left, right))


def _in_any_order(left: Sequence[Expr], right: Sequence[Expr]) -> Same:
    """Where only the repeats differ, they may or may not count."""
    rows = [[_same(unnamed(a), unnamed(b)) for b in right] for a in left]
    columns = [[row[index] for row in rows] for index in range(len(right))]
    same = every(map(some, (*rows, *columns)))
    if same and any(row.count(True) != columns[row.index(True)].count(True) for row in rows):
        return None
    return same


# One value, which may have a name.


def _same_single(a: Expr, b: Expr) -> Same:
    a_value, b_value = unnamed(a), unnamed(b)
    if isinstance(a_value, Relation) or isinstance(b_value, Relation):
        return _same_relation(a, b)
    match name_of(a), name_of(b):
        case Applied(_, old), Applied(_, new) if len(old) == len(new) and unknowns(a_value) <= {*old}:
            a_value = renamed(a_value, dict(zip(old, new, strict=True)))  # f(t) = 3t is f(x) = 3x
        case Symbol(one), Symbol(other) if one.lower() != other.lower():
            return _same_relation(a, b) or at_best_unsure(_same(a_value, b_value))
    return _same_value(a, b) if (a_value, b_value) == (a, b) else _same(a_value, b_value)


def _same_value(a: Expr, b: Expr) -> Same:
    match bare(a), bare(b):
        case Words(one), Words(other):
            return same_phrase(one, other)
        case (Words(), _) | (_, Words()):
            return None
        case Call(":", left), Call(":", right):
            return _in_order(*([call("/", term, terms[0]) for term in terms] for terms in (left, right)))
        case Listing((_, _) as left, one), Listing((_, _) as right, other) if "⟨⟩" not in (one, other):
            return one == other and _in_order(left, right)  # [1, 2] is not (1, 2)
    if is_region(a) or is_region(b) or has_call(a, "or") or has_call(b, "or"):
        return None
    left, right = coordinates(a), coordinates(b)
    return _in_order(left or [a], right or [b]) if left or right else same_amount(a, b)


def _same_relation(a: Expr, b: Expr) -> Same:
    if not isinstance(a, Relation) or not isinstance(b, Relation):
        return _same_result(a, b) if isinstance(a, Relation) else _same_result(b, a)
    a, b = rising(a), rising(b)
    if a.modulus != b.modulus or "?" in (*a.signs, *b.signs) or len(a.signs) != len(b.signs):
        return None
    same_sides = _in_order(a.sides, b.sides)
    if same_sides:
        return a.signs == b.signs
    if a.modulus or len(a.signs) > 1:
        return None if a.modulus or "=" in a.signs else same_sides
    gaps = [call("+", left, call("-", right)) for left, right in (a.sides, b.sides)]
    if factor := proportion(*gaps):
        return a.signs == b.signs and (factor > 0 or a.signs[0] in "=≠")
    are_equations = a.signs == b.signs == ("=",) and all(map(is_polynomial, gaps))
    return False if factor == 0 and are_equations else None


def _same_result(relation: Expr, other: Expr) -> Same:
    """`m + n = 33` answers 33, while `x + y = 0` is an equation."""
    value = conclusion_of(relation)
    is_result = value is not relation and value != number(0) and not unknowns(value) and not unknowns(other)
    return _same(value, other) if is_result else None
