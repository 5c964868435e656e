"""Telling a story from other mathematics, by the problem alone, so that no solution can choose its judge."""

import re
from dataclasses import dataclass

from atomgraph.model.features.v2.domain import shows_symbols, words_of
from atomgraph.parse.answer.question import question_of
from atomgraph.parse.document import Problem
from atomgraph.parse.text.conventions import is_foreign

_PUZZLE = re.compile(r"probabilit|\brandom|ow many (?:\w+ )?(?:ways|arrangements|combinations)|\bdistinct\b")
_PUZZLE_ODDS = 3.0


@dataclass(frozen=True)
class TopicClassifier:
    """Tells mathematics from a story by the problem's words, where it shows no symbols."""

    bias: float
    words: dict[str, float]

    def is_symbolic(self, problem: str) -> bool:
        return shows_symbols(problem) or self._log_odds(problem) > 0

    def is_for_claims(self, problem: Problem) -> bool:
        """Whether the network of claims judges it. Puzzles of chance and counting read like stories."""
        puzzle = _PUZZLE_ODDS if _PUZZLE.search(problem.text) else 0
        is_no_story = is_plainly_no_story(problem.text) or not any(problem.quantities)
        return is_no_story or self._log_odds(problem.text) + puzzle > 0

    def _log_odds(self, problem: str) -> float:
        return self.bias + sum(self.words.get(word, 0.0) for word in sorted(words_of(problem)))


def is_plainly_no_story(problem: str) -> bool:
    """The part for stories knows only English prose that asks for a number."""
    return shows_symbols(problem) or is_foreign(problem) or bool(question_of(problem).options)
