"""Measuring a whole process, unpacking an earlier commit, and printing Markdown."""

import os
import platform
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import NamedTuple

ATOMGRAPH = Path(sys.executable).with_name("atomgraph")


class Run(NamedTuple):
    cpu_seconds: float
    megabytes: float  # peak resident memory of the largest process, workers included


def run(*command: str | Path) -> Run:
    with TemporaryFile("w+") as said:
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=said)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        said.seek(0)
        if process.returncode:
            sys.exit(f"{' '.join(map(str, command))} failed:\n{said.read()}")
        unit = 1 if sys.platform == "darwin" else 1024
        return Run(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * unit / 1e6)


@contextmanager
def source_at(commit: str) -> Iterator[Path]:
    """A folder to put on `PYTHONPATH`, with the package as it was at that commit."""
    root = Path(__file__).parents[1]
    with TemporaryDirectory() as folder:
        archive = subprocess.run(["git", "archive", commit, "src"], cwd=root, capture_output=True, check=True)
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        yield Path(folder, "src")


def machine() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    name = next((line.split(":")[1].strip() for line in lines if "model name" in line), platform.machine())
    return f"{name}, Python {platform.python_version()}"


def print_table(header: tuple[str, ...], *rows: tuple[str, ...]) -> None:
    for cells in header, ("---", *["---:"] * (len(header) - 1)), *rows:
        print(f"| {' | '.join(cells)} |")
    print(flush=True)
