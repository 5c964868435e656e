"""The rows of Table 2 that are not networks. Each gives a test graph's chance of being consistent."""

from collections.abc import Sequence
from typing import Any

from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier

from atomgraph.paper.dataset import GraphSplit, LabelledGraph
from atomgraph.paper.graphs import StepGraph
from atomgraph.paper.tensors import degrees, graph_features
from atomgraph.report import Verdict
from atomgraph.verifier import Verifier


def is_tree(graph: StepGraph) -> bool:
    edges_in, _ = degrees(graph)
    return all(edges_in[node] == 1 for node in range(1, len(graph.nodes)))


def is_chain(graph: StepGraph) -> bool:
    _, edges_out = degrees(graph)
    return is_tree(graph) and max(edges_out.values(), default=0) <= 1


def passes_exact_checks(graph: StepGraph, verifier: Verifier) -> bool:
    """Each node after the question is a step, and its edges are its declared premises."""
    question, *steps = (node.text for node in graph.nodes)
    dependencies = [[source - 1 for source in graph.premises(node)] for node in range(1, len(graph.nodes))]
    return verifier.verify(question, steps, dependencies=dependencies).verdict is not Verdict.REFUTED


def _fitted_chances(classifier: Any, split: GraphSplit) -> list[float]:
    def table(examples: Sequence[LabelledGraph]) -> list[list[float]]:
        return [graph_features(example.graph) for example in examples]

    classifier.fit(table(split.train), [example.consistent for example in split.train])
    return list(classifier.predict_proba(table(split.test))[:, 1])


def baseline_scores(split: GraphSplit, seed: int) -> dict[str, Sequence[float]]:
    graphs = [example.graph for example in split.test]
    verifier = Verifier(checks_only=True)
    return {
        "constant": [1.0] * len(graphs),
        "cot": [is_chain(graph) for graph in graphs],
        "tot": [is_tree(graph) for graph in graphs],
        "random_forest": _fitted_chances(RandomForestClassifier(random_state=seed), split),
        "gradient_boosting": _fitted_chances(GradientBoostingClassifier(random_state=seed), split),
        "exact_checks": [passes_exact_checks(graph, verifier) for graph in graphs],
    }
