"""A copy of a model whose score and threshold are fitted to the user's own labels."""

import shutil
from collections.abc import Sequence
from dataclasses import replace
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np

from atomgraph.errors import InputError, ModelError
from atomgraph.evaluation.calibration import fit_platt
from atomgraph.evaluation.labels import Labelled
from atomgraph.evaluation.metrics import calibration_error, share
from atomgraph.model.bundle import Manifest
from atomgraph.report import Verdict
from atomgraph.verifier import Verifier

_MIN_OF_EACH = 10
_RESOLUTION = 5e-5  # scores have four decimals


class Performance(NamedTuple):
    """How a model does on the labelled solutions."""

    threshold: float
    false_alarms: float
    wrong_flagged: float
    calibration_error: float


class _Scores:
    """A model's scores. Only those that it `judged` move with calibration and threshold."""

    def __init__(self, model: Path, examples: Sequence[Labelled]) -> None:
        reports = Verifier(model).verify_many(example.sample for example in examples)
        self.scores, verdicts = map(
            np.array, zip(*((r.score, r.verdict.value) for r in reports), strict=True)
        )
        self.refuted = verdicts == Verdict.REFUTED.value
        self.judged = ~self.refuted & (verdicts != Verdict.UNCHECKED.value)
        self.right = np.array([example.right for example in examples])

    def fit(self) -> tuple[float, float]:
        """A correction to the log-odds of the scores: its slope and intercept."""
        right = self.right[self.judged]
        if min(right.sum(), (~right).sum()) < _MIN_OF_EACH:
            raise InputError(
                f"Calibration needs at least {_MIN_OF_EACH} right and {_MIN_OF_EACH} wrong solutions "
                f"that are neither refuted nor unchecked, and there are {right.sum()} and {(~right).sum()}."
            )
        scores = np.clip(self.scores[self.judged], _RESOLUTION, 1 - _RESOLUTION)
        slope, intercept = fit_platt(np.log(scores / (1 - scores)), right)
        if slope <= 0:
            raise InputError(
                "The model scores the wrong solutions no lower than the right ones, so no calibration "
                "can help. Check that the labels are not reversed."
            )
        return slope, intercept

    def threshold_for(self, false_alarms: float) -> float:
        """The highest threshold at which a new right solution is flagged with at most that chance.

        A new score falls below the k-th lowest of n with chance k / (n + 1).
        """
        count, refuted = int(self.right.sum()), int((self.right & self.refuted).sum())
        rank = int(false_alarms * (count + 1) + 1e-9) - refuted
        if rank < 1:
            lowest = ceil(1e4 * (refuted + 1) / (count + 1)) / 1e4
            raise InputError(
                f"With {count} right solutions, of which the exact checks refute {refuted}, "
                f"the lowest false-alarm rate that can be set is {lowest}."
            )
        return float(np.sort(self.scores[self.right & self.judged])[:rank][-1])

    def performance(self, threshold: float) -> Performance:
        flagged = self.refuted | (self.judged & (self.scores < threshold))
        error = calibration_error(self.right, self.scores)
        return Performance(threshold, share(flagged[self.right]), share(flagged[~self.right]), error)


def recalibrate(
    model: Path, examples: Sequence[Labelled], output: Path, false_alarms: float
) -> tuple[Performance, Performance]:
    """Write the new model folder, and return the performance before and after."""
    if output.exists() and any(output.iterdir()):
        raise InputError(f"{output} is not empty. Choose a new folder for the calibrated model.")
    original = Manifest.load(model)
    before = _Scores(model, examples)
    slope, intercept = before.fit()
    manifest = replace(
        original,
        slope=slope * original.slope,
        intercept=slope * original.intercept + intercept,
        training={**original.training, "recalibrated": {"rows": len(examples), "false_alarms": false_alarms}},
    )
    # The threshold comes from the new model's own scores, which are rounded and so cannot be converted.
    with TemporaryDirectory() as scratch:
        draft = Path(scratch)
        for name in manifest.files:
            if Path(name).name != name:
                raise ModelError(f"The manifest in {model} names a file outside its folder: {name!r}.")
            shutil.copyfile(model / name, draft / name)
        manifest.save(draft)
        after = _Scores(draft, examples)
        threshold = after.threshold_for(false_alarms)
        replace(manifest, threshold=threshold).save(draft)
        output.mkdir(parents=True, exist_ok=True)
        for file in draft.iterdir():
            shutil.copyfile(file, output / file.name)
    return before.performance(original.threshold), after.performance(threshold)
