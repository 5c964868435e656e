"""The linear part that judges symbols in users' folders of feature version 2."""

from __future__ import annotations

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from atomgraph.checks.evidence import Evidence
from atomgraph.errors import ModelError
from atomgraph.linking.reasoning import Reasoning
from atomgraph.model.features.v2.derivation_measures import Measures, StepMeasures, measure
from atomgraph.model.loading import Judgement
from atomgraph.model.topic import TopicClassifier

SYMBOLIC = "symbolic.json"


@dataclass(frozen=True)
class SymbolicPart:
    """Judges a derivation. The logit is `bias` less the weighted measures; blame is a softmax over steps."""

    topic: TopicClassifier
    bias: float
    penalties: dict[str, float]
    step_weights: dict[str, float]

    def judge(self, reasoning: Reasoning, evidence: Evidence) -> Judgement:
        measures, steps = measure(reasoning, evidence)
        penalty = sum(self.penalties[name] * value for name, value in measures._asdict().items())
        logits = np.array([*steps.values()]) @ [self.step_weights[name] for name in StepMeasures._fields]
        odds = np.exp(logits - logits.max())
        by_step = dict(zip(steps, (odds / odds.sum()).tolist(), strict=True))
        last_atoms = {node.step: atom for atom, node in enumerate(reasoning.nodes)}
        by_atom = {last_atoms[step]: share for step, share in by_step.items() if step in last_atoms}
        return Judgement(self.bias - penalty, by_atom, step_blame=by_step)

    @classmethod
    def load(cls, path: Path) -> SymbolicPart:
        try:
            fields = json.loads(path.read_bytes())
            return cls(
                TopicClassifier(**fields["topic"]),
                float(fields["bias"]),
                {name: float(fields["penalties"][name]) for name in Measures._fields},
                {name: float(fields["step_weights"][name]) for name in StepMeasures._fields},
            )
        except (KeyError, TypeError, ValueError) as error:
            raise ModelError(f"{path} is damaged: {error!r}.") from error
