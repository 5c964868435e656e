"""A text as both readers see it: visible, in plain notation, and with English for the words that matter."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache

from atomgraph.language.cues import Cue
from atomgraph.language.glossary import Gloss, Glossary, glossary_of
from atomgraph.language.language import FOREIGN_LETTERS, UNREAD, Language
from atomgraph.language.languages import ENGLISH, solution_language
from atomgraph.maths.notation import FUNCTIONS
from atomgraph.parse.text.characters import VisibleText
from atomgraph.parse.text.conventions import AMBIGUOUS, plain_numerals, trailing_dollars, uses_decimal_comma
from atomgraph.parse.text.tex import find_regions
from atomgraph.span import Span

_LINE = re.compile(r"[^\n]+")
_FOREIGN_RUN = Cue(f"[{FOREIGN_LETTERS}]+")
_TEXT_IN_TEX = re.compile(r"\\(?:text[a-z]{0,6}|mathrm|mbox) ?\{([^{}]*)\}")
_SUBSCRIPT = Cue(rf"[_^](?:\{{(?:[^{{}}]|\{{[^{{}}]*\}}){{0,40}}\}}|[{FOREIGN_LETTERS}])")
_WORDS = Cue(rf"[A-Za-z{FOREIGN_LETTERS}][A-Za-z{FOREIGN_LETTERS}' ,.:]+|[a{FOREIGN_LETTERS}]")
_PROSE, _FORMULA, _NAME = b"\0\1\2"  # where a character stands


class GlossedText:
    """`text` is what is read. Spans convert to the original and back: a gloss has that of its source."""

    def __init__(self, original: str, problem: str) -> None:
        self.original, self._visible = original, VisibleText(original)
        self.language = solution_language(original, problem)
        self.decimal_comma = uses_decimal_comma(original, problem)
        self.has_two_conventions = self.decimal_comma or self.language.decimal_comma
        self.text = self._visible.text
        self._sources: list[Span] = []  # in the visible text
        self._places: list[Span] = []  # of their glosses
        if self.language is not ENGLISH or self.decimal_comma:
            self._replace(self._glosses())

    @property
    def is_shifted(self) -> bool:
        return self._visible.is_shifted or bool(self._sources)

    @cached_property
    def in_symbols(self) -> str:
        """`text` for a reader that cannot keep two values of 1.250, and so must take none."""
        if not self.has_two_conventions:
            return self.text
        return AMBIGUOUS.sub(
            lambda found: found[0].replace(found[1], "," if found[0].endswith("000") else UNREAD), self.text
        )

    def of(self, span: Span) -> str:
        """The gloss of a part of the original."""
        return self.from_original(span).of(self.text)

    def from_original(self, span: Span) -> Span:
        """With any word that was put in at its start."""
        visible = self._visible.from_original(span)
        if not self._sources:
            return visible
        start, end = _carried(visible, self._sources, self._places)
        first = bisect_left(self._sources, (visible.start,))
        is_at_a_gloss = first < len(self._sources) and self._sources[first].start == visible.start
        return Span(self._places[first].start if is_at_a_gloss else start, end)

    def to_original(self, span: Span) -> Span:
        return self._visible.to_original(_carried(span, self._places, self._sources))

    def _glosses(self) -> Iterator[Gloss]:
        """Where two overlap, the first counts."""
        text, language = self.text, self.language
        if self.has_two_conventions:
            yield from plain_numerals(text, self.decimal_comma)
        money = [*trailing_dollars(text)] if language.decimal_comma else []
        places = _places(text, money)
        words = [*_words(text, language, places)] if language is not ENGLISH else []
        for start, end, gloss in (*money, *_in_plain_notation(text, language), *words):
            is_in_formula = start < len(text) and places[start] == _FORMULA
            needs_wrapping = is_in_formula and _WORDS.regex.fullmatch(gloss) and gloss not in FUNCTIONS
            yield start, end, rf"\text{{ {gloss} }}" if needs_wrapping else gloss

    def _replace(self, glosses: Iterable[Gloss]) -> None:
        text, taken, kept = self.text, bytearray(len(self.text)), []
        for start, end, gloss in glosses:
            if not any(taken[start:end]) and not (
                start == end and 0 < start < len(text) and all(taken[start - 1 : end + 1])
            ):
                taken[start:end] = b"\1" * (end - start)
                kept.append((start, end, gloss))
        pieces, length, position, last = list[str](), 0, 0, " "
        for start, end, gloss in sorted(kept):
            last = text[position:start][-1:] or last
            if _WORDS.regex.fullmatch(gloss) or (
                gloss[:1].isdigit() and not text[start : start + 1].isdigit()
            ):
                gloss = (
                    " " * (last not in " \t\n*/({")
                    + gloss
                    + " " * (text[end : end + 1] not in " \t\n*/.,:;?!)}")
                )
            length += start - position
            pieces += text[position:start], gloss
            self._sources.append(Span(start, end))
            self._places.append(Span(length, length + len(gloss)))
            length, position, last = length + len(gloss), end, gloss[-1:] or last
        self.text = "".join([*pieces, text[position:]])


def _carried(span: Span, these: list[Span], those: list[Span]) -> Span:
    """A span among one list of replaced parts, as a span among the other. It takes in whole parts."""
    if not these:
        return span
    start, end = span
    if index := bisect_right(these, start, key=lambda part: part.start):
        this, that = these[index - 1], those[index - 1]
        start = that.start if start < this.end or start == this.start else that.end + start - this.end
    if index := bisect_left(these, end, key=lambda part: part.start):
        end = those[index - 1].end + max(0, end - these[index - 1].end)
    return Span(start, max(start, end))


def _in_plain_notation(text: str, language: Language) -> Iterator[Gloss]:
    for pattern, plain in language.notation:
        for found in re.finditer(pattern, text):
            if isinstance(plain, str):
                yield *found.span(), found.expand(plain)
            else:
                yield from ((*found.span(n), new) for n, new in enumerate(plain, 1) if found[n] is not None)


def _places(text: str, money: Iterable[Gloss]) -> bytearray:
    """For each character, whether it is prose, in a TeX formula, or in the name of a letter there."""
    without_money = [*text]
    for sign, _, _ in money:
        without_money[sign] = " "
    places = bytearray(len(text))

    def mark(start: int, end: int, place: int) -> None:
        places[start:end] = [place] * (end - start)

    for region in find_regions("".join(without_money)):
        mark(*region.inner, _FORMULA)
        for words in _TEXT_IN_TEX.finditer(text, *region.inner):
            mark(*words.span(1), _PROSE)
        for name in _SUBSCRIPT.regex.finditer(text, *region.inner):
            mark(*name.span(), _NAME)
    return places


def _words(text: str, language: Language, places: bytearray) -> Iterator[Gloss]:
    glossary = glossary_of(language)
    for line in _LINE.finditer(text):
        if language.script or not _is_english(line[0], glossary):
            for start, end, english in _with_the_rest(text, Span(*line.span()), language):
                if places[start] == _PROSE or (places[start] == _FORMULA and not text[start].isascii()):
                    yield start, end, english


def _with_the_rest(text: str, line: Span, language: Language) -> Iterator[Gloss]:
    """In a script without spaces, what lies between the known words is set apart as words too."""
    position = line.start
    for gloss in (*glossary_of(language).glosses(text, *line), (line.end, line.end, "")):
        if not language.is_spaced:
            yield from (
                (*run.span(), run[0]) for run in _FOREIGN_RUN.regex.finditer(text, position, gloss[0])
            )
        if gloss[0] < gloss[1]:
            yield gloss
        position = gloss[1]


def _is_english(line: str, glossary: Glossary) -> bool:
    """Models often think in English, in which "die", "son" and "or" mean something else."""
    words = [word.lower() for word in glossary.word.findall(line) if len(word) > 1]
    return sum((word in ENGLISH.common_words) - glossary.knows(word) for word in words) > 0


@lru_cache(maxsize=8)  # each sample of a problem asks again
def glossed(text: str, problem: str = "") -> GlossedText:
    """`problem` is given for a solution, as it shows the language and how numbers are written."""
    return GlossedText(text, problem or text)
