"""Scores that a judge gave earlier, and that come with each sample."""

from dataclasses import dataclass

from atomgraph.judges.protocol import Opinion, Question
from atomgraph.report import Usage


@dataclass(frozen=True)
class StoredScores:
    """Gives each sample's `step_scores`. A verifier reads those anyway: pass this to say whose they are."""

    name: str = "stored scores"

    def score(self, question: Question) -> Opinion | None:
        return None if question.stored_scores is None else Opinion(question.stored_scores, usage=Usage())
