"""The one tree that TeX, Unicode and plain notation are read into.

Spans point into unchanged text, and take no part in equality: `x^2` and `x²` give equal trees.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import TypeAlias

from atomgraph.span import Span

NOWHERE = Span(0, 0)


@dataclass(frozen=True, slots=True)
class _Written:
    span: Span = field(default=NOWHERE, compare=False, repr=False, kw_only=True)


@dataclass(frozen=True, slots=True)
class Number(_Written):
    value: Fraction
    places: int = 0  # decimals written; 0 for a recurring decimal, which is exact
    base: int = 10


@dataclass(frozen=True, slots=True)
class Symbol(_Written):
    """A letter such as x, θ or a_1, or a longer name such as AB or "total cost"."""

    name: str


@dataclass(frozen=True, slots=True)
class Call(_Written):
    """An operation with a fixed meaning.

    | Name | Arguments |
    |---|---|
    | `+` `*` `implicit` `:` `∪` `∩` | Two or more. `a - b` is `+(a, -(b))`, and `2x` is `implicit(2, x)` |
    | `-` `±` `∓` `()` `!` `%` `°` `abs` `floor` `ceil` `sqrt` `conjugate` | One |
    | `/` `frac` `^` `mod` `binom` `cross` | Two |
    | `root`, `log` | The operand, then the index or base if one is written |
    | `unit` | A value, and `Words` |
    | `sum` `product` `integral` | The body, its `Symbol`, then the two bounds if they are written |
    | `derivative` | The body and its `Symbol` |
    | `π` `e` `i` `∞` `∅` `ℝ` `…` | None |

    Functions such as `sin` and `gcd` go by their names in `notation.FUNCTIONS`.
    """

    name: str
    args: tuple[Expr, ...] = ()


@dataclass(frozen=True, slots=True)
class Applied(_Written):
    """The writer's own function: f(3). A term of a sequence, a_{n+1}, has the name "a_"."""

    name: str
    args: tuple[Expr, ...]


@dataclass(frozen=True, slots=True)
class Relation(_Written):
    """A chain such as `a = b < c`, with a sign between each two sides."""

    sides: tuple[Expr, ...]
    signs: tuple[str, ...]  # = ≈ ≠ < ≤ > ≥ ≡ ≢ ∈ ∣ ∤, or ? for one that is not read
    modulus: Expr | None = None


@dataclass(frozen=True, slots=True)
class Listing(_Written):
    """A tuple, an interval or a set, by its `brackets`: "()", "[)", "{}", "⟨⟩", or "" for a bare list."""

    items: tuple[Expr, ...]
    brackets: str


@dataclass(frozen=True, slots=True)
class Matrix(_Written):
    rows: tuple[tuple[Expr, ...], ...]


@dataclass(frozen=True, slots=True)
class Words(_Written):
    """A unit, with its power if it has one: "cm^2"."""

    text: str


@dataclass(frozen=True, slots=True)
class Either(_Written):
    """Notation that people mean in more than one way, such as 1/2x. Only `readings` looks at `others`."""

    usual: Expr
    others: tuple[Expr, ...] = field(compare=False)


@dataclass(frozen=True, slots=True)
class Unread(_Written):
    """Text that could not be read whole."""


Expr: TypeAlias = Number | Symbol | Call | Applied | Relation | Listing | Matrix | Words | Either | Unread

BINDERS = frozenset({"sum", "product", "integral"})


def number(value: int | Fraction) -> Number:
    return Number(Fraction(value))


def call(name: str, *args: Expr) -> Call:
    """A call that spans its arguments."""
    return Call(name, args, span=Span(args[0].span.start, args[-1].span.end) if args else NOWHERE)


def children(expr: Expr) -> tuple[Expr, ...]:
    if isinstance(expr, Call | Applied):
        return expr.args
    match expr:
        case Relation(sides, _, modulus):
            return (*sides, modulus) if modulus else sides
        case Listing(items):
            return items
        case Matrix(rows):
            return tuple(cell for row in rows for cell in row)
        case Either(usual):
            return (usual,)
    return ()


def walk(expr: Expr) -> Iterator[Expr]:
    """The expression and all its parts, in reading order."""
    pending = [expr]
    while pending:
        yield (part := pending.pop())
        pending += children(part)[::-1]


def with_children(expr: Expr, change: Callable[[Expr], Expr]) -> Expr:
    """A copy with each child changed. An `Either` gives way to its usual reading."""
    match expr:
        case Call(name, args) | Applied(name, args):
            return type(expr)(name, tuple(map(change, args)), span=expr.span)
        case Relation(sides, _, modulus):
            return replace(expr, sides=tuple(map(change, sides)), modulus=modulus and change(modulus))
        case Listing(items):
            return replace(expr, items=tuple(map(change, items)))
        case Matrix(rows):
            return replace(expr, rows=tuple(tuple(map(change, row)) for row in rows))
        case Either(usual):
            return change(usual)
    return expr


def bare(expr: Expr) -> Expr:
    """Without the brackets round it, in its usual reading."""
    while True:
        match expr:
            case Call("()", (inside,)) | Either(inside):
                expr = inside
            case _:
                return expr


def unknowns(expr: Expr) -> frozenset[Symbol | Applied]:
    """The letters and own functions whose values the expression needs."""
    if isinstance(expr, Symbol | Applied):
        return frozenset({expr})
    found = frozenset[Symbol | Applied]().union(*map(unknowns, children(expr)))
    if isinstance(expr, Call) and expr.name in BINDERS and len(expr.args) == 4:
        return found - {expr.args[1]}
    return found


def has_call(expr: Expr, *names: str) -> bool:
    return any(isinstance(part, Call) and part.name in names for part in walk(expr))


def is_closed(expr: Expr) -> bool:
    """Whether it was read whole, and has no unknown."""
    return is_read(expr) and not unknowns(expr)


def is_read(expr: Expr) -> bool:
    return not any(isinstance(part, Unread) for part in walk(expr))


def substitute(expr: Expr, values: Mapping[Expr, Expr]) -> Expr:
    if isinstance(expr, Symbol | Applied) and expr in values:
        return call("()", values[expr])
    return with_children(expr, lambda child: substitute(child, values))


def relation(left: Expr, sign: str, right: Expr, modulus: Expr | None = None) -> Relation:
    return Relation((left, right), (sign,), modulus, span=Span(left.span.start, right.span.end))
