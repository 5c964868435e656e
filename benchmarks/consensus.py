"""Consensus beside a plain vote and a stored PRM score: python benchmarks/consensus.py FILE...

Each file has several labelled rows of each problem, with a `solution`. `answer` and `prm_score` are used
where there are any. With no file, it times groups of 8, 64 and 640.
"""

import sys
import time
from collections import Counter, defaultdict
from statistics import fmean

from atomgraph import Verifier
from atomgraph.decide.consensus.shared_route import answer_names
from atomgraph.evaluation.labelled_rows import labelled
from atomgraph.evaluation.metrics import auc, calibration_error
from atomgraph.records import Columns, read_rows
from atomgraph.rerank import rank

VERIFIER = Verifier()
PROBLEM = "A farm has 6 coops of 14 hens. It sells 19 hens. How many hens are left?"


def shares(answers):
    votes = Counter(answer for answer in answers if answer is not None)
    return [votes[answer] / len(answers) for answer in answers]


def judge(group):
    """For each method, the solutions' scores and those that it would choose."""
    samples = [example.sample for example in group]
    alone = [*VERIFIER.verify_many(samples)]
    scores = {
        "Alone": [report.score for report in alone],
        "Plain vote": shares(answer_names(alone)),
        "Consensus": [report.score for report in VERIFIER.verify_group(samples[0].problem, samples)],
    }
    if "answer" in group[0].columns:
        scores["Vote on stored answers"] = shares([example.columns["answer"] for example in group])
    if "prm_score" in group[0].columns:
        scores["Stored PRM"] = [example.columns["prm_score"] for example in group]
    chosen = {name: [i for i, score in enumerate(own) if score == max(own)] for name, own in scores.items()}
    chosen["Consensus"] = [rank(alone).best]
    return {name: (scores[name], chosen[name]) for name in scores}


def compare(file):
    groups = defaultdict(list)
    for example in labelled(read_rows(file, Columns(solutions=("solution",)), labelled=True), print):
        groups[example.sample.problem].append(example)
    labels = [[example.right for example in group] for group in groups.values()]
    results = [*map(judge, groups.values())]
    right = [label for own in labels for label in own]
    print(f"\n{file}: {len(right):,} solutions of {len(groups):,} problems\n")
    print("| Method | AUC | AUC within a problem | Calibration error | Right choice |\n|---|--:|--:|--:|--:|")
    for method in results[0]:
        problems = [(own, *result[method]) for own, result in zip(labels, results, strict=True)]
        scores = [score for _, own, _ in problems for score in own]
        print_row(
            method,
            auc(right, scores),
            fmean(auc(own, given) for own, given, _ in problems if len({*own}) == 2),
            calibration_error(right, scores),
            fmean(fmean(own[i] for i in chosen) for own, _, chosen in problems),
        )


def print_row(method, *figures):
    print(f"| {method} | {' | '.join(f'{100 * figure:.1f}' for figure in figures)} |")


def solution(number, wrong_every):
    """No two have the same text, and no two wrong ones the same answer."""
    sold = 20 + number if number % wrong_every == 0 else 19
    return f"Attempt {number}: it has 6 * 14 = 84 hens. Then 84 - {sold} = {84 - sold}.\n#### {84 - sold}"


def milliseconds(work, size):
    """Of CPU time, for each solution."""
    start, rounds = time.process_time(), 640 // size
    for _ in range(rounds):
        work()
    return 1000 * (time.process_time() - start) / size / rounds


def time_groups():
    print("| Solutions | Alone | A quarter dissent | All differ |\n|--:|--:|--:|--:|")
    for size in (8, 64, 640):
        some, every = ([solution(number, gap) for number in range(size)] for gap in (4, 1))
        works = (
            lambda some=some: [*VERIFIER.verify_many((PROBLEM, text) for text in some)],
            lambda some=some: VERIFIER.verify_group(PROBLEM, some),
            lambda every=every: VERIFIER.verify_group(PROBLEM, every),
        )
        print(f"| {size} | {' | '.join(f'{milliseconds(work, size):.1f} ms' for work in works)} |")


if __name__ == "__main__":
    for file in sys.argv[1:]:
        compare(file)
    if not sys.argv[1:]:
        time_groups()
