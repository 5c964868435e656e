import numpy as np
import pytest
import torch
from torch_geometric.data import Batch

from atomgraph.paper import fitting
from atomgraph.paper.analyses import Attention
from atomgraph.paper.dataset import LabelledGraph
from atomgraph.paper.gcn_gat import GcnGat
from atomgraph.paper.tensors import to_tensors


def tensors(graphs, labels):
    """Each node's embedding is its graph's label, which makes a task that is easy to learn."""
    return [
        to_tensors(graph, {node.text: np.full(384, 0.1 * label, np.float32) for node in graph.nodes}, label)
        for graph, label in zip(graphs, labels, strict=False)
    ]


def test_each_layer_has_the_size_in_table_1(graphs):
    network = GcnGat()
    seen = []
    for layer in (network.encode, *network.middle, network.refine, *network.mlp, network.classify):
        layer.register_forward_hook(
            lambda layer, inputs, output: seen.append(
                (
                    type(layer).__name__,
                    inputs[0].shape[1],
                    (output[0] if type(output) is tuple else output).shape[1],
                )
            )
        )
    network.predict(Batch.from_data_list(tensors(graphs, [True, False])))
    assert seen == [
        ("GCNConv", 396, 128),
        ("GATConv", 128, 512),
        ("GATConv", 512, 512),
        ("GCNConv", 512, 128),
        ("Residual", 266, 128),
        ("Residual", 128, 64),
        ("Linear", 64, 2),
    ]
    assert [layer.heads for layer in network.middle] == [4, 4]


def test_attention_lines_up_with_the_edges(graphs):
    network = GcnGat()
    for scorer in network.middle[-1].att_src, network.middle[-1].att_dst:
        torch.nn.init.zeros_(scorer)  # so that every input weighs the same
    weight = network.predict(Batch.from_data_list(tensors(graphs, [True] * 5))).attention.numpy()
    attention = Attention.of([LabelledGraph(0, graph) for graph in graphs[:5]], weight)
    assert attention.weight == pytest.approx(attention.even_weight)


@pytest.mark.parametrize("variant", fitting.VARIANTS)
def test_each_variant_learns(graphs, variant):
    data = tensors(graphs, [True, False] * 8)
    network = fitting.fit(fitting.VARIANTS[variant], data[:12], data[12:], seed=0, epochs=20)
    held_out = Batch.from_data_list(data[12:])
    assert (network.predict(held_out).log_odds > 0).tolist() == held_out.y.bool().tolist()


def test_training_stops_early_and_keeps_the_best_epoch(graphs):
    train = tensors(graphs, [True, False] * 4)
    contrary = [graph.clone().update({"y": 1 - graph.y}) for graph in train]
    network = fitting.fit(fitting.VARIANTS["vanilla_gnn"], train, contrary, seed=0, epochs=10**9)
    assert network.predict(Batch.from_data_list(train)).log_odds.abs().max() < 0.5
