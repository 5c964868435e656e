"""The part of a model that judges any solution by its graph of claims: a network, and trees beside it."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from atomgraph.checks.evidence import Evidence
from atomgraph.errors import ModelError
from atomgraph.linking.reasoning import Reasoning
from atomgraph.model.features.v1.encoder import Array
from atomgraph.model.features.v3.claim_graph import ClaimGraph, graph_of, with_known_terms
from atomgraph.model.features.v3.pieces import Piece, pieces_of
from atomgraph.model.features.v3.remoteness import remoteness
from atomgraph.model.features.v3.wavering import wavering_of
from atomgraph.model.loading import Judgement
from atomgraph.model.sessions import open_session
from atomgraph.model.topic import TopicClassifier

CLAIMS, CLAIM_NETWORK, CLAIM_TREES = CLAIM_FILES = "claims.json", "claim-network.onnx", "claim-trees.onnx"
_NO_OPINION = 0.5  # about the log-odds that a solution in training is right
_MOST_TEMPERING = 2.4  # so that no wording can clear a strong suspicion


@dataclass(frozen=True, kw_only=True)
class ClaimsRecord:
    """What the part needs beside its two ONNX files. `slope` and `intercept` put it on the stories' scale."""

    topic: TopicClassifier
    terms: list[int]  # the hashes that the network knows, in order
    tree_share: float  # of the logit; the rest is the network's
    slope: float = 1.0
    intercept: float = 0.0

    def save(self, folder: Path) -> None:
        (folder / CLAIMS).write_text(json.dumps(asdict(self)) + "\n", encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> ClaimsRecord:
        try:
            fields = json.loads((folder / CLAIMS).read_bytes())
            return cls(**fields | {"topic": TopicClassifier(**fields["topic"])})
        except (KeyError, TypeError, ValueError) as error:
            raise ModelError(f"{folder / CLAIMS} is damaged: {error!r}.") from error


class EncodedClaims(NamedTuple):
    pieces: Sequence[Piece]
    graph: ClaimGraph
    remoteness: float
    wavering: float


class ClaimsPart:
    def __init__(self, folder: Path, threads: int) -> None:
        self._record = ClaimsRecord.load(folder)
        self._network = open_session(folder / CLAIM_NETWORK, threads)
        self._trees = open_session(folder / CLAIM_TREES)
        self._terms = np.array(self._record.terms, np.int32)
        self.topic = self._record.topic

    def prepare(self, reasoning: Reasoning, evidence: Evidence) -> EncodedClaims:
        pieces = pieces_of(reasoning, evidence)
        graph = graph_of(pieces, reasoning, evidence)
        known = with_known_terms(graph, self._terms)
        return EncodedClaims(pieces, known, remoteness(graph, known), wavering_of(reasoning.document).penalty)

    def judge(self, prepared: Sequence[EncodedClaims]) -> list[Judgement]:
        outputs = [self._network.run(None, claim_inputs(one.graph)) for one in prepared]
        by_class = [self._trees.run(None, {"X": one.graph.summary()[None]})[1] for one in prepared]
        return [*map(self._judgement, prepared, outputs, by_class)]

    def blame_by_step(self, reasoning: Reasoning, evidence: Evidence) -> dict[int, float]:
        """Where the network would look for an error, whether or not it expects one."""
        encoded = self.prepare(reasoning, evidence)
        (blame,) = self._network.run(["blame"], claim_inputs(encoded.graph))
        return _spread(encoded.pieces, blame[0].tolist())[1]

    def _judgement(self, encoded: EncodedClaims, outputs: Sequence[Array], by_class: Array) -> Judgement:
        record, (logit, blame, attention) = self._record, outputs
        mixed = (1 - record.tree_share) * float(logit[0]) + record.tree_share * float(by_class[0, 1])
        by_atom, by_step = _spread(encoded.pieces, blame[0].tolist())
        return Judgement(
            record.slope * tempered(mixed, encoded.remoteness) + record.intercept - encoded.wavering,
            by_atom,
            _between_atoms(encoded, attention),
            by_step,
        )


def tempered(logit: float, remoteness: float) -> float:
    """A suspicion is drawn towards no opinion, the more so the less the text is like what was learnt."""
    return logit + min(max(0, _NO_OPINION - logit) * remoteness / (1 + remoteness), _MOST_TEMPERING)


def claim_inputs(graph: ClaimGraph) -> dict[str, Array]:
    """The network's inputs for one solution."""
    return {
        "traits": graph.traits.astype(np.float32),
        "neighbours": graph.neighbours.astype(np.int64),
        "terms": graph.terms.astype(np.int64),
        "term_nodes": graph.term_nodes.astype(np.int64),
        "whole": graph.whole[None],
    }


def _spread(pieces: Sequence[Piece], blame: Sequence[float]) -> tuple[dict[int, float], dict[int, float]]:
    """The blame by atom and by step. An error in words alone first shows in the next atom."""
    by_atom, by_step, atom = defaultdict[int, float](float), defaultdict[int, float](float), 0
    for piece, share in zip(pieces[:0:-1], blame[:0:-1], strict=True):
        atom = piece.atoms[-1] if piece.atoms else atom
        by_atom[atom] += share
        by_step[piece.step or 0] += share
    return dict(sorted(by_atom.items())), dict(sorted(by_step.items()))


def _between_atoms(encoded: EncodedClaims, attention: Array) -> dict[tuple[int, int], float]:
    """The attention that each claim pays to the earlier atoms among its neighbours."""
    pieces, weights = encoded.pieces, defaultdict[tuple[int, int], float](float)
    rows = zip(pieces, encoded.graph.neighbours.tolist(), attention.tolist(), strict=True)
    for index, (piece, neighbours, shares) in enumerate(rows):
        for neighbour, share in zip(neighbours, shares, strict=True) if piece.atoms else ():
            for source in pieces[neighbour].atoms if 0 <= neighbour < index else ():
                weights[source, piece.atoms[-1]] += share
    return {edge: round(weight, 4) for edge, weight in weights.items()}
