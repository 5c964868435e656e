"""How memory grows with a file's rows, and time with a solution's length. Prints Markdown tables.

    python benchmarks/scale.py ROWS.jsonl

The rows are repeated to reach each size. With no --rows, that is 550,000 verifications, and 3 GB of output
in the temporary folder.
"""

from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from timeit import repeat

import click
from processes import ATOMGRAPH, print_table, run

from atomgraph import Verifier

PROBLEM = "A jar holds 5 marbles. Each day, Ada adds 3 more. How many marbles are in the jar at the end?"


@click.command(context_settings={"show_default": True})
@click.argument("path", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--rows", "sizes", multiple=True, default=[50_000, 500_000], help="A size of file to run.")
def main(path: Path, sizes: tuple[int, ...]) -> None:
    verifier = Verifier()
    print_table(
        ("Steps", "ms", "ms a step", "Verdict"), *(_length(verifier, steps) for steps in (4, 40, 400))
    )
    lines = [line + b"\n" for line in path.read_bytes().splitlines()]
    print_table(("Rows", "Rows a second", "Peak MB a process"), *(_memory(lines, size) for size in sizes))


def _length(verifier: Verifier, steps: int) -> tuple[str, ...]:
    working = [f"The next day, the jar holds {5 + 3 * i} + 3 = {8 + 3 * i} marbles." for i in range(steps)]
    solution = "\n".join([*working, f"The answer is {5 + 3 * steps}."])
    milliseconds = 1000 * min(repeat(lambda: verifier.verify(PROBLEM, solution), number=1, repeat=7))
    # A solution that the model declines is quick for the wrong reason, which its verdict shows.
    return (
        str(steps),
        f"{milliseconds:.1f}",
        f"{milliseconds / steps:.2f}",
        verifier.verify(PROBLEM, solution).verdict,
    )


def _memory(lines: list[bytes], size: int) -> tuple[str, ...]:
    with TemporaryDirectory() as folder:
        source = Path(folder, "rows.jsonl")
        with source.open("wb") as file:
            file.writelines(islice(cycle(lines), size))
        done = run(ATOMGRAPH, "verify", source, "-o", Path(folder, "out.jsonl"))
    return f"{size:,}", f"{size / done.seconds:,.0f}", f"{done.megabytes:,.0f}"


if __name__ == "__main__":
    main()
