"""The final answer."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property

from atomgraph.maths.evaluation import value_of
from atomgraph.maths.numerals import exact
from atomgraph.maths.tree import Call, Expr, Listing, Symbol, Words, has_call
from atomgraph.parse.document import Answer, Kind, Problem, Sentence, Token
from atomgraph.parse.literals import Literal, literals
from atomgraph.parse.markers import Mark, find_marks, joint, trimmed, without_delimiters
from atomgraph.parse.regions import find_regions
from atomgraph.parse.stated import MAX_ANSWER, conclusion_of, is_whole, rational_of, read_stated
from atomgraph.parse.tidying import with_decimal_point
from atomgraph.parse.units import DIMENSION, singular
from atomgraph.span import Span

# What follows an answer and is no part of it.
_MARKS = re.compile(r"[(\[]\s?[0-9]+\s(?:marks?|points?|pts?)\s?[)\]]")
_AFTERWORD = re.compile(
    _MARKS.pattern
    + r""" | \ \((?!or\b|[A-Ha-h]\))[A-Za-z]{2} | </?[a-z|]
      | ,?\ (?:because|since|which|as|so|when|after|if|given|i\.e\.|that\ is)\b | (?<![0-9)])! | [✓✔✅∎□]""",
    re.VERBOSE,
)
_CHECK_LINE = re.compile(
    r"""[\W]*(?:(?:double.|quick\ |to\ |let's\ |let\ us\ |we\ can\ )?(?:check|verif)|probe\b|proof:
      | [0-9]+\ (?:marks?|pts?)\W*$ | (?:marks?|points?):\ ?[0-9] )""",
    re.IGNORECASE | re.VERBOSE,
)
_APPRAISAL = re.compile(
    r"correct|right|wrong|reasonable|valid|consistent|verified|confirmed|follow|below|same"
)
_LEAD_IN = re.compile(
    r"(?:\b(?:is|are|be|get|gives|equals|at|[Ss]o|[Tt]herefore|[Tt]hus|[Hh]ence)\b[,:]?|:)\s"
)
_EXCLAIMED = re.compile(r"[0-9]{2}!$")  # "The answer is 87!" is no factorial
_UNIT = re.compile(r"(?:\$|\\\)|\*\*)? ?((?:square |cubic )?([A-Za-z]+)(?:[²³]|\^[23]|(?:/| per )[a-z]+)?)")
_CLOSING_SENTENCES = 3
_MARGIN = 40  # characters of markup that may stand before the first sentence
_MAX_TOKENS = 80
_MAX_PARTS = 40  # boxes that make one answer
_BARE_ANSWER = 4  # tokens


def find_answers(
    text: str, parts: Sequence[Span], sentences: Sequence[Sentence], problem: Problem
) -> tuple[Answer, ...]:
    """Each marked answer in `parts`, or failing that what the closing sentences are about."""
    if not sentences:
        return ()
    body = _before_check(text, sentences)
    finder = _Finder(text, sentences, body, problem)
    marks = [*find_marks(text, parts)]
    answers = tuple(finder.marked(marks))
    if answers or any(mark.is_box for mark in marks):
        return answers
    closing = map(finder.unmarked, reversed(body[-_CLOSING_SENTENCES:]))
    return next(((answer,) for answer in closing if answer), ())


def _before_check(text: str, sentences: Sequence[Sentence]) -> Sequence[Sentence]:
    """Without the lines at the end that check the answer, or give marks for it."""
    for index in range(max(1, len(sentences) - _CLOSING_SENTENCES), len(sentences)):
        if _CHECK_LINE.match(text, *sentences[index].span) and (
            index == len(sentences) - 1 or not sentences[-1].quantities or sentences[-1].equations
        ):
            return sentences[:index]
    return sentences


class _Finder:
    def __init__(
        self, text: str, sentences: Sequence[Sentence], body: Sequence[Sentence], problem: Problem
    ) -> None:
        self.text, self.sentences, self.problem = text, sentences, problem.text
        self.givens = {quantity.approx for quantity in problem.quantities}
        last = next((sentence.equations[-1] for sentence in reversed(body) if sentence.equations), None)
        self.results = {quantity.approx for quantity in last.sides[-1].quantities} if last else set()
        self.last_result = last.sides[-1].span.start if last and len(last.sides) > 1 else 0

    # Marked answers.

    def marked(self, marks: Sequence[Mark]) -> Iterator[Answer]:
        found: list[Answer] = []
        boxes: list[Span] = []  # those of the last answer
        for mark, following in zip(marks, [*marks[1:], None], strict=False):
            if not mark.is_box:
                answer = self._announced(mark, following)
                found += [answer] if answer and not (found and isinstance(answer.tree, Words)) else []
            elif mark.end is not None and (box := trimmed(self.text, Span(mark.start, mark.end))).of(
                self.text
            ):
                written = box.of(self.text)
                between = (
                    joint(self.text, boxes[-1], Span(mark.start, mark.end))
                    if 0 < len(boxes) < _MAX_PARTS
                    else None
                )
                if between and written != found[-1].text:
                    earlier = found.pop()
                    box, written = Span(earlier.span.start, box.end), earlier.text + between + written
                else:
                    boxes = []
                boxes.append(Span(mark.start, mark.end))
                found.append(self._answer(box, written, marked=True))
        return iter(found)

    def _announced(self, mark: Mark, following: Mark | None) -> Answer | None:
        """After words such as "the answer is". Another mark within its reach is left to speak for it."""
        sentence = self._sentence_at(mark.start)
        reach = Span(mark.start, mark.end or self._end_of(sentence, mark.start))
        if reach.end <= reach.start or (following and following.start <= reach.end):
            return None
        tokens = self._tokens_in(reach)
        heads_working = reach.end < self.last_result
        if heads_working and len(tokens) > _BARE_ANSWER:
            return None
        answer = self._stated(reach, marked=True)
        if answer and isinstance(answer.tree, Words):
            is_answer = len(tokens) <= _BARE_ANSWER and not _APPRAISAL.search(answer.tree.text)
            return answer if is_answer and not heads_working else None
        if answer:
            return None if heads_working and answer.value is None else answer
        if self._is_formula(tokens):
            return self._answer(trimmed(self.text, reach), None, marked=True)
        return self._number_in(tokens, marked=True)

    @staticmethod
    def _is_formula(tokens: Sequence[Token]) -> bool:
        """Whether it opens with mathematics other than a number and its words."""
        opening = [token.kind for token in tokens[:2]]
        return Kind.WORD not in opening and not {Kind.OPAQUE, Kind.COMMAND}.isdisjoint(opening)

    # Answers with no mark.

    def unmarked(self, sentence: Sentence) -> Answer | None:
        """A formula that ends the sentence, or else its most prominent number, or a formula inside it."""
        whole = Span(self._start_of(sentence), self._end_of(sentence, sentence.span.start))
        if whole.end - whole.start > MAX_ANSWER:
            return self._number_in(sentence.tokens[-_MAX_TOKENS:], marked=False)
        starts = [whole.start, *(lead.end() for lead in _LEAD_IN.finditer(self.text, *whole))]
        regions = [region.outer for region in find_regions(self.text, whole)]
        tails = (self._stated(Span(start, whole.end), marked=False) for start in starts)
        tail = next((tail for tail in tails if tail and not isinstance(tail.tree, Words | Symbol)), None)
        if tail and _is_symbolic(tail):
            return tail
        formulas = [a for span in regions if (a := self._stated(span, marked=False)) and _is_symbolic(a)]
        tokens = [
            token
            for token in sentence.tokens[-_MAX_TOKENS:]
            if not any(formula.span.start <= token.start < formula.span.end for formula in formulas)
        ]
        number = self._number_in(tokens, marked=False)
        if formulas and (
            not number or (float(number.value or 0) in self.givens and formulas[-1].span > number.span)
        ):
            return formulas[-1]
        return number

    def _number_in(self, tokens: Sequence[Token], marked: bool) -> Answer | None:
        """The number that some words are about: in bold, or last worked out, or not merely a given."""

        def prominence(literal: Literal) -> tuple[bool | int, ...]:
            value, written = float(literal.value), literal.span.of(self.text)
            in_digits = any(character.isnumeric() for character in written)
            in_bold = self.text.endswith(("**", "**\\"), 0, literal.span.start)
            is_new = value not in self.givens
            leads = marked and literal.span.start == tokens[0].start
            return leads, in_digits, in_bold, is_new or value in self.results, is_new, literal.end

        if afterword := tokens and _MARKS.search(self.text, tokens[0].start, tokens[-1].end):
            tokens = [token for token in tokens if token.end <= afterword.start()]
        relations = [token.end for token in tokens if token.kind is Kind.RELATION and marked]
        after = max(relations, default=0 if marked and tokens and tokens[0].quantity else self.last_result)
        candidates = [literal for literal in literals(tokens) if literal.span.start >= after]
        if not candidates:
            return None
        best = max(candidates, key=prominence)
        written = without_delimiters(best.span.of(self.text)) + self._measure_after(best.span.end)
        if rational_of(read_stated(written)) != best.value:
            written = exact(best.value)
        rivals = tuple(
            each.value
            for each in candidates
            if each.value != best.value and float(each.value) not in self.givens
        )
        sentence = self._sentence_at(best.span.start)
        return Answer(
            best.value, best.span, sentence, marked, best.unit, written, read_stated(written), rivals
        )

    def _measure_after(self, position: int) -> str:
        unit = _UNIT.match(self.text, position)
        return f" {unit[1]}" if unit and singular(unit[2].lower()) in DIMENSION else ""

    # Either kind.

    def _stated(self, span: Span, marked: bool) -> Answer | None:
        """If all of it, up to any afterword, reads as an answer."""
        span = trimmed(self.text, span)
        if afterword := _AFTERWORD.search(self.text, *span):
            span = trimmed(self.text, Span(span.start, afterword.start()))
        if _EXCLAIMED.search(self.text, *span):
            span = Span(span.start, span.end - 1)
        answer = self._answer(span, None, marked)
        is_mixed = not isinstance(answer.tree, Words) and _has_phrase(answer.tree)
        return answer if is_whole(answer.tree) and not is_mixed else None

    def _answer(self, span: Span, written: str | None, marked: bool) -> Answer:
        """A rational answer spans its number alone, as the working's results do."""
        written = without_delimiters(written or span.of(self.text))
        tree = read_stated(with_decimal_point(written, self.problem))
        value, unit = rational_of(tree), ""
        for literal in literals(self._tokens_in(span)) if value is not None else ():
            if literal.value == value:
                span, unit = literal.span, literal.unit
        return Answer(value, span, self._sentence_at(span.start), marked, unit, written, tree)

    def _sentence_at(self, position: int) -> Sentence:
        index = bisect_right(self.sentences, position, key=lambda sentence: sentence.span.end)
        return self.sentences[min(index, len(self.sentences) - 1)]

    def _tokens_in(self, span: Span) -> Sequence[Token]:
        tokens = self._sentence_at(span.start).tokens
        first = bisect_right(tokens, span.start, key=lambda token: token.end)
        last = min(first + _MAX_TOKENS, bisect_left(tokens, span.end, key=lambda token: token.start))
        return [t for t in tokens[first:last] if t.kind not in (Kind.BREAK, Kind.STOP) and t.text != ":"]

    def _start_of(self, sentence: Sentence) -> int:
        """With the TeX that its first token stands in."""
        return min(
            [sentence.span.start, *(region.start for region in self._regions_over(sentence.span.start))]
        )

    def _end_of(self, sentence: Sentence, start: int) -> int:
        end = max([sentence.span.end, *(region.end for region in self._regions_over(sentence.span.end - 1))])
        return end if end > start else start

    def _regions_over(self, position: int) -> list[Span]:
        index = bisect_right(self._regions, position, key=lambda region: region.end)
        return [region for region in self._regions[index : index + 1] if region.start <= position]

    @cached_property
    def _regions(self) -> list[Span]:
        within = Span(max(0, self.sentences[0].span.start - _MARGIN), len(self.text))
        return [region.outer for region in find_regions(self.text, within)]


def _has_phrase(tree: Expr) -> bool:
    parts = (
        tree.items
        if isinstance(tree, Listing)
        else tree.args
        if has_call(tree, "or") and isinstance(tree, Call)
        else ()
    )
    return any(isinstance(part, Words) for part in parts)


def _is_symbolic(answer: Answer) -> bool:
    """Whether it is mathematics that no rational number states, with a number of its own in it."""
    tree = conclusion_of(answer.tree)
    is_counted = isinstance(tree, Listing) and any(has_call(item, "unit") for item in tree.items)
    has_number = any(character.isdigit() for character in answer.text) or value_of(tree) is not None
    return answer.value is None and has_number and not is_counted
