"""Losses that the default model and the paper's model share."""

import torch
from torch import Tensor
from torch.nn import functional


def supervised_contrastive(embeddings: Tensor, labels: Tensor, temperature: float = 0.1) -> Tensor:
    """Pull the rows that share a label together, and push the others away.

        loss = mean over i, and over the other rows p with i's label, of
               -log(exp(z_i . z_p / t) / sum over a != i of exp(z_i . z_a / t))

    `embeddings` is [rows, size], `labels` is [rows], and z is an embedding scaled to length 1.
    A row that is alone with its label adds nothing.
    """
    unit = functional.normalize(embeddings, dim=1)
    itself = torch.eye(len(labels), dtype=torch.bool, device=labels.device)
    similarity = unit @ unit.T / temperature
    # A finite floor, since -inf would give a batch of one row NaN gradients.
    log_share = similarity.masked_fill(itself, torch.finfo(similarity.dtype).min).log_softmax(dim=1)
    alike = (labels[:, None] == labels[None, :]) & ~itself
    partners = alike.sum(dim=1)
    losses = -log_share.masked_fill(~alike, 0).sum(dim=1) / partners.clamp(min=1)
    return losses.sum() / (partners > 0).sum().clamp(min=1)
