"""The final answer."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from atomgraph.parse.document import Answer, Form, Kind, Problem, Quantity, Sentence, Token
from atomgraph.span import Span

MARKER = re.compile(
    r"""(?P<box> \\(?:boxed|fbox)\ ?\{ | <answer> )
      | \#\#\#\#(?=[ \t]*[-−\\$€£]{0,3}\.?[0-9](?![0-9]?[.)]\ +[A-Z*]))
      | [Aa]nswer\b(?:\ to\ th[a-z ]{1,24}?)?(?:\*\*)?(?:\ is\b|\ ?[:=])
      | ^A:(?=[^\n]{0,24}$)""",
    re.VERBOSE | re.MULTILINE,
)
_BRACE = re.compile(r"[{}]")
_MAX_BOX = 400  # characters
_MARGIN = 12  # characters of markup that may lie outside the first and last sentences
_MAX_GAP = 40  # characters from a marker to its sentence; beyond that it lies in scratch work
_MAX_TOKENS = 80
_BARE_ANSWER = 4  # tokens


class _Literal(NamedTuple):
    """A signed number or fraction. `end` is the index of the token after it."""

    value: Fraction
    unit: str
    span: Span
    end: int


def find_answers(text: str, sentences: Sequence[Sentence], problem: Problem) -> tuple[Answer, ...]:
    """Each marked answer, or failing that the number that the closing sentences are about."""
    if not sentences:
        return ()
    finder = _Finder(text, sentences, problem)
    start, end = max(0, sentences[0].span.start - _MARGIN), sentences[-1].span.end + _MARGIN
    markers = [*MARKER.finditer(text, start, end)]
    answers = tuple(filter(None, map(finder.marked, markers)))
    if answers or any(marker["box"] for marker in markers):
        return answers
    for sentence in reversed(sentences[-3:]):
        if literal := finder.conclusion(sentence.tokens[-_MAX_TOKENS:]):
            return (Answer(literal.value, literal.span, sentence, False, literal.unit),)
    return ()


class _Finder:
    def __init__(self, text: str, sentences: Sequence[Sentence], problem: Problem) -> None:
        self.text, self.sentences = text, sentences
        self.givens = {quantity.approx for quantity in problem.quantities}
        last = next((sentence.equations[-1] for sentence in reversed(sentences) if sentence.equations), None)
        self.results = {quantity.approx for quantity in last.sides[-1].quantities} if last else set()
        self.last_result = last.sides[-1].span.start if last and len(last.sides) > 1 else 0

    def marked(self, marker: re.Match[str]) -> Answer | None:
        index = bisect_right(self.sentences, marker.end(), key=lambda sentence: sentence.span.end)
        if index == len(self.sentences) or self.sentences[index].span.start > marker.end() + _MAX_GAP:
            return None
        sentence = self.sentences[index]
        end = _box_end(self.text, marker) if marker["box"] else sentence.span.end
        first = bisect_right(sentence.tokens, marker.end(), key=lambda token: token.end)
        tokens = [token for token in sentence.tokens[first : first + _MAX_TOKENS] if token.start < end]
        if not marker["box"] and len(tokens) > _BARE_ANSWER and end < self.last_result:
            return None  # "Answer:" heads the working
        tokens = _after_choice(_after_last_relation(tokens))
        if not tokens:
            return None
        is_boxed = marker[0].endswith("{")
        literal = _literal(tokens, 0)
        if literal and not all(map(_is_prose, tokens[literal.end :][: None if is_boxed else 1])):
            literal = None
        elif tokens[0].kind is Kind.WORD:
            literal = self.conclusion(tokens)
            if not literal and len(tokens) > _BARE_ANSWER and not is_boxed:
                return None  # "the answer is found by adding them"
        if literal:
            return Answer(literal.value, literal.span, sentence, True, literal.unit)
        return Answer(None, Span(tokens[0].start, tokens[-1].end), sentence, True)

    def conclusion(self, tokens: Sequence[Token]) -> _Literal | None:
        """The number that a closing sentence is about: in bold, or last worked out, or not merely a given."""

        def prominence(literal: _Literal) -> tuple[bool | int, ...]:
            value, written = float(literal.value), literal.span.of(self.text)
            in_digits = any(character.isnumeric() for character in written)
            in_bold = self.text.endswith(("**", "**\\"), 0, literal.span.start)
            is_new = value not in self.givens
            return in_digits, in_bold, is_new or value in self.results, is_new, literal.end

        candidates = (literal for literal in _literals(tokens) if literal.span.start >= self.last_result)
        return max(candidates, key=prominence, default=None)


def _box_end(text: str, marker: re.Match[str]) -> int:
    start, depth = marker.end(), 1
    if marker[0] == "<answer>":
        return max(start, text.find("</answer>", start, start + _MAX_BOX))
    for brace in _BRACE.finditer(text, start, start + _MAX_BOX):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            return brace.start()
    return start


def _after_last_relation(tokens: list[Token]) -> list[Token]:
    start = max((index + 1 for index, token in enumerate(tokens) if token.kind is Kind.RELATION), default=0)
    return [
        token for token in tokens[start:] if token.kind not in (Kind.BREAK, Kind.STOP) and token.text != ":"
    ]


def _after_choice(tokens: list[Token]) -> list[Token]:
    """ "(B) 17" is 17."""
    match [token.text.upper() for token in tokens[:4]]:
        case ["(", "A" | "B" | "C" | "D" | "E", ")", "#"]:
            return tokens[3:]
        case ["A" | "B" | "C" | "D" | "E", ")", "#", *_]:
            return tokens[2:]
    return tokens


def _is_prose(token: Token) -> bool:
    return token.kind in (Kind.WORD, Kind.PAUSE) or token.text in ("(", ")", "/", "!")


def _literals(tokens: Sequence[Token]) -> Iterator[_Literal]:
    index = 0
    while index < len(tokens):
        token, touches_next = (
            tokens[index],
            index + 1 < len(tokens) and tokens[index + 1].start == tokens[index].end,
        )
        is_sign = token.text == "-" and touches_next and not (index and tokens[index - 1].quantity)
        is_number = token.quantity and token.quantity.form not in (Form.LABEL, Form.MULTIPLIER)
        literal = _literal(tokens, index) if is_sign or is_number or token.text == "frac" else None
        if literal:
            yield literal
        index = literal.end if literal else index + 1


def _literal(tokens: Sequence[Token], start: int) -> _Literal | None:
    sign = -1 if tokens[start].text == "-" else 1
    first = start + (sign < 0)
    places = [index for index in range(first, min(first + 7, len(tokens))) if tokens[index].text not in "{}"]
    match [tokens[index].quantity or tokens[index].text for index in places[:3]]:
        case ["frac", Quantity() as top, Quantity() as bottom] | [
            Quantity() as top,
            "/" | "÷",
            Quantity() as bottom,
        ]:
            if not bottom.value:
                return None
            value, unit, last = top.value / bottom.value, bottom.unit, places[2]
            last += tokens[first].text == "frac" and last + 1 < len(tokens) and tokens[last + 1].text == "}"
        case [Quantity() as number, *_] if not (
            number.form is Form.LABEL and number.parts
        ):  # not a clock time
            value, unit, last = number.value, number.unit, places[0]
        case _:
            return None
    return _Literal(sign * value, unit, Span(tokens[start].start, tokens[last].end), last + 1)
