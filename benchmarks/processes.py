"""Timing a whole process, and printing Markdown."""

import os
import platform
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryFile
from time import perf_counter
from typing import NamedTuple

ATOMGRAPH = Path(sys.executable).with_name("atomgraph")


class Run(NamedTuple):
    seconds: float
    megabytes: float  # peak resident memory of the largest process, workers included
    printed: str


def run(*command: str | Path) -> Run:
    with TemporaryFile("w+") as printed, TemporaryFile("w+") as said:
        start = perf_counter()
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=printed, stderr=said)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        printed.seek(0)
        said.seek(0)
        if process.returncode:
            sys.exit(f"{' '.join(map(str, command))} failed:\n{said.read()}")
        unit = 1 if sys.platform == "darwin" else 1024
        return Run(seconds, usage.ru_maxrss * unit / 1e6, printed.read())


def median_run(repeats: int, *command: str | Path) -> Run:
    return sorted(run(*command) for _ in range(repeats))[repeats // 2]


def machine() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    name = next((line.split(":")[1].strip() for line in lines if "model name" in line), platform.machine())
    return f"{name}, Python {platform.python_version()}"


def print_table(header: tuple[str, ...], *rows: tuple[str, ...]) -> None:
    for cells in header, ("---", *["---:"] * (len(header) - 1)), *rows:
        print(f"| {' | '.join(cells)} |")
    print(flush=True)
