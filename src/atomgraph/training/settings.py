"""Every choice that shapes a training run. The defaults made the shipped model."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from typing import Self

from atomgraph.errors import InputError
from atomgraph.model.features.versions import FEATURE_VERSIONS, LATEST

_SHARES = (
    "held_out",
    "threshold",
    "dropout",
    "word_dropout",
    "corruptions",
    "refuted",
    "false_alarms",
    "shams",
    "alterations",
    "hidden_outcomes",
    "term_dropout",
    "claim_tree_share",
)


@dataclass(frozen=True, kw_only=True)
class Settings:
    seed: int = 0
    features: int = LATEST
    epochs: int = 2  # more learns the training questions by heart
    batch_size: int = 96
    learning_rate: float = 3e-3
    weight_decay: float = 0.05
    held_out: float = 0.06  # share of the questions, for calibration and figures
    false_alarms: float = 0.06  # share of held-out right solutions that each part may suspect
    threshold: float = 0.0  # 0 sets it by `false_alarms`, on stories
    caution: float = 0.0  # taken off the logit of all that is no story
    word_vectors: str = "sentence-transformers/all-MiniLM-L6-v2"  # "" starts from random ones

    # For each question: how many solutions are read at most, and how many of each kind are made on average.
    most_right: int = 7
    most_wrong: int = 16
    variations: float = 0.2
    errors: float = 1.0
    blind: float = 1.0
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

    # The network of claims.
    most_solutions: int = 40  # of a question, that are read
    claim_stories: float = 0.3  # stories that it learns from, for each other question
    shams: float = 0.3  # chance that a question gets each kind of sham solution
    alterations: float = 0.5  # the same for a right solution with a result changed
    hidden_outcomes: float = 0.1  # share of the true claims that are shown as open
    evenness: float = 0.5  # at 1, each generator's rows are weighted to be right equally often
    claim_networks: int = 3  # whose mean is served
    claim_epochs: int = 3
    claim_width: int = 32
    claim_layers: int = 2
    claim_heads: int = 4
    term_dropout: float = 0.3
    claim_tree_share: float = 0.5  # of the logit; the rest is the networks'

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
        if self.claim_width % self.claim_heads:
            raise InputError(f"claim_width ({self.claim_width}) must be a multiple of claim_heads.")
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
        false_alarms=0.15,
    ),
    2: Settings(features=2, blind=0.8, false_alarms=0.15),
    LATEST: Settings(),
}
