"""Fits the consensus score, and rewrites its weights: python benchmarks/consensus_weights.py FILE...

Each file has several labelled solutions of each problem, and each counts the same.
"""

import json
import sys
from collections import defaultdict
from hashlib import sha256
from random import Random

from sklearn.linear_model import LogisticRegression

from atomgraph import Verifier
from atomgraph.decide.consensus.score import WEIGHTS_FILE, measures
from atomgraph.decide.consensus.shared_route import merge
from atomgraph.decide.consensus.votes import tally
from atomgraph.evaluation.labelled_rows import labelled
from atomgraph.records import read_rows

SIZES = (2, 4, 8, 16)
HELD_OUT, FEWEST = 0.05, 120


def problems(file):
    """For some of the file's problems, some of the labelled solutions."""
    groups, random = defaultdict(list), Random(0)
    for example in labelled(read_rows(file, labelled=True), print):
        groups[example.sample.problem].append(example)
    # Training holds out the lowest hashes. On the others, the model's own score is better than it will be.
    ordered = sorted(groups, key=lambda problem: sha256(problem.encode()).digest())
    chosen = (groups[problem] for problem in ordered[: max(FEWEST, round(HELD_OUT * len(groups)))])
    return [random.sample(group, min(len(group), max(SIZES))) for group in chosen]


def examples(file):
    """The measures of each solution in groups of each size, and whether it is right."""
    verifier = Verifier()
    for drawn in problems(file):
        reports = [*verifier.verify_many(example.sample for example in drawn)]
        for size in SIZES:
            for start in range(0, len(drawn) - size + 1, size):
                group = reports[start : start + size]
                vote = tally(group, merge(group))
                if len(sound := [i for camp in vote.camps for i in camp.sound]) > 1:
                    yield from ((measures(group[i].score, i, vote), drawn[start + i].right) for i in sound)


def main(files):
    sets = [[*examples(file)] for file in files]
    rows, right = zip(*(example for found in sets for example in found), strict=True)
    shares = [len(rows) / len(sets) / len(found) for found in sets for _ in found]
    fit = LogisticRegression(fit_intercept=False).fit([[*row.values()] for row in rows], right, shares)
    weights = dict(zip(rows[0], fit.coef_[0].round(3).tolist(), strict=True))
    WEIGHTS_FILE.write_text(json.dumps(weights, indent=2) + "\n")
    print(f"Fitted on {len(rows):,} examples: {weights}")


if __name__ == "__main__":
    main(sys.argv[1:])
