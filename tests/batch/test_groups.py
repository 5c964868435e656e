"""Commands that take a problem's rows together, wherever they stand."""

import json
import signal
from pathlib import Path

import pytest
from click.testing import CliRunner

from atomgraph import Verifier
from atomgraph.batch import grouping, local
from atomgraph.batch.job import Job
from atomgraph.cli import main

PROBLEMS = 6


def problem(coops):
    return f"A farm has {coops} coops of 14 hens. It sells 19 hens. How many hens are left?"


def solutions(coops):
    """Three right ones, a copy of the first, a wrong one and a refuted one."""
    hens = coops * 14
    openings = ["It has", "There are", "The coops hold", "It  has"]
    right = [
        f"{o} {coops} * 14 = {hens} hens.\n{hens} - 19 = {hens - 19}\n#### {hens - 19}" for o in openings
    ]
    wrong = f"It has {coops} * 14 = {hens} hens.\n{hens} + 19 = {hens + 19}\n#### {hens + 19}"
    return [*right, wrong, f"{coops} * 14 = {hens + 1}\n#### {hens + 1}"]


def write(rows):
    Path("rows.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))


def run(command, status=0, stdin=None):
    result = CliRunner().invoke(main, command.split(), input=stdin, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def lines(name):
    return [*map(json.loads, Path(name).read_text().splitlines())]


@pytest.fixture
def rows(tmp_path, monkeypatch):
    """Each problem's rows are as far apart as they can be."""
    monkeypatch.chdir(tmp_path)
    rows = [
        {"kind": kind, "problem": problem(coops), "solution": solutions(coops)[kind], "correct": kind < 4}
        for kind in range(6)
        for coops in range(5, 5 + PROBLEMS)
    ]
    write(rows)
    return rows


def test_verify_gives_the_library_s_reports_in_input_order(rows):
    rows[7]["problem"] = rows[7]["problem"].replace(" ", "  ")
    write(rows)
    run("verify rows.jsonl -o out.jsonl --consensus -j 1")
    written = lines("out.jsonl")
    assert [{name: row[name] for name in rows[0]} for row in written] == rows
    expected = Verifier().verify_group(problem(5), solutions(5))
    assert [row["atomgraph"] for row in written[::PROBLEMS]] == [report.to_dict() for report in expected]
    assert written[7]["atomgraph"]["support"]["agreeing"] == 4
    piped = run("verify --consensus -j 1", stdin=Path("rows.jsonl").read_text())
    assert piped.stdout == Path("out.jsonl").read_text()
    assert not Path(".out.jsonl.groups").exists()


def test_a_bad_row_leaves_its_group_whole(rows):
    write([*rows, rows[0] | {"solution": "#### 7", "dependencies": [[5]]}, {"problem": problem(5)}])
    run("verify rows.jsonl -o out.jsonl --consensus -j 1")
    first, *_, refused, unread = (row["atomgraph"] for row in lines("out.jsonl"))
    assert first["support"]["solutions"] == 6
    assert (refused["verdict"], unread["verdict"]) == ("unchecked", "unchecked")
    assert refused["reason"].startswith("rows.jsonl, line 37")


def test_filter_keeps_the_best_and_writes_pairs(rows):
    said = run(
        "filter rows.jsonl -o kept.jsonl --rejected rest.jsonl --consensus --best 2 --pairs pairs.jsonl"
    )
    kept, rest, pairs = lines("kept.jsonl"), lines("rest.jsonl"), lines("pairs.jsonl")
    assert (len(kept), len(rest), len(pairs)) == (2 * PROBLEMS, 4 * PROBLEMS, PROBLEMS)
    assert "Wrote 6 preference pairs." in said.stdout
    assert all(row["correct"] for row in kept)
    own = [row for row in kept + rest if row["problem"] == problem(5) and row["kind"] < 3]
    best = max(own, key=lambda row: row["atomgraph"]["score"])
    assert best in kept
    assert {"prompt": problem(5), "chosen": best["solution"], "rejected": solutions(5)[5]} in pairs


def test_the_best_has_no_copies_and_needs_no_consensus(rows):
    run("filter rows.jsonl -o kept.jsonl --rejected rest.jsonl --best 9 --checks-only")
    assert {row["kind"] for row in lines("kept.jsonl")} == {0, 1, 2, 4}
    assert {row["atomgraph"]["support"] for row in lines("kept.jsonl")} == {None}


def test_evaluate_measures_the_consensus(rows):
    def recall(flags):
        figures = json.loads(run(f"evaluate rows.jsonl --json --checks-only {flags}").stdout)
        return figures["methods"]["atomgraph"]["recall"]["value"]

    assert (recall(""), recall("--consensus")) == (0.5, 1.0)


def test_a_group_over_the_limit_is_refused_before_any_work(rows, monkeypatch):
    monkeypatch.setattr(grouping, "MAX_GROUP", 5)
    said = run("verify rows.jsonl -o out.jsonl --consensus", status=2).stderr
    assert "rows.jsonl, line 1: 6 rows have this problem" in said
    assert not Path("out.jsonl").exists()


def test_a_resumed_run_verifies_no_problem_twice(rows, monkeypatch):
    decided = []

    def decide(job, chunk, decide=Job.decide):
        if len(decided) == stop_at:
            raise KeyboardInterrupt
        decided.append(chunk[0].problem)
        return decide(job, chunk)

    command, stop_at = "verify rows.jsonl --consensus -j 1 -o", 4
    run(f"{command} whole.jsonl")
    monkeypatch.setattr(local, "_CHUNK_ROWS", 1)
    monkeypatch.setattr(Job, "decide", decide)
    run(f"{command} out.jsonl", status=130)
    assert "Add --resume" in run(f"{command} out.jsonl", status=2).stderr
    stop_at = None
    run(f"{command} out.jsonl --resume")
    assert len(decided) == len(set(decided)) == PROBLEMS
    assert Path("out.jsonl").read_bytes() == Path("whole.jsonl").read_bytes()


def test_a_killed_run_of_several_workers_resumes(runs):
    command = ("verify", "rows.jsonl", "--consensus", "--checks-only", "--workers", "2", "-o")
    process = runs.until_saved(runs.start(*command, "out.jsonl"), "out.jsonl")
    process.kill()
    runs.wait(process, -signal.SIGKILL)
    assert "Resuming after" in runs.finish(*command, "out.jsonl", "--resume")
    runs.finish(*command, "whole.jsonl")
    assert (runs.folder / "out.jsonl").read_bytes() == (runs.folder / "whole.jsonl").read_bytes()
