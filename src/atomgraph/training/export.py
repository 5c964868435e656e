"""The trained network as one ONNX file, for a batch of one."""

import logging
import warnings
from pathlib import Path
from typing import Any

import onnx
import torch
from torch import Tensor, nn

from atomgraph.model.features.v1.encoder import Features
from atomgraph.model.runtime import network_inputs
from atomgraph.training.network import Network


class _Served(nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(
        self, windows: Tensor, traits: Tensor, places: Tensor, relations: Tensor
    ) -> tuple[Tensor, ...]:
        output = self.network(windows, traits, places, relations)
        return output.logit, output.blame.softmax(1), output.attention


def export(network: Network, example: Features, path: Path) -> None:
    """Write the network to `path`. `example` only shows the shapes of its inputs."""
    inputs = {name: torch.from_numpy(array) for name, array in network_inputs(example).items()}
    free = torch.export.Dim.DYNAMIC
    shapes = {"windows": {0: free}, "traits": {1: free}, "places": {1: free}, "relations": {1: free, 2: free}}
    write_onnx(_Served(network), inputs, shapes, path)


def write_onnx(served: nn.Module, inputs: dict[str, Tensor], shapes: dict[str, Any], path: Path) -> None:
    """`served` gives a logit, blame and attention. `shapes` names the dimensions that may vary."""
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            served.cpu().eval(),
            kwargs=inputs,
            dynamic_shapes=shapes,
            output_names=["logit", "blame", "attention"],
            dynamo=True,
            verbose=False,
        )
    assert program
    model = program.model_proto
    # The exporter leaves stack traces, with this machine's paths, on every part of the graph.
    graph = model.graph
    parts: tuple[Any, ...] = (
        model,
        graph,
        *graph.node,
        *graph.input,
        *graph.output,
        *graph.value_info,
        *graph.initializer,
    )
    for part in parts:
        part.ClearField("metadata_props")
    onnx.save(model, path)
