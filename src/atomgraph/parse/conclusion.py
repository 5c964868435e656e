"""The answers that the finder gives, tied to the sentences and numbers that the reader of prose found."""

from bisect import bisect_right
from collections.abc import Sequence

from atomgraph.parse.answer.found import Found
from atomgraph.parse.answer.question import PosedQuestion
from atomgraph.parse.answer.stated import rational_of
from atomgraph.parse.document import Answer
from atomgraph.parse.prose.literals import literals
from atomgraph.parse.prose.syntax import Kind, Sentence

_MAX_TOKENS = 80


def anchored(found: Found, sentences: Sequence[Sentence], question: PosedQuestion) -> Answer:
    """A rational answer spans its number alone, as the results of the working do."""
    tree, span, unit = question.read(found.text), found.span, ""
    value = rational_of(tree)
    sentence = _sentence_at(sentences, span.start)
    first = bisect_right(sentence.tokens, span.start, key=lambda token: token.end)
    tokens = [
        token
        for token in sentence.tokens[first : first + _MAX_TOKENS]
        if token.start < span.end and token.kind not in (Kind.BREAK, Kind.STOP) and token.text != ":"
    ]
    for literal in literals(tokens) if value is not None else ():
        if literal.value == value:
            span, unit = literal.span, literal.unit
    return Answer(value, span, sentence, found.marked, unit, found.text, tree, found)


def _sentence_at(sentences: Sequence[Sentence], position: int) -> Sentence:
    index = bisect_right(sentences, position, key=lambda sentence: sentence.span.end)
    return sentences[min(index, len(sentences) - 1)]
