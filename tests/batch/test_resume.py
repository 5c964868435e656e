"""Real runs, stopped in every way, end with the same bytes as one that was left alone."""

import gzip
import json
import os
import re
import resource
import signal

import psutil
import pyarrow.parquet as pq
import pytest

VERIFY = ("verify", "rows.jsonl", "-o", "out.jsonl", "--workers", "2")


def resumed(runs, *command):
    said = runs.finish(*command, "--resume")
    assert 0 < int(re.search(r"Resuming after ([\d,]+) rows", said)[1].replace(",", "")) < 1000
    assert "1,000 rows: " in said


def kill(runs, output, *command):
    process = runs.until_saved(runs.start(*command), output)
    process.kill()
    runs.wait(process, -signal.SIGKILL)


def test_an_unbroken_run_has_every_row_in_order(unbroken):
    rows = [json.loads(line) for line in unbroken.splitlines()]
    assert [row.get("id", i) for i, row in enumerate(rows)] == list(range(1000))


def test_kill(runs, unbroken):
    kill(runs, "out.jsonl", *VERIFY, "--html", "page.html")
    with (runs.folder / "out.jsonl").open("ab") as output:
        output.write(b'{"id": "half a ro')
    resumed(runs, *VERIFY, "--html", "page.html")
    assert (runs.folder / "out.jsonl").read_bytes() == unbroken
    assert "1,000 solutions" in (runs.folder / "page.html").read_text()


def test_ctrl_c(runs, unbroken):
    def as_in_a_terminal():
        """A shell's background jobs ignore Ctrl-C, and so would this child of one."""
        os.setsid()
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    process = runs.until_saved(runs.start(*VERIFY, preexec_fn=as_in_a_terminal), "out.jsonl")
    os.killpg(process.pid, signal.SIGINT)  # a terminal signals the workers too
    assert re.search("Interrupted.*--resume", runs.wait(process, 130))
    resumed(runs, *VERIFY)
    assert (runs.folder / "out.jsonl").read_bytes() == unbroken


def test_a_dead_worker(runs, unbroken):
    process = runs.until_saved(runs.start(*VERIFY), "out.jsonl")
    psutil.Process(process.pid).children()[-1].kill()
    assert re.search(r"Worker process \d+ was killed.*--resume", runs.wait(process, 3))
    resumed(runs, *VERIFY)
    assert (runs.folder / "out.jsonl").read_bytes() == unbroken


def test_a_full_disk(runs, unbroken):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(unbroken) // 4,) * 2)

    assert re.search("out.jsonl: File too large.*--resume", runs.finish(*VERIFY, status=3, preexec_fn=limit))
    assert (runs.folder / "out.jsonl").read_bytes().endswith(b"}\n")
    resumed(runs, *VERIFY)
    assert (runs.folder / "out.jsonl").read_bytes() == unbroken


def test_filter_resumes_both_outputs_and_its_counts(runs, unbroken):
    command = (
        "filter",
        "rows.jsonl",
        "-o",
        "kept.parquet",
        "--rejected",
        "rest.jsonl.gz",
        "--keep",
        "refuted",
    )
    kill(runs, "kept.parquet", *command, "--stats", "stats.json")
    resumed(runs, *command, "--stats", "stats.json")
    rows = [json.loads(line) for line in unbroken.splitlines()]
    refuted = [row for row in rows if row["atomgraph"]["verdict"] == "refuted"]
    assert pq.read_table(runs.folder / "kept.parquet").to_pylist() == refuted
    with gzip.open(runs.folder / "rest.jsonl.gz") as rest:
        assert [*map(json.loads, rest)] == [row for row in rows if row["atomgraph"]["verdict"] != "refuted"]
    assert json.loads((runs.folder / "stats.json").read_text())["kept"] == len(refuted) > 0
    assert not list(runs.folder.glob("*.partial"))


def test_rerank_resumes(runs):
    command = ("rerank", "rows.jsonl", "--checks-only", "-o")
    kill(runs, "best.jsonl", *command, "best.jsonl")
    resumed(runs, *command, "best.jsonl")
    runs.finish(*command, "whole.jsonl")
    assert (runs.folder / "best.jsonl").read_bytes() == (runs.folder / "whole.jsonl").read_bytes()


def test_a_stopped_run_is_not_mixed_with_another_or_thrown_away(runs, rows_text):
    kill(runs, "out.jsonl", *VERIFY)
    before = (runs.folder / "out.jsonl").read_bytes()
    assert "Add --resume" in runs.finish(*VERIFY, status=2)
    assert "the model changed" in runs.finish(*VERIFY, "--resume", "--threshold", "0.123", status=2)
    assert "the options changed" in runs.finish(*VERIFY, "--resume", "--brief", status=2)
    (runs.folder / "rows.jsonl").write_text(rows_text.replace("4 fall", "5 fall", 1))
    assert "the input changed" in runs.finish(*VERIFY, "--resume", status=2)
    assert (runs.folder / "out.jsonl").read_bytes() == before


@pytest.mark.parametrize("damage", ["cut", "delete"])
def test_resume_starts_again_if_the_output_was_lost(damage, runs, rows_text):
    (runs.folder / "rows.jsonl").write_text(rows_text[: rows_text.index("\n", 500)])
    output = runs.folder / "out.jsonl"
    runs.finish(*VERIFY)
    whole = output.read_bytes()
    output.write_bytes(whole[:100]) if damage == "cut" else output.unlink()
    assert "Nothing to resume" in runs.finish(*VERIFY, "--resume")
    assert output.read_bytes() == whole
