"""What each kind of evidence buys, on one set of solutions. Prints the table of the README.

    python benchmarks/evidence.py LABELLED SAMPLES REFERENCES STEP_SCORES_COLUMN

LABELLED has first wrong steps, and a judge's step scores in the named column. SAMPLES has other solutions of
its problems, and REFERENCES a worked solution of each, in GSM8K's form.
"""

import json
import re
import sys
from collections import defaultdict
from dataclasses import replace
from itertools import compress
from pathlib import Path
from statistics import fmean

from processes import print_table

from atomgraph import Verifier
from atomgraph.evaluation.labelled_rows import labelled
from atomgraph.evaluation.metrics import auc, first_error_f1
from atomgraph.evaluation.predictions import Prediction
from atomgraph.judges import StoredScores
from atomgraph.records import read_rows


def key(problem):
    """The files differ in spacing and punctuation."""
    return re.sub(r"\W", "", problem)


def among_others(verifier, samples, file):
    """The reports of `samples`, each verified with all the solutions that either has of its problem."""
    others = defaultdict(list)
    for example in labelled(read_rows(file, labelled=True), print):
        others[key(example.sample.problem)].append(example.sample.solution)
    own = defaultdict(dict)
    for index, sample in enumerate(samples):
        own[key(sample.problem)][index] = sample
    reports = {}
    for problem, group in own.items():
        solutions = [*(sample.solution for sample in group.values()), *others[problem]]
        found = verifier.verify_group(next(iter(group.values())).problem, solutions)
        reports.update(zip(group, found, strict=False))
    return [reports[index] for index in range(len(samples))]


def figures(examples, reports):
    right, steps = [e.right for e in examples], [e.first_error for e in examples]
    scores, flagged, named = zip(*map(Prediction.of, reports), strict=True)
    found = fmean(is_flagged for is_flagged, is_right in zip(flagged, right, strict=True) if not is_right)
    shares = (auc(right, scores), found, fmean(compress(flagged, right)), first_error_f1(steps, named))
    return [f"{100 * share:.1f}" for share in shares]


def main(file, others, references, column):
    rows = map(json.loads, Path(references).read_bytes().splitlines())
    worked = {key(row["question"]): row["answer"] for row in rows}
    examples = [e for e in labelled(read_rows(file, labelled=True), print) if key(e.sample.problem) in worked]
    samples, verifier = [example.sample for example in examples], Verifier()
    with_working = [replace(sample, reference=worked[key(sample.problem)]) for sample in samples]
    with_answer = [replace(s, reference=s.reference.rpartition("####")[2].strip()) for s in with_working]
    with_scores = [replace(e.sample, step_scores=e.columns[column]) for e in examples]
    reports = {
        "The solution alone": verifier.verify_many(samples),
        "Other samples": among_others(verifier, samples, others),
        "A gold answer": verifier.verify_many(with_answer),
        "A worked reference": verifier.verify_many(with_working),
        "A judge": Verifier(judge=StoredScores()).verify_many(with_scores),
    }
    print(f"{len(examples):,} solutions, {sum(e.right for e in examples):,} right; {verifier.model_id}.\n")
    print_table(
        ("Evidence", "AUC", "Wrong flagged", "Right flagged", "First error F1"),
        *((name, *figures(examples, found)) for name, found in reports.items()),
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
