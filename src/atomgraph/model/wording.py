"""Semantic features: the words around each atom, for the network to read and for atoms to be matched by."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from atomgraph.document import Kind, Problem, Sentence, Token
from atomgraph.graph import AtomKind
from atomgraph.parse.words import FUNCTION_WORDS, word_set
from atomgraph.reasoning import Node
from atomgraph.units import singular

BEFORE, AFTER = 11, 10  # tokens on each side of an atom's number
WINDOW = BEFORE + 1 + AFTER
PADDING, UNKNOWN = 0, 1

_QUESTION_WORDS = word_set("how what calculate find determine")
_PRONOUNS = word_set("he she they his her their it")
_CLAUSE_ENDS = word_set(", and but so while then if")


class Bags(NamedTuple):
    """Sets of the problem's words, one bit a word."""

    before: int = 0
    after: int = 0
    sentence: int = 0
    subject: int = 0
    unit: int = 0
    per: int = 0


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


class WordReader:
    def __init__(self, problem: Problem, vocabulary: Mapping[str, int]) -> None:
        self._vocabulary = vocabulary
        self._bit: dict[str, int] = {}
        for sentence in problem.sentences:
            for token in sentence.tokens:
                if token.quantity and token.quantity.unit:
                    self._learn(token.quantity.unit)
                elif token.kind is Kind.WORD and token.text not in FUNCTION_WORDS:
                    self._learn(singular(token.text))
        self._read: dict[int, _Read] = {}
        first_words = problem.sentences[0].tokens if problem.sentences else ()
        self._protagonist = next(filter(None, self._bits(first_words)), 0)

    def _learn(self, word: str) -> None:
        self._bit.setdefault(word, 1 << len(self._bit) % 63)

    def _bits(self, tokens: Iterable[Token]) -> list[int]:
        bit = self._bit.get
        return [bit(singular(token.text), 0) for token in tokens]

    def _sentence(self, sentence: Sentence) -> _Read:
        if id(sentence) not in self._read:
            known, tokens = self._vocabulary.get, sentence.tokens
            ids = [known(t.text if t.kind is Kind.WORD else word_of(t), UNKNOWN) for t in tokens]
            bits = self._bits(tokens)
            self._read[id(sentence)] = _Read(ids, bits, [token.start for token in tokens], _union(bits))
        return self._read[id(sentence)]

    def read(self, node: Node) -> tuple[list[int], Bags]:
        """The window of word ids round an atom, and its bags."""
        if not node.sentence or not node.sentence.tokens:
            return [PADDING] * WINDOW, Bags()
        tokens, (ids, bits, starts, all_bits) = node.sentence.tokens, self._sentence(node.sentence)
        if node.kind is AtomKind.QUESTION:
            return self._question(tokens, ids, bits, all_bits)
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
        unit, per = (node.result.unit, node.result.per) if node.result else ("", "")
        return window, Bags(
            _union(bits[start:first]), _union(bits[last + 1 : end]), all_bits, subject, *self.units(unit, per)
        )

    def units(self, unit: str, per: str) -> tuple[int, int]:
        return self._bit.get(unit, 0), self._bit.get(per, 0)

    def _question(
        self, tokens: Sequence[Token], ids: list[int], bits: list[int], all_bits: int
    ) -> tuple[list[int], Bags]:
        start = next((index for index, token in enumerate(tokens) if token.text in _QUESTION_WORDS), 0)
        asked, words = ids[start : start + WINDOW], [token.text for token in tokens[start : start + WINDOW]]
        content = [*filter(None, bits[start : start + WINDOW]), 0, 0]
        unit = self._bit.get("dollar", 0) if words[1:2] == ["much"] else 0
        unit = self._bit.get("%", 0) if {"percent", "percentage"} & {*words} else unit or content[0]
        rate = next(
            (bits[start + i + 1] for i, word in enumerate(words[:-1]) if word in ("per", "each", "a")), 0
        )
        bags = Bags(_union(content[:3]), _union(content[3:]), all_bits, content[1], unit, rate)
        return asked + [PADDING] * (WINDOW - len(asked)), bags

    def _subject(self, tokens: Sequence[Token], bits: list[int]) -> int:
        for token, bit in zip(tokens, bits, strict=True):
            if bit or token.text in _PRONOUNS:
                return bit or self._protagonist
        return 0


def _clause(tokens: Sequence[Token], bits: list[int], first: int, last: int) -> tuple[int, int]:
    """The clause round `first:last`, grown to the left until it holds a word of the problem."""
    start, found = first, 0
    while start > max(0, first - 2 * BEFORE) and not (found and tokens[start - 1].text in _CLAUSE_ENDS):
        start -= 1
        found |= bits[start]
    end = last + 1
    while end < min(len(tokens), last + 2 * AFTER) and tokens[end].text not in _CLAUSE_ENDS:
        end += 1
    return start, end


def _union(bits: Iterable[int]) -> int:
    union = 0
    for bit in bits:
        union |= bit
    return union
