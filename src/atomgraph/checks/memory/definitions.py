"""Values of the writer's own functions and sequences."""

from typing import NamedTuple

from flint import fmpq

from atomgraph.checks.links import Link
from atomgraph.checks.sides import is_an_alternative, reuses_a_name
from atomgraph.language.english import English
from atomgraph.linking.roles import Role
from atomgraph.maths.calculus import sole_derivative
from atomgraph.maths.evaluation import value_of
from atomgraph.maths.limits import MAX_TOKENS
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import (
    Applied,
    Either,
    Expr,
    Symbol,
    bare,
    contents,
    has_kind,
    is_closed,
    number,
    substitute,
    unknowns,
    walk,
    with_children,
)
from atomgraph.maths.values import fraction

_MAX_NESTING = 2  # a formula may use another function, but that one no third
_X_PRIME, _Y = Symbol("x'"), Symbol("y")


class _Definition(NamedTuple):
    head: Applied
    body: Expr


class Definitions:
    """A name that is defined twice has cases, and is then not used at all."""

    def __init__(self) -> None:
        self._by_name: dict[str, _Definition | None] = {}
        self._curves: set[Expr] = set()  # what y was said to be
        self._primes_are_names = False  # beside x', y' is a new coordinate
        self._values: dict[Expr, Expr] = {}  # of the terms stated so far

    def note(self, link: Link) -> None:
        head, body = bare(link.left), link.right
        self._primes_are_names |= _X_PRIME in unknowns(link.relation)
        if head == _Y and link.sign == "=" and unknowns(body):
            self._curves.add(body)
        if link.sign != "=" or link.relation.modulus or not isinstance(head, Applied):
            return
        if all(map(is_closed, head.args)):
            if head.name in self._by_name and reuses_a_name(link):
                self._by_name[head.name] = None
            last = link.claim.relation.sides[-1]
            if is_closed(last):
                self._values[_numbered(head)] = last
        elif self._by_name.get(head.name) == (head, body):
            return  # said again
        elif link.place == 0 and link.claim.role in (Role.GIVEN, Role.DEFINED, Role.SUPPOSED):
            is_first = head.name not in self._by_name and link.claim.role is not Role.SUPPOSED
            self._by_name[head.name] = (
                _Definition(head, body) if is_first and _is_definition(link, head) else None
            )
        elif link.place == 0 and self._brings_new_letters(head, body):
            self._by_name[head.name] = None  # a textbook's S_n = n(a + l)/2 may be of another sequence

    def _brings_new_letters(self, head: Applied, body: Expr) -> bool:
        definition = self._by_name.get(head.name)
        if not definition or definition.head != head:
            return False
        letters = [
            {part for part in walk(each) if isinstance(part, Symbol)} for each in (body, definition.body)
        ]
        return head.name.endswith("_") and not letters[0] <= letters[1]

    def derivative_of(self, use: Expr) -> Expr | None:
        """What f'(x) or dy/dx is, where f or y has a formula."""
        match use:
            case Applied(name, (place,)) if name.endswith("'") and (
                definition := self._by_name.get(name[:-1])
            ):
                letter = definition.head.args[0]
                return substitute(sole_derivative(definition.body, letter), {letter: place})
            case _ if len(self._curves) == 1 and spell(use) in ("dy/dx", "y'") and not self._primes_are_names:
                return sole_derivative(next(iter(self._curves)), Symbol("x"))
        return None

    def is_defined_by(self, link: Link) -> bool:
        return any(each and each.body is link.right for each in self._by_name.values())

    def expanded(self, expr: Expr) -> Expr:
        """With each function replaced by its formula, and each term by its recurrence."""
        return self._expand(expr) if self._by_name and has_kind(expr, Applied) else expr

    def is_coupled(self, expr: Expr) -> bool:
        """Whether a sequence in it is defined by way of another. Their first terms often stand apart."""
        used = (self._by_name.get(part.name) for part in walk(expr) if isinstance(part, Applied))
        return any(
            isinstance(part, Applied) and part.name.endswith("_") and part.name != each.head.name
            for each in used
            if each
            for part in walk(each.body)
        )

    def formula_for(self, expr: Expr) -> str:
        used = (self._by_name.get(part.name) for part in walk(expr) if isinstance(part, Applied))
        return " and ".join(
            dict.fromkeys(f"{spell(each.head)} = {spell(each.body)}" for each in used if each)
        )

    def _expand(self, expr: Expr, within: tuple[str, ...] = ()) -> Expr:
        """`within` are the functions whose formulas it is part of."""
        if not has_kind(expr, Applied, Either):
            return expr
        expr = with_children(expr, lambda child: self._expand(child, within))
        is_new = isinstance(expr, Applied) and expr.name not in within and len(within) < _MAX_NESTING
        definition = self._by_name.get(expr.name) if is_new and isinstance(expr, Applied) else None
        values = definition and isinstance(expr, Applied) and _matched(definition.head, expr)
        if not definition or not values:
            return expr
        body = substitute(definition.body, values)
        if contents(body).size <= MAX_TOKENS:
            body = self._with_terms(self._expand(body, (*within, definition.head.name)))
        is_recurrence = has_kind(body, Applied)
        return expr if is_recurrence or contents(body).size > MAX_TOKENS else body

    def _with_terms(self, expr: Expr) -> Expr:
        expr = with_children(expr, self._with_terms)
        return self._values.get(_numbered(expr), expr) if isinstance(expr, Applied) else expr


def _is_definition(link: Link, head: Applied) -> bool:
    letters = {letter for arg in head.args for letter in unknowns(arg)}
    uses_letters = any(part in letters for part in walk(link.right))
    is_whole = not English.holds_in_part.match(link.claim.after) or (
        head.name.endswith("_") and English.from_some_term.match(link.claim.after)
    )
    return (
        uses_letters
        and bool(is_whole)
        and not is_an_alternative(link)
        and not English.sets_a_condition.search(link.claim.sentence)
    )


def _matched(head: Applied, use: Applied) -> dict[Expr, Expr]:
    """What the letters of f(x, y) or a_{n+1} stand for in f(2, 3) or a_5."""
    if len(head.args) != len(use.args):
        return {}
    if all(isinstance(arg, Symbol) for arg in head.args) and len({*head.args}) == len(head.args):
        return dict(zip(head.args, use.args, strict=True))
    if len(head.args) > 1 or len(letters := unknowns(head.args[0])) != 1 or not head.name.endswith("_"):
        return {}
    (letter,) = letters
    at_zero, at_one = (value_of(head.args[0], {letter: fmpq(n)}) for n in (0, 1))
    index = value_of(use.args[0])
    if not (isinstance(at_zero, fmpq) and isinstance(index, fmpq) and at_one == at_zero + 1):
        return {}
    return {letter: number(fraction(index - at_zero))}


def _numbered(term: Applied) -> Applied:
    """With its indices worked out: a_{2+1} as a_3."""
    values = [value_of(arg) for arg in term.args]
    args = (
        number(fraction(v)) if isinstance(v, fmpq) else arg for arg, v in zip(term.args, values, strict=True)
    )
    return Applied(term.name, tuple(args))
