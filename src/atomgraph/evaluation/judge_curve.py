"""How accuracy grows with the share of solutions that a judge is asked about."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from atomgraph.decide.obstacles import NO_OPINION
from atomgraph.evaluation.labelled_rows import Labelled
from atomgraph.evaluation.metrics import NO_ERROR, share
from atomgraph.evaluation.predictions import Prediction, figures
from atomgraph.judges.asking import certainty
from atomgraph.judges.spending import Tally
from atomgraph.report import JudgeNote, JudgeOutcome

Figures = dict[str, float]

_SHARES = np.linspace(0.1, 1, 10)
_THRESHOLDS_TRIED = 200
_NOT_ASKED = (JudgeOutcome.SPARED, JudgeOutcome.OVER_CAP)


@dataclass(frozen=True)
class JudgeFigures:
    """What a judge adds on labelled solutions.

    Attributes:
        curve: From asking about none upward. Each point also has its `share_asked` and `sure_enough`.
        alone: The judge by itself, at a `threshold` of a half and at the best one. It is empty unless
            the judge was asked about every solution.
        headline: The figure by which a threshold is best.
    """

    name: str
    tally: Tally
    curve: list[Figures]
    alone: list[Figures]
    headline: str

    def to_dict(self) -> dict[str, Any]:
        return {"name": self.name, **self.tally.to_dict(), "curve": self.curve, "alone": self.alone}


def tally_of(examples: Sequence[Labelled], notes: Sequence[JudgeNote | None]) -> Tally:
    tally = Tally()
    for example, note in zip(examples, notes, strict=True):
        tally.add(note, example.place)
    return tally


def measure_judge(
    examples: Sequence[Labelled], predictions: Sequence[Prediction], notes: Sequence[JudgeNote | None]
) -> JudgeFigures | None:
    """Measure what the judge adds.

    Each note keeps what was said without the judge, so one run gives the figures of every smaller one.
    """
    tally = tally_of(examples, notes)
    if not tally.rows:
        return None

    def measure(chosen: Sequence[Prediction]) -> Figures:
        return figures(examples, chosen)(np.arange(len(examples)))

    has_steps = any(example.first_error not in (None, NO_ERROR) for example in examples)
    headline = "first_error_f1" if has_steps and any(example.right for example in examples) else "accuracy"
    is_whole = all(
        not note or note.outcome not in _NOT_ASKED or not "".join(example.sample.solution).strip()
        for example, note in zip(examples, notes, strict=True)
    )
    return JudgeFigures(
        name=next(note.name for note in notes if note),
        tally=tally,
        curve=_curve(predictions, notes, measure),
        alone=_alone(notes, measure, headline) if is_whole else [],
        headline=headline,
    )


def _curve(
    predictions: Sequence[Prediction],
    notes: Sequence[JudgeNote | None],
    measure: Callable[[Sequence[Prediction]], Figures],
) -> list[Figures]:
    """The figures for asking about each tenth, at the highest `sure_enough` that keeps to it."""
    sureness = np.array(
        [certainty(note.own_score) if note and note.outcome not in _NOT_ASKED else np.inf for note in notes]
    )
    levels, counts = np.unique(sureness[np.isfinite(sureness)], return_counts=True)
    within = np.searchsorted(counts.cumsum() / len(notes), _SHARES + 1e-9)
    points = []
    for level in (np.nan, *levels[np.unique(within[within > 0]) - 1]):
        asked = sureness <= level
        chosen = [
            Prediction.without_judge(note) if note and not is_asked else prediction
            for prediction, note, is_asked in zip(predictions, notes, asked, strict=True)
        ]
        points.append({"share_asked": share(asked), "sure_enough": float(level), **measure(chosen)})
    return points


def _alone(
    notes: Sequence[JudgeNote | None], measure: Callable[[Sequence[Prediction]], Figures], headline: str
) -> list[Figures]:
    """The judge's own figures. As in ProcessBench, it names the first step that scores below a threshold."""
    rows = [note.step_scores if note else () for note in notes]
    if not any(rows):
        return []
    names_steps = any(len(row) > 1 for row in rows)  # which one score a solution does not
    headline = headline if names_steps else "accuracy"

    def at(threshold: float) -> Figures:
        steps = [next((i for i, score in enumerate(row) if score < threshold), NO_ERROR) for row in rows]
        lowest = [min(row, default=NO_OPINION) for row in rows]
        named = steps if names_steps else [NO_ERROR] * len(steps)
        chosen = [*map(Prediction, lowest, (step != NO_ERROR for step in steps), named)]
        return {"threshold": threshold, **measure(chosen)}

    tried = np.unique(np.quantile(np.concatenate(rows), np.linspace(0, 1, _THRESHOLDS_TRIED)))
    usual = at(0.5)
    return [usual, max([usual, *map(at, tried.tolist())], key=lambda point: point[headline])]
