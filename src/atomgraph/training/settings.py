"""Every choice that shapes a training run. The defaults made the shipped model."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from typing import Self

from atomgraph.errors import InputError
from atomgraph.model.features.versions import FEATURE_VERSIONS, LATEST

_SHARES = ("held_out", "threshold", "dropout", "word_dropout", "corruptions", "refuted")


@dataclass(frozen=True, kw_only=True)
class Settings:
    seed: int = 0
    features: int = LATEST
    epochs: int = 2  # more learns the training questions by heart
    batch_size: int = 96
    learning_rate: float = 3e-3
    weight_decay: float = 0.05
    held_out: float = 0.06  # share of the questions, for calibration and figures
    threshold: float = 0.0  # 0 sets it so that the model suspects 15% of held-out right solutions
    caution: float = 0.0  # taken off the logit of problems in symbols, so that one threshold suits both parts
    word_vectors: str = "sentence-transformers/all-MiniLM-L6-v2"  # "" starts from random ones

    # For each question: how many solutions are read at most, and how many of each kind are made on average.
    most_right: int = 7
    most_wrong: int = 16
    variations: float = 0.2
    errors: float = 1.0
    blind: float = 0.8
    distractions: float = 0.7
    short_stories: float = 0.2  # questions made from templates, for each real one

    width: int = 96
    word_width: int = 48
    layers: int = 3
    heads: int = 4
    dropout: float = 0.1
    word_dropout: float = 0.5  # with less, the network knows made-up stories by their words

    # Weights of the losses beside cross-entropy.
    contrastive: float = 0.1
    ranking: float = 0.5
    first_error: float = 0.7
    strays: float = 0.7

    corruptions: float = 1.0  # share of the made-up errors that an epoch sees
    refuted: float = 0.25  # the same for refuted solutions, which need no model

    # For ablations.
    edges: bool = True
    attention: bool = True

    def changed(self, assignments: Iterable[str]) -> Self:
        """A copy with each `name=value` applied."""
        values = asdict(self)
        for assignment in assignments:
            name, _, text = assignment.partition("=")
            if name not in values:
                raise InputError(f"There is no setting '{name}'. The settings are: {', '.join(values)}.")
            kind = type(values[name])
            try:
                values[name] = {"true": True, "false": False}[text.lower()] if kind is bool else kind(text)
            except (KeyError, ValueError):
                raise InputError(f"The setting {name} takes a {kind.__name__}, not '{text}'.") from None
        return replace(self, **values)

    def __post_init__(self) -> None:
        for name, value in asdict(self).items():
            least = int(type(getattr(Settings, name)) is int and name != "seed")
            most = 1 if name in _SHARES else 2**31
            if type(value) in (int, float) and not least <= value <= most:
                raise InputError(f"The setting {name} must be from {least} to {most}, not {value}.")
        if self.width % self.heads:
            raise InputError(f"The width ({self.width}) must be a multiple of the heads ({self.heads}).")
        if self.features not in FEATURE_VERSIONS:
            raise InputError(f"The setting features must be from 1 to {LATEST}, not {self.features}.")


# What a stopped run goes on with, by the feature version in its checkpoint.
DEFAULTS = {
    1: Settings(
        features=1,
        epochs=3,
        corruptions=0.35,
        word_dropout=0.15,
        most_right=14,
        most_wrong=40,
        variations=3.0,
        errors=8.0,
        blind=0.0,
        distractions=0.0,
        short_stories=0.0,
    ),
    LATEST: Settings(),
}
