"""AtomGraph's speed beside that of its rivals, in one run. Prints the tables of docs/speed.md.

    python benchmarks/speed.py ROWS.jsonl

Each row needs `problem`, `solution` and `gold`. The rivals need the `train` extra and `math-verify`.
"""

import json
import sys
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

import click
from processes import ATOMGRAPH, machine, median_run, print_table, run

from atomgraph import Verifier
from atomgraph.batch.pool import usable_cores

RIVALS = Path(__file__).with_name("rivals.py")
CANDIDATES = 16
TIMINGS = 50


@click.command(context_settings={"show_default": True})
@click.argument("path", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--sample", default=320, help="Rows, evenly spaced, for the two slow rivals.")
@click.option("--repeats", default=3, help="Runs of each AtomGraph command, of which the median counts.")
def main(path: Path, sample: int, repeats: int) -> None:
    lines = path.read_bytes().splitlines()
    rows = [json.loads(line) for line in lines]
    cores = usable_cores()
    with TemporaryDirectory() as folder:
        few = lines[:: max(1, len(lines) // sample)][:sample]
        sampled = Path(folder, "sample.jsonl")
        sampled.write_bytes(b"\n".join(few))

        def ours(*options: str) -> tuple[int, float, float]:
            done = median_run(repeats, ATOMGRAPH, "verify", path, "-o", Path(folder, "out.jsonl"), *options)
            return len(rows), len(rows) / done.seconds, done.megabytes

        def rival(method: str, file: Path, count: int, cores: int) -> tuple[int, float, float]:
            done = run(sys.executable, RIVALS, method, file, str(cores))
            return count, count / float(done.printed.split()[-1]), done.megabytes

        results = {
            f"`atomgraph verify`, {cores} cores": ours(),
            "`atomgraph verify`, 1 core": ours("--workers", "1"),
            f"`atomgraph verify --checks-only`, {cores} cores": ours("--checks-only"),
            f"Math-Verify, final answer only, {cores} cores": rival("math_verify", path, len(rows), cores),
            "Math-Verify, final answer only, 1 core": rival("math_verify", path, len(rows), 1),
            f"The paper's pipeline, {cores} cores": rival("paper", sampled, len(few), cores),
            f"MiniLM, encoding only, {cores} cores": rival("minilm", sampled, len(few), cores),
        }
    slow = [*results.values()][-1][1]
    print(f"{machine()}; model {Verifier().model_id}; Math-Verify {version('math-verify')}.\n")
    print_table(
        ("Method", "Rows", "Rows a second", "Times MiniLM", "Peak MB a process"),
        *(
            (name, f"{count:,}", f"{rate:,.0f}", f"{rate / slow:.1f}", f"{megabytes:,.0f}")
            for name, (count, rate, megabytes) in results.items()
        ),
    )
    _print_latencies(rows, 2 * repeats - 1)


def _print_latencies(rows: list[dict[str, Any]], repeats: int) -> None:
    verifier = Verifier()
    pairs = [(row["problem"], row["solution"]) for row in rows]

    def timed(name: str, size: int, work: Callable[[list[tuple[str, str]]], object]) -> tuple[str, ...]:
        times = []
        for first in range(0, len(pairs) - size, max(1, len(pairs) * size // TIMINGS // CANDIDATES)):
            start = perf_counter()
            work(pairs[first : first + size])
            times.append(1000 * (perf_counter() - start))
        return name, f"{median(times):.1f}", f"{quantiles(times, n=20)[-1]:.1f}"

    def cold(name: str, *command: str | Path) -> tuple[str, ...]:
        return name, f"{1000 * median_run(repeats, *command).seconds:,.0f}", ""

    print_table(
        ("Latency", "Median ms", "95th percentile ms"),
        timed("One solution", 1, lambda batch: verifier.verify(*batch[0])),
        timed(f"{CANDIDATES} solutions", CANDIDATES, lambda batch: list(verifier.verify_many(batch))),
        cold("Cold start to a printed verdict", ATOMGRAPH, "verify", "-p", pairs[0][0], "-s", pairs[0][1]),
        cold('`python -c "import math_verify"`', sys.executable, "-c", "import math_verify"),
    )


if __name__ == "__main__":
    main()
