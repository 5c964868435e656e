"""CPU seconds for a trace of 100,000 characters: python benchmarks/traces.py [TRACES.jsonl]

The file's rows have `problem` and `solution`. The thinking of its longest is stretched or cut to that length.
"""

import json
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from atomgraph import Verifier

LENGTH, TRACES = 100_000, 10
PROBLEM = "Find the sum of the first 60 multiples of 7."
THOUGHT = (
    "Okay, so term {n} is 7 * {n} = {term}, and the sum so far is 7 * {n} * {next} / 2 = {total}. Wait, "
    "see whether that fits the formula S = n(a + l)/2, where a is the first term and l the last. It does.\n\n"
)
REPLY = r"The sum is $7 \cdot \frac{60 \cdot 61}{2} = 12810$, so the answer is $\boxed{12810}$."


def written() -> Iterator[tuple[str, str, str]]:
    """With a slip in every tenth thought."""
    for first in range(1, TRACES + 1):
        thoughts = (
            THOUGHT.format(n=n, next=n + 1, term=7 * n + (n % 10 == 0), total=7 * n * (n + 1) // 2)
            for n in range(1000 * first, 1000 * first + 600)
        )
        yield PROBLEM, "".join(thoughts), REPLY


def longest(path: Path) -> Iterator[tuple[str, str, str]]:
    rows = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    for row in sorted(rows, key=lambda row: -len(row["solution"]))[:TRACES]:
        thinking, _, reply = row["solution"].removeprefix("<think>").partition("</think>")
        yield row["problem"], thinking * (LENGTH // len(thinking) + 1), reply


if __name__ == "__main__":
    verifier, seconds = Verifier(), []
    for problem, thinking, reply in longest(Path(sys.argv[1])) if sys.argv[1:] else written():
        start = time.process_time()
        verifier.verify(problem, f"<think>{thinking[len(reply) - LENGTH :]}</think>{reply}")
        seconds.append(time.process_time() - start)
    print(f"Median {median(seconds):.2f} s, slowest {max(seconds):.2f} s, of {len(seconds)} traces.")
