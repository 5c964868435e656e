"""What each piece of the part for stories is worth. Prints a Markdown table.

    python benchmarks/ablation_stories.py --train FILE... --critiques FILE --work FOLDER LABELLED...

The trees cannot place an error, and borrow the whole network's step.
Each network is measured as exported, on raw text. FOLDER keeps the features and the networks,
so a stopped run goes on where it was.
"""

import shutil
from dataclasses import replace
from pathlib import Path

import click
import numpy as np
import torch
from sklearn.linear_model import LogisticRegression

from atomgraph.checks.run import check
from atomgraph.decide.decision import decide
from atomgraph.decide.obstacles import NO_OPINION, obstacle_to_judging
from atomgraph.evaluation.calibration import sigmoid
from atomgraph.evaluation.labelled_rows import Labelled, labelled
from atomgraph.evaluation.metrics import NO_ERROR, auc, first_error_f1
from atomgraph.linking.linker import link
from atomgraph.model.features.v2.domain import why_abstain
from atomgraph.model.features.v2.encoder import TRAITS
from atomgraph.model.loading import Model
from atomgraph.model.runtime import TREES, VOCABULARY, GraphModel
from atomgraph.parse.reader import parse
from atomgraph.records import Columns, read_rows
from atomgraph.training.corpus import Corpus, load_corpus
from atomgraph.training.examples import Making
from atomgraph.training.pipeline import fit_and_export
from atomgraph.training.question_files import gather, split
from atomgraph.training.settings import Settings
from atomgraph.training.topic_fitting import sort_by_topic
from atomgraph.training.trees import fit_trees
from atomgraph.training.vocabulary import choose_words

FROM_LINKS = """given_uses given_twin unused result_uses steps_to_go signs answer_origin answer_fit
asked_rivals origin source_kind source_uses kinship sum_fit product_fit relabelled rivals
conversions spare_operands increment last_operation direction cue holder misquote selection uncovered
answer_holder"""
FULL = Settings()
NETWORKS = {
    "Network, no edges": replace(FULL, edges=False),
    "Network, no attention": replace(FULL, attention=False),
    "Network, no contrastive loss": replace(FULL, contrastive=0),
    "Network": FULL,
}
LOOK_ALIKES = [(Making.ERROR, Making.REAL), (Making.BLIND, Making.RETOLD), (Making.DISTRACTED,) * 2]


def measure(judge: Model | None, examples: list[Labelled]) -> str:
    """AUC, and where steps are labelled, first-error F1 at the best threshold."""
    decisions = []
    for example in examples:
        reasoning = link(parse(example.sample.problem, example.sample.solution))
        evidence = check(reasoning)
        obstacle = obstacle_to_judging(reasoning, evidence, False, why_abstain(reasoning.document.problem))
        judgement = judge.judge([judge.prepare(reasoning, evidence)])[0] if judge and not obstacle else None
        score = float(sigmoid(judgement.logit)) if judgement else NO_OPINION
        decisions.append(decide(reasoning, evidence, obstacle, judgement, score, threshold=2))
    scores = np.array([decision.score for decision in decisions])
    cell = f"{100 * auc([example.right for example in examples], scores):.1f}"
    steps = [example.first_error for example in examples]
    if None in steps:
        return cell
    named = np.array([NO_ERROR if d.first_error is None else d.first_error for d in decisions])
    best = max(first_error_f1(steps, np.where(scores < t, named, NO_ERROR)) for t in np.arange(0.05, 1, 0.05))
    return f"{cell} / {100 * best:.1f}"


def unlinked_trees(corpus: Corpus, work: Path) -> Model:
    """Trees that never saw a trait which says what rests on what."""
    folder = work / "Unlinked"
    if not folder.exists():
        traits = corpus.arrays["traits"].copy()
        traits[:, [TRAITS.index(name) for name in FROM_LINKS.split()]] = 0
        shutil.copytree(work / "Network", folder)
        fit_trees(Corpus(corpus.arrays | {"traits": traits}), FULL, folder / TREES)
    return GraphModel(folder, threads=1, tree_share=1)


def told_by_wording(corpus: Corpus, words: list[str], wrong_kind: Making, right_kind: Making) -> float:
    """The AUC with which words alone tell two kinds of example apart, on other questions."""
    kinds = [(corpus.made_up == wrong_kind) & ~corpus.right, (corpus.made_up == right_kind) & corpus.right]
    shared = np.intersect1d(*(corpus.question[kind] for kind in kinds))
    rows = np.flatnonzero(np.isin(corpus.question, shared[::3]) & (kinds[0] | kinds[1]))
    windows = (corpus.features(row).windows.ravel() for row in rows)
    bags = np.array([np.bincount(window, minlength=len(words)) > 0 for window in windows])
    bags = bags[:, [word.isalpha() for word in words]]  # the operators are what is wrong, and no giveaway
    seen, right = corpus.question[rows] % 4 > 0, corpus.right[rows]
    model = LogisticRegression(C=0.02).fit(bags[seen].astype(np.float32), right[seen])
    return auc(right[~seen], model.decision_function(bags[~seen]))


def ignore(*_: object) -> None:
    pass


@click.command(help=__doc__)
@click.option("--train", multiple=True, required=True)
@click.argument("files", nargs=-1, required=True, type=Path)
@click.option("--critiques", multiple=True)
@click.option("--work", required=True, type=Path)
def main(train: tuple[str, ...], files: tuple[Path, ...], critiques: tuple[str, ...], work: Path) -> None:
    work.mkdir(exist_ok=True)
    stories = sort_by_topic(gather(train, Columns(), critiques, ignore), FULL.features).stories
    questions = split(stories, FULL.held_out).training
    words = choose_words(questions)
    corpus = load_corpus(questions, words, FULL, work / "corpus.npz", ignore)
    sets = [labelled(read_rows(file, labelled=True), ignore) for file in files]

    def report(name: str, judge: Model | None) -> None:
        print(f"| {name} | {' | '.join(measure(judge, examples) for examples in sets)} |", flush=True)

    print(f"| | {' | '.join(file.stem for file in files)} |\n|---|{'--:|' * len(files)}")
    report("Checks only", None)
    if not (work / TREES).exists():
        fit_trees(corpus, FULL, work / TREES)
    for name, settings in NETWORKS.items():
        folder = work / name
        folder.mkdir(exist_ok=True)
        shutil.copy(work / TREES, folder)
        if not (folder / VOCABULARY).exists():
            fit_and_export(corpus, words, settings, torch.device("cpu"), folder / "weights", folder, ignore)
        report(name, GraphModel(folder, threads=1, tree_share=0))
    report("Boosted trees", GraphModel(work / "Network", threads=1, tree_share=1))
    report("Boosted trees, no traits from links", unlinked_trees(corpus, work))
    report("Full: network and trees", GraphModel(work / "Network", threads=1))
    for wrong, right in LOOK_ALIKES:
        print(f"\nAUC of words alone, on {wrong.name}: {told_by_wording(corpus, words, wrong, right):.2f}")


if __name__ == "__main__":
    main()
