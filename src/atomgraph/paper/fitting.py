"""Training (3.6, 4.1.1): AdamW on weighted cross-entropy plus a contrastive loss, stopped early."""

from copy import deepcopy
from math import inf
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional
from torch_geometric.data import Batch, Data
from torch_geometric.loader import DataLoader

from atomgraph.paper.gcn_gat import ForwardPass, GcnGat
from atomgraph.training.losses import supervised_contrastive

BATCH_SIZE = 32
LEARNING_RATE = 1e-3
PATIENCE = 10
CLASS_WEIGHTS = (1.0, 1.0)


class Variant(NamedTuple):
    attention: bool
    graph_features: bool
    contrastive_weight: float


VARIANTS = {
    "vanilla_gnn": Variant(attention=False, graph_features=False, contrastive_weight=0.0),
    "gnn_attention": Variant(attention=True, graph_features=False, contrastive_weight=0.0),
    "full": Variant(attention=True, graph_features=True, contrastive_weight=0.1),
}


def combined_loss(output: ForwardPass, labels: Tensor, contrastive_weight: float) -> Tensor:
    cross_entropy = functional.cross_entropy(output.logits, labels, weight=torch.tensor(CLASS_WEIGHTS))
    return cross_entropy + contrastive_weight * supervised_contrastive(output.embeddings, labels)


def fit(variant: Variant, train: list[Data], validation: list[Data], *, seed: int, epochs: int) -> GcnGat:
    """The network as it stood after the epoch with the lowest validation loss."""
    torch.manual_seed(seed)
    network = GcnGat(attention=variant.attention, graph_features=variant.graph_features)
    network.standardise(torch.cat([graph.graph_features for graph in train]))
    optimiser = torch.optim.AdamW(network.parameters(), lr=LEARNING_RATE, fused=True)
    held_out = Batch.from_data_list(validation)
    best_loss, best_epoch, best_state = inf, 0, network.state_dict()
    for epoch in range(epochs):
        network.train()
        for batch in DataLoader(train, BATCH_SIZE, shuffle=True):
            optimiser.zero_grad()
            torch.autograd.backward(combined_loss(network(batch), batch.y, variant.contrastive_weight))
            optimiser.step()
        loss = combined_loss(network.predict(held_out), held_out.y, variant.contrastive_weight).item()
        if loss < best_loss:
            best_loss, best_epoch, best_state = loss, epoch, deepcopy(network.state_dict())
        elif epoch - best_epoch >= PATIENCE:
            break
    network.load_state_dict(best_state)
    return network.eval()
