"""The figures of Tables 2 to 6, for one seed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import nan

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.stats import ttest_ind
from sklearn.metrics import silhouette_score
from sklearn.neighbors import NearestNeighbors

from atomgraph.evaluation.metrics import auc, calibration_error, classification, share
from atomgraph.paper.dataset import LabelledGraph
from atomgraph.paper.graphs import NodeKind, StepGraph
from atomgraph.paper.negatives import Fault, breakable_links
from atomgraph.paper.tensors import degrees, depths

NEIGHBOURS = 10

Row = dict[str, float]
Table = dict[str, Row]


@dataclass(frozen=True)
class Attention:
    """The test graphs' edges, an array for each property."""

    weight: NDArray[np.float32]
    even_weight: NDArray[np.float64]  # what the edge would get if its target weighed all inputs equally
    source: NDArray[np.str_]
    gap: NDArray[np.int64]
    consistent: NDArray[np.bool_]

    @classmethod
    def of(cls, examples: Sequence[LabelledGraph], weight: NDArray[np.float32]) -> "Attention":
        edges = []
        for example in examples:
            graph = example.graph
            edges_in, _ = degrees(graph)
            for link in graph.links:
                inputs = edges_in[link.target] + 1  # with the self-loop
                edges.append((1 / inputs, graph.nodes[link.source].kind.value, link.gap, example.consistent))
        return cls(weight, *map(np.array, zip(*edges, strict=True)))

    def groups(self) -> dict[str, NDArray[np.bool_]]:
        """Which edges belong to each row of Table 3."""
        return {
            "from_computation": self.source == NodeKind.COMPUTATION.value,
            "from_reasoning": self.source == NodeKind.REASONING.value,
            "from_question": self.source == NodeKind.QUESTION.value,
            "gap_1": self.gap == 1,
            "gap_2": self.gap == 2,
            "gap_3": self.gap == 3,
            "gap_4_or_more": self.gap >= 4,
            "consistent": self.consistent,
            "inconsistent": ~self.consistent,
        }


def method_figures(examples: Sequence[LabelledGraph], scores: ArrayLike) -> Row:
    """A row of Table 2, in which the positive class is "consistent"."""
    consistent = np.array([example.consistent for example in examples])
    accepted = np.asarray(scores) >= 0.5
    # A method that accepts nothing has precision 0 here, so that it can be averaged over seeds.
    figures = np.nan_to_num(classification(consistent, accepted)).tolist()
    return {
        **dict(zip(("accuracy", "precision", "recall", "f1"), figures, strict=True)),
        "auc": auc(consistent, scores),
        "f1_inconsistent": classification(~consistent, ~accepted).f1,
        **{
            f"recall_{fault}": share(~accepted[[example.fault is fault for example in examples]])
            for fault in Fault
        },
    }


def attention_table(attention: Attention) -> Table:
    return {
        name: {
            "mean": share(attention.weight[edges]),
            "sd": float(attention.weight[edges].std()) if edges.any() else nan,
            "edges": int(edges.sum()),
            "even_weight": share(attention.even_weight[edges]),
        }
        for name, edges in attention.groups().items()
    }


def attention_tests(attention: Attention) -> Table:
    """Welch's t-test of the paper's two claims, then of the same claims with in-degree taken out."""
    groups = attention.groups()
    claims = {
        "computation_over_reasoning": (groups["from_computation"], groups["from_reasoning"]),
        "skip_over_sequential": (~groups["gap_1"], groups["gap_1"]),
    }
    table = {}
    for suffix, weight in ("", attention.weight), ("_beyond_even", attention.weight - attention.even_weight):
        for claim, (favoured, others) in claims.items():
            t, p = ttest_ind(weight[favoured], weight[others], equal_var=False)
            difference = share(weight[favoured]) - share(weight[others])
            table[claim + suffix] = {"difference": difference, "t": float(t), "p": float(p)}
    return table


def embedding_quality(
    embeddings: NDArray[np.float32], consistent: NDArray[np.bool_], scores: ArrayLike
) -> Row:
    search = NearestNeighbors(n_neighbors=min(NEIGHBOURS, len(embeddings) - 1)).fit(embeddings)
    neighbours = search.kneighbors(return_distance=False)
    return {
        "silhouette": float(silhouette_score(embeddings, consistent)),
        "neighbour_purity": share(consistent[neighbours] == consistent[:, None]),
        "calibration_error": calibration_error(consistent, scores),
    }


def graph_properties(graphs: Sequence[StepGraph]) -> Table:
    properties: dict[str, Sequence[float]] = {
        "nodes": [len(graph.nodes) for graph in graphs],
        "edges": [len(graph.links) for graph in graphs],
        "degree": [2 * len(graph.links) / len(graph.nodes) for graph in graphs],
        "depth": [max(depths(graph)) for graph in graphs],
        "skip_edges": [sum(link.skips for link in graph.links) for graph in graphs],
        "breakable_edges": [len(breakable_links(graph)) for graph in graphs],
    }
    return {name: {"mean": share(values), "sd": float(np.std(values))} for name, values in properties.items()}


def node_shares(graphs: Sequence[StepGraph]) -> Row:
    counts = Counter(node.kind for graph in graphs for node in graph.nodes)
    return {kind.value: counts[kind] / counts.total() for kind in NodeKind}
