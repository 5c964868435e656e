"""The calculations and equations of a trace, found by their look alone. That is quick, and proves nothing."""

import re
from collections.abc import Iterator
from heapq import merge
from typing import NamedTuple

from atomgraph.language.english import English
from atomgraph.parse.answer.reply_layout import ReplyLayout
from atomgraph.parse.text.code import CodeBlock, has_failed
from atomgraph.parse.text.code_values import CodeNumber, printed_numbers, terms_of
from atomgraph.parse.text.steps import without
from atomgraph.span import Span

_CLAUSE_END = re.compile(
    r"[;:?\n。，；：？⇒]|[.,](?![0-9])(?<!\\,)|!(?! ?[=*/)])(?<!\\!)|=>|\\(?:\\|Rightarrow|implies|q?quad)"
    rf"| {English.opens_a_clause}(?= )"
)
_YIELDS = re.compile(rf"=(?<![<>!]=)|[≈≡]|\\(?:approx|equiv)| {English.yields}(?= )")
_NUMERAL = re.compile(
    r"(?=[0-9])(?<![A-Za-wyz0-9_.^])(?<![_^]\{)(?:[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+)(?:\.[0-9]+)?"
)
_FRACTION = re.compile(r"(?<![\w.^/])[0-9]+/[0-9]+(?![\w^/]|\.[0-9])")
_TEX_FRACTION = re.compile(r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}")
_TEX_TEXT = re.compile(r"\\(?:text\w*|mathrm|begin|end|pmod) ?\{[^{}]*\}")
_LETTER = re.compile(
    r"(?<![A-Za-z\\'’])(?:[A-Z]{2,3}|(?![aAI] [a-z]{2}|(?<=[0-9] )x [0-9])[A-Za-zα-ορ-ω])"
    r"(?![A-Za-z]|['’][a-z])"
    r"|(?<=\\)(?:alpha|beta|gamma|theta|phi|lambda|omega)"
)
_OPERATION = re.compile(rf"[-+*/^!×·÷−²³√%(]|\\(?!boxed)[a-z]|[0-9] ?x ?[0-9]|\b{English.names_an_operation}")
_NOT_FORMULA = re.compile(r"\\[()\[\]]|\\?[A-Za-z'’]{3,}|(?<!\S)[a-zA-Z][a-z](?= [a-z$\\]|\Z)|[\s$&{}*·×#]")
_CARRIES_ON = re.compile(rf"(?:[\s$&*]|\\[()\[\]])*(?:{English.refers_back}[\s$]*)?")
_LEAST_FORMULA = 6  # characters. A shorter one comes up again by chance
_MAX_CLAUSE, _MAX_PAUSE = 2_000, 40  # characters
_MAX_PRINTED = 40


class Remark(NamedTuple):
    """A clause that relates two sides, or a program with its output.

    Its terms are numerals, fractions and whole formulas, each as text.

    Attributes:
        working: The terms that it starts from.
        result: Those of its last side.
        letters: The unknowns in it.
        calculates: Some side works on numbers alone, so that the result is more than named.
        gist: Is the same where it is said again, in whatever markup.
    """

    span: Span
    working: frozenset[str]
    result: frozenset[str]
    letters: frozenset[str]
    calculates: bool
    gist: tuple[str, ...]

    @property
    def numerals(self) -> set[str]:
        """Of its result."""
        return {term for term in self.result if not term.strip("0123456789./")}


def find_remarks(layout: ReplyLayout) -> list[Remark]:
    """In order, from the thinking and the reply."""
    text = layout.readable
    parts = without(Span(0, len(text)), (*layout.thinking.tags, *layout.tail))
    in_words = (_remark(span, sides) for part in parts for span, sides in _chains(text, part))
    return [*merge(filter(None, in_words), _runs(layout), key=lambda remark: remark.span)]


def numerals_in(text: str) -> frozenset[str]:
    """With each plain fraction, as a whole and in its parts."""
    text = _TEX_FRACTION.sub(r"\1/\2", text) if "frac" in text else text
    fractions = _FRACTION.findall(text) if "/" in text else ()
    return frozenset((*(numeral.replace(",", "") for numeral in _NUMERAL.findall(text)), *fractions))


def _chains(text: str, part: Span) -> Iterator[tuple[Span, list[str]]]:
    """The sides of each. One that opens on "= 12" or "which is 12" carries on from the clause before."""
    span, sides = Span(0, 0), list[str]()
    for clause in _clauses(text, part):
        first, *others = _YIELDS.split(clause.of(text))
        is_open = _CARRIES_ON.fullmatch(first)
        if others and is_open and sides and clause.start - span.end < _MAX_PAUSE:
            span = Span(span.start, clause.end)
            sides += others
        elif others or not is_open:
            if len(sides) > 1:
                yield span, sides
            span, sides = clause, [first, *others]
    if len(sides) > 1:
        yield span, sides


def _clauses(text: str, part: Span) -> Iterator[Span]:
    start = part.start
    for end, following in (*(stop.span() for stop in _CLAUSE_END.finditer(text, *part)), (part.end, 0)):
        if 0 < end - start < _MAX_CLAUSE:
            yield Span(start, end)
        start = following


def _remark(span: Span, sides: list[str]) -> Remark | None:
    sides = [_TEX_TEXT.sub(" ", side) if "\\" in side else side for side in sides]
    numerals = [*map(numerals_in, sides)]
    letters = [frozenset(_LETTER.findall(side)) for side in sides]
    if sum(bool(own or names) for own, names in zip(numerals, letters, strict=True)) < 2:
        return None
    formulas = [_NOT_FORMULA.sub("", side) for side in sides]
    terms = [
        own | {formula} if names and len(formula) >= _LEAST_FORMULA else own
        for own, names, formula in zip(numerals, letters, formulas, strict=True)
    ]
    first_calculation = next(
        (
            index
            for index, side in enumerate(sides[:-1])
            if not letters[index] and _calculates(side, numerals[index])
        ),
        None,
    )
    all_letters = frozenset().union(*letters)
    if first_calculation is None:
        return Remark(span, frozenset().union(*terms[:-1]), terms[-1], all_letters, False, tuple(formulas))
    gist = (*sorted(terms[first_calculation]), "=", *sorted(terms[-1]))
    return Remark(
        span, frozenset().union(*terms[: first_calculation + 1]), terms[-1], all_letters, True, gist
    )


def _calculates(side: str, numerals: frozenset[str]) -> bool:
    return len(numerals) > 1 or bool(numerals and _OPERATION.search(side))


def _runs(layout: ReplyLayout) -> Iterator[Remark]:
    program: CodeBlock | None = None
    for block in layout.code:
        if not block.is_output:
            program = block
        elif program and not has_failed(block, layout.text):
            given = (term for term in terms_of(program, layout.text) if isinstance(term, CodeNumber))
            printed = printed_numbers(block, layout.text)[-_MAX_PRINTED:]
            working, result = (
                numerals_in(" ".join(number.span.of(layout.text) for number in numbers))
                for numbers in (given, printed)
            )
            span = Span(program.span.start, block.span.end)
            yield Remark(span, working, result, frozenset(), True, (span.of(layout.text),))
            program = None
