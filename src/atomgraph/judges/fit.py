"""How much a judge counts beside our own score. `atomgraph calibrate` keeps it in a model folder."""

from __future__ import annotations

import json
import math
from dataclasses import asdict, dataclass
from pathlib import Path

from atomgraph.errors import ModelError

FIT_FILE = "judge.json"
_FORMAT_VERSION = 1
_RESOLUTION = 5e-5  # scores have four decimals
_BLIND_SHARE = 0.2  # our model can be sure of a story that it misread, so its score is kept from 0.1 to 0.9


@dataclass(frozen=True, kw_only=True)
class JudgeFit:
    """The log-odds of a judged solution are a weighted sum. With nothing fitted, the two odds multiply."""

    judge: str = ""
    own_weight: float = 1.0
    judge_weight: float = 1.0
    intercept: float = 0.0
    doubt: float = 0.5  # the judge takes a step that it scores below this to be wrong
    format_version: int = _FORMAT_VERSION

    def score(self, own: float, judged: float) -> float:
        total = self.own_weight * own_log_odds(own) + self.judge_weight * log_odds(judged) + self.intercept
        return (1 + math.tanh(total / 2)) / 2

    def save(self, folder: Path) -> None:
        (folder / FIT_FILE).write_text(json.dumps(asdict(self), indent=2) + "\n", encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> JudgeFit:
        try:
            fields = json.loads((folder / FIT_FILE).read_bytes())
            if fields["format_version"] != _FORMAT_VERSION:
                raise ModelError(
                    f"{folder / FIT_FILE} has format version {fields['format_version']}; upgrade AtomGraph."
                )
            return cls(**fields)
        except (KeyError, TypeError, ValueError) as error:
            raise ModelError(f"{folder / FIT_FILE} is damaged: {error}.") from error


def own_log_odds(score: float) -> float:
    return log_odds((1 - _BLIND_SHARE) * score + _BLIND_SHARE / 2)


def log_odds(chance: float) -> float:
    """Finite even at 0 and 1, so that no certain score silences another."""
    chance = min(max(chance, _RESOLUTION), 1 - _RESOLUTION)
    return math.log(chance / (1 - chance))
