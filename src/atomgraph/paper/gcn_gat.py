"""The network of Table 1, and the two smaller ones that Table 2 sets beside it."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch_geometric.data import Batch
from torch_geometric.nn import GATConv, GCNConv, global_max_pool, global_mean_pool

NODE_FEATURES = 396
GRAPH_FEATURES = 10
HIDDEN = 128
HEADS = 4
EMBEDDING = 64
DROPOUT = 0.3


class ForwardPass(NamedTuple):
    logits: Tensor  # [graphs, 2]: inconsistent, consistent
    embeddings: Tensor  # [graphs, 64]
    attention: Tensor | None  # [edges], in the batch's order: the last attention layer, mean of heads

    @property
    def log_odds(self) -> Tensor:
        """The log-odds of each graph being consistent."""
        return self.logits[:, 1] - self.logits[:, 0]


class Residual(nn.Module):
    """A dense layer with a shortcut, which is projected because the sizes differ."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.dense = nn.Linear(inputs, outputs)
        self.shortcut = nn.Linear(inputs, outputs, bias=False)

    def forward(self, x: Tensor) -> Tensor:
        result: Tensor = functional.dropout(self.dense(x).relu(), DROPOUT, self.training) + self.shortcut(x)
        return result


class GcnGat(nn.Module):
    """GCN, two attention layers, GCN; mean and max pooling with graph features; a residual MLP.

    Messages flow from a premise to its user, and every layer has self-loops.
    Without `attention`, one more GCN layer stands in for the two attention layers.
    """

    feature_mean: Tensor
    feature_spread: Tensor

    def __init__(self, *, attention: bool = True, graph_features: bool = True) -> None:
        super().__init__()
        self.graph_features = graph_features
        width = HEADS * HIDDEN if attention else HIDDEN
        self.encode = GCNConv(NODE_FEATURES, HIDDEN, add_self_loops=True)
        self.middle = nn.ModuleList(
            [GATConv(size, HIDDEN, heads=HEADS, add_self_loops=True) for size in (HIDDEN, width)]
            if attention
            else [GCNConv(HIDDEN, HIDDEN, add_self_loops=True)]
        )
        self.refine = GCNConv(width, HIDDEN, add_self_loops=True)
        pooled = 2 * HIDDEN + (GRAPH_FEATURES if graph_features else 0)
        self.mlp = nn.Sequential(Residual(pooled, HIDDEN), Residual(HIDDEN, EMBEDDING))
        self.classify = nn.Linear(EMBEDDING, 2)
        self.register_buffer("feature_mean", torch.zeros(GRAPH_FEATURES))
        self.register_buffer("feature_spread", torch.ones(GRAPH_FEATURES))

    def standardise(self, graph_features: Tensor) -> None:
        """Take the scale of each graph feature from the training set's [graphs, 10]."""
        spread = graph_features.std(dim=0, correction=0)
        self.feature_mean = graph_features.mean(dim=0)
        self.feature_spread = torch.where(spread > 0, spread, 1.0)

    def forward(self, batch: Batch) -> ForwardPass:
        edges, attention = batch.edge_index, None
        x = self._activate(self.encode(batch.x, edges))
        for layer in self.middle:
            if isinstance(layer, GATConv):
                x, (_, weights) = layer(x, edges, return_attention_weights=True)
                attention = weights[: batch.num_edges].mean(dim=1)  # the self-loops come last
            else:
                x = layer(x, edges)
            x = self._activate(x)
        x = self._activate(self.refine(x, edges))
        pooled = [global_mean_pool(x, batch.batch), global_max_pool(x, batch.batch)]
        if self.graph_features:
            pooled.append((batch.graph_features - self.feature_mean) / self.feature_spread)
        embeddings = self.mlp(torch.cat(pooled, dim=1))
        return ForwardPass(self.classify(embeddings), embeddings, attention)

    def _activate(self, x: Tensor) -> Tensor:
        return functional.dropout(x.relu(), DROPOUT, self.training)

    @torch.no_grad()
    def predict(self, batch: Batch) -> ForwardPass:
        """A forward pass without dropout or gradients."""
        return self.eval().forward(batch)
