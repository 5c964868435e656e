"""A solution cut into the network's nodes: the question, one for each claim or other sentence, the answer."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, field

from atomgraph.checks.evidence import Checked, Evidence, Outcome
from atomgraph.graph import AtomKind
from atomgraph.linking.reasoning import Reasoning
from atomgraph.parse.document import Document, Problem, once_per_problem
from atomgraph.parse.prose.syntax import Sentence, Token
from atomgraph.parse.text.glossing import glossed
from atomgraph.span import Span

COMMON_NUMBERS = frozenset({"0", "1", "2", "3", "4", "10", "90", "100", "180", "360"})
_CLOSE_OF_THINKING = 16  # sentences
_TRUE = (Outcome.EXACT, Outcome.REREAD, Outcome.ROUNDED)
_NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?")
_NO_NUMBER = re.compile(
    r"(?<=[0-9])(?:,|\{,\}|,\\!)(?=[0-9]{3}\b)|^\W{0,6}(?:Step |Case )?[0-9]+[.):]\s", re.M
)


@dataclass(eq=False)
class Piece:
    """A claim with the words that lead up to it, or a sentence with no claim.

    Attributes:
        atoms: Those in it. The last speaks for it.
        checked: What the checks made of its claim, if it asserts one.
        new_numbers: Those that neither the problem nor an earlier piece has.
        sources: What it rests on: the linker's sources, then the pieces that brought in its numbers.
        users: Where those that rest on it stand, counted from the end. To hold them would make a cycle.
    """

    step: int | None
    span: Span
    tokens: Sequence[Token]
    numbers: Set[str]
    atoms: list[int]
    checked: Checked | None = None
    new_numbers: Set[str] = frozenset()
    sources: list["Piece"] = field(default_factory=list)
    users: list[int] = field(default_factory=list)

    @property
    def holds(self) -> bool:
        return self.checked is not None and self.checked.outcome in _TRUE


def numbers_in(text: str) -> set[str]:
    """As written, but for the separators of thousands. Those that only number a step are left out."""
    return {*_NUMBER.findall(_NO_NUMBER.sub("", text))}


@once_per_problem
def given_numbers(problem: Problem) -> Set[str]:
    return numbers_in(glossed(problem.text).text.partition("[asy]")[0])


def pieces_of(reasoning: Reasoning, evidence: Evidence) -> list[Piece]:
    """The question comes first, and the answer last if there is one.

    A true claim that nothing rests on is left out, so that padding a solution with such changes nothing.
    """
    document, last = reasoning.document, len(reasoning.nodes) - 1
    givens = [atom for atom, node in enumerate(reasoning.nodes) if node.step is None]
    asked = document.problem.asked.tokens if document.problem.asked else ()
    pieces = [Piece(None, Span(0, 0), asked, given_numbers(document.problem), givens[::-1])]
    pieces += _working(reasoning, evidence)
    if document.answer:
        answer = reasoning.nodes[last]
        pieces.append(Piece(answer.step, answer.span, (), numbers_in(document.answer.text), [last]))
    _link(pieces, reasoning)
    return _without_idle(pieces)


def _working(reasoning: Reasoning, evidence: Evidence) -> Iterator[Piece]:
    document, nodes = reasoning.document, reasoning.nodes
    text, checked = document.glossed, {claim.atom: claim for claim in evidence.claims}
    atoms_in: dict[Span, list[int]] = defaultdict(list)
    for atom, node in enumerate(nodes):
        if node.step is not None and node.sentence and node.kind is not AtomKind.ANSWER:
            atoms_in[node.sentence.span].append(atom)
    for sentence in _judged(document, evidence):
        atoms = atoms_in[sentence.span]
        claims = [atom for atom in atoms if nodes[atom].kind is AtomKind.COMPUTATION]
        others = [atom for atom in atoms if nodes[atom].kind is not AtomKind.COMPUTATION]
        for index, (span, tokens) in enumerate(
            _cut(sentence, [nodes[atom].span.end for atom in claims[:-1]])
        ):
            own = [*(others if index >= len(claims) - 1 else ()), *claims[index : index + 1]]
            outcome = checked.get(own[-1]) if own else None
            yield Piece(sentence.step, span, tokens, numbers_in(text.of(span)), own, outcome)


def _judged(document: Document, evidence: Evidence) -> Sequence[Sentence]:
    """Thinking runs long and explores, so its close is read only where the reply makes no claim."""
    if not document.thinking.blocks:
        return document.sentences
    if all(document.is_thinking(claim.span.start) for claim in evidence.claims):
        return document.sentences[-_CLOSE_OF_THINKING:]
    return [sentence for sentence in document.sentences if not document.is_thinking(sentence.span.start)]


def _cut(sentence: Sentence, places: Sequence[int]) -> Iterator[tuple[Span, Sequence[Token]]]:
    start, first = sentence.span.start, 0
    for place in places:
        end, after = (
            max(start, place),
            bisect_right(sentence.tokens, place, first, key=lambda token: token.end),
        )
        yield Span(start, end), sentence.tokens[first:after]
        start, first = end, after
    yield Span(start, max(start, sentence.span.end)), sentence.tokens[first:]


def _link(pieces: Sequence[Piece], reasoning: Reasoning) -> None:
    """Numbers link what the linker cannot: words, lists, other languages and a program's output."""
    question = pieces[0]
    holders, origins = dict.fromkeys(question.atoms, question), dict.fromkeys(question.numbers, question)
    for piece in pieces[1:]:
        linked = (
            holders.get(source) for atom in piece.atoms[::-1] for source in reasoning.nodes[atom].sources
        )
        quoted = (origins.get(number) for number in sorted(piece.numbers - COMMON_NUMBERS))
        piece.sources = [source for source in dict.fromkeys((*linked, *quoted)) if source]
        piece.new_numbers = {number for number in piece.numbers - COMMON_NUMBERS if number not in origins}
        holders |= dict.fromkeys(piece.atoms, piece)
        origins |= dict.fromkeys(piece.new_numbers, piece)


def _without_idle(pieces: Sequence[Piece]) -> list[Piece]:
    kept = []
    for piece in reversed(pieces):
        if piece.users or not piece.holds or piece is pieces[-1]:
            kept.append(piece)
            for source in piece.sources:
                source.users.append(-len(kept))
    return kept[::-1]
