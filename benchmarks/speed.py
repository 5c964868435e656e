"""AtomGraph's speed beside Math-Verify's, in one run. Prints the tables of docs/speed.md.

    python benchmarks/speed.py MATH500.jsonl STORIES.jsonl

Each row needs `problem`, `solution` and `gold`. It needs `math-verify`, and --paper needs the `train` extra.
"""

import compileall
import json
import sys
from collections.abc import Iterator
from functools import partial
from importlib.metadata import version
from itertools import chain, count, islice
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from timeit import repeat, timeit
from typing import Any

import click
from processes import ATOMGRAPH, machine, median_run, print_table, run

import atomgraph

RIVALS = Path(__file__).with_name("rivals.py")
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
COLD_STARTS = 7
SAMPLE = 160  # rows, evenly spaced, for latency and the paper's pipeline
JAR = "A jar holds 5 marbles. Each day, Ada adds 3 more. How many marbles are in the jar at the end?"

Row = dict[str, Any]


@click.command(context_settings={"show_default": True})
@click.argument("competition", type=FILE)
@click.argument("stories", type=FILE)
@click.option("--rows", default=500_000, help="Rows for peak memory, which takes longest. 0 leaves it out.")
@click.option("--repeats", default=1, help="Runs over each file, of which the median counts.")
@click.option("--paper", is_flag=True, help="Also time the paper's pipeline.")
def main(competition: Path, stories: Path, rows: int, repeats: int, paper: bool) -> None:
    # pip compiles what it installs, as it did Math-Verify, but not a checkout.
    compileall.compile_dir(Path(atomgraph.__file__).parent, quiet=2)
    story_rows = _read(stories)
    sample = story_rows[:: max(1, len(story_rows) // SAMPLE)][:SAMPLE]
    with TemporaryDirectory() as name:
        folder = Path(name)
        gold = ("--reference-column", "gold")
        lines = [
            ("Competition maths with the gold answer, rows a second", *_rates(competition, repeats, *gold)),
            ("Story problems, rows a second", *_rates(stories, repeats)),
            ("Cold start to a verdict, or to the end of the import, ms", *_cold_starts(sample[0])),
        ]
        if rows:
            many = _write(folder / "many.jsonl", islice(chain(_read(competition), story_rows, _sums()), rows))
            peak = run(ATOMGRAPH, "verify", many, "-o", folder / "out.jsonl").megabytes
            lines.append((f"Peak memory at {rows:,} rows, MB a process", f"{peak:,.0f}", "", ""))
        verifier = atomgraph.Verifier()  # not earlier, as a child's peak starts from its parent's size
        print(f"{machine()}; model {verifier.model_id}; Math-Verify {version('math-verify')}.\n")
        print_table(("", "AtomGraph", "Math-Verify", "Ratio"), *lines)
        print_table(("One solution", "ms"), *_latencies(verifier, sample))
        if paper:
            few = _write(folder / "few.jsonl", iter(sample))
            seconds = float(run(sys.executable, RIVALS, "paper", few).printed.split()[-1])
            print(f"The paper's pipeline: {len(sample) / seconds:,.1f} story problems a second.")


def _rates(path: Path, repeats: int, *options: str) -> tuple[str, ...]:
    with TemporaryDirectory() as folder:
        options += ("-o", f"{folder}/out.jsonl", "--workers", "1", "--solution-column", "solution")
        ours = median_run(repeats, ATOMGRAPH, "verify", path, *options)
    theirs, rows = median_run(repeats, sys.executable, RIVALS, "math_verify", path), len(_read(path))
    return _side_by_side(rows / ours.seconds, rows / theirs.seconds)


def _cold_starts(row: Row) -> tuple[str, ...]:
    ours = median_run(COLD_STARTS, ATOMGRAPH, "verify", "-p", row["problem"], "-s", row["solution"])
    theirs = median_run(COLD_STARTS, sys.executable, "-c", "import math_verify")
    return _side_by_side(1000 * ours.seconds, 1000 * theirs.seconds)


def _side_by_side(ours: float, theirs: float) -> tuple[str, ...]:
    return f"{ours:,.0f}", f"{theirs:,.0f}", f"{ours / theirs:.2f}"


def _latencies(verifier: atomgraph.Verifier, stories: list[Row]) -> Iterator[tuple[str, str]]:
    seconds = [timeit(partial(verifier.verify, row["problem"], row["solution"]), number=1) for row in stories]
    yield "A story problem, median", f"{1000 * median(seconds):.1f}"
    yield "A story problem, 95th percentile", f"{1000 * quantiles(seconds, n=20)[-1]:.1f}"
    for steps in (4, 40, 400):
        days = [f"The next day, the jar holds {5 + 3 * i} + 3 = {8 + 3 * i} marbles." for i in range(steps)]
        verify = partial(verifier.verify, JAR, "\n".join([*days, f"The answer is {5 + 3 * steps}."]))
        # A solution that the model declines is quick for the wrong reason, which its verdict shows.
        yield f"{steps} steps ({verify().verdict})", f"{1000 * min(repeat(verify, number=1, repeat=5)):.1f}"


def _sums() -> Iterator[Row]:
    """Each is new, so that anything which is kept for a row or a problem adds up."""
    return ({"problem": f"What is {n} + 3?", "solution": f"{n} + 3 = {n + 3}"} for n in count())


def _read(path: Path) -> list[Row]:
    return [*map(json.loads, path.read_bytes().splitlines())]


def _write(path: Path, rows: Iterator[Row]) -> Path:
    with path.open("w") as file:
        file.writelines(json.dumps({key: row[key] for key in ("problem", "solution")}) + "\n" for row in rows)
    return path


if __name__ == "__main__":
    main()
