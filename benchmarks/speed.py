"""AtomGraph's speed beside an earlier release's and Math-Verify's. Prints the tables of docs/speed.md.

    python benchmarks/speed.py COMPETITION.jsonl STORIES.jsonl [OTHERS.jsonl ...]

Each row of the first two files needs `problem`, `solution` and `gold`. The others are only searched for the
slowest row. It needs `math-verify` and a clone with its history, and --paper needs the `train` extra.
"""

import compileall
import json
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from importlib.metadata import version
from importlib.util import find_spec
from itertools import chain, count, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import click
import contestants
from contestants import Timer, started
from processes import ATOMGRAPH, machine, print_table, run, source_at

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
TURN = 100  # rows that one method takes before the next has its turn
COLD_STARTS = 9
LONGEST = 20_000  # characters of a row that may be the slowest
PAPER_ROWS = 160
NOW, EARLIER, GRADE, RIVAL = "Every step checked", "The same, earlier release", "`grade`", "Math-Verify"

Row = dict[str, Any]
Seconds = list[float]  # of CPU time, for each row


@click.command(context_settings={"show_default": True})
@click.argument("competition", type=FILE)
@click.argument("stories", type=FILE)
@click.argument("others", type=FILE, nargs=-1)
@click.option("--since", default="fd2770e", help="The commit of the earlier release.")
@click.option("--rows", default=500_000, help="Rows for peak memory, which takes longest. 0 leaves it out.")
@click.option("--paper", is_flag=True, help="Also time the paper's pipeline.")
def main(
    competition: Path, stories: Path, others: Sequence[Path], since: str, rows: int, paper: bool
) -> None:
    # pip compiles what it installs, as it did Math-Verify, but not a checkout.
    compileall.compile_dir(Path(find_spec("atomgraph").origin).parent, quiet=2)
    print(f"{machine()}; Math-Verify {version('math-verify')}; the earlier release is {since}.\n")
    with source_at(since) as earlier:
        times = {
            competition: _race(competition, earlier, checks_get_gold=True),
            stories: _race(stories, earlier, checks_get_gold=False),
        }
    print_table(
        ("Rows", "Method", "Total, s", "Rows a second", "Median, ms", "Slowest, ms"),
        *(_line(path.stem, method, each) for path, race in times.items() for method, each in race.items()),
    )
    print_table(
        ("Times as fast", "By totals", "By medians"),
        *(
            _ratios(f"{path.stem}: {ours}, against {name}", race[ours], race[theirs])
            for ours, theirs, name in ((NOW, EARLIER, since), (GRADE, RIVAL, RIVAL), (NOW, RIVAL, RIVAL))
            for path, race in times.items()
        ),
    )
    _print_cold_starts(_read(stories)[0])
    rest = [path for path in others if not any(map(path.samefile, times))]
    _print_slowest({**{path: race[NOW] for path, race in times.items()}, **_verified(rest)})
    if paper:
        _print_paper(_read(stories))
    if rows:
        _print_peak_memory(islice(chain(_read(competition), _read(stories), _bare_answers()), rows), rows)


def _race(path: Path, earlier: Path, checks_get_gold: bool) -> dict[str, Seconds]:
    """The methods take turns, so that a machine whose speed varies treats them alike."""
    rows = _read(path)
    with ExitStack() as stack:
        methods = {
            NOW: (stack.enter_context(started(contestants.verify)), checks_get_gold),
            EARLIER: (stack.enter_context(started(contestants.verify, earlier)), checks_get_gold),
            GRADE: (stack.enter_context(started(contestants.grade)), True),
            RIVAL: (stack.enter_context(started(contestants.math_verify)), True),
        }
        times: dict[str, Seconds] = {name: [] for name in methods}
        for first in range(0, len(rows), TURN):
            for name, (timer, gets_gold) in methods.items():
                times[name] += _timed(timer, rows[first : first + TURN], gets_gold)
    return times


def _timed(timer: Timer, rows: Iterable[Row], gets_gold: bool = False) -> Seconds:
    return timer(
        [(row["problem"], _working(row), str(row["gold"]) if gets_gold else "", True) for row in rows]
    )


def _verified(paths: Iterable[Path]) -> dict[Path, Seconds]:
    with started(contestants.verify) as timer:
        return {path: _timed(timer, _read(path)) for path in paths}


def _line(rows: str, method: str, seconds: Seconds) -> tuple[str, ...]:
    total = sum(seconds)
    figures = f"{total:.1f} {len(seconds) / total:,.0f} {1e3 * median(seconds):.2f} {1e3 * max(seconds):,.0f}"
    return f"{rows} ({len(seconds):,})", method, *figures.split()


def _ratios(name: str, ours: Seconds, theirs: Seconds) -> tuple[str, ...]:
    return name, f"{sum(theirs) / sum(ours):.2f}", f"{median(theirs) / median(ours):.2f}"


def _print_cold_starts(row: Row) -> None:
    grading = "import atomgraph, sys; atomgraph.grade(*sys.argv[1:])"
    commands = {
        "`atomgraph verify`, to its verdict": (
            ATOMGRAPH,
            "verify",
            "-p",
            row["problem"],
            "-s",
            row["solution"],
        ),
        "`grade`, to its outcome": (sys.executable, "-c", grading, row["solution"], str(row["gold"])),
        "`import math_verify`": (sys.executable, "-c", "import math_verify"),
    }
    rounds = [[run(*command).cpu_seconds for command in commands.values()] for _ in range(COLD_STARTS)]
    medians = (f"{1e3 * median(seconds):.0f}" for seconds in zip(*rounds, strict=True))
    print_table(("Cold start", "ms"), *zip(commands, medians, strict=True))


def _print_slowest(times: Mapping[Path, Seconds]) -> None:
    found = [
        (seconds, f"{path.stem}, usable row {number}")
        for path in times
        for number, seconds in enumerate(times[path], start=1)
    ]
    seconds, place = max(found)
    print(
        f"Slowest of {len(found):,} rows under {LONGEST:,} characters: {seconds:.2f} s ({place}).", flush=True
    )


def _print_paper(rows: Sequence[Row]) -> None:
    with started(contestants.paper) as timer:
        seconds = _timed(timer, rows[:: max(1, len(rows) // PAPER_ROWS)][:PAPER_ROWS])
    print(f"The paper's pipeline: {len(seconds) / sum(seconds):.1f} stories a second.", flush=True)


def _print_peak_memory(rows: Iterable[Row], length: int) -> None:
    with TemporaryDirectory() as folder:
        source, reports = Path(folder, "rows.jsonl"), Path(folder, "reports.jsonl")
        with source.open("w") as file:
            file.writelines(
                json.dumps({key: row[key] for key in ("problem", "solution")}) + "\n" for row in rows
            )
        peak = run(ATOMGRAPH, "verify", source, "-o", reports).megabytes
    print(f"Peak memory at {length:,} rows: {peak:.0f} MB a process.")


def _bare_answers() -> Iterator[Row]:
    """Eight to a problem. They are quick, and each is new, so that whatever is kept for one adds up."""
    return ({"problem": f"What follows {n // 8}?", "solution": f"The answer is {n}."} for n in count())


def _read(path: Path) -> list[Row]:
    """The rows that have a problem and a solution of less than the longest length."""
    rows = map(json.loads, path.read_bytes().splitlines())
    return [row for row in rows if "problem" in row and 0 < len("".join(_working(row))) < LONGEST]


def _working(row: Row) -> str | list[str]:
    return row.get("solution") or row.get("steps", "")


if __name__ == "__main__":
    main()
