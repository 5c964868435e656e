"""The training loop. It can stop at any step and go on to the very same weights."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file, save_file

from atomgraph.drafts import draft_of
from atomgraph.model.features.v1.encoder import Array
from atomgraph.training.batches import collate, plan_batches
from atomgraph.training.corpus import Corpus
from atomgraph.training.examples import Making
from atomgraph.training.network import Network
from atomgraph.training.objective import objective
from atomgraph.training.settings import Settings

_CHECKPOINT_STEPS = 200
_WARM_UP = 0.04


def fit(
    network: Network,
    corpus: Corpus,
    settings: Settings,
    checkpoint: Path,
    progress: Callable[[int, int], None],
) -> None:
    """Train the network for stories."""
    plan = [batch for epoch in range(settings.epochs) for batch in _plan_epoch(corpus, settings, epoch)]
    device = next(network.parameters()).device

    def loss_of(rows: Array) -> torch.Tensor:
        batch = collate(corpus, rows).to(device)
        return objective(network(*batch.inputs), batch, settings)

    optimise(network, plan, loss_of, settings, checkpoint, progress)


def optimise(
    network: torch.nn.Module,
    plan: Sequence[Array],
    loss_of: Callable[[Array], torch.Tensor],
    settings: Settings,
    checkpoint: Path,
    progress: Callable[[int, int], None],
) -> None:
    """Take a step on each batch of rows in `plan`, from `checkpoint` if it exists."""
    optimiser = torch.optim.AdamW(
        network.parameters(), weight_decay=settings.weight_decay, betas=(0.9, 0.98), fused=True
    )
    done = _restore(network, optimiser, checkpoint) if checkpoint.exists() else 0
    network.train()
    for step in range(done, len(plan)):
        torch.manual_seed(settings.seed * 1_000_003 + step)
        share = (step + 0.5) / len(plan)
        optimiser.param_groups[0]["lr"] = settings.learning_rate * min(share / _WARM_UP, 1, 1.6 * (1 - share))
        loss = loss_of(plan[step])
        optimiser.zero_grad()
        torch.autograd.backward(loss * len(plan[step]) / settings.batch_size)
        torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0, foreach=True)
        optimiser.step()
        if (step + 1) % _CHECKPOINT_STEPS == 0 or step + 1 == len(plan):
            _save(network, optimiser, step + 1, checkpoint)
        progress(step + 1, len(plan))


def _plan_epoch(corpus: Corpus, settings: Settings, epoch: int) -> list[Array]:
    random = np.random.default_rng([settings.seed, epoch])
    chance = np.where(corpus.refuted, settings.refuted, 1)
    chance = np.where(corpus.made_up == Making.ERROR, settings.corruptions, chance)
    # A refuted solution with the right answer has no trustworthy label.
    chosen = (random.random(len(corpus)) < chance) & ~(corpus.refuted & corpus.right)
    return plan_batches(corpus, np.flatnonzero(chosen), settings.batch_size, random)


def _save(network: torch.nn.Module, optimiser: torch.optim.Optimizer, done: int, path: Path) -> None:
    tensors = {f"network/{name}": tensor for name, tensor in network.state_dict().items()}
    for index, state in optimiser.state_dict()["state"].items():
        tensors |= {f"optimiser/{index}/{name}": tensor for name, tensor in state.items()}
    with draft_of(path) as draft:
        save_file(tensors | {"done": torch.tensor(done)}, draft)


def _restore(network: torch.nn.Module, optimiser: torch.optim.Optimizer, path: Path) -> int:
    tensors, weights, saved = load_file(path), {}, optimiser.state_dict()
    for key, tensor in tensors.items():
        match key.split("/"):
            case ["network", name]:
                weights[name] = tensor
            case ["optimiser", index, name]:
                saved["state"].setdefault(int(index), {})[name] = tensor
    network.load_state_dict(weights)
    optimiser.load_state_dict(saved)
    return int(tensors["done"])
