"""What each part of the model is worth. Prints a Markdown table.

    python benchmarks/ablation.py TRAIN --critiques FILE --work FOLDER LABELLED...

Each network trains for one epoch, and is measured as exported, on raw text. FOLDER keeps the features and the
networks, so a stopped run goes on where it was.
"""

from dataclasses import replace
from pathlib import Path

import click
import numpy as np
import torch
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression

from atomgraph import verdicts
from atomgraph.checks import Evidence, check
from atomgraph.evaluation.calibration import sigmoid
from atomgraph.evaluation.labels import Labelled, labelled
from atomgraph.evaluation.metrics import NO_ERROR, auc, first_error_f1
from atomgraph.linking import link
from atomgraph.model.features import Features, encode
from atomgraph.model.judge import Judge, Judgement
from atomgraph.model.runtime import VOCABULARY, GraphJudge
from atomgraph.model.traits import LEVELS
from atomgraph.parse import parse
from atomgraph.reasoning import Reasoning
from atomgraph.records import read_rows
from atomgraph.scope import NO_OPINION, find_obstacle
from atomgraph.training.corpus import Corpus, load_corpus
from atomgraph.training.examples import Basis
from atomgraph.training.questions import gather, split
from atomgraph.training.run import fit_and_export
from atomgraph.training.settings import Settings
from atomgraph.training.vocabulary import choose_words

FULL = Settings(epochs=1)
NETWORKS = {
    "No edges": replace(FULL, edges=False),
    "No attention": replace(FULL, attention=False),
    "No contrastive loss": replace(FULL, contrastive=0),
    "Full": FULL,
}


class Trees:
    """Boosted trees on how many nodes have each trait. They cannot place an error, so name the first step."""

    def __init__(self, corpus: Corpus) -> None:
        rows = np.flatnonzero(~corpus.refuted & (corpus.basis != Basis.CORRUPTION))
        counts = np.array([self._counts(corpus.features(row)) for row in rows])
        self.trees = HistGradientBoostingClassifier(max_iter=150, learning_rate=0.15, random_state=0)
        self.trees.fit(counts, corpus.right[rows])

    def judge(self, reasoning: Reasoning, evidence: Evidence) -> Judgement:
        logit = self.trees.decision_function([self._counts(encode(reasoning, evidence, {}))])[0]
        first = min(atom for atom in reasoning.live if reasoning.nodes[atom].step is not None)
        return Judgement(logit, {first: 1.0})

    @staticmethod
    def _counts(features: Features) -> np.ndarray:
        return (features.traits[..., None] == np.arange(1, LEVELS)).sum(0, dtype=np.int16).ravel()


def measure(judge: Judge | None, examples: list[Labelled]) -> str:
    """AUC, and where steps are labelled, first-error F1 at the best threshold."""
    decisions = []
    for example in examples:
        reasoning = link(parse(example.sample.problem, example.sample.solution))
        evidence = check(reasoning)
        obstacle = find_obstacle(reasoning, evidence, cut_off=False)
        judgement = judge.judge(reasoning, evidence) if judge and not obstacle else None
        score = float(sigmoid(judgement.logit)) if judgement else NO_OPINION
        decisions.append(verdicts.decide(reasoning, evidence, obstacle, judgement, score, threshold=2))
    scores = np.array([decision.score for decision in decisions])
    cell = f"{100 * auc([example.right for example in examples], scores):.1f}"
    steps = [example.first_error for example in examples]
    if None in steps:
        return cell
    named = np.array([NO_ERROR if d.first_error is None else d.first_error for d in decisions])
    best = max(first_error_f1(steps, np.where(scores < t, named, NO_ERROR)) for t in np.arange(0.05, 1, 0.05))
    return f"{cell} / {100 * best:.1f}"


def told_by_wording(corpus: Corpus, words: int) -> float:
    """The AUC with which words alone tell made-up errors from right solutions, on other questions."""
    corrupted = corpus.basis == Basis.CORRUPTION
    rows = np.flatnonzero(np.isin(corpus.question, corpus.question[corrupted]) & (corrupted | corpus.right))[
        ::3
    ]
    bags = np.array([np.bincount(corpus.features(row).windows.ravel(), minlength=words) > 0 for row in rows])
    seen, right = corpus.question[rows] % 4 > 0, corpus.right[rows]
    model = LogisticRegression(C=0.02).fit(bags[seen].astype(np.float32), right[seen])
    return auc(right[~seen], model.decision_function(bags[~seen]))


def ignore(*_: object) -> None:
    pass


@click.command(help=__doc__)
@click.argument("train")
@click.argument("files", nargs=-1, required=True, type=Path)
@click.option("--critiques", multiple=True)
@click.option("--work", required=True, type=Path)
def main(train: str, files: tuple[Path, ...], critiques: tuple[str, ...], work: Path) -> None:
    work.mkdir(exist_ok=True)
    questions = split(gather(read_rows(train, labelled=True), critiques, ignore), FULL.held_out).training
    words = choose_words(questions)
    corpus = load_corpus(questions, words, FULL.seed, work / "corpus.npz", ignore)
    sets = [labelled(read_rows(file, labelled=True), ignore) for file in files]

    def report(name: str, judge: Judge | None) -> None:
        print(f"| {name} | {' | '.join(measure(judge, examples) for examples in sets)} |", flush=True)

    print(f"| | {' | '.join(file.stem for file in files)} |\n|---|{'--:|' * len(files)}")
    report("Checks only", None)
    report("Boosted trees", Trees(corpus))
    for name, settings in NETWORKS.items():
        folder = work / name
        folder.mkdir(exist_ok=True)
        if not (folder / VOCABULARY).exists():
            fit_and_export(corpus, words, settings, torch.device("cpu"), folder / "weights", folder, ignore)
        report(name, GraphJudge(folder, threads=1))
    print(f"\nAUC of words alone, on made-up errors: {told_by_wording(corpus, len(words)):.2f}")


if __name__ == "__main__":
    main()
