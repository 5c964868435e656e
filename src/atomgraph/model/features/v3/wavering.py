"""What a reasoning model's thinking shows of itself: answers that change, guesses, a reply that differs."""

import re
from math import log1p
from typing import NamedTuple

from atomgraph.model.features.v3.pieces import numbers_in
from atomgraph.parse.document import Document

_CANDIDATE = re.compile(
    r"(?:answer (?:is|would be|should be|must be|might be)|\\boxed)[^0-9a-z\n]{0,12}([0-9]+(?:\.[0-9]+)?)"
)
_GUESS = re.compile(
    r"guess|not (?:entirely |quite |completely )?(?:sure|certain|confident)|(?:'ll|will) go with|stuck"
    r"|i recall|i remember|time constraint|give up|confus|tentativ"
)
_SECOND_THOUGHT = re.compile(r"maybe|perhaps|however|contradict")
_CLOSING = 4_000  # characters of thinking, where the answer is settled on


class Wavering(NamedTuple):
    """Counts are on a log scale. All are 0 for a solution with no thinking."""

    other_answers: float = 0  # numbers that it calls the answer, beside those of the final one
    guesses: float = 0
    closing_guesses: float = 0
    second_thoughts: float = 0
    reply_differs: float = 0  # the thinking closes on other numbers than the final answer's

    @property
    def penalty(self) -> float:
        """What comes off the logit. The weights are set by hand, as few traces are labelled."""
        signs = self.other_answers + self.guesses + self.closing_guesses + max(0, self.second_thoughts - 2)
        return 0.08 * signs + self.reply_differs


def wavering_of(document: Document) -> Wavering:
    if not document.thinking.blocks or not document.answer:
        return Wavering()
    thinking = " ".join(block.of(document.text) for block in document.thinking.blocks).lower()
    closing, final = thinking[-_CLOSING:], numbers_in(document.answer.text)
    reached = numbers_in(closing)
    return Wavering(
        other_answers=log1p(len({*_CANDIDATE.findall(thinking)} - final)),
        guesses=log1p(len(_GUESS.findall(thinking))),
        closing_guesses=log1p(len(_GUESS.findall(closing))),
        second_thoughts=log1p(len(_SECOND_THOUGHT.findall(thinking))),
        reply_differs=bool(reached) and not final <= reached,
    )
