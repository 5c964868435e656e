"""Semantic features: the words around each atom, for the network to read and for atoms to be matched by."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from atomgraph.graph import AtomKind
from atomgraph.language.cues import word_set
from atomgraph.linking.reasoning import Node
from atomgraph.model.features.v1.stop_words import STOP_WORDS
from atomgraph.parse.document import Problem, once_per_problem
from atomgraph.parse.prose.nouns import singular
from atomgraph.parse.prose.syntax import Kind, Sentence, Token

BEFORE, AFTER = 11, 10  # tokens on each side of an atom's number
WINDOW = BEFORE + 1 + AFTER
PADDING, UNKNOWN = 0, 1

_QUESTION_WORDS = word_set("how what calculate find determine")
_MAIN_SUBJECT = 1  # the bit of the first word of the problem, which is most often a name
_PRONOUNS = word_set("he she they his her their it")
_CLAUSE_ENDS = word_set(", and but so while then if")


class Bags(NamedTuple):
    """Sets of the problem's words, one bit a word."""

    before: int = 0
    after: int = 0
    sentence: int = 0
    subject: int = 0


def word_of(token: Token) -> str:
    """How the vocabulary spells a token."""
    if token.quantity:
        unit = token.quantity.unit
        return token.text if token.text != "#" else "#%" if unit == "%" else "#$" if unit == "dollar" else "#"
    return "x" if token.kind is Kind.VARIABLE else ":" if token.kind is Kind.BREAK else token.text


class _Read(NamedTuple):
    ids: list[int]
    bits: list[int]
    starts: list[int]
    all_bits: int


@once_per_problem
def _word_bits(problem: Problem) -> dict[str, int]:
    tokens = [token for sentence in problem.sentences for token in sentence.tokens]
    words = (
        token.quantity.unit if token.quantity else singular(token.text)
        for token in tokens
        if token.quantity or (token.kind is Kind.WORD and token.text not in STOP_WORDS)
    )
    return {word: 1 << index % 63 for index, word in enumerate(dict.fromkeys(filter(None, words)))}


def question_start(tokens: Sequence[Token]) -> int:
    return next((index for index, token in enumerate(tokens) if token.text in _QUESTION_WORDS), 0)


class WordReader:
    def __init__(self, problem: Problem, vocabulary: Mapping[str, int]) -> None:
        self._vocabulary, self._bit = vocabulary, _word_bits(problem)
        self._read: dict[int, _Read] = {}

    def _bits(self, tokens: Iterable[Token]) -> list[int]:
        bit = self._bit.get
        return [bit(singular(token.text), 0) for token in tokens]

    def _sentence(self, sentence: Sentence) -> _Read:
        if id(sentence) not in self._read:
            known, tokens, word = self._vocabulary.get, sentence.tokens, Kind.WORD
            ids = [known(t.text if t.kind is word else word_of(t), UNKNOWN) for t in tokens]
            bits = self._bits(tokens)
            self._read[id(sentence)] = _Read(ids, bits, [token.start for token in tokens], _union(bits))
        return self._read[id(sentence)]

    def read(self, node: Node) -> tuple[list[int], Bags]:
        """The window of word ids round an atom, and its bags."""
        if not node.sentence or not node.sentence.tokens:
            return [PADDING] * WINDOW, Bags()
        tokens, (ids, bits, starts, all_bits) = node.sentence.tokens, self._sentence(node.sentence)
        if node.kind is AtomKind.QUESTION:
            return self._question(question_start(tokens), self._sentence(node.sentence))
        span = node.span if node.equation or not node.result else node.result.span
        first = min(bisect_left(starts, span.start), len(tokens) - 1)
        last = max(first, bisect_left(starts, span.end) - 1)
        before, after = ids[max(0, first - BEFORE) : first], ids[last + 1 : last + 1 + AFTER]
        window = (
            [PADDING] * (BEFORE - len(before))
            + before
            + [ids[last]]
            + after
            + [PADDING] * (AFTER - len(after))
        )
        start, end = _clause(tokens, bits, first, last)
        subject = self._subject(tokens[start:first], bits[start:first])
        return window, Bags(_union(bits[start:first]), _union(bits[last + 1 : end]), all_bits, subject)

    def units(self, unit: str, per: str) -> tuple[int, int]:
        return self._bit.get(unit, 0), self._bit.get(per, 0)

    def _question(self, start: int, read: _Read) -> tuple[list[int], Bags]:
        asked, content = (
            read.ids[start : start + WINDOW],
            [*filter(None, read.bits[start : start + WINDOW]), 0, 0],
        )
        bags = Bags(_union(content), _union(content[2:]), read.all_bits, content[1])
        return asked + [PADDING] * (WINDOW - len(asked)), bags

    def _subject(self, tokens: Sequence[Token], bits: list[int]) -> int:
        for token, bit in zip(tokens, bits, strict=True):
            if bit or token.text in _PRONOUNS:
                return bit or _MAIN_SUBJECT
        return 0


def _clause(tokens: Sequence[Token], bits: list[int], first: int, last: int) -> tuple[int, int]:
    """The clause round `first:last`, grown to the left until it holds a word of the problem."""
    earliest, latest = max(0, first - 2 * BEFORE), min(len(tokens), last + 2 * AFTER)
    start, found = first, 0
    while start > earliest and not (found and tokens[start - 1].text in _CLAUSE_ENDS):
        start -= 1
        found |= bits[start]
    end = last + 1
    while end < latest and tokens[end].text not in _CLAUSE_ENDS:
        end += 1
    return start, end


def _union(bits: Iterable[int]) -> int:
    return reduce(or_, filter(None, bits), 0)
