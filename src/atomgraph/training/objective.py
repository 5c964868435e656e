"""The loss: cross-entropy and the paper's contrastive term, with ranking and two kinds of step label."""

from torch import Tensor
from torch.nn import functional

from atomgraph.training.batches import Batch
from atomgraph.training.losses import supervised_contrastive
from atomgraph.training.network import NetworkOutput
from atomgraph.training.settings import Settings


def objective(output: NetworkOutput, batch: Batch, settings: Settings) -> Tensor:
    return (
        functional.binary_cross_entropy_with_logits(output.logit, batch.right.float(), batch.weight)
        + settings.contrastive * supervised_contrastive(output.embedding, batch.right)
        + settings.ranking * _ranking(output, batch)
        + settings.first_error * _first_error(output, batch)
        + settings.strays * _strays(output, batch)
    )


def _weighted_mean(losses: Tensor, weights: Tensor) -> Tensor:
    return (losses * weights).sum() / weights.sum().clamp(min=1)


def _ranking(output: NetworkOutput, batch: Batch) -> Tensor:
    """The loss for a right solution that does not outscore a wrong one of the same question."""
    pairs = (batch.question[:, None] == batch.question) & batch.right[:, None] & ~batch.right
    return _weighted_mean(functional.softplus(output.logit - output.logit[:, None]), pairs)


def _first_error(output: NetworkOutput, batch: Batch) -> Tensor:
    """The loss for blame that falls outside the labelled steps. Any atom of theirs will do."""
    in_step = output.blame.log_softmax(1).masked_fill(~batch.first_error, -1e4).logsumexp(1)
    return _weighted_mean(-in_step, batch.first_error.any(1))


def _strays(output: NetworkOutput, batch: Batch) -> Tensor:
    losses = functional.binary_cross_entropy_with_logits(
        output.strays, (batch.strays > 0).float(), reduction="none"
    )
    return _weighted_mean(losses, batch.strays >= 0)
