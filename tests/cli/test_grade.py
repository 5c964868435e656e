"""`atomgraph grade`."""

import csv
import json

import pytest
from click.testing import CliRunner

from atomgraph.cli import main

ROWS = [
    {"model": "a", "problem": "Halve 1.", "response": r"\boxed{0.5}", "gold": r"\frac12"},
    {"model": "a", "problem": "Solve x^2 = 9.", "response": "The answer is -3 or 3.", "gold": [3, -3]},
    {"model": "a", "problem": "Add 2 and 2.", "response": "The answer is 5.", "gold": 4},
    {"model": "[b]", "problem": "Add 2 and 3.", "response": "#### 5", "gold": 5, "finish_reason": "length"},
    {"model": "[b]", "problem": "Add 2 and 4.", "response": "#### 6", "gold": "#N/A"},
]


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(rows, *options, status=0):
        (tmp_path / "rows.jsonl").write_text("".join(f"{json.dumps(row)}\n" for row in rows))
        result = CliRunner().invoke(main, ["grade", "rows.jsonl", *options], catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run


def test_accuracy_by_a_column_and_the_rows_with_no_telling(run, tmp_path):
    result = run(ROWS, "--reference-column", "gold", "--by", "model", "-o", "out.csv")
    lines = [line.split() for line in result.stdout.splitlines()]
    assert ["[b]", "2", "0", "0", "1", "1", "0.0%", "0.0%–79.3%"] in lines
    assert ["All", "5", "2", "1", "1", "1", "50.0%", "15.0%–85.0%"] in lines
    assert "4: The solution is cut off." in result.stderr
    assert "5: The gold answer is" in result.stderr
    with (tmp_path / "out.csv").open() as file:
        grades = [row["atomgraph_grade"] for row in csv.DictReader(file)]
    assert grades == ["equal", "equal", "different", "unknown", "ungraded"]


def test_samples_that_agree_do_not_narrow_the_interval(run):
    once, often = (
        json.loads(run(ROWS[:3] * times, "--reference-column", "gold", "--json").stdout) for times in (1, 20)
    )
    assert (often["rows"], often["interval"]) == (60, pytest.approx(once["interval"]))


def test_a_file_needs_no_problems(run):
    rows = [{"response": reply, "gold": "7"} for reply in ("So it is 7.", "8", "")]
    figures = json.loads(run(rows, "--reference-column", "gold", "--json", "-o", "out.parquet").stdout)
    assert (figures["equal"], figures["different"], figures["unknown"]) == (1, 1, 1)


def test_refusals(run):
    assert "--reference-column" in run(ROWS, status=2).stderr
    assert "never overwritten" in run(ROWS, "--reference-column", "gold", "-o", "rows.jsonl", status=2).stderr
    assert "No row could be graded" in run(ROWS[-1:], "--reference-column", "gold", status=2).stderr
