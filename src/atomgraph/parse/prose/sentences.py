"""A region of text to sentences. A formula stays with the words that lead into it."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import Any

from atomgraph.parse.prose.equations import find_equations
from atomgraph.parse.prose.lexer import prose_tokens
from atomgraph.parse.prose.syntax import Annotation, Equation, Kind, Sentence, Token
from atomgraph.parse.text.glossing import GlossedText
from atomgraph.span import Span

_HOLDS_A_LINE_OPEN = (Kind.OPERATOR, Kind.RELATION, Kind.OPEN)


def read_sentences(seen: GlossedText, region: Span, step: int) -> Iterator[Sentence]:
    all_tokens, notes = prose_tokens(seen, region)
    groups, next_note = [*_group(all_tokens, seen.original)] or ([[]] if notes else []), 0
    for tokens in groups:
        last_note = len(notes) if tokens is groups[-1] else bisect_left(notes, (tokens[-1].end + 2,))
        own_notes, next_note = notes[next_note:last_note], last_note
        edges = [*own_notes, *[(token.start, token.end) for token in tokens[:1] + tokens[-1:]]]
        yield Sentence(
            Span(min(edges)[0], max(edges)[1]),
            step,
            tuple(tokens),
            tuple([token.quantity for token in tokens if token.quantity]),
            _Equations(tokens),
            tuple([_annotation(seen, note, tokens) for note in own_notes]),
        )


class _Equations(Sequence[Equation]):
    """Found when first looked at. Most of those in a symbolic solution never are."""

    def __init__(self, tokens: list[Token]) -> None:
        self._tokens = tokens
        self._equations: list[Equation] | None = None

    @property
    def _found(self) -> list[Equation]:
        if self._equations is None:
            self._equations = [*find_equations(self._tokens)]
        return self._equations

    def __getitem__(self, index: Any) -> Any:
        return self._found[index]

    def __len__(self) -> int:
        return len(self._found)

    def __iter__(self) -> Iterator[Equation]:
        return iter(self._found)


def _group(tokens: list[Token], text: str) -> Iterator[list[Token]]:
    sentence: list[Token] = []
    breaks: list[Token] = []
    line_break, stop = Kind.BREAK, Kind.STOP  # looking a member up is slow, and this runs on every token
    for token in tokens:
        kind = token.kind
        if kind is line_break:
            breaks.append(token)
            continue
        if breaks:
            if sentence and not _carries_on(sentence[-1], breaks, token, text):
                if _leads_in(sentence, breaks):
                    sentence.append(breaks[0])
                else:
                    yield sentence
                    sentence = []
            breaks = []
        if kind is not stop:
            sentence.append(token)
        elif sentence:
            yield [*sentence, token]
            sentence = []
    if sentence:
        yield sentence


def _leads_in(sentence: list[Token], breaks: list[Token]) -> bool:
    """Whether it ends in a colon, or in words just above a displayed formula."""
    ends_in_words = all(token.kind in (Kind.WORD, Kind.PAUSE) for token in sentence[-3:])
    return sentence[-1].text == ":" or (ends_in_words and any(line.text == "display" for line in breaks[-2:]))


def _carries_on(last: Token, breaks: list[Token], token: Token, text: str) -> bool:
    """Whether one expression or chain runs across the line break."""
    if last.kind in _HOLDS_A_LINE_OPEN:
        return last.text not in ("*", "-") or text[last.start - 1] == " "  # not emphasis, nor a rule
    if token.kind is Kind.OPERATOR:
        return (
            breaks[-1].text == "continued" or token.text == "+" or "&" in text[breaks[-1].end : token.start]
        )
    return token.kind is Kind.RELATION


def _annotation(seen: GlossedText, note: Span, tokens: list[Token]) -> Annotation:
    inside, _ = prose_tokens(seen, Span(note.start + 2, note.end - 2))
    whole = Span(inside[0].start, inside[-1].end) if inside else None
    equation = next((found for found in find_equations(inside) if found.span == whole), None)
    index = bisect_left(tokens, note.end, key=lambda token: token.start)
    shown = tokens[index : index + 2]
    stands_alone = shown and shown[0].start == note.end and shown[-1].kind not in (Kind.OPAQUE, Kind.OPERATOR)
    return Annotation(note, equation, shown[0].quantity if stands_alone else None)
