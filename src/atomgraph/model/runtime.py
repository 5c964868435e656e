"""A trained model, served by ONNX Runtime. One solution a call, so a score cannot depend on its batch."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from math import sqrt
from pathlib import Path
from typing import NamedTuple

import numpy as np

from atomgraph.checks.evidence import Evidence
from atomgraph.errors import ModelError
from atomgraph.language.languages import LANGUAGES, language_of
from atomgraph.linking.reasoning import Reasoning
from atomgraph.model.bundle import Manifest
from atomgraph.model.claims_part import CLAIM_FILES, ClaimsPart, EncodedClaims
from atomgraph.model.features.v1.encoder import Array, Features
from atomgraph.model.features.v1.relations import relate
from atomgraph.model.features.v2.domain import shows_symbols
from atomgraph.model.features.versions import FEATURE_VERSIONS, LATEST
from atomgraph.model.loading import Judgement, Model
from atomgraph.model.sessions import open_session
from atomgraph.model.symbolic_part import SYMBOLIC, SymbolicPart
from atomgraph.model.topic import is_plainly_no_story
from atomgraph.parse.document import Problem, once_per_problem

NETWORK, TREES, VOCABULARY = FILES = "network.onnx", "trees.onnx", "vocabulary.txt"
_DOUBTFUL = 0.0  # a story's logit, before calibration
_LEAST_BLAME = 0.001
_NOTHING_GIVEN = "the problem has no numbers or symbols"


class _Prepared(NamedTuple):
    reasoning: Reasoning
    evidence: Evidence
    features: Features


class GraphModel:
    """Judges stories. The network and the trees share the verdict, and the network places the error."""

    def __init__(
        self, folder: Path, threads: int, tree_share: float | None = None, version: int = LATEST
    ) -> None:
        self._version = FEATURE_VERSIONS[version]
        self._network, self._trees = open_session(folder / NETWORK, threads), open_session(folder / TREES)
        self._tree_share = self._version.tree_share if tree_share is None else tree_share
        words = (folder / VOCABULARY).read_text(encoding="utf-8").split("\n")
        self._vocabulary = {word: index for index, word in enumerate(words)}

    def why_abstain(self, problem: Problem) -> str:
        return self._version.why_abstain(problem)

    def is_story(self, problem: Problem) -> bool:
        return True

    def prepare(self, reasoning: Reasoning, evidence: Evidence) -> _Prepared:
        return _Prepared(reasoning, evidence, self._version.encode(reasoning, evidence, self._vocabulary))

    def judge(self, prepared: Sequence[_Prepared]) -> list[Judgement]:
        # Each stage runs over all solutions before the next, which keeps its weights in the CPU's cache.
        inputs = [network_inputs(one.features) for one in prepared]
        outputs = [self._network.run(None, one) for one in inputs]
        by_class = [
            self._trees.run(None, {"X": self._version.tree_inputs(one.features)[None]})[1] for one in prepared
        ]
        return [*map(self._judgement, prepared, outputs, by_class)]

    def _judgement(self, prepared: _Prepared, outputs: Sequence[Array], by_class: Array) -> Judgement:
        nodes, atoms, (logit, blame, attention) = prepared.reasoning.nodes, prepared.features.atoms, outputs
        position = {atom: index for index, atom in enumerate(atoms)}
        weights = attention[0, : len(atoms), : len(atoms)].astype(float).round(4).tolist()
        return Judgement(
            (1 - self._tree_share) * float(logit[0]) + self._tree_share * float(by_class[0, 1]),
            {atom: share for atom, share in zip(atoms, blame[0].tolist(), strict=False) if share > 0},
            {
                (source, atom): weights[index][position[source]]
                for index, atom in enumerate(atoms)
                for source in (0, atoms[index - 1], *nodes[atom].sources)
                if source in position
            },
        )


class LinearTwoPartModel:
    """For a folder with no network of claims. Symbols go to its linear part, or else it abstains."""

    def __init__(self, stories: GraphModel, symbolic: SymbolicPart | None) -> None:
        self._stories, self._symbolic = stories, symbolic
        is_symbolic = symbolic.topic.is_symbolic if symbolic else shows_symbols
        self._is_symbolic = once_per_problem(lambda problem: is_symbolic(problem.text))

    def why_abstain(self, problem: Problem) -> str:
        if reason := self._stories.why_abstain(problem):
            return reason
        if self.is_story(problem):
            return "" if any(problem.quantities) else _NOTHING_GIVEN
        return "" if self._symbolic else "it was trained only on story problems"

    def is_story(self, problem: Problem) -> bool:
        return not self._is_symbolic(problem)

    def prepare(self, reasoning: Reasoning, evidence: Evidence) -> _Prepared | Judgement:
        if self._symbolic and not self.is_story(reasoning.document.problem):
            return self._symbolic.judge(reasoning, evidence)
        return self._stories.prepare(reasoning, evidence)

    def judge(self, prepared: Sequence[_Prepared | Judgement]) -> list[Judgement]:
        stories = iter(self._stories.judge([one for one in prepared if isinstance(one, _Prepared)]))
        return [one if isinstance(one, Judgement) else next(stories) for one in prepared]


class TwoPartModel:
    """English stories go to the part that is made for them, and all else to the network of claims."""

    def __init__(self, stories: GraphModel, claims: ClaimsPart) -> None:
        self._stories, self._claims = stories, claims
        self._is_other = once_per_problem(claims.topic.is_for_claims)

    def why_abstain(self, problem: Problem) -> str:
        if not (any(problem.quantities) or is_plainly_no_story(problem.text) or problem.mathematics.passages):
            return _NOTHING_GIVEN
        language = language_of(problem.text)
        return "it does not know the problem's language" if language and language not in LANGUAGES else ""

    def is_story(self, problem: Problem) -> bool:
        return not self._is_other(problem)

    def prepare(self, reasoning: Reasoning, evidence: Evidence) -> _Prepared | EncodedClaims:
        part = self._stories if self.is_story(reasoning.document.problem) else self._claims
        return part.prepare(reasoning, evidence)

    def judge(self, prepared: Sequence[_Prepared | EncodedClaims]) -> list[Judgement]:
        stories = iter(self._stories.judge([one for one in prepared if isinstance(one, _Prepared)]))
        others = iter(self._claims.judge([one for one in prepared if isinstance(one, EncodedClaims)]))
        return [
            self._placed_by_both(one, next(stories)) if isinstance(one, _Prepared) else next(others)
            for one in prepared
        ]

    def _placed_by_both(self, story: _Prepared, judgement: Judgement) -> Judgement:
        """Two networks place an error better than one. The second is asked only where one is expected."""
        if judgement.logit >= _DOUBTFUL or story.evidence.proofs:
            return judgement
        nodes, by_step = story.reasoning.nodes, self._claims.blame_by_step(story.reasoning, story.evidence)
        weights = defaultdict[int, float](float)
        for atom, share in judgement.blame.items():
            step = nodes[atom].step or 0
            weights[step] += share * sqrt(by_step.get(step, 0) + _LEAST_BLAME)
        total = sum(weights.values())
        # The blame by atom stays, as references and other samples place an error better from that.
        return replace(judgement, step_blame={step: weight / total for step, weight in weights.items()})


def network_inputs(features: Features) -> dict[str, Array]:
    """The network's inputs for one solution, as a batch of one."""
    return {
        "windows": features.windows.astype(np.int64),
        "traits": features.traits[None],
        "places": features.places[None].astype(np.int64),
        "relations": relate(features.places, features.bags, features.values)[None],
    }


def load(folder: Path, manifest: Manifest, threads: int) -> Model:
    if manifest.feature_version not in FEATURE_VERSIONS:
        raise ModelError(
            f"{folder} was trained on features of version {manifest.feature_version}, "
            "which this release does not know; upgrade AtomGraph."
        )
    has_claims = not manifest.files.keys().isdisjoint(CLAIM_FILES)
    if missing := {*FILES, *(CLAIM_FILES if has_claims else ())} - manifest.files.keys():
        raise ModelError(f"The manifest in {folder} does not list {min(missing)}.")
    stories = GraphModel(folder, threads, version=manifest.feature_version)
    if has_claims:
        return TwoPartModel(stories, ClaimsPart(folder, threads))
    if manifest.feature_version == 1:
        return stories
    symbolic = SymbolicPart.load(folder / SYMBOLIC) if SYMBOLIC in manifest.files else None
    return LinearTwoPartModel(stories, symbolic)
