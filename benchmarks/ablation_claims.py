"""What each piece of the part for claims is worth on real errors. Prints a Markdown table.

    python benchmarks/ablation_claims.py --train FILE... --work FOLDER LABELLED...

Only solutions that reach the model and are not refuted count. A cell has the AUC, the AUC within a problem,
and, where steps are labelled, how often the blamed step is the first wrong one. FOLDER keeps the lessons
and the networks, so a stopped run goes on where it was.
"""

from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import click
import numpy as np
import torch

from atomgraph.evaluation.labelled_rows import labelled
from atomgraph.evaluation.metrics import auc
from atomgraph.model.features.v3.claim_graph import ClaimGraph, graph_of, with_known_terms
from atomgraph.model.features.v3.pieces import pieces_of
from atomgraph.records import Columns, read_rows
from atomgraph.training.claims.claim_network import ClaimNetwork
from atomgraph.training.claims.claims_fitting import load_syllabus
from atomgraph.training.claims.lessons import is_judged
from atomgraph.training.claims.syllabus import batch_of
from atomgraph.training.claims.teaching import grow_trees, teach
from atomgraph.training.examples import read_solution
from atomgraph.training.question_files import gather, split
from atomgraph.training.settings import Settings
from atomgraph.training.topic_fitting import sort_by_topic

FULL = Settings()
NETWORKS = {
    "One network, no edges": replace(FULL, edges=False),
    "One network, no attention": replace(FULL, attention=False),
    "One network, another seed": replace(FULL, seed=1),
    "One network": FULL,
}


class Measured(NamedTuple):
    problem: str
    right: bool
    first_error: int | None
    length: int
    graph: ClaimGraph
    steps: list[int | None]  # of each node


def read_set(file):
    for sample, right, step, *_ in labelled(read_rows(file, labelled=True), ignore):
        read = read_solution(sample.problem, sample.solution)
        if read and is_judged(read) and not read.evidence.proofs:
            pieces, length = pieces_of(*read), len(read.reasoning.document.text)
            steps = [piece.step for piece in pieces]
            yield Measured(sample.problem, right, step, length, graph_of(pieces, *read), steps)


def cell(rows, scores, blamed=None):
    groups = defaultdict(list)
    for row, score in zip(rows, scores, strict=True):
        groups[row.problem].append((row.right, score))
    mixed = [group for group in groups.values() if len({right for right, _ in group}) > 1]
    figures = [auc([row.right for row in rows], scores), fmean(auc(*zip(*g, strict=True)) for g in mixed)]
    placed = [i for i, row in enumerate(rows) if not row.right and row.first_error is not None]
    if blamed and placed:
        figures.append(fmean(blamed[i] == rows[i].first_error for i in placed))
    return " / ".join(f"{100 * figure:.1f}" for figure in figures)


@torch.no_grad()
def opinions(network, terms, rows):
    """Each row's logit, and the step that it blames."""
    logits, blamed = [], []
    for row in rows:
        output, shares = network(*batch_of([with_known_terms(row.graph, terms)])), Counter()
        for step, share in zip(row.steps, output.blame[0].softmax(0).tolist(), strict=True):
            shares[step] += share
        logits.append(output.logit.item())
        blamed.append(max(shares, key=shares.get))
    return np.array(logits), blamed


def compare(syllabus, sets, work):
    def report(name, cells):
        print(f"| {name} | {' | '.join(cells)} |", flush=True)

    report("", sets)
    print(f"|---|{'--:|' * len(sets)}")
    report("Length alone", (cell(rows, [-row.length for row in rows]) for rows in sets.values()))
    terms, trees = syllabus.common_terms(), grow_trees(syllabus, FULL)
    by_trees = [trees.decision_function([row.graph.summary() for row in rows]) for rows in sets.values()]
    report("Trees", map(cell, sets.values(), by_trees))
    graphs = syllabus.known_graphs(terms)
    for name, settings in NETWORKS.items():
        torch.manual_seed(settings.seed)
        network = ClaimNetwork(len(terms), settings)
        teach(network, syllabus, graphs, settings, work / name, ignore)
        found = [opinions(network.eval(), terms, rows) for rows in sets.values()]
        report(name, (cell(rows, *own) for rows, own in zip(sets.values(), found, strict=True)))
    both = [logits + others for (logits, _), others in zip(found, by_trees, strict=True)]
    report("One network and the trees", map(cell, sets.values(), both))


def ignore(*_):
    pass


@click.command(help=__doc__)
@click.option("--train", multiple=True, required=True)
@click.option("--work", required=True, type=Path)
@click.argument("files", nargs=-1, required=True, type=Path)
def main(train, work, files):
    work.mkdir(exist_ok=True)
    stories, others, _ = sort_by_topic(gather(train, Columns(), [], ignore), FULL.features)
    others, stories = (split(questions, FULL.held_out).training for questions in (others, stories))
    syllabus = load_syllabus(others, stories, FULL, work / "syllabus.npz", ignore)
    compare(syllabus, {file.stem: [*read_set(file)] for file in files}, work)


if __name__ == "__main__":
    main()
