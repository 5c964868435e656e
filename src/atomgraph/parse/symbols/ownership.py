"""Which passages are in symbols, and so are no business of the reader of prose arithmetic."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache

from atomgraph.language.english import English
from atomgraph.maths.tree import (
    Applied,
    Call,
    Expr,
    Matrix,
    Relation,
    Symbol,
    Unread,
    contents,
    has_call,
    has_kind,
    walk,
)
from atomgraph.parse.prose.syntax import Kind, Sentence, Token
from atomgraph.parse.symbols.passages import Mathematics, Passage
from atomgraph.span import Span

_ARITHMETIC = frozenset({"+", "-", "*", "implicit", "/", "frac", "^", "()", "%", "°", "unit", ":", "…"})
_OPERANDS = (Kind.NUMBER, Kind.VARIABLE)
# Each starts on one class of characters, to which a search can skip.
_SIGNS_OF_SYMBOLS = (
    r"[\\^_|√∛π≡≠≤≥±∈∣⌊⌈α-ω²³⁴₁₂…]",
    r"[<>](?<![<>].)(?![<>])",
    r"[0-9)](?:!|:[0-9]| ?\+ ?\.\.\.)",
    r"\n *=",
    r"\[[0-9]+[./][0-9]+\]",  # a floor
    r"/(?<=[-+][0-9]/)[0-9]+[-+][0-9]|/(?<=[-+][0-9]{2}/)[0-9]+[-+][0-9]",  # 11-3/6-2
    # A letter alone that is no word, and no sign for times.
    r"[^A-Za-z'’](?![a-z]{3})(?:[B-HJ-WYZb-wyz]|[AIa](?! +[a-z$0-9]|['’])|[xX](?! ?[$(]?[0-9])|[A-Z]{2,3}"
    r"|[a-z]{2}(?= ?[-+=)]))(?![A-Za-z])",
)
_SEARCHES = [re.compile(sign).search for sign in _SIGNS_OF_SYMBOLS]


@lru_cache(maxsize=2)  # the problem is asked about again for each solution
def may_hold_symbols(text: str) -> bool:
    """A quick look. Most stories have nothing but words and arithmetic, and need no second reading."""
    return any(word in text for word in English.signs_of_symbols.split("|")) or any(
        search(" " + text) for search in _SEARCHES
    )


def is_symbolic_problem(problem: Mathematics) -> bool:
    """Whether it is put in symbols. A story may name a letter, or write a fraction in TeX."""
    return any(
        (isinstance(p.expr, Relation | Call | Applied) and _has_letters(p.expr) and _is_formula(p))
        or (p.is_tex and (_is_advanced(p.expr) or has_call(p.expr, "+", "*", "^")))
        for p in problem.passages
    )


def with_symbols_marked(text: Mathematics, in_symbolic_problem: bool) -> Mathematics:
    marked = (
        p._replace(is_symbolic=True) if _is_in_symbols(p, in_symbolic_problem) else p for p in text.passages
    )
    return text._replace(passages=tuple(marked))


def _is_in_symbols(passage: Passage, in_symbolic_problem: bool) -> bool:
    """In a story, linear algebra stays with the prose too, as its numbers have units and sources."""
    expr = passage.expr
    if not isinstance(expr, Relation) and not passage.is_tex:
        return in_symbolic_problem and _is_formula(passage) and (_has_letters(expr) or _is_advanced(expr))
    is_tex_relation = passage.is_tex and isinstance(expr, Relation | Unread)
    return (in_symbolic_problem and (is_tex_relation or _has_letters(expr))) or _is_advanced(expr)


def is_arithmetic(expr: Expr) -> bool:
    return not _has_letters(expr) and not _is_advanced(expr)


def without_symbols(sentences: Sequence[Sentence], text: Mathematics) -> list[Sentence]:
    """The sentences without what was read from symbolic passages. Their tokens stay."""
    symbolic = [passage for passage in text.passages if passage.is_symbolic]
    ends = [passage.span.end for passage in symbolic]

    def is_prose(span: Span | Token) -> bool:
        index = bisect_right(ends, span.start)
        return index == len(ends) or span.end <= symbolic[index].span.start

    def may_calculate(sentence: Sentence) -> bool:
        """Whether two operands stand in prose, with no symbols between them."""
        operands = [token for token in sentence.tokens if token.kind in _OPERANDS and is_prose(token)]
        return len({bisect_right(ends, token.start) for token in operands}) < len(operands)

    def in_prose(sentence: Sentence) -> Sentence:
        if is_prose(sentence.span):
            return sentence._replace(equations=tuple(sentence.equations))
        quantities = tuple([quantity for quantity in sentence.quantities if is_prose(quantity.span)])
        equations = (
            tuple(e for e in sentence.equations if is_prose(e.span)) if may_calculate(sentence) else ()
        )
        return sentence._replace(quantities=quantities, equations=equations)

    return [*map(in_prose, sentences)]


def _is_formula(passage: Passage) -> bool:
    """In plain text, "5m" or "3/h" may be an amount with its unit."""
    return passage.is_tex or any(
        isinstance(part, Relation | Applied)
        or (isinstance(part, Call) and part.name not in ("implicit", "/", "()", "-", "°", "%"))
        for part in walk(passage.expr)
    )


def _has_letters(expr: Expr) -> bool:
    return has_kind(expr, Symbol, Applied)


def _is_advanced(expr: Expr) -> bool:
    held, has_modulus = contents(expr), isinstance(expr, Relation) and expr.modulus is not None
    return not held.calls <= _ARITHMETIC or Matrix in held.kinds or held.has_base or has_modulus
