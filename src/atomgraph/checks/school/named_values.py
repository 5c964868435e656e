"""What the names in an exercise are worth: letters, functions, and their derivatives and differentials."""

from collections.abc import Mapping
from dataclasses import replace

from atomgraph.maths.building import quotient
from atomgraph.maths.calculus import without_calculus
from atomgraph.maths.limits import MAX_NESTING, MAX_TOKENS, UnreadError
from atomgraph.maths.tree import (
    Applied,
    Call,
    Either,
    Expr,
    Symbol,
    bare,
    call,
    contents,
    number,
    substitute,
    unknowns,
    with_children,
)

_D = Symbol("d")
_MAX_REUSES = 6  # of formulas inside themselves. A recurrence would go on for ever


class Names:
    """With a `letter`, derivatives are taken by it, and its own differential counts as 1."""

    def __init__(self, givens: Mapping[Expr, Expr], letter: Expr | None) -> None:
        self._worth, self._letter = dict(givens), letter

    def __contains__(self, name: Expr) -> bool:
        return bare(name) in self._worth

    def knows(self, name: Expr) -> bool:
        """Whether it has a worth of its own, or one that follows from another name's."""
        return self._worth_of(name) is not None

    def define(self, name: Expr, worth: Expr) -> None:
        self._worth[bare(name)] = worth

    def expanded(self, expr: Expr) -> Expr:
        """With each name replaced by its worth. Raises `UnreadError` if that grows past the limits."""
        return self._expand(expr, (), frozenset())

    def _expand(self, expr: Expr, within: tuple[Expr, ...], bound: frozenset[Expr]) -> Expr:
        """It is part of the worth of the names `within`. Letters that are `bound` are no names here."""
        if not unknowns(expr) or expr in bound:
            return expr
        if len(within) > min(len(self._worth) + _MAX_REUSES, MAX_NESTING):
            raise UnreadError
        if _key(expr) not in within and (worth := self._worth_of(expr)):
            found: Expr = call("()", self._expand(worth, (*within, _key(expr)), bound))
        else:
            found = self._in_parts(expr, within, bound)
        if contents(found).size > MAX_TOKENS:
            raise UnreadError
        return found

    def _in_parts(self, expr: Expr, within: tuple[Expr, ...], bound: frozenset[Expr]) -> Expr:
        match expr:
            case Either(usual, others):
                usual, *rest = (self._expand(each, within, bound) for each in (usual, *others))
                return replace(expr, usual=usual, others=tuple(rest))
            case Call("integral", (_, letter, _, _)) | Call("limit", (_, letter, _)):
                bound |= {letter}
            case Call("between", (body, _, _)):
                bound |= unknowns(body)
            case Call("implicit", (*factors, Symbol("d"), Symbol() as name)) if factors and self._letter:
                expr = call("implicit", *factors, call("implicit", _D, name))
        return with_children(expr, lambda child: self._expand(child, within, bound))

    def _worth_of(self, name: Expr) -> Expr | None:
        if name in self._worth:
            return self._worth[name]
        match name:
            case Applied(function, (place,)) if formula := self._function(function):
                return _taken_at(*formula, place)
            case Symbol(function) if formula := self._function(function):
                return formula[0]
            case Symbol() if name.name.count("/") == 1:
                top, bottom = (
                    self._worth_of(call("implicit", _D, Symbol(d[1:]))) for d in name.name.split("/")
                )
                return top and bottom and quotient(top, bottom)
            case Call("implicit", (Symbol("d"), Symbol(function))) if self._letter:
                return (
                    number(1) if Symbol(function) == self._letter else self._worth_of(Symbol(f"{function}'"))
                )
        return None

    def _function(self, name: str) -> tuple[Expr, Expr] | None:
        """The formula of f, y or f'', and its letter."""
        if name.endswith("'") and (formula := self._function(name[:-1])):
            return call("derivative", *formula), formula[1]
        for head, body in self._worth.items():
            match head:
                case Applied(function, (Symbol() as letter,)) if function == name and letter in unknowns(
                    body
                ):
                    return body, letter
                case Symbol(function) if function == name and self._letter and unknowns(body):
                    return body, self._letter
        return None


def _taken_at(body: Expr, letter: Expr, place: Expr) -> Expr:
    if place == letter:
        return body
    return substitute(without_calculus(body), {letter: place})


def _key(name: Expr) -> Expr:
    """A function's formula is not put into itself, whatever it is taken at."""
    return Symbol(name.name) if isinstance(name, Applied) and not name.name.endswith("_") else name
