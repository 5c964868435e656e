"""A graph as tensors (3.3): 384 semantic and 12 structural features a node, and 10 for the whole."""

from collections import Counter
from math import log1p

import numpy as np
import torch
from torch_geometric.data import Data

from atomgraph.paper.embeddings import Embeddings
from atomgraph.paper.graphs import NodeKind, StepGraph

FEATURE_VERSION = 1


def depths(graph: StepGraph) -> list[int]:
    """For each node, the number of edges on the longest path that ends in it."""
    depth = [0] * len(graph.nodes)
    for link in sorted(graph.links, key=lambda link: link.target):
        depth[link.target] = max(depth[link.target], depth[link.source] + 1)
    return depth


def degrees(graph: StepGraph) -> tuple[Counter[int], Counter[int]]:
    """Each node's edges in, and its edges out."""
    return Counter(link.target for link in graph.links), Counter(link.source for link in graph.links)


def structural_features(graph: StepGraph) -> list[list[float]]:
    depth = depths(graph)
    deepest = max(*depth, 1)
    edges_in, edges_out = degrees(graph)
    return [
        [
            *(node.kind is kind for kind in NodeKind),
            depth[index] / deepest,
            not edges_in[index],
            not edges_out[index],
            bool(node.numbers),
            len(node.numbers),
            log1p(len(node.text)),
            log1p(len(node.text.split())),
            0.0,  # the paper's "placeholder for future extensions"
        ]
        for index, node in enumerate(graph.nodes)
    ]


def graph_features(graph: StepGraph) -> list[float]:
    nodes, edges = len(graph.nodes), len(graph.links)
    edges_in, edges_out = degrees(graph)
    return [
        nodes,
        edges,
        edges / max(nodes * (nodes - 1), 1),
        2 * edges / nodes,
        max(edges_in.values(), default=0),
        max(edges_out.values(), default=0),
        max(depths(graph)),
        sum(link.skips for link in graph.links),
        sum(node.kind is NodeKind.COMPUTATION for node in graph.nodes) / nodes,
        nodes - len(edges_out),
    ]


def to_tensors(graph: StepGraph, embeddings: Embeddings, consistent: bool = True) -> Data:
    semantic = torch.from_numpy(np.stack([embeddings[node.text] for node in graph.nodes]))
    ends = [[link.source for link in graph.links], [link.target for link in graph.links]]
    return Data(
        x=torch.cat([semantic, torch.tensor(structural_features(graph))], dim=1),
        edge_index=torch.tensor(ends, dtype=torch.long),
        graph_features=torch.tensor([graph_features(graph)]),
        y=torch.tensor([int(consistent)]),
    )
