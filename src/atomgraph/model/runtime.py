"""The trained network, served by ONNX Runtime. One solution a call, so a score cannot depend on its batch."""

from pathlib import Path

import numpy as np
import onnxruntime

from atomgraph.checks import Evidence
from atomgraph.errors import ModelError
from atomgraph.model.bundle import Manifest
from atomgraph.model.features import FEATURE_VERSION, Array, Features, encode
from atomgraph.model.judge import Judgement
from atomgraph.model.relations import relate
from atomgraph.reasoning import Reasoning

NETWORK, VOCABULARY = "network.onnx", "vocabulary.txt"


class GraphJudge:
    def __init__(self, folder: Path, threads: int) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.inter_op_num_threads = 1
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(folder / NETWORK, options, ["CPUExecutionProvider"])
        words = (folder / VOCABULARY).read_text(encoding="utf-8").split("\n")
        self._vocabulary = {word: index for index, word in enumerate(words)}

    def judge(self, reasoning: Reasoning, evidence: Evidence) -> Judgement:
        features = encode(reasoning, evidence, self._vocabulary)
        logit, blame, attention = self._session.run(None, network_inputs(features))
        atoms = features.atoms
        position = {atom: index for index, atom in enumerate(atoms)}
        weights = attention[0, : len(atoms), : len(atoms)].astype(float).round(4).tolist()
        return Judgement(
            float(logit[0]),
            {atom: share for atom, share in zip(atoms, blame[0].tolist(), strict=False) if share > 0},
            {
                (source, atom): weights[index][position[source]]
                for index, atom in enumerate(atoms)
                for source in (0, atoms[index - 1], *reasoning.nodes[atom].sources)
                if source in position
            },
        )


def network_inputs(features: Features) -> dict[str, Array]:
    """A batch of one."""
    return {
        "windows": features.windows.astype(np.int64),
        "traits": features.traits[None],
        "places": features.places[None].astype(np.int64),
        "relations": relate(features.places, features.bags, features.values)[None],
    }


def load(folder: Path, manifest: Manifest, threads: int) -> GraphJudge:
    if manifest.feature_version != FEATURE_VERSION:
        raise ModelError(
            f"{folder} was trained on features of version {manifest.feature_version}, "
            f"and this release has version {FEATURE_VERSION}."
        )
    if missing := {NETWORK, VOCABULARY} - manifest.files.keys():
        raise ModelError(f"The manifest in {folder} does not list {min(missing)}.")
    return GraphJudge(folder, threads)
