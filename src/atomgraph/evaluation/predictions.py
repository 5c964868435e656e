"""What a verifier or a baseline says of each solution, and how that compares with the labels."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from statistics import mode
from typing import NamedTuple

import numpy as np

from atomgraph.evaluation.bootstrap import Estimate, Rows, estimate
from atomgraph.evaluation.calibration import fit_platt, sigmoid
from atomgraph.evaluation.labelled_rows import Labelled
from atomgraph.evaluation.metrics import (
    NO_ERROR,
    auc,
    calibration_error,
    classification,
    first_error_f1,
    share,
)
from atomgraph.report import JudgeNote, Report, Verdict


class Prediction(NamedTuple):
    score: float
    flagged: bool
    first_error: int

    @classmethod
    def of(cls, report: Report) -> Prediction:
        return cls._from(report.verdict, report.score, report.first_error)

    @classmethod
    def without_judge(cls, note: JudgeNote) -> Prediction:
        return cls._from(note.own_verdict, note.own_score, note.own_first_error)

    @classmethod
    def _from(cls, verdict: Verdict, score: float, step: int | None) -> Prediction:
        return cls(score, verdict in (Verdict.REFUTED, Verdict.SUSPECT), NO_ERROR if step is None else step)


def _baseline_predictions(examples: Sequence[Labelled], scores: Sequence[float]) -> list[Prediction]:
    """A baseline's predictions: it flags a score below a half, and blames the step most often wrong."""
    steps = [example.first_error for example in examples if example.first_error not in (None, NO_ERROR)]
    usual_step = mode(steps or [0]) or 0
    return [Prediction(score, score < 0.5, usual_step if score < 0.5 else NO_ERROR) for score in scores]


def constant_baseline(examples: Sequence[Labelled]) -> list[Prediction]:
    return _baseline_predictions(examples, [share([example.right for example in examples])] * len(examples))


def length_baseline(examples: Sequence[Labelled]) -> list[Prediction]:
    """A logistic curve over the solution's length, fitted to these very labels."""
    lengths = np.log1p([sum(map(len, example.sample.solution)) for example in examples])
    slope, intercept = fit_platt(lengths, [example.right for example in examples])
    return _baseline_predictions(examples, sigmoid(slope * lengths + intercept).tolist())


def measure(
    examples: Sequence[Labelled], predictions: Sequence[Prediction], problems: Sequence[int]
) -> dict[str, Estimate]:
    return estimate(figures(examples, predictions), problems)


def figures(
    examples: Sequence[Labelled], predictions: Sequence[Prediction]
) -> Callable[[Rows], dict[str, float]]:
    """A function from a choice of rows to their figures. Precision and recall are of flagging wrong ones."""
    right = np.array([example.right for example in examples])
    actual = np.array([example.first_error for example in examples], dtype=float)
    located = ~np.isnan(actual)  # NaN is where no step is given
    scores, flagged, named = map(np.array, zip(*predictions, strict=True))

    def of_rows(rows: Rows) -> dict[str, float]:
        with_step = rows[located[rows]]
        return {
            **classification(~right[rows], flagged[rows])._asdict(),
            "false_alarms": share(flagged[rows][right[rows]]),
            "auc": auc(right[rows], scores[rows]),
            "calibration_error": calibration_error(right[rows], scores[rows]),
            "first_error_found": share((actual == named)[with_step][~right[with_step]]),
            "first_error_f1": first_error_f1(actual[with_step], named[with_step]),
        }

    return of_rows
