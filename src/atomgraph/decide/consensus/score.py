"""The chance that a solution is right, from its own score and the vote."""

import json
import math
from pathlib import Path

from atomgraph.decide.consensus.votes import Poll
from atomgraph.decide.decision import SCORE_PLACES

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
_WEIGHTS: dict[str, float] = json.loads(WEIGHTS_FILE.read_bytes())
_LEAST = 10**-SCORE_PLACES  # a vote proves nothing, so it gives neither 0 nor 1
_UNSEEN = 0.3  # weight for the samples that were not drawn, which keeps a small group's word modest


def measures(score: float, solution: int, tally: Poll) -> dict[str, float]:
    """What the group score is a weighted sum of, for a sound solution that has an answer.

    Weights enter as logarithms: samples share their mistakes, so the fiftieth adds less than the second.
    """
    camp = tally.camp_of[solution]
    score = min(max(score, 0.01), 0.99)
    return {
        "bias": 1.0,
        "own_score": math.log(score / (1 - score)),
        "agreeing": math.log(_UNSEEN + max(0, camp.weight - tally.votes[solution])),
        "disagreeing": math.log(_UNSEEN + tally.total - camp.weight),
    }


def group_score(score: float, solution: int, tally: Poll) -> float:
    logit = sum(_WEIGHTS[name] * value for name, value in measures(score, solution, tally).items())
    return round(min(max(1 / (1 + math.exp(-logit)), _LEAST), 1 - _LEAST), SCORE_PLACES)
