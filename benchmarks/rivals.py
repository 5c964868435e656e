"""One of the methods that speed.py compares with, in a process of its own.

    python benchmarks/rivals.py METHOD ROWS.jsonl

It prints the seconds that the rows took, after the method's imports and its model.
"""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from time import perf_counter
from typing import Any

Work = Callable[[list[dict[str, Any]]], object]


def paper() -> Work:
    import torch
    from torch_geometric.data import Batch

    from atomgraph.paper.embeddings import embed
    from atomgraph.paper.gcn_gat import GcnGat
    from atomgraph.paper.graphs import build_graph
    from atomgraph.paper.tensors import to_tensors
    from atomgraph.parse.reader import parse

    torch.set_num_threads(1)
    network = GcnGat()  # untrained, which costs the same
    embed(["This loads the encoder."])

    def work(rows: list[dict[str, Any]]) -> object:
        graphs = [build_graph(parse(row["problem"], row["solution"])) for row in rows]
        embeddings = embed(node.text for graph in graphs for node in graph.nodes)
        return network.predict(Batch.from_data_list([to_tensors(graph, embeddings) for graph in graphs]))

    return work


def math_verify() -> Work:
    from math_verify import parse, verify

    def as_written(gold: str | float) -> str:
        """It reads TeX only between dollar signs, and a plain number more quickly without them."""
        return f"${gold}$" if isinstance(gold, str) else str(gold).removesuffix(".0")

    return lambda rows: [verify(parse(as_written(row["gold"])), parse(row["solution"])) for row in rows]


if __name__ == "__main__":
    method, path = sys.argv[1:]
    rows = [json.loads(line) for line in Path(path).read_bytes().splitlines()]
    work = {"paper": paper, "math_verify": math_verify}[method]()
    start = perf_counter()
    work(rows)
    print(perf_counter() - start)
