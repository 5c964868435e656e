"""Relations that are written in words: "91 is prime", "the remainder when 58 is divided by 9 is 4".

Each template is matched against the wording, in which ⊙ is a value, ⊗ an expression and ⊜ a relation.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache, partial

from atomgraph.language.english import English
from atomgraph.maths.amounts import with_remainder
from atomgraph.maths.readings import signs_chosen
from atomgraph.maths.tree import (
    Call,
    Expr,
    Listing,
    Number,
    Relation,
    Symbol,
    Unread,
    bare,
    call,
    children,
    has_call,
    is_closed,
    number,
    substitute,
    unknowns,
)
from atomgraph.parse.symbols.passages import Mathematics, Passage
from atomgraph.span import Span

_Sides = tuple[Expr, str, Expr]
_Build = Callable[..., _Sides]


def _is_a(kind: str, sign: str = "∈") -> _Build:
    return lambda value: (value, sign, Call(kind))


def _of_all(operation: str) -> _Build:
    return lambda *values: (call(operation, *values[:-1]), "=", values[-1])


def _related(sign: str) -> _Build:
    def build(left: Expr, right: Expr) -> _Sides:
        return left, sign, right

    return build


def _leaves(dividend: Expr, remainder: Expr, divisor: Expr) -> _Sides:
    return call("mod", dividend, divisor), "=", remainder


def _has_quotient(dividend: Expr, divisor: Expr, quotient: Expr, remainder: Expr) -> _Sides:
    return call("+", call("*", divisor, quotient), remainder), "=", dividend


def _integers_between(count: Expr, first: Expr, last: Expr) -> _Sides:
    return call("+", last, call("-", first), number(1)), "=", count


def _has_size(listed: Expr, count: Expr) -> _Sides:
    return _counted(*{*children(listed)}, count)


def _is_worth(old: Expr, new: Expr) -> _Sides:
    """Two forms of one value. `new` may go on as an equation: "..., which simplifies to √625 = 25"."""
    if isinstance(old, Number) and has_call(new, "%"):
        return Unread(), "=", Unread()  # "4, which is 25%"
    return old, "=", new.sides[0] if isinstance(new, Relation) and is_closed(new) else new


def _are_irreducible(first: Expr, *rest: Expr) -> _Sides:
    """That the polynomials listed, or the factors that an equation ends on, do not factor."""
    product = first.sides[-1] if isinstance(first, Relation) else None
    factors = map(bare, children(product)) if isinstance(product, Call) and product.name == "implicit" else ()
    return Listing(tuple(factors) if product else (first, *rest), "{}"), "⊂", Call("irreducibles")


def _with_remainder(division: Expr, remainder: Expr) -> _Sides:
    """The last link of a chain, and the remainder that is said to go with it."""
    *_, left, quotient = children(division)
    return left, "=", with_remainder(left, quotient, remainder) if isinstance(remainder, Number) else Unread()


def _is_product(whole: Expr, product: Expr) -> _Sides:
    """A number and its factors, as in "12 is 2² × 3". With any other right side, "is" may only describe."""
    is_factored = isinstance(whole, Number) and isinstance(product, Call) and product.name in ("*", "^")
    return (whole, "=", product) if is_factored else (Unread(), "=", Unread())


def _counted(*values: Expr) -> _Sides:
    """How many values are listed, against the count that ends them. ±3 counts twice."""
    return number(sum(len(signs_chosen(value)) for value in values[:-1])), "#", values[-1]


def _put_in(value: Expr, equation: Expr) -> _Sides:
    """The equation, or the polynomial set to zero, with x = 3 put in."""
    sides = equation.sides if isinstance(equation, Relation) else (equation, number(0))
    letter, *_, root = children(value)
    if not isinstance(letter, Symbol) or len(sides) > 2:
        return Unread(), "=", Unread()
    return substitute(sides[0], {letter: root}), "=", substitute(sides[1], {letter: root})


def _lists(name: str, *fixed: Expr, arguments: int = 1) -> _Build:
    """That a set, named by its first values, has the rest for its members."""
    return lambda *values: (call(name, *fixed, *values[:arguments]), "=", Listing(values[arguments:], "{}"))


# Each takes the passages that its template matched, in order.
_MEANINGS: dict[str, _Build] = {
    "multiple": lambda *n: (n[-1], "∣", call("gcd", *n[:-1]) if n[2:] else n[0]),
    "no multiple": lambda *n: (n[1], "∤", n[0]),
    "divisor": _related("∣"),
    "no divisor": _related("∤"),
    "even": partial(_related("∣"), number(2)),
    "odd": partial(_related("∤"), number(2)),
    "all prime": lambda *n: (Listing(n, "{}"), "∈", Call("primes")),
    "coprime": lambda *n: _of_all("gcd")(*n, number(1)),
    "leaves": _leaves,
    "quotient": _has_quotient,
    "remainder": _with_remainder,
    "divisors": _lists("divisors"),
    "prime factors": _lists("some divisors"),
    "primes below": _lists("primes between", number(1)),
    "primes between": _lists("primes between", arguments=2),
    "multiples between": lambda n, a, b, *rest: _lists("multiples between", arguments=3)(a, b, n, *rest),
    "integers between": _integers_between,
    "size": _has_size,
    "count": _counted,
    "roots": lambda *roots: (Call("roots"), "∋", Listing(roots, "{}")),
    "roots of": lambda _, *roots: (Call("roots"), "∋", Listing(roots, "{}")),
    "satisfies": _put_in,
    "irreducible": _are_irreducible,
    "product": _is_product,
    "worth": _is_worth,
}
_MEANINGS |= {kind: _is_a(f"{kind}s") for kind in ("prime", "square", "cube")}
_MEANINGS |= {f"no {kind}": _is_a(f"{kind}s", "∉") for kind in ("prime", "square", "cube")}
_MEANINGS |= {name: _of_all(name) for name in ("+", "mod", "gcd", "lcm")}
_MEANINGS |= {name: _of_all(f"the {name}") for name in ("mean", "digit sum", "number of divisors")}


def find_worded(text: Mathematics) -> Iterator[Passage]:
    """The relations in words. Each stands in the wording where its last word does."""
    by_place = {passage.at: passage for passage in text.passages}
    for cues, templates in English.worded_relations.items() if by_place else ():
        if not any(cue in text.wording for cue in cues.split("|")):
            continue
        for template, meaning in templates.items():
            for found in _compiled(template).finditer(text.wording):
                parts = [by_place[at] for at in range(*found.span()) if at in by_place]
                left, sign, right = _MEANINGS[meaning](*(part.expr for part in parts))
                if not isinstance(right, Relation | Unread) and (
                    sign != "=" or unknowns(left) == unknowns(right)
                ):
                    span = Span(parts[0].span.start, parts[-1].span.end)
                    relation = Relation((left, right), (sign,), span=span)
                    yield Passage(relation, span, False, found.end() - 1, words=len(found[0]) - 1)


@cache
def _compiled(template: str) -> re.Pattern[str]:
    for name, pattern in English.worded_parts.items():
        template = template.replace(name, pattern)
    return re.compile(template)
