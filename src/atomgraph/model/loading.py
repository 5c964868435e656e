"""What the verifier asks of a model, and how a model folder becomes one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol

from atomgraph.checks.evidence import Evidence
from atomgraph.errors import ModelError, require
from atomgraph.linking.reasoning import Reasoning
from atomgraph.model.bundle import Manifest
from atomgraph.parse.document import Problem

# Named and not imported, as the paper's model needs PyTorch. Each has `load(folder, manifest, threads)`.
_ARCHITECTURES = {"gat": "atomgraph.model.runtime", "paper": "atomgraph.paper.model"}


@dataclass(frozen=True)
class Judgement:
    """A model's opinion of one solution.

    Atoms are named by their ids. A model that cannot place an error leaves `blame` empty.
    """

    logit: float  # uncalibrated log-odds that the solution is right
    blame: Mapping[int, float] = field(default_factory=dict)  # if it is wrong, where first; sums to 1
    attention: Mapping[tuple[int, int], float] = field(default_factory=dict)  # by source and target
    step_blame: Mapping[int, float] = field(default_factory=dict)  # from a model that blames whole steps


class Model(Protocol):
    def why_abstain(self, problem: Problem) -> str:
        """Why it has no opinion on any solution of the problem, or "" if it has one."""

    def is_story(self, problem: Problem) -> bool:
        """Whether it judges the problem's solutions as arithmetic on its numbers."""

    def prepare(self, reasoning: Reasoning, evidence: Evidence) -> Any:
        """What `judge` takes. Raises `LimitError` for a solution too long for this model."""

    def judge(self, prepared: Sequence[Any]) -> list[Judgement]:
        """A judgement of each prepared solution, which may not depend on the others."""


def load_model(folder: Path, manifest: Manifest, threads: int) -> Model:
    if manifest.architecture not in _ARCHITECTURES:
        raise ModelError(
            f"{folder} holds a '{manifest.architecture}' model, which this release does not know."
        )
    model: Model = require(_ARCHITECTURES[manifest.architecture], "train").load(folder, manifest, threads)
    return model
