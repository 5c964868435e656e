"""Fitting how much the user's judge counts beside our own score."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from atomgraph.decide.combining import first_error
from atomgraph.errors import InputError
from atomgraph.evaluation.calibration import fit_logistic, fit_platt, require_both_kinds
from atomgraph.evaluation.labelled_rows import Labelled
from atomgraph.judges.fit import JudgeFit, log_odds, own_log_odds
from atomgraph.report import JudgeNote, Verdict

_DOUBTS_TRIED = 19


def _is_weighed(note: JudgeNote | None) -> bool:
    """Whether the judge's scores move the solution's. A proof or a fault holds it at 0."""
    if not note or not note.step_scores:
        return False
    return note.own_score > 0 or note.own_verdict is Verdict.SUSPECT


def fit_judge(name: str, examples: Sequence[Labelled], notes: Sequence[JudgeNote | None]) -> JudgeFit:
    scored = [
        (example, note) for example, note in zip(examples, notes, strict=True) if note and note.step_scores
    ]
    weighed = [(example, note) for example, note in scored if _is_weighed(note)]
    right = np.array([example.right for example, _ in weighed], dtype=bool)
    require_both_kinds(right, "that the judge scored and that are not refuted")
    own = [own_log_odds(note.own_score) for _, note in weighed]
    judged = [log_odds(min(note.step_scores)) for _, note in weighed]

    slope, intercept = fit_platt(judged, right)
    if slope <= 0:
        raise InputError(
            "The judge scores the wrong solutions no lower than the right ones. "
            "Check that a higher score means a better step, and that the labels are not reversed."
        )
    weights = fit_logistic([own, judged], right)
    if not any(own):  # the model abstained on all of these, which says nothing of its worth elsewhere
        weights = [1.0, slope, intercept]
    elif weights[0] < 0:  # a weight below zero is noise, and would reward what one of the two dislikes
        weights = [0.0, slope, intercept]
    elif weights[1] < 0:
        own_slope, own_intercept = fit_platt(own, right)
        weights = [own_slope, 0.0, own_intercept]
    fit = JudgeFit(judge=name, own_weight=weights[0], judge_weight=weights[1], intercept=weights[2])
    return replace(fit, doubt=_best_doubt(scored, fit.doubt))


def _best_doubt(scored: Sequence[tuple[Labelled, JudgeNote]], usual: float) -> float:
    """The level of doubt that places the most labelled errors, or `usual` if no label names a step."""
    placed = [
        (example.first_error, note)
        for example, note in scored
        if not example.right and len(note.step_scores) > 1
    ]

    def hits(doubt: float) -> int:
        return sum(
            step
            == first_error(
                note.step_scores,
                note.own_first_error,
                doubt,
                only_earlier=note.own_verdict is Verdict.REFUTED,
            )
            for step, note in placed
        )

    lowest = [min(note.step_scores) for _, note in scored]
    tried = np.quantile(lowest, np.linspace(0.05, 0.95, _DOUBTS_TRIED)).tolist()
    return max([usual, *tried], key=hits)
