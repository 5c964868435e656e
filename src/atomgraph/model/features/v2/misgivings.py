"""What a solution to a story says of its own troubles: "we cannot have half a sheep, so we round down"."""

from collections.abc import Iterable
from typing import NamedTuple

from atomgraph.language.cues import word_set
from atomgraph.parse.document import Document
from atomgraph.parse.prose.syntax import Sentence

_DOUBTS = word_set(
    """cannot can't can’t impossible however but assume assuming seems mistake error incorrect wait negative
    provided specified unknown information sense actually"""
)
_ROUNDINGS = word_set("round rounded rounding rounds nearest approximately approx roughly whole fraction")
_EITHER = _DOUBTS | _ROUNDINGS


class Misgivings(NamedTuple):
    """How many different words of each kind the solution has, and the problem does not."""

    doubts: int
    roundings: int
    is_asked_to_round: bool


def misgivings_of(document: Document) -> Misgivings:
    posed = _found_in(document.problem.sentences)
    own = _found_in(document.sentences) - posed
    return Misgivings(len(own & _DOUBTS), len(own & _ROUNDINGS), bool(posed & _ROUNDINGS))


def _found_in(sentences: Iterable[Sentence]) -> set[str]:
    return {token.text for sentence in sentences for token in sentence.tokens if token.text in _EITHER}
