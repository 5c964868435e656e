"""Every choice that shapes a training run. The defaults made the shipped model."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Settings:
    seed: int = 0
    epochs: int = 4
    batch_size: int = 96
    learning_rate: float = 2e-3
    weight_decay: float = 0.05
    held_out: float = 0.06  # share of the questions, for calibration and figures
    word_vectors: str = "sentence-transformers/all-MiniLM-L6-v2"  # "" starts from random ones

    width: int = 96
    word_width: int = 48
    layers: int = 3
    heads: int = 4
    dropout: float = 0.1
    word_dropout: float = 0.1

    # Weights of the losses beside cross-entropy.
    contrastive: float = 0.1
    ranking: float = 0.5
    first_error: float = 0.7
    strays: float = 0.7

    corruptions: float = 0.5  # share of the made-up errors that an epoch sees
    refuted: float = 0.25  # the same for refuted solutions, which need no model
    disputed: float = 0.4  # weight of a step label that the critiques dispute

    # For ablations.
    edges: bool = True
    attention: bool = True
    seal: bool = True
