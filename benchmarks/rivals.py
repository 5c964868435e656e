"""One of the methods that speed.py compares with, in a process of its own. Prints the seconds that it took.

    python benchmarks/rivals.py METHOD ROWS.jsonl CORES

Each method returns its work, which is timed after its imports, its model and a warm-up.
"""

import json
import re
import sys
from collections.abc import Callable
from multiprocessing import get_context
from pathlib import Path
from time import perf_counter
from typing import Any

Rows = list[dict[str, Any]]
Work = Callable[[Rows], object]

WARM_UP = [{"problem": "What is 6 times 7?", "solution": "6 * 7 = 42. The answer is 42.", "gold": 42}]


def minilm(cores: int) -> Work:
    import torch

    from atomgraph.paper.embeddings import load_encoder

    torch.set_num_threads(cores)
    encoder = load_encoder()

    def texts(row: dict[str, Any]) -> list[str]:
        return [row["problem"], *filter(None, re.split(r"(?<=[.!?])\s+|\n+", row["solution"]))]

    return lambda rows: encoder.encode([text for row in rows for text in texts(row)])


def paper(cores: int) -> Work:
    import torch
    from torch_geometric.data import Batch

    from atomgraph.paper.embeddings import embed
    from atomgraph.paper.features import to_tensors
    from atomgraph.paper.graphs import build_graph
    from atomgraph.paper.network import Network
    from atomgraph.parse import parse

    torch.set_num_threads(cores)
    network = Network()  # untrained, which costs the same

    def work(rows: Rows) -> object:
        graphs = [build_graph(parse(row["problem"], row["solution"])) for row in rows]
        embeddings = embed(node.text for graph in graphs for node in graph.nodes)
        return network.predict(Batch.from_data_list([to_tensors(graph, embeddings) for graph in graphs]))

    return work


def _answer_matches(row: dict[str, Any]) -> bool:
    from math_verify import parse, verify

    return verify(parse(str(row["gold"]).removesuffix(".0")), parse(row["solution"]))


def math_verify(cores: int) -> Work:
    def work(rows: Rows) -> object:
        if cores == 1 or rows is WARM_UP:
            return [*map(_answer_matches, rows)]
        with get_context("fork").Pool(cores) as pool:
            return pool.map(_answer_matches, rows, chunksize=64)

    return work


if __name__ == "__main__":
    method, path, cores = sys.argv[1:]
    rows = [json.loads(line) for line in Path(path).read_bytes().splitlines()]
    work = {"minilm": minilm, "paper": paper, "math_verify": math_verify}[method](int(cores))
    work(WARM_UP)
    start = perf_counter()
    work(rows)
    print(perf_counter() - start)
