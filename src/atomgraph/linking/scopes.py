"""The arithmetic in force. With a modulus, a base or a sign of the problem's own, 5 + 4 need not be 9."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from atomgraph.maths.evaluation import value_of
from atomgraph.maths.limits import UnreadError
from atomgraph.maths.tree import Call, Expr, Number, Relation, Symbol, contents, unknowns, walk
from atomgraph.maths.values import integer
from atomgraph.parse.passages import Mathematics
from atomgraph.parse.words import any_of


class Scope(NamedTuple):
    """A modulus or a base of 0 is one that is spoken of, and whose value is not known."""

    moduli: frozenset[int] = frozenset()
    bases: frozenset[int] = frozenset()
    own_signs: frozenset[str] = frozenset()  # such as * in "a * b = ab + a + b"

    @property
    def is_ordinary(self) -> bool:
        return not any(self)


_NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_MODULUS = re.compile(
    r"\b(?:mod|modulo|modulus(?= ⊙)|field (?:with|of)"
    r"|(?:remainder|residue)s?\b[^.?]{0,80}?\b(?:divided |division |divid(?:e|ing) [^.?]{0,30}?)by)"
    r" (?P<value>[⊙⊗]|\w+)"
)
_SOME_MODULUS = any_of(r"modular|congruent to ⊙|(?:congruence|residue) class|clock arithmetic|parity")
_LAST_DIGITS = any_of(r"(?:units?|ones?|tens|hundreds|last|final|rightmost) (?:(?:⊙|two|three|four) )?digit")
_NAMED_BASES = {"binary": 2, "ternary": 3, "octal": 8, "hexadecimal": 16}
_BASE = any_of(rf"bases? (?P<value>[⊙⊗]|{'|'.join(_NUMBER_WORDS)})", rf"(?P<named>{'|'.join(_NAMED_BASES)})")
_OF_NUMERALS = any_of(r"digit|numeral|represent|express|convert|written|integer|number|in base")
_DEFINES_A_SIGN = any_of(r"defined?\b|means?\b|operat(?:ion|or)|denote|represent|stands? for")
_SIGNS = re.compile(r"[-+*∗×·÷/]|\\(?:ast|times|cdot|div)")
_TRIANGLE_BETWEEN = re.compile(r"\b[a-z] ?(\\triangle|\\Delta|△|Δ) ?[a-z]\b")  # elsewhere it starts a name
_STARS = frozenset({"*", "∗", "\\ast"})  # between letters they are a problem's own, with no word to say so


def widenings(text: Mathematics) -> Iterator[tuple[int, Scope]]:
    """Each place in the wording where another arithmetic comes in. It stays for the rest of the text."""
    values = {passage.at: passage.expr for passage in text.passages}

    def named(found: re.Match[str]) -> int:
        if found["value"] in _NUMBER_WORDS:
            return _NUMBER_WORDS.index(found["value"])
        return _whole(values.get(found.start("value")))

    for found in _MODULUS.finditer(text.wording):
        divisor = values.get(found.start("value"))
        is_polynomial = isinstance(divisor, Call) and unknowns(divisor)
        if not is_polynomial:
            yield found.start(), Scope(moduli=frozenset({named(found)}))
    for found in _SOME_MODULUS.finditer(text.wording):
        yield found.start(), Scope(moduli=frozenset({0}))
    for found in _LAST_DIGITS.finditer(text.wording):
        yield found.start(), Scope(moduli=frozenset({10}))
    if _OF_NUMERALS.search(text.wording):
        for found in _BASE.finditer(text.wording):
            yield found.start(), Scope(bases=frozenset({_NAMED_BASES.get(found["named"]) or named(found)}))
    for passage in text.passages:
        for part in walk(passage.expr) if _may_widen(passage.expr) else ():
            match part:
                case Relation(modulus=modulus) | Call("mod", (_, modulus)) if modulus:
                    yield passage.at, Scope(moduli=frozenset({_whole(modulus)}))
                case Number(base=base) if base != 10:
                    yield passage.at, Scope(bases=frozenset({base}))


def _may_widen(expr: Expr) -> bool:
    held = contents(expr)
    return held.has_base or "mod" in held.calls or (isinstance(expr, Relation) and expr.modulus is not None)


def own_signs(problem: Mathematics, text: str) -> frozenset[str]:
    """The signs that a problem puts between two letters, to give them a meaning of its own."""
    found = {*_TRIANGLE_BETWEEN.findall(text)}
    for passage in problem.passages:
        match passage.expr.sides[0] if isinstance(passage.expr, Relation) else passage.expr:
            case Call("+" | "*" | "/", (Symbol(), Symbol() | Call("-", (Symbol(),)))) as head:
                found.update(_SIGNS.findall(head.span.of(text)))
    return frozenset(found if _DEFINES_A_SIGN.search(problem.wording) else found & _STARS)


def joined(a: Scope, b: Scope) -> Scope:
    return Scope(a.moduli | b.moduli, a.bases | b.bases, a.own_signs | b.own_signs)


def _whole(expr: Expr | None) -> int:
    value = value_of(expr) if expr else None
    try:
        return abs(integer(value)) if value is not None else 0
    except UnreadError:
        return 0
