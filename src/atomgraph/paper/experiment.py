"""One seed: draw the negatives and the split, fit every method, and measure it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from torch_geometric.data import Batch, Data

from atomgraph.paper import analyses
from atomgraph.paper.baselines import baseline_scores
from atomgraph.paper.dataset import GraphSplit, LabelledGraph, split_by_problem, split_by_row, with_negatives
from atomgraph.paper.embeddings import embed_cached
from atomgraph.paper.fitting import VARIANTS, fit
from atomgraph.paper.gcn_gat import ForwardPass, GcnGat
from atomgraph.paper.graphs import StepGraph
from atomgraph.paper.tensors import to_tensors


@dataclass(frozen=True)
class Trial:
    """A seed's tables, with its full model and what that made of the test graphs."""

    tables: dict[str, Any]
    network: GcnGat
    test: list[LabelledGraph]
    scores: NDArray[np.float32]
    embeddings: NDArray[np.float32]
    attention: analyses.Attention


def _chances(output: ForwardPass) -> NDArray[np.float32]:
    return output.log_odds.sigmoid().numpy()


def run_trial(
    graphs: Sequence[StepGraph], *, seed: int, epochs: int, cache: Path, announce: Callable[[str], None]
) -> Trial:
    examples = with_negatives(graphs, seed)
    announce(f"Seed {seed}: embedding the steps")
    vectors = embed_cached((node.text for example in examples for node in example.graph.nodes), cache)

    def tensors(part: list[LabelledGraph]) -> list[Data]:
        return [to_tensors(example.graph, vectors, example.consistent) for example in part]

    def train_and_test(variant: str, split: GraphSplit) -> tuple[GcnGat, ForwardPass]:
        train, validation, test = map(tensors, split)
        network = fit(VARIANTS[variant], train, validation, seed=seed, epochs=epochs)
        return network, network.predict(Batch.from_data_list(test))

    split = split_by_problem(examples, seed)
    announce(f"Seed {seed}: running the baselines")
    methods = {
        name: analyses.method_figures(split.test, scores)
        for name, scores in baseline_scores(split, seed).items()
    }
    fitted = {}
    for name in VARIANTS:
        announce(f"Seed {seed}: training {name}")
        fitted[name] = _, output = train_and_test(name, split)
        methods[name] = analyses.method_figures(split.test, _chances(output))

    announce(f"Seed {seed}: training full, split by row")
    leaky = split_by_row(examples, seed)
    _, output = train_and_test("full", leaky)
    methods["full_split_by_row"] = analyses.method_figures(leaky.test, _chances(output))

    network, output = fitted["full"]
    assert output.attention is not None
    attention = analyses.Attention.of(split.test, output.attention.numpy())
    consistent = np.array([example.consistent for example in split.test])
    scores, embeddings = _chances(output), output.embeddings.numpy()
    tables = {
        "methods": methods,
        "attention": analyses.attention_table(attention),
        "attention_tests": analyses.attention_tests(attention),
        "embedding": analyses.embedding_quality(embeddings, consistent, scores),
    }
    return Trial(tables, network, split.test, scores, embeddings, attention)
