"""The paper's trained network as a model folder, so that `--model` can load it."""

from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from torch_geometric.data import Batch

from atomgraph.checks.evidence import Evidence
from atomgraph.errors import ModelError
from atomgraph.linking.reasoning import Reasoning
from atomgraph.maths.limits import LimitError
from atomgraph.model.bundle import Manifest, digest
from atomgraph.model.features.v1.domain import why_abstain
from atomgraph.model.loading import Judgement
from atomgraph.paper.embeddings import ENCODER, embed, load_encoder
from atomgraph.paper.gcn_gat import GcnGat
from atomgraph.paper.graphs import build_graph
from atomgraph.paper.tensors import FEATURE_VERSION, to_tensors
from atomgraph.parse.document import Problem

_WEIGHTS = "weights.safetensors"
_MAX_ANNOTATIONS = 500


class PaperModel:
    """The paper's network as a model. It scores the whole graph, and so names no step."""

    def __init__(self, network: GcnGat) -> None:
        self._network = network

    def why_abstain(self, problem: Problem) -> str:
        return why_abstain(problem)

    def is_story(self, problem: Problem) -> bool:
        return True

    def prepare(self, reasoning: Reasoning, evidence: Evidence) -> Batch:
        document = reasoning.document
        if sum(len(sentence.annotations) for sentence in document.sentences) > _MAX_ANNOTATIONS:
            raise LimitError(f"The paper's model reads at most {_MAX_ANNOTATIONS} <<...>> computations.")
        graph = build_graph(document)
        return Batch.from_data_list([to_tensors(graph, embed(node.text for node in graph.nodes))])

    def judge(self, prepared: Sequence[Batch]) -> list[Judgement]:
        return [Judgement(self._network.predict(one).log_odds.item()) for one in prepared]


def save(network: GcnGat, folder: Path, gsm8k_hash: str) -> None:
    folder.mkdir(exist_ok=True)
    save_file(network.state_dict(), folder / _WEIGHTS)
    Manifest(
        name="paper",
        architecture="paper",
        feature_version=FEATURE_VERSION,
        files={_WEIGHTS: digest(folder / _WEIGHTS)},
        data={"gsm8k": gsm8k_hash},
        training={"encoder": ENCODER},
    ).save(folder)


def load(folder: Path, manifest: Manifest, threads: int) -> PaperModel:
    if manifest.feature_version != FEATURE_VERSION:
        raise ModelError(
            f"{folder} was trained on version {manifest.feature_version} of the paper's features, and this "
            f"release computes version {FEATURE_VERSION}. Run `atomgraph paper reproduce` again."
        )
    network = GcnGat()
    try:
        network.load_state_dict(load_file(folder / _WEIGHTS))
    except (OSError, RuntimeError, SafetensorError) as error:
        raise ModelError(f"{folder / _WEIGHTS} does not hold the paper's network: {error}") from error
    torch.set_num_threads(threads)
    load_encoder()  # so that a failed download shows now, and not at the first row
    return PaperModel(network)
