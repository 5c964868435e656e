"""Sets of real numbers, however written: intervals, unions, inequalities.

The endpoints of both answers cut the line into cells: cell 2k + 1 is the k-th endpoint, and the even cells
lie between. A region is then a set of cells.
"""

from collections.abc import Iterator
from functools import cmp_to_key

from atomgraph.answers.outcomes import Same
from atomgraph.answers.single_values import same_amount
from atomgraph.maths.evaluation import evaluate, value_of
from atomgraph.maths.limits import UnreadError
from atomgraph.maths.readings import signs_chosen
from atomgraph.maths.tree import (
    Applied,
    Call,
    Expr,
    Listing,
    Relation,
    Symbol,
    bare,
    call,
    children,
    unknowns,
    walk,
)
from atomgraph.maths.values import sign
from atomgraph.parse.answer.measures import without_unit
from atomgraph.parse.answer.question import PosedQuestion

_ABOVE_ALL, _BELOW_ALL = call("∞"), call("-", call("∞"))
_MAX_ENDPOINTS = 24
_SIDES = {"<": {-1}, "≤": {-1, 0}, "=": {0}, "≥": {0, 1}, ">": {1}, "≠": {-1, 1}}


def is_region(expr: Expr) -> bool:
    """Whether it can be nothing else. `(1, 2)` alone may be a point."""
    return any(
        (isinstance(part, Call) and part.name in ("∪", "∩", "ℝ"))
        or (isinstance(part, Relation) and not {"=", "≈"}.issuperset(part.signs))
        or (isinstance(part, Listing) and (part.brackets in ("(]", "[)") or _ABOVE_ALL in walk(part)))
        for part in walk(expr)
    )


def same_region(a: Expr, b: Expr, question: PosedQuestion) -> Same:
    if len(unknowns(a)) > 1 or len(unknowns(b)) > 1:
        return None
    try:
        line = _Line([*_endpoints(a), *_endpoints(b)], question)
        return line.cells(a) == line.cells(b)
    except UnreadError:
        return None


def _endpoints(expr: Expr) -> Iterator[Expr]:
    if value_of(expr) is not None:
        yield expr
    elif isinstance(expr, Call) and expr.name == "±":
        yield from signs_chosen(expr)
    elif not isinstance(expr, Applied):
        for child in children(expr):
            yield from _endpoints(child)


class _Line:
    def __init__(self, endpoints: list[Expr], question: PosedQuestion) -> None:
        if len(endpoints) > _MAX_ENDPOINTS:
            raise UnreadError
        self.place: dict[Expr, int] = {}
        cell, previous = -1, None
        for endpoint in sorted(endpoints, key=cmp_to_key(_order)):
            same = previous is not None and same_amount(previous, endpoint, question)
            if same is None:
                raise UnreadError
            cell += 0 if same else 2
            self.place[endpoint], previous = cell, endpoint
        self.all = frozenset(range(cell + 2))
        self.place |= {_BELOW_ALL: -1, _ABOVE_ALL: cell + 2}

    def cells(self, expr: Expr) -> frozenset[int]:
        match bare(expr):
            case Call("ℝ"):
                return self.all
            case Call("∅"):
                return frozenset()
            case Call("∪" | "or", parts) | Listing(parts, "{}"):
                return frozenset[int]().union(*map(self.cells, parts))
            case Call("∩", parts):
                return self.all.intersection(*map(self.cells, parts))
            case Listing(parts, ""):  # "x > 1, x < 3" holds at once, and "x < 1, x > 3" by turns
                return self.cells(call("∩", *parts)) or self.cells(call("∪", *parts))
            case Listing((low, high), brackets):
                above = self._where("≥" if brackets[0] == "[" else ">", low)
                return above & self._where("≤" if brackets[1] == "]" else "<", high)
            case Relation((Symbol(), region), ("∈" | "=",), None):
                return self.cells(region)
            case Relation(sides, signs, None):
                return self.all.intersection(*map(self._link, sides, signs, sides[1:]))
        return self._where("=", expr)

    def _link(self, left: Expr, relation: str, right: Expr) -> frozenset[int]:
        if isinstance(left, Symbol | Applied) and relation == "≠":
            return self.all.intersection(*(self._where(relation, each) for each in signs_chosen(right)))
        if isinstance(left, Symbol | Applied):
            return self._where(relation, right)
        if isinstance(right, Symbol | Applied):
            return self._where(relation, left, direction=-1)
        raise UnreadError

    def _where(self, relation: str, endpoint: Expr, direction: int = 1) -> frozenset[int]:
        if relation not in _SIDES or endpoint not in self.place:
            raise UnreadError
        at = self.place[endpoint]
        return frozenset(
            cell for cell in self.all if direction * ((cell > at) - (cell < at)) in _SIDES[relation]
        )


def _order(a: Expr, b: Expr) -> int:
    return sign(evaluate(without_unit(a)[0]) - evaluate(without_unit(b)[0]))
