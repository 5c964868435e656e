"""GSM8K's training problems: fetch them from their makers, and read them as graphs."""

import hashlib
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

from atomgraph.errors import InputError
from atomgraph.maths.limits import LimitError
from atomgraph.paper.graphs import NodeKind, StepGraph, build_graph
from atomgraph.parse.reader import parse
from atomgraph.records import Columns, read_rows

URL = (
    "https://raw.githubusercontent.com/openai/grade-school-math/"
    "3101c7d5072418e28b9008a6636bde82a006892c/grade_school_math/data/train.jsonl"
)
SHA256 = "17f347dc51477c50d4efb83959dbb7c56297aba886e5544ee2aaed3024813465"
_MAX_BYTES = 16 << 20  # four times the file


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def fetch(cache: Path) -> Path:
    """The cached train.jsonl, downloaded first if it is missing or damaged."""
    path = cache / "gsm8k-train.jsonl"
    if path.is_file() and sha256(path.read_bytes()) == SHA256:
        return path
    advice = f"Fetch {URL} on another machine, and pass it with --gsm8k."
    try:
        with urlopen(URL, timeout=30) as response:
            data = response.read(_MAX_BYTES)
    except (OSError, HTTPException) as error:
        raise InputError(f"Cannot download GSM8K ({error}). {advice}") from error
    if sha256(data) != SHA256:
        raise InputError(f"The download is not GSM8K: its SHA-256 is {sha256(data)}, not {SHA256}. {advice}")
    cache.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return path


def read_graphs(path: Path) -> list[StepGraph]:
    graphs = []
    for row in read_rows(path, Columns(problem="question", solutions=("answer",))):
        if row.sample is None:
            raise InputError(row.error)
        try:
            graph = build_graph(parse(row.sample.problem, row.sample.solution))
        except LimitError as error:
            raise InputError(f"{row.place}: {error}") from error
        if not row.sample.problem.strip() or graph.nodes[-1].kind is not NodeKind.ANSWER:
            raise InputError(
                f"{row.place}: a GSM8K row has a question, and an answer that ends like '#### 12'."
            )
        graphs.append(graph)
    return graphs
