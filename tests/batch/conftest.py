import json
import subprocess
import sys
import time
from pathlib import Path

import pytest

ROWS = 1000


class Runs:
    """Real `atomgraph` processes, in a folder that holds `rows.jsonl`."""

    def __init__(self, folder):
        self.folder = folder
        self.started = []

    def start(self, *arguments, **options):
        command = [Path(sys.executable).with_name("atomgraph"), *arguments]
        process = subprocess.Popen(command, cwd=self.folder, stderr=subprocess.PIPE, text=True, **options)
        self.started.append(process)
        return process

    def finish(self, *arguments, status=0, **options):
        """What the run said on stderr."""
        return self.wait(self.start(*arguments, **options), status)

    def wait(self, process, status):
        # Workers share stderr, so this also waits for them to be gone.
        _, said = process.communicate(timeout=240)
        assert process.returncode == status, said
        assert "Traceback" not in said
        return said

    def until_saved(self, process, output):
        """Return as soon as the run has saved some rows."""
        checkpoint = self.folder / f".{output}.checkpoint"
        while not (checkpoint.exists() and json.loads(checkpoint.read_text())["summary"]["counts"]):
            assert process.poll() is None, process.stderr.read()
            time.sleep(0.002)
        return process


@pytest.fixture(scope="session")
def rows_text():
    """Eight samples each of many problems, far apart. Some are wrong, and some lines are broken."""

    def line(i):
        crates, size = 3 + i % 125, 7
        total = crates * size + (i % 3 == 0)
        row = {
            "id": i,
            "problem": f"A van holds {crates} crates of {size} melons, and 4 fall out. How many are left?",
            "solution": f"It holds {crates} * {size} = {total}.\n{total} - 4 = {total - 4}\n#### {total - 4}",
        }
        return "{broken" if i % 97 == 50 else json.dumps(row)

    return "".join(line(i) + "\n" for i in range(ROWS))


@pytest.fixture
def runs(tmp_path, rows_text):
    (tmp_path / "rows.jsonl").write_text(rows_text)
    runs = Runs(tmp_path)
    yield runs
    for process in runs.started:
        process.kill()
        process.communicate()


@pytest.fixture(scope="session")
def unbroken(tmp_path_factory, rows_text):
    """The output of one process that nothing disturbed."""
    folder = tmp_path_factory.mktemp("unbroken")
    (folder / "rows.jsonl").write_text(rows_text)
    Runs(folder).finish("verify", "rows.jsonl", "-o", "out.jsonl", "--workers", "1")
    return (folder / "out.jsonl").read_bytes()
