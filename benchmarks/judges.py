"""What AtomGraph adds to judges whose step scores are stored in a labelled file.

python benchmarks/judges.py scored.jsonl shepherd_7b reasoneval_34b
"""

import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from zlib import crc32

import numpy as np

from atomgraph import Verifier
from atomgraph.evaluation.judge_curve import measure_judge
from atomgraph.evaluation.labelled_rows import Labelled, labelled
from atomgraph.evaluation.predictions import Prediction, figures
from atomgraph.evaluation.recalibration import recalibrate
from atomgraph.judges import Budget, StoredScores
from atomgraph.judges.asking import certainty
from atomgraph.model.bundle import DEFAULT_MODEL
from atomgraph.records import Columns, read_rows


def calibrated(examples: Sequence[Labelled], judge: StoredScores) -> list[Prediction]:
    """Each half of the problems is measured with a fit to the other half."""
    halves = [crc32(example.sample.problem.encode()) % 2 for example in examples]
    verifiers = []
    with TemporaryDirectory() as scratch:
        for half in (0, 1):
            others = [example for example, its in zip(examples, halves, strict=True) if its != half]
            folder = Path(scratch, str(half))
            recalibrate(DEFAULT_MODEL, others, folder, 0.1, judge, Budget(), lambda _: None)
            verifiers.append(Verifier(folder, judge=judge))
    return [
        Prediction.of(next(verifiers[half].verify_many([example.sample])))
        for example, half in zip(examples, halves, strict=True)
    ]


def rows_for(path: str, column: str) -> list[tuple[str, float, dict[str, float]]]:
    """Each method's name, the share of solutions that it asks about, and its figures."""
    examples = labelled(read_rows(path, Columns(step_scores=column), labelled=True), print)
    reports = [*Verifier().verify_many(example.sample for example in examples)]
    predictions, notes = [*map(Prediction.of, reports)], [report.judge for report in reports]
    judge = measure_judge(examples, predictions, notes)
    if not judge or not judge.alone:
        sys.exit(f"{column} holds no scores.")
    half = [point for point in judge.curve if point["share_asked"] <= 0.5][-1]
    asked = [not note or certainty(note.own_score) <= Budget.sure_enough for note in notes]
    by_default = [
        prediction if is_asked or not note else Prediction.without_judge(note)
        for prediction, note, is_asked in zip(predictions, notes, asked, strict=True)
    ]
    every = np.arange(len(examples))
    return [
        ("AtomGraph alone", 0, judge.curve[0]),
        (f"`{column}` alone, at its best threshold", 1, judge.alone[1]),
        (f"Both, sure enough at {half['sure_enough']}", half["share_asked"], half),
        ("Both, at the default level", float(np.mean(asked)), figures(examples, by_default)(every)),
        ("Both", 1, judge.curve[-1]),
        ("Both, calibrated", 1, figures(examples, calibrated(examples, StoredScores(column)))(every)),
    ]


if __name__ == "__main__":
    path, *columns = sys.argv[1:]
    print("| Method | Asked | First error F1 | False alarms | AUC | Calibration error |")
    print("|---|--:|--:|--:|--:|--:|")
    for number, column in enumerate(columns):
        for name, asked, point in rows_for(path, column)[bool(number) :]:
            names = ("first_error_f1", "false_alarms", "auc", "calibration_error")
            print(f"| {name} | {asked:.0%} | {' | '.join(f'{100 * point[key]:.1f}' for key in names)} |")
