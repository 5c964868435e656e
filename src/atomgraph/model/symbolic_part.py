"""The part of a model that judges algebra and competition mathematics.

It is linear, as the labelled problems are too few for more. Its weights are a small JSON file.
"""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np

from atomgraph.checks.evidence import Evidence
from atomgraph.errors import ModelError
from atomgraph.linking.reasoning import Reasoning
from atomgraph.model.features.v2.derivation_measures import Measures, StepMeasures, measure
from atomgraph.model.features.v2.domain import shows_symbols, words_of
from atomgraph.model.loading import Judgement

SYMBOLIC = "symbolic.json"


@dataclass(frozen=True)
class TopicClassifier:
    """Tells mathematics from a story by the problem's words, where it shows no symbols."""

    bias: float
    words: dict[str, float]

    def is_symbolic(self, problem: str) -> bool:
        if shows_symbols(problem):
            return True
        return self.bias + sum(self.words.get(word, 0.0) for word in sorted(words_of(problem))) > 0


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

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(asdict(self), indent=1) + "\n", encoding="utf-8")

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
