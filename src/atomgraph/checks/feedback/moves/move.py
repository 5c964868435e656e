"""What a wrong move is, and the parts of an expression that moves work on."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from atomgraph.maths.building import (
    negated,
)
from atomgraph.maths.tree import Call, Expr, bare

PRODUCTS = ("*", "implicit")
MOST_TERMS = 6


class WrongMove(NamedTuple):
    """What a mistake makes of an expression, and what the right move does."""

    wrong: Expr
    right: Expr


Moves = Iterator[WrongMove]


def each_of(wrongs: Sequence[Expr], right: Expr) -> Moves:
    return (WrongMove(wrong, right) for wrong in wrongs)


def signed_factors(term: Expr) -> list[Expr]:
    plain = bare(term)
    return (
        [f for part in plain.args for f in signed_factors(part)]
        if is_call(plain, *PRODUCTS) and isinstance(plain, Call)
        else [plain]
    )


def is_call(expr: Expr, *names: str) -> bool:
    return isinstance(plain := bare(expr), Call) and plain.name in names


def as_fraction(term: Expr) -> tuple[Expr, Expr] | None:
    match bare(term):
        case Call("-", (inside,)) if parts := as_fraction(inside):
            return negated(parts[0]), parts[1]
        case Call("/" | "frac", (top, bottom)):
            return top, bottom
    return None
