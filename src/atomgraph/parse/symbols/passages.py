"""A text as passages of mathematics, and the words round them."""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

from atomgraph.language.english import English
from atomgraph.maths.grammar import Alphabet
from atomgraph.maths.notation import NESTING, MathKind
from atomgraph.maths.parser import read_tokens
from atomgraph.maths.tokens import MathToken
from atomgraph.maths.tree import Expr, Number, Relation, Unread, is_closed
from atomgraph.parse.symbols.runs import Run, find_runs
from atomgraph.parse.text.glossing import GlossedText
from atomgraph.span import Span

# What stands in the wording for each passage.
RELATION, VALUE, EXPRESSION = "⊜", "⊙", "⊗"


class Passage(NamedTuple):
    """One expression or relation. A line such as "= 12" has the last side above it for its first."""

    expr: Expr
    span: Span
    is_tex: bool
    at: int  # its place in the wording
    continues: bool = False
    is_continued: bool = False
    words: int = 0  # for a relation in words, how far before `at` they start
    is_symbolic: bool = False  # the reader of prose arithmetic leaves it alone

    @property
    def in_words(self) -> bool:
        return self.words > 0


class Mathematics(NamedTuple):
    """`wording` is the text in lower case, without markup, and with one mark for each passage."""

    passages: tuple[Passage, ...] = ()
    wording: str = ""

    def before(self, passage: Passage, reach: int = 200) -> str:
        start = passage.at - passage.words
        return self.wording[max(0, start - reach) : start]

    def after(self, passage: Passage, reach: int = 200) -> str:
        return self.wording[passage.at + 1 : passage.at + 1 + reach]


NO_MATHEMATICS = Mathematics()
_CLAUSE_END = re.compile(r"[.,;:?!(\n⊜⇒] ")
_ENDS_A_REMARK = re.compile(r"(?::|\. \n)[ \n]*\Z")
_NAMES_AN_EXPRESSION = re.compile(r"⊗ :[ \n]*\Z")
_MAX_GAP = 100  # characters of wording between a line and the "=" that carries it on


def read_mathematics(seen: GlossedText, parts: Iterable[Span], alphabet: Alphabet) -> Mathematics:
    passages: list[Passage] = []
    pieces: list[str] = []
    length = 0
    for item in (item for part in parts for item in find_runs(seen, part)):
        if isinstance(item, Run):
            passages.append(_passage(item, length, alphabet))
            item = mark_of(passages[-1].expr)
        pieces.append(item)
        length += len(item) + 1
    read = Mathematics(tuple(passages), " ".join(pieces))
    passages = [*_in_context(read)]
    for index, following in enumerate(passages[1:]):
        if following.continues:
            passages[index] = passages[index]._replace(is_continued=True)
    return read._replace(passages=tuple(passages))


def _passage(run: Run, at: int, alphabet: Alphabet) -> Passage:
    tokens = run.tokens
    expr = read_tokens(_unwrapped(tokens), alphabet)
    if run.is_cut_short:
        expr = _with_side_unread(expr, -1)
    if run.starts_late:
        expr = _with_side_unread(expr, 0)
    return Passage(
        expr, Span(tokens[0].start, tokens[-1].end), run.is_tex, at, tokens[0].kind is MathKind.RELATION
    )


def _unwrapped(tokens: list[MathToken]) -> list[MathToken]:
    """Without braces that only box a whole relation: \\boxed{x = 5}."""
    if tokens[0].name != "{" or len(tokens) < 3:
        return tokens
    depths = accumulate(NESTING.get(token.kind, 0) for token in tokens[:-1])
    return tokens[1:-1] if all(depths) else tokens


def mark_of(expr: Expr) -> str:
    return RELATION if isinstance(expr, Relation) else VALUE if is_closed(expr) else EXPRESSION


def _in_context(read: Mathematics) -> Iterator[Passage]:
    """Each passage with the side that it carries on from, and without the sides that run into words."""
    above = None  # the last passage that a line may carry on from
    for passage in read.passages:
        expr = passage.expr
        if passage.continues and isinstance(expr, Relation):
            if above and _carries_on(read.wording[above.at + 1 : passage.at]):
                last = above.expr.sides[-1] if isinstance(above.expr, Relation) else above.expr
                expr = Relation((last, *expr.sides[1:]), expr.signs, expr.modulus, span=expr.span)
            else:
                passage = passage._replace(continues=False)
        if isinstance(expr, Relation):
            if not passage.continues and ends_a_phrase(expr.sides[0], read.before(passage, _MAX_GAP)):
                expr = _with_side_unread(expr, 0)
            if English.works_on_last.match(read.after(passage, 30)):
                expr = _with_side_unread(expr, -1)
        yield (passage := passage if expr is passage.expr else passage._replace(expr=expr))
        if isinstance(expr, Relation) or read.after(passage, 2) == " \n":
            above = passage


def ends_a_phrase(first: Expr, before: str) -> bool:
    """Whether the first side only ends a phrase: "half of 8 = 4", "Term 2 = 3²", "Divisors of 24 = 8"."""
    clause = _CLAUSE_END.split(before)[-1]
    if English.works_on_next.search(clause) or (
        isinstance(first, Number) and English.numbers_next.search(clause)
    ):
        return True
    return (
        English.noun_phrase.match(clause) is not None and not English.verb.search(clause) and is_closed(first)
    )


def _carries_on(gap: str) -> bool:
    """Whether a line that starts with "=" follows from the one above, with at most a remark between."""
    if len(gap) >= _MAX_GAP or English.turns_to_a_part.search(gap):
        return False
    is_heading = gap.startswith(" :") or _NAMES_AN_EXPRESSION.search(gap)  # "For n = 4:", "Now f(a) g(a):"
    return not gap.strip(" \n;,") or (not is_heading and _ENDS_A_REMARK.search(gap) is not None)


def _with_side_unread(expr: Expr, index: int) -> Expr:
    if not isinstance(expr, Relation):
        return expr
    sides = [*expr.sides]
    sides[index] = Unread(span=sides[index].span)
    return Relation(tuple(sides), expr.signs, expr.modulus, span=expr.span)
