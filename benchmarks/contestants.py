"""The methods that speed.py compares. Each lives in a process of its own, and times the rows sent to it."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from time import process_time
from typing import Any

Work = Callable[[Any], object]  # on one of grading.py's cases
Timer = Callable[[Sequence[Sequence[object]]], list[float]]  # from cases to the CPU seconds of each


def verify() -> Work:
    """Every step is checked, and the whole report is built. Any release can do this."""
    from atomgraph import Verifier

    verifier = Verifier()
    return lambda case: verifier.verify(case.problem, case.reply, reference=case.gold or None).to_dict()


def grade() -> Work:
    from grading import by_atomgraph

    return by_atomgraph


def math_verify() -> Work:
    from grading import by_math_verify

    return by_math_verify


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

    def work(case: Any) -> object:
        graph = build_graph(parse(case.problem, case.reply))
        embeddings = embed(node.text for node in graph.nodes)
        return network.predict(Batch.from_data_list([to_tensors(graph, embeddings)]))

    return work


@contextmanager
def started(method: Callable[[], Work], package: Path | None = None) -> Iterator[Timer]:
    """`package` is a folder with another release of AtomGraph."""
    environment = {**os.environ, **({"PYTHONPATH": str(package)} if package else {})}
    command = (sys.executable, __file__, method.__name__)
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=environment
    ) as process:

        def time_cases(cases: Sequence[Sequence[object]]) -> list[float]:
            print(json.dumps(cases), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline() or sys.exit(f"{method.__name__} has stopped."))

        yield time_cases


def _serve(work: Work) -> None:
    from grading import Case, warm_up

    def seconds(case: Case) -> float:
        start = process_time()
        work(case)
        return process_time() - start

    for case in warm_up():
        with suppress(Exception):  # they are hard cases, and an earlier release raises on some
            work(case)
    for line in sys.stdin:
        print(json.dumps([seconds(Case(*fields)) for fields in json.loads(line)]), flush=True)


if __name__ == "__main__":
    _serve({method.__name__: method for method in (verify, grade, math_verify, paper)}[sys.argv[1]]())
