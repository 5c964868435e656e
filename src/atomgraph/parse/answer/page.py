"""A reply, laid out in sentences and the values that they mention. Only its end is ever laid out."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from atomgraph.language.cues import Cue
from atomgraph.language.english import English
from atomgraph.maths.tree import (
    Expr,
    Relation,
    Symbol,
    Words,
    children,
    is_closed,
    is_read,
    unknowns,
)
from atomgraph.parse.answer.markers import trimmed, without_delimiters
from atomgraph.parse.answer.math_runs import MathRun, find_math_runs, last_side
from atomgraph.parse.answer.measures import measure_after
from atomgraph.parse.answer.question import PosedQuestion
from atomgraph.parse.answer.spelled import SPELLED
from atomgraph.parse.answer.stated import MAX_ANSWER, is_list, is_working, rational_of
from atomgraph.parse.answer.words import WORDS
from atomgraph.parse.text.tex import Region, find_regions
from atomgraph.span import Span

_ABBREVIATED = "".join(
    rf"(?<!\b{word})" for word in (*English.titles, "approx", "i\\.e", "e\\.g", "sq", "[ap]\\.m")
)
_STOP = re.compile(
    rf"(?=[.?!\n。．？！])(?:(?i:{_ABBREVIATED})[.?!](?<!\.\.\.)(?<![0-9]!(?= ?[-+*/=a-z]))[*\"”)]{{0,3}}"
    r"(?=\s|\Z|<)"
    r"|(?<=[ap]\.m)\.(?=\s+[A-Z])|[\n。？！]|．(?![0-9]))|(?:(?<=\$\$)|(?<=\\\])) (?=[A-Z][a-z])"
)
_ENDS_ON_A_STOP = re.compile(r"\.\s*(?:\\end\{[a-z]+\*?\}\s*)?\Z")
_HAS_CONTENT = re.compile(r"[^\W_]|[∅∞½-¾]")
_LINE_NUMBER = re.compile(r"[\s#*>-]*(?:\(?[0-9]{1,2}[.)]|\(?[a-hivx]{1,3}\))(?=\**\s+\S|\**\s*\Z)")
_NAMED = Cue(rf"{WORDS.label} \(?\Z")
_ADJECTIVE = re.compile(r"-(?:sided|digit|gon|step|element|letter)")
_RESULT_OF = re.compile(r"(?:=|≈|>>|\\approx)(?:[\s$*]|\\[()\[\]])*\Z")
_MAX_MENTIONS = 60  # at the end of one sentence


class Mention(NamedTuple):
    """A value that a sentence gives. Of a chain of equations, that is its last side."""

    text: str  # with its unit
    span: Span
    outer: Span  # of all the formula, with its delimiters and unit
    tree: Expr
    whole: Expr  # of all the formula
    is_result: bool = False  # it follows an "="
    in_words: bool = False


class Page:
    """`span` is the reply in `text`."""

    def __init__(self, text: str, span: Span, question: PosedQuestion) -> None:
        self.text, self.span, self.question = text, span, question
        self._mentions: dict[Span, list[Mention]] = {}

    @cached_property
    def _regions(self) -> list[Region]:
        return [*find_regions(self.text, self.span)]

    def regions_in(self, span: Span) -> Sequence[Region]:
        first = bisect_left(self._regions, span.start, key=lambda region: region.outer.start)
        return self._regions[
            first : bisect_right(self._regions, span.end, key=lambda region: region.outer.end)
        ]

    def _region_at(self, position: int) -> Region | None:
        index = bisect_right(self._regions, position, key=lambda region: region.outer.end)
        is_inside = index < len(self._regions) and self._regions[index].outer.start <= position
        return self._regions[index] if is_inside else None

    def sentence_from(self, start: int, limit: int) -> Span:
        """To the first stop that follows some content, and is outside TeX."""
        content = _HAS_CONTENT.search(self.text, start, limit)
        position = content.start() if content else limit
        while stop := _STOP.search(self.text, position, limit):
            has_tex = any(self.text.find(sign, self.span.start, stop.start()) >= 0 for sign in "$\\")
            if not (region := has_tex and self._region_at(stop.start())):
                return Span(start, stop.end())
            position = min(limit, region.outer.end)
            if _ENDS_ON_A_STOP.search(self.text, stop.start(), region.inner.end) and stop[0] != "\n":
                return Span(start, position)
        return Span(start, limit)

    def sentences(self, within: Span) -> list[Span]:
        """A line that ends on a colon, or that leads into a display, goes on in the next."""
        found: list[Span] = []
        start = region.outer.start if (region := self._region_at(within.start)) else within.start
        start = max(start, within.start - MAX_ANSWER, self.span.start)
        while _HAS_CONTENT.search(self.text, start, within.end):
            sentence = self.sentence_from(start, within.end)
            written, start = sentence.of(self.text), sentence.end
            sentence = Span(sentence.end - len(written.lstrip()), sentence.start + len(written.rstrip()))
            if found and self._leads_into(found[-1], sentence):
                sentence = Span(found.pop().start, sentence.end)
            found.append(sentence)
        return found

    def _leads_into(self, line: Span, following: Span) -> bool:
        if _LINE_NUMBER.fullmatch(self.text, *line):
            return True
        is_display = self.text.startswith(("$$", "\\[", "\\begin"), following.start)
        return is_display and (self.text[line.end - 1].isalpha() or self.text[line.end - 1] in ":,")

    def read(self, span: Span) -> tuple[str, Expr]:
        written = without_delimiters(span.of(self.text))
        return written, self.question.read(written)

    def mentions(self, sentence: Span) -> list[Mention]:
        if sentence not in self._mentions:
            numbered = _LINE_NUMBER.match(self.text, *sentence)
            body = (
                Span(numbered.end(), sentence.end) if numbered and numbered.end() < sentence.end else sentence
            )
            formulas = [*find_math_runs(self.text, body, self.regions_in(body))][-_MAX_MENTIONS:]
            found = [*filter(None, map(self._mention, formulas)), *self._spelled(body, formulas)]
            self._mentions[sentence] = sorted(found, key=lambda mention: mention.span)
        return self._mentions[sentence]

    def _mention(self, formula: MathRun) -> Mention | None:
        inner, outer = formula
        before = self.text[max(self.span.start, outer.start - 12) : outer.start]
        if _NAMED.search(before) or _ADJECTIVE.match(self.text, outer.end):
            return None
        written, whole = self.read(inner)
        span = inner if self._stands_whole(whole) else trimmed(self.text, last_side(self.text, inner))
        written, tree = (written, whole) if span == inner else self.read(span)
        if isinstance(tree, Symbol) and isinstance(whole, Relation) and whole.sides[0] == tree:
            span, (written, tree) = inner, self.read(inner)  # 3 = x
        if not written or isinstance(tree, Words) or not (is_read(tree) or re.search("[0-9]", written)):
            return None
        unit, end = measure_after(self.text, outer.end)
        if unit and is_closed(tree):
            written, outer = f"{written}{'' if unit == '%' else ' '}{unit}", Span(outer.start, end)
            tree = self.question.read(written)
        is_result = (
            span != inner or bool(_RESULT_OF.search(before)) or getattr(whole, "signs", ())[-1:] == ("=",)
        )
        return Mention(written, span, outer, tree, whole, is_result)

    def _stands_whole(self, tree: Expr) -> bool:
        """Whether its left side belongs to the answer, as that of `y = 2x + 3` or `x = 2 or x = 3` does."""
        if not is_read(tree) or is_working(tree):
            return False
        if is_list(tree):
            return True
        if not isinstance(tree, Relation) or tree.signs != ("=",):
            return isinstance(tree, Relation) and "=" not in tree.signs
        if isinstance(tree.sides[0], Symbol):
            return rational_of(tree) is None or self.question.asks(WORDS.an_equation)
        return bool(unknowns(tree)) and self.question.asks(WORDS.an_equation)

    def _spelled(self, sentence: Span, formulas: Sequence[MathRun]) -> Iterator[Mention]:
        for number in [*SPELLED.regex.finditer(self.text, *sentence)][-_MAX_MENTIONS:]:
            span = Span(*number.span())
            if not any(f.outer.start < span.end and span.start < f.outer.end for f in formulas):
                written, tree = self.read(span)
                yield Mention(written, span, span, tree, tree, in_words=True)


def is_whole_answer(tree: Expr) -> bool:
    """Whether all of it was read, and it is neither working nor a sentence with commas."""
    has_clause = is_list(tree) and any(
        isinstance(part, Words) and " " in part.text for part in children(tree)
    )
    return is_read(tree) and not has_clause and not is_working(tree)
