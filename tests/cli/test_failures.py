"""A command that cannot go on says why in plain text, and its exit status tells the cause."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from atomgraph import Verifier
from atomgraph.cli import main

ATOMGRAPH = Path(sys.executable).with_name("atomgraph")
ROW = {"problem": "What is 6 times 7?", "solution": "6 * 7 = 44"}
ONE = ("verify", "--checks-only", "-p", ROW["problem"])
ALL = ("verify", "--checks-only", "rows.jsonl")
TITLE = "x\x1b]0;ZZ\x07\x9b"


def said(*arguments, status):
    result = CliRunner().invoke(main, arguments, catch_exceptions=False, color=True)
    assert result.exit_code == status, result.output
    return result.stderr


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("rows.jsonl").write_text((json.dumps(ROW) + "\n") * 200)


@pytest.mark.parametrize("arguments", [ALL, ("verify", TITLE), (*ALL, "-o", f"{TITLE}/a"), ("paper", TITLE)])
def test_names_cannot_drive_the_terminal(arguments):
    Path("rows.jsonl").write_text(json.dumps({"problem": "a", TITLE: "b"}))
    message = said(*arguments, status=2)
    assert "ZZ" in message
    assert message.replace("\n", "").isprintable()


@pytest.mark.parametrize("arguments", [ALL, (*ONE, "-s", ROW["solution"])])
def test_a_closed_pipe_is_not_taken_for_a_failed_solution(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    run = subprocess.run([ATOMGRAPH, *arguments], stdout=writer, stderr=subprocess.PIPE, text=True)
    os.close(writer)
    assert run.returncode == 141
    assert "Error" not in run.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="workers must be forked to inherit the fault")
@pytest.mark.parametrize(
    "arguments",
    [(*ONE, "-s", "1"), (*ALL, "-o", "out.jsonl", "-j", "1"), (*ALL, "-o", "out.jsonl", "-j", "2")],
)
def test_running_out_of_memory_stops_the_run_and_marks_no_row(arguments, monkeypatch):
    for method in "verify", "verify_many":
        monkeypatch.setattr(Verifier, method, lambda *_, **__: bytearray(2**60))
    assert "memory" in said(*arguments, status=3)
    assert not any(path.stat().st_size for path in Path().glob("out.jsonl"))


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize(
    "arguments",
    [
        (*ONE, "-s", "1", "--html"),
        (*ALL, "-j", "1", "--html"),
        ("filter", "--checks-only", "rows.jsonl", "-j", "1", "-o", "a", "--rejected", "b", "--stats"),
    ],
)
def test_a_page_or_summary_that_cannot_be_written_is_named(arguments):
    assert "Cannot write /dev/full: No space" in said(*arguments, "/dev/full", status=3)


def test_an_oversize_reference_is_not_called_the_solution():
    Path("rows.jsonl").write_text(
        json.dumps(ROW | {"solution": "6 * 7 = 42", "gold": "1 + 1 = 2. " * 40_000})
    )
    said(*ALL, "--reference-column", "gold", "-o", "out.jsonl", status=0)
    reason = json.loads(Path("out.jsonl").read_text())["atomgraph"]["reason"]
    assert "the reference has 440,000 characters" in reason


def test_a_solution_on_stdin_is_never_overwritten():
    with Path("rows.jsonl").open() as solution:
        run = subprocess.run([ATOMGRAPH, *ONE, "--html", "rows.jsonl"], stdin=solution, capture_output=True)
    assert (run.returncode, b"is an input" in run.stderr) == (2, True)
    assert Path("rows.jsonl").read_text().startswith('{"problem"')
