"""The one tree that TeX, Unicode and plain notation are read into.

Spans point into unchanged text, and take no part in equality: `x^2` and `x²` give equal trees.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import chain
from typing import TypeAlias, TypeVar, dataclass_transform

from flint import fmpq

from atomgraph.maths.caching import cache_short_texts
from atomgraph.maths.values import rational
from atomgraph.span import Span

NOWHERE = Span(0, 0)
_T = TypeVar("_T")


@dataclass(slots=True)
class Contents:
    """What a tree holds, at any depth."""

    unknowns: frozenset[Symbol | Applied]  # whose values it needs; the letters among them have no span
    calls: frozenset[str]
    kinds: frozenset[type]
    has_decimal: bool
    has_base: bool  # a number is written in a base other than ten
    size: int


@dataclass_transform(field_specifiers=(field,))
def _node(cls: type[_T]) -> type[_T]:
    """A node is never changed, but is not `frozen`: that makes building one three times as slow."""
    return dataclass(slots=True, unsafe_hash=True)(cls)


@_node
class _Written:
    span: Span = field(default=NOWHERE, compare=False, repr=False, kw_only=True)
    _contents: Contents | None = field(default=None, compare=False, repr=False, init=False)


@_node
class Number(_Written):
    value: Fraction
    places: int = 0  # decimals written; 0 for a recurring decimal, which is exact
    base: int = 10
    _exact: fmpq | None = field(default=None, compare=False, repr=False, init=False)

    @property
    def exact(self) -> fmpq:
        """Its value in the type that arithmetic is done in."""
        if self._exact is None:
            self._exact = rational(self.value)
        return self._exact


@_node
class Symbol(_Written):
    """A letter such as x, θ or a_1, or a longer name such as AB or "total cost"."""

    name: str


@_node
class Call(_Written):
    """An operation with a fixed meaning.

    | Name | Arguments |
    |---|---|
    | `+` `*` `implicit` `:` `∪` `∩` | Two or more. `a - b` is `+(a, -(b))`, and `2x` is `implicit(2, x)` |
    | `-` `±` `∓` `()` `!` `%` `°` `abs` `floor` `ceil` `sqrt` `conjugate` | One |
    | `/` `frac` `^` `mod` `binom` `cross` | Two |
    | `root`, `log` | The operand, then the index or base if one is written |
    | `unit` | A value, and `Words` |
    | `scaled`, `converted` | A value, and what "million" or a change of unit multiplies it by |
    | `remainder` | A whole quotient, and what is left over |
    | `sum` `product` `integral` | The body, its `Symbol`, then the two bounds if they are written |
    | `derivative` | The body and its `Symbol` |
    | `limit` | The body, its `Symbol`, and what that tends to |
    | `between` | An antiderivative, and the two bounds at which it is taken |
    | `mixed` | A whole number and a fraction, where they are to be spelled as a mixed number |
    | `enclosed` | The middle and the radius of a ball |
    | `or` `and` | Conditions |
    | `π` `e` `i` `∞` `∅` `ℝ` `…` | None |

    Functions such as `sin` and `gcd` go by their names in `notation.FUNCTIONS`.
    """

    name: str
    args: tuple[Expr, ...] = ()


@_node
class Applied(_Written):
    """The writer's own function: f(3). A term of a sequence, a_{n+1}, has the name "a_"."""

    name: str
    args: tuple[Expr, ...]


@_node
class Relation(_Written):
    """A chain such as `a = b < c`, with a sign between each two sides."""

    sides: tuple[Expr, ...]
    signs: tuple[str, ...]  # = ≈ ≠ < ≤ > ≥ ≡ ≢ ∈ ∣ ∤, or ? for one that is not read
    modulus: Expr | None = None


@_node
class Listing(_Written):
    """A tuple, an interval or a set, by its `brackets`: "()", "[)", "{}", "⟨⟩", or "" for a bare list."""

    items: tuple[Expr, ...]
    brackets: str


@_node
class Matrix(_Written):
    rows: tuple[tuple[Expr, ...], ...]


@_node
class Words(_Written):
    """A unit, with its power if it has one: "cm^2"."""

    text: str


@_node
class Either(_Written):
    """Notation that people mean in more than one way, such as 1/2x. Only `readings` looks at `others`."""

    usual: Expr
    others: tuple[Expr, ...] = field(compare=False)


@_node
class Unread(_Written):
    """Text that could not be read whole."""


Expr: TypeAlias = Number | Symbol | Call | Applied | Relation | Listing | Matrix | Words | Either | Unread

BINDERS = frozenset({"sum", "product", "integral"})
_LEAVES = (Number, Symbol, Words, Unread)
_WITH_ARGUMENTS = (Call, Applied)
_UNKNOWNS = (Symbol, Applied)
_OF_A_WHOLE_NUMBER = Contents(frozenset(), frozenset(), frozenset({Number}), False, False, 1)
# Sets compare their members by identity first, which is far quicker than comparing two nodes.
_shared_letter = cache_short_texts(1024)(Symbol)


def number(value: int | Fraction) -> Number:
    return Number(Fraction(value))


def call(name: str, *args: Expr) -> Call:
    """A call that spans its arguments."""
    return Call(name, args, span=Span(args[0].span.start, args[-1].span.end) if args else NOWHERE)


def children(expr: Expr) -> tuple[Expr, ...]:
    if isinstance(expr, _LEAVES):
        return ()
    if isinstance(expr, _WITH_ARGUMENTS):
        return expr.args
    if isinstance(expr, Relation):
        return (*expr.sides, expr.modulus) if expr.modulus else expr.sides
    match expr:
        case Listing(items):
            return items
        case Matrix(rows):
            return tuple(cell for row in rows for cell in row)
    return (expr.usual,)


def walk(expr: Expr) -> Iterator[Expr]:
    """The expression and all its parts, in reading order."""
    pending = [expr]
    while pending:
        yield (part := pending.pop())
        if type(part) is Call:
            pending += part.args[::-1]
        elif not isinstance(part, _LEAVES):
            pending += children(part)[::-1]


def with_children(expr: Expr, change: Callable[[Expr], Expr]) -> Expr:
    """A copy with each child changed. An `Either` gives way to its usual reading."""
    if isinstance(expr, _LEAVES):
        return expr
    if isinstance(expr, _WITH_ARGUMENTS):
        return type(expr)(expr.name, tuple(map(change, expr.args)), span=expr.span)
    match expr:
        case Relation(sides, signs, modulus):
            return Relation(tuple(map(change, sides)), signs, modulus and change(modulus), span=expr.span)
        case Listing(items):
            return replace(expr, items=tuple(map(change, items)))
        case Matrix(rows):
            return replace(expr, rows=tuple(tuple(map(change, row)) for row in rows))
    return change(expr.usual)


def bare(expr: Expr) -> Expr:
    """Without the brackets round it, in its usual reading."""
    while True:
        if isinstance(expr, Call) and expr.name == "()":
            expr = expr.args[0]
        elif isinstance(expr, Either):
            expr = expr.usual
        else:
            return expr


def contents(expr: Expr) -> Contents:
    """Worked out once for each tree that is asked about, as the rules ask again and again."""
    if expr._contents is None:
        expr._contents = _joined(expr) if isinstance(expr, Relation) else _gathered(expr)
    return expr._contents


def _gathered(expr: Expr) -> Contents:
    if type(expr) is Symbol:
        return _of_a_letter(expr.name)
    if type(expr) is Number and not expr.places and expr.base == 10:
        return _OF_A_WHOLE_NUMBER
    parts, names, calls, has_decimal, has_base = [expr], set(), set(), False, False
    for part in parts:  # grows as it is read
        if type(part) is Call:
            calls.add(part.name)
            parts += part.args
        elif type(part) is Number:
            has_decimal |= part.places > 0
            has_base |= part.base != 10
        elif type(part) is Symbol:
            names.add(part.name)
        else:
            parts += children(part)
    kinds = frozenset(map(type, parts))
    is_plain = Applied not in kinds and calls.isdisjoint(BINDERS)
    free = frozenset(map(_shared_letter, names)) if is_plain else _free(expr)
    return Contents(free, frozenset(calls), kinds, has_decimal, has_base, len(parts))


@cache_short_texts(1024)
def _of_a_letter(name: str) -> Contents:
    return Contents(frozenset({_shared_letter(name)}), frozenset(), frozenset({Symbol}), False, False, 1)


def _joined(whole_relation: Relation) -> Contents:
    whole = Contents(frozenset(), frozenset(), frozenset({Relation}), False, False, 1)
    for side in map(contents, children(whole_relation)):
        whole.unknowns |= side.unknowns
        whole.calls |= side.calls
        whole.kinds |= side.kinds
        whole.has_decimal |= side.has_decimal
        whole.has_base |= side.has_base
        whole.size += side.size
    return whole


def _free(expr: Expr) -> frozenset[Symbol | Applied]:
    if isinstance(expr, _UNKNOWNS):
        return frozenset({_shared_letter(expr.name) if isinstance(expr, Symbol) else expr})
    found = frozenset(chain.from_iterable(map(_free, children(expr))))
    is_binder = isinstance(expr, Call) and expr.name in BINDERS and len(expr.args) == 4
    return found - {children(expr)[1]} if is_binder else found


def unknowns(expr: Expr) -> frozenset[Expr]:
    return contents(expr).unknowns


def has_call(expr: Expr, *names: str) -> bool:
    return not contents(expr).calls.isdisjoint(names)


def has_kind(expr: Expr, *kinds: type) -> bool:
    return not contents(expr).kinds.isdisjoint(kinds)


def is_closed(expr: Expr) -> bool:
    """Whether it was read whole, and has no unknown."""
    held = contents(expr)
    return not held.unknowns and Unread not in held.kinds


def is_read(expr: Expr) -> bool:
    return Unread not in contents(expr).kinds


def numerals_in(expr: Expr) -> list[Fraction]:
    """Their values, in reading order."""
    return [part.value for part in walk(expr) if isinstance(part, Number)]


def substitute(expr: Expr, values: Mapping[Expr, Expr]) -> Expr:
    if isinstance(expr, _UNKNOWNS) and expr in values:
        value = values[expr]
        return value if isinstance(value, Symbol) else call("()", value)
    return with_children(expr, lambda child: substitute(child, values))


def difference(left: Expr, right: Expr) -> Call:
    return call("+", left, call("-", right))


def relation(left: Expr, sign: str, right: Expr, modulus: Expr | None = None) -> Relation:
    return Relation((left, right), (sign,), modulus, span=Span(left.span.start, right.span.end))
