"""A stretch of a solution, read as a statement of its answer."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property

from atomgraph.maths.numerals import exact
from atomgraph.maths.tree import Call, Listing, Words, children
from atomgraph.parse.answer.markers import trimmed, without_delimiters
from atomgraph.parse.answer.stated import is_whole, is_working, rational_of, read_stated
from atomgraph.parse.answer.tidying import PRECISION, as_the_problem_means
from atomgraph.parse.document import Answer, Problem
from atomgraph.parse.prose.literals import Literal, literals
from atomgraph.parse.prose.nouns import DIMENSION, singular
from atomgraph.parse.prose.syntax import Kind, Sentence, Token
from atomgraph.parse.text.tex import find_regions
from atomgraph.span import Span

MAX_TOKENS = 80

_REMARK = re.compile(rf"[(\[]\s?[0-9]+\s(?:marks?|points?|pts?)\s?[)\]]|{PRECISION}")
# What follows an answer and is no part of it.
_AFTERWORD = re.compile(
    _REMARK.pattern
    + r""" | \ \((?!or\b|[A-Ha-h]\))[A-Za-z]{2} | </?[a-z|] | (?<![0-9)])! | [✓✔✅∎□]
      | ,?\ (?:because|since|which|as|so|when|after|if|given|i\.e\.|that\ is)\b""",
    re.VERBOSE,
)
_EXCLAIMED = re.compile(r"[0-9]{2}!$")  # "The answer is 87!" is no factorial
_UNIT = re.compile(r"(?:\$|\\\)|\*\*)? ?((?:square |cubic )?([A-Za-z]+)(?:[²³]|\^[23]|(?:/| per )[a-z]+)?)")
_REMARK_OVERHANG = 3  # characters, since a sentence seems to end inside "d.p."
_MARGIN = 40  # characters of markup that may stand before the first sentence


class AnswerReader:
    """Reads spans of `text` as answers. `working` are the sentences before any check of the answer."""

    def __init__(
        self, text: str, sentences: Sequence[Sentence], working: Sequence[Sentence], problem: Problem
    ) -> None:
        self.text, self._sentences, self._problem = text, sentences, problem.text
        self.givens = {quantity.approx for quantity in problem.quantities}
        last = next((sentence.equations[-1] for sentence in reversed(working) if sentence.equations), None)
        self._results = {quantity.approx for quantity in last.sides[-1].quantities} if last else set()
        self.last_result = last.sides[-1].span.start if last and len(last.sides) > 1 else 0

    def read(self, span: Span, *, marked: bool, written: str = "") -> Answer:
        """Whatever it holds. A rational answer spans its number alone, as the working's results do."""
        written = without_delimiters(written or span.of(self.text))
        tree = read_stated(as_the_problem_means(written, self._problem))
        value, unit = rational_of(tree), ""
        for literal in literals(self.tokens_in(span)) if value is not None else ():
            if literal.value == value:
                span, unit = literal.span, literal.unit
        return Answer(value, span, self.sentence_at(span.start), marked, unit, written, tree)

    def read_whole(self, span: Span, *, marked: bool) -> Answer | None:
        """Only if all of it, up to any afterword, reads as an answer."""
        span = trimmed(self.text, span)
        if afterword := _AFTERWORD.search(self.text, *span):
            span = trimmed(self.text, Span(span.start, afterword.start()))
        if _EXCLAIMED.search(self.text, *span):
            span = Span(span.start, span.end - 1)
        answer = self.read(span, marked=marked)
        is_list = isinstance(answer.tree, Listing) or (
            isinstance(answer.tree, Call) and answer.tree.name == "or"
        )
        has_clause = is_list and any(isinstance(part, Words) for part in children(answer.tree))
        return answer if is_whole(answer.tree) and not has_clause and not is_working(answer.tree) else None

    def read_number(self, tokens: Sequence[Token], *, marked: bool) -> Answer | None:
        """The number that some words are about: in bold, or last worked out, or not merely a given."""

        def prominence(literal: Literal) -> tuple[bool | int, ...]:
            value, written = float(literal.value), literal.span.of(self.text)
            leads = marked and literal.span.start == tokens[0].start
            in_digits = any(character.isnumeric() for character in written)
            in_bold = self.text.endswith(("**", "**\\"), 0, literal.span.start)
            is_new = value not in self.givens
            return leads, in_digits, in_bold, is_new or value in self._results, is_new, literal.end

        if not (candidates := self._candidates(tokens, marked)):
            return None
        best = max(candidates, key=prominence)
        written = without_delimiters(best.span.of(self.text)) + self._measure_after(best.span.end)
        if rational_of(read_stated(written)) != best.value:
            written = exact(best.value)
        others = {literal.value for literal in candidates} - {best.value}
        rivals = tuple(sorted(value for value in others if float(value) not in self.givens))
        sentence = self.sentence_at(best.span.start)
        return Answer(
            best.value, best.span, sentence, marked, best.unit, written, read_stated(written), rivals
        )

    def _candidates(self, tokens: Sequence[Token], marked: bool) -> list[Literal]:
        """The numbers that come after the working, and before any "(3 marks)" or "(2 d.p.)"."""
        if not tokens:
            return []
        remark = _REMARK.search(self.text, tokens[0].start, tokens[-1].end + _REMARK_OVERHANG)
        start, end = self.last_result, min(remark.start(), tokens[-1].end) if remark else tokens[-1].end
        if marked and tokens[0].quantity:
            start = max((token.end for token in tokens if token.kind is Kind.RELATION), default=0)
        return [literal for literal in literals(tokens) if start <= literal.span.start < end]

    def _measure_after(self, position: int) -> str:
        unit = _UNIT.match(self.text, position)
        return f" {unit[1]}" if unit and singular(unit[2].lower()) in DIMENSION else ""

    def sentence_at(self, position: int) -> Sentence:
        index = bisect_right(self._sentences, position, key=lambda sentence: sentence.span.end)
        return self._sentences[min(index, len(self._sentences) - 1)]

    def tokens_in(self, span: Span) -> list[Token]:
        tokens = self.sentence_at(span.start).tokens
        first = bisect_right(tokens, span.start, key=lambda token: token.end)
        last = min(first + MAX_TOKENS, bisect_left(tokens, span.end, key=lambda token: token.start))
        return [t for t in tokens[first:last] if t.kind not in (Kind.BREAK, Kind.STOP) and t.text != ":"]

    def extent(self, sentence: Sentence) -> Span:
        """Its span, with all of any TeX that it starts or ends in."""
        start, end = sentence.span
        return Span(self._tex_over(start).start, self._tex_over(end - 1).end)

    def _tex_over(self, position: int) -> Span:
        index = bisect_right(self._regions, position, key=lambda region: region.end)
        is_inside = index < len(self._regions) and self._regions[index].start <= position
        return self._regions[index] if is_inside else Span(position, position + 1)

    @cached_property
    def _regions(self) -> list[Span]:
        within = Span(max(0, self._sentences[0].span.start - _MARGIN), len(self.text))
        return [region.outer for region in find_regions(self.text, within)]
