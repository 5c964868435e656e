"""Run by `make wheel-test` in an environment that holds only the wheel and what it requires."""

import json
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path


def refuse_network(event, arguments):
    assert not event.startswith("socket."), event


sys.addaudithook(refuse_network)

import atomgraph  # noqa: E402 (the import too must need no network)

PROBLEM = "A farm has 6 coops of 14 hens. It sells 19 hens. How many hens are left?"
RIGHT = "The farm has 6 * 14 = 84 hens. After the sale 84 - 19 = 65 hens are left. The answer is 65."

assert Path(atomgraph.__file__).is_relative_to(sys.prefix)
assert find_spec("torch") is None
report = atomgraph.verify(PROBLEM, RIGHT)
assert report.verdict == "consistent", report.reason
assert "<html" in report.to_html()

command = Path(sys.executable).with_name("atomgraph")
row = json.dumps({"problem": PROBLEM, "solution": RIGHT.replace("65", "75")})
Path("rows.jsonl").write_text(row + "\n")
subprocess.run([command, "verify", "rows.jsonl", "-o", "reports.jsonl"], check=True)
assert json.loads(Path("reports.jsonl").read_text())["atomgraph"]["first_error"] == 1
refusal = subprocess.run([command, "train", "rows.jsonl", "-o", "model"], capture_output=True, text=True)
assert refusal.returncode == 2, refusal.stderr
assert 'pip install ".[train]"' in refusal.stderr
print("The wheel works.")
