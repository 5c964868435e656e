"""The ways that a tree may be meant. A claim fails only if it fails in each of them."""

from collections.abc import Callable, Iterator
from itertools import combinations

from atomgraph.maths.notation import TRIGONOMETRIC
from atomgraph.maths.tree import (
    Call,
    Either,
    Expr,
    call,
    contents,
    has_call,
    has_kind,
    number,
    walk,
    with_children,
)

_MAX_READINGS = 24
_INVERSES = ("arcsin", "arccos", "arctan")
_Rewrite = Callable[[Expr], Expr]


def readings(expr: Expr) -> Iterator[Expr]:
    """The usual reading first. Read the sides of a relation together, so that they are read alike."""
    yield expr
    if has_one_reading(expr):
        return
    names = contents(expr).calls
    choices = [part for part in walk(expr) if isinstance(part, Either)] if has_kind(expr, Either) else []
    rewrites = [rewrite for triggers, rewrite in _CONVENTIONS if not names.isdisjoint(triggers)]
    if len(choices) > 1:
        rewrites += [_choosing(choices, index) for index in range(max(len(c.others) for c in choices))]
    rewrites += [_choosing([choice], index) for choice in choices for index in range(len(choice.others))]
    for rewrite in rewrites[:_MAX_READINGS]:
        yield rewrite(expr)
    for first, second in combinations(rewrites[:5], 2):
        yield first(second(expr))


def has_one_reading(expr: Expr) -> bool:
    held = contents(expr)
    return Either not in held.kinds and held.calls.isdisjoint(_CONVENTIONAL)


def signs_chosen(expr: Expr) -> list[Expr]:
    """The two expressions that one with ± stands for, or else the expression alone."""
    return [_signed(expr, minus) for minus in "∓±"] if has_call(expr, "±", "∓") else [expr]


def _signed(part: Expr, minus: str) -> Expr:
    part = with_children(part, lambda child: _signed(child, minus))
    if isinstance(part, Call) and part.name in ("±", "∓"):
        return Call("-" if part.name == minus else "()", part.args, span=part.span)
    return part


def _choosing(choices: list[Either], index: int) -> _Rewrite:
    spans = {choice.span for choice in choices}

    def rewrite(part: Expr) -> Expr:
        if isinstance(part, Either) and part.span in spans:
            part = part.others[min(index, len(part.others) - 1)]
        return with_children(part, rewrite)

    return rewrite


def degrees_as_numbers(part: Expr) -> Expr:
    """30° + 60° = 90, sin 30 = 1/2 and arctan 1 = 45."""
    part = with_children(part, degrees_as_numbers)
    match part:
        case Call("°", (angle,)):
            return angle
        case Call(name, (angle,)) if name in TRIGONOMETRIC and not has_call(angle, "π"):
            return call(name, call("°", angle))
        case Call(name) if name in _INVERSES:
            return call("/", part, call("°", number(1)))
    return part


def _percent_as_number(part: Expr) -> Expr:
    """3/4 × 100 = 75%."""
    part = with_children(part, _percent_as_number)
    return part.args[0] if isinstance(part, Call) and part.name == "%" else part


def _log_to(base: Expr) -> _Rewrite:
    def rewrite(part: Expr) -> Expr:
        part = with_children(part, rewrite)
        match part:
            case Call("log", (operand,)):
                return call("log", operand, base)
        return part

    return rewrite


_CONVENTIONS: list[tuple[set[str], _Rewrite]] = [
    ({"°", *TRIGONOMETRIC, *_INVERSES}, degrees_as_numbers),
    ({"%"}, _percent_as_number),
    ({"log"}, _log_to(call("e"))),
    ({"log"}, _log_to(number(2))),
]
_CONVENTIONAL = {name for names, _ in _CONVENTIONS for name in names}
