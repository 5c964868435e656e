"""A copy of a model whose score and threshold are fitted to the user's own labels."""

import shutil
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np

from atomgraph.errors import InputError, ModelError
from atomgraph.evaluation.calibration import fit_platt, require_both_kinds
from atomgraph.evaluation.judge_curve import tally_of
from atomgraph.evaluation.judge_fitting import fit_judge
from atomgraph.evaluation.labelled_rows import Labelled
from atomgraph.evaluation.metrics import calibration_error, share
from atomgraph.judges import Budget, StepJudge, StoredScores
from atomgraph.judges.fit import FIT_FILE, log_odds
from atomgraph.model.bundle import Manifest, digest
from atomgraph.report import JudgeNote, Verdict
from atomgraph.verifier import Verifier


class Performance(NamedTuple):
    """How a model does on the labelled solutions."""

    threshold: float
    false_alarms: float
    wrong_flagged: float
    calibration_error: float


class _Scores:
    """A model's scores. Only those that it `judged` move with calibration and threshold."""

    def __init__(self, verifier: Verifier, examples: Sequence[Labelled]) -> None:
        reports = verifier.verify_many(example.sample for example in examples)
        scores, verdicts, self.notes = zip(
            *((r.score, r.verdict.value, r.judge) for r in reports), strict=True
        )
        self.scores, kinds = np.array(scores), np.array(verdicts)
        self.refuted = kinds == Verdict.REFUTED.value
        self.judged = ~self.refuted & (kinds != Verdict.UNCHECKED.value)
        self.right = np.array([example.right for example in examples])

    def fit(self) -> tuple[float, float]:
        """A correction to the log-odds of the scores: its slope and intercept."""
        right = self.right[self.judged]
        require_both_kinds(right, "that are neither refuted nor unchecked")
        slope, intercept = fit_platt([*map(log_odds, self.scores[self.judged])], right)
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
    model: Path,
    examples: Sequence[Labelled],
    output: Path,
    false_alarms: float,
    judge: StepJudge | None,
    budget: Budget,
    notify: Callable[[str], object],
) -> tuple[Performance, Performance]:
    """Write the new model folder, and return the performance before and after."""
    if output.exists() and any(output.iterdir()):
        raise InputError(f"{output} is not empty. Choose a new folder for the calibrated model.")
    original = Manifest.load(model)
    before = _Scores(Verifier(model, judge=judge, budget=replace(budget, sure_enough=1)), examples)
    manifest = replace(
        original,
        files={name: hashed for name, hashed in original.files.items() if name != FIT_FILE},
        training={**original.training, "recalibrated": {"rows": len(examples), "false_alarms": false_alarms}},
    )
    if judge:
        examples, judge = _with_scores_stored(examples, before.notes, notify), StoredScores(judge.name)
        with suppress(InputError):  # the model may abstain on the very data that the judge is for
            unscored = [_with_scores(example, None) for example in examples]
            manifest = _corrected(manifest, _Scores(Verifier(model), unscored))
    else:
        manifest = _corrected(manifest, before)
        if FIT_FILE in original.files:
            notify(
                "The fit to a judge is left out, as it rested on the old scores. Name the judge to renew it."
            )

    # The threshold comes from the new model's own scores, which are rounded and so cannot be converted.
    with TemporaryDirectory() as scratch:
        draft = Path(scratch)
        for name in manifest.files:
            if Path(name).name != name:
                raise ModelError(f"The manifest in {model} names a file outside its folder: {name!r}.")
            shutil.copyfile(model / name, draft / name)
        manifest.save(draft)
        if judge:
            fit_judge(judge.name, examples, _Scores(Verifier(draft), examples).notes).save(draft)
            manifest = replace(manifest, files={**manifest.files, FIT_FILE: digest(draft / FIT_FILE)})
            manifest.save(draft)
        after = _Scores(Verifier(draft, judge=judge), examples)
        threshold = after.threshold_for(false_alarms)
        replace(manifest, threshold=threshold).save(draft)
        output.mkdir(parents=True, exist_ok=True)
        for file in draft.iterdir():
            shutil.copyfile(file, output / file.name)
    return before.performance(original.threshold), after.performance(threshold)


def _corrected(manifest: Manifest, scores: _Scores) -> Manifest:
    slope, intercept = scores.fit()
    return replace(manifest, slope=slope * manifest.slope, intercept=slope * manifest.intercept + intercept)


def _with_scores_stored(
    examples: Sequence[Labelled], notes: Sequence[JudgeNote | None], notify: Callable[[str], object]
) -> list[Labelled]:
    """The examples with the judge's scores stored in them, so that it is not asked again."""
    tally = tally_of(examples, notes)
    for line in (tally.describe(), *tally.warnings()):
        notify(line)
    scores = [(note and note.step_scores) or None for note in notes]
    return [*map(_with_scores, examples, scores)]


def _with_scores(example: Labelled, scores: Sequence[float] | None) -> Labelled:
    return example._replace(sample=replace(example.sample, step_scores=scores))
