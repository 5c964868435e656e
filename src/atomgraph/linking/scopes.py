"""The arithmetic in force. With a modulus, a base or a sign of the text's own, 5 + 4 need not be 9."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from flint import fmpz

from atomgraph.language.cues import Cue
from atomgraph.language.english import English
from atomgraph.linking.own_signs import signs_brought_in
from atomgraph.maths.evaluation import value_of
from atomgraph.maths.limits import UnreadError
from atomgraph.maths.tree import Call, Expr, Number, Relation, contents, unknowns, walk
from atomgraph.maths.values import integer
from atomgraph.parse.symbols.passages import Mathematics


class Scope(NamedTuple):
    """A modulus or a base of 0 is one that is spoken of, and whose value is not known."""

    moduli: frozenset[int] = frozenset()
    bases: frozenset[int] = frozenset()
    own_signs: frozenset[str] = frozenset()  # such as * in "a * b = ab + a + b"

    @property
    def is_ordinary(self) -> bool:
        return not any(self)


_RING = Cue(
    r"(?:\\mathbb\{?(?:Z|(?P<field>F))\}?|ℤ|\bZ(?=_\{?[0-9]+\}?(?:\$| [a-z×]|[.,?]| ?\\times)))"
    r"(?:_\{?| ?/ ?\(?)(?P<size>[1-9][0-9]{1,5}|[2-9]|[a-z]\b)"
    r"|𝔽_|\bGF\}?\(",
    needs="mathbb Z_ ℤ 𝔽 GF",
)


def widenings(text: Mathematics, written: str) -> Iterator[tuple[int, Scope]]:
    """Each place in the wording where another arithmetic comes in. It stays for the rest of the text."""
    values = {passage.at: passage.expr for passage in text.passages}

    def named(found: re.Match[str]) -> int:
        return English.named_sizes.get(found["value"]) or _whole(values.get(found.start("value")))

    for found in English.modulus.find_all(text.wording):
        divisor = values.get(found.start("value"))
        is_polynomial = isinstance(divisor, Call) and unknowns(divisor)
        if not is_polynomial:
            yield found.start(), Scope(moduli=frozenset({named(found)}))
    for found in English.some_modulus.find_all(text.wording):
        yield found.start(), Scope(moduli=frozenset({0}))
    for found in English.last_digits.find_all(text.wording):
        yield found.start(), Scope(moduli=frozenset({10}))
    if (bases := [*English.base.find_all(text.wording)]) and English.of_numerals.search(text.wording):
        for found in bases:
            yield found.start(), Scope(bases=frozenset({named(found)}))
    yield from _rings(text, written)
    yield from ((at, Scope(own_signs=signs)) for at, signs in signs_brought_in(text, written))
    for passage in text.passages:
        for part in walk(passage.expr) if _may_widen(passage.expr) else ():
            match part:
                case Relation(modulus=modulus) | Call("mod", (_, modulus)) if modulus:
                    yield passage.at, Scope(moduli=frozenset({_whole(modulus)}))
                case Number(base=base) if base != 10:
                    yield passage.at, Scope(bases=frozenset({base}))


def _rings(text: Mathematics, written: str) -> Iterator[tuple[int, Scope]]:
    """The integers modulo n, and finite fields, whose size need not be the modulus: in GF(4), 1 + 1 = 0."""
    for found in _RING.find_all(written):
        index = bisect_right(text.passages, found.start(), key=lambda passage: passage.span.start)
        size = found["size"] or ""
        is_known = size.isdigit() and (not found["field"] or fmpz(size).is_prime())
        at = text.passages[index - 1].at if index else 0
        yield at, Scope(moduli=frozenset({int(size) if is_known else 0}))


def _may_widen(expr: Expr) -> bool:
    held = contents(expr)
    return held.has_base or "mod" in held.calls or (isinstance(expr, Relation) and expr.modulus is not None)


def joined(a: Scope, b: Scope) -> Scope:
    return Scope(a.moduli | b.moduli, a.bases | b.bases, a.own_signs | b.own_signs)


def _whole(expr: Expr | None) -> int:
    value = value_of(expr) if expr else None
    try:
        return abs(integer(value)) if value is not None else 0
    except UnreadError:
        return 0
