"""The columns of a marked sheet."""

import csv
from dataclasses import replace

from atomgraph import Sample, Verifier
from atomgraph.batch.choosing import DecidedRow
from atomgraph.batch.job import Job
from atomgraph.records import Columns, Row
from atomgraph.records.writers import Output

CHECKS = Verifier(checks_only=True)
PROBLEM = "How many eggs are left from 6 boxes of 14 if 19 break?"
RIGHT = ["6 * 14 = 84", "84 - 19 = 65", "The answer is 65."]
WRONG = ["Let us count.", "Step 1: 6 * 14 = 84", "Step 2: 84 - 19 = 75", "Step 3: 75 + 0 = 76"]


def outcomes():
    named = {"rule": "a-rule", "correction": "=65", "mistake": "smaller-from-larger"}
    for steps in RIGHT, WRONG:
        sample = Sample(PROBLEM, steps, reference="65")
        [report] = CHECKS.verify_many([sample])
        findings = [
            replace(f, **named) if f.step == 2 else replace(f, mistake="later") for f in report.findings
        ]
        report = replace(report, findings=tuple(reversed(findings)))
        yield DecidedRow(Row("here", {"atomgraph_line": "stale"}, PROBLEM, sample), report, kept=True)


def test_a_table_gives_the_writer_s_own_line_and_what_was_found_there(tmp_path):
    output = Output(tmp_path / "marked.csv")
    job = Job(verifier=CHECKS, files=[], columns=Columns(), output=output, brief=True)
    output.write(*job.encode([*outcomes()]).batches)
    with output.path.open(newline="") as file:
        rows = [*csv.DictReader(file)]
    names = ["first_error", "line", "rule", "correction", "mistake"]
    assert [[row[f"atomgraph_{name}"] for name in names] for row in rows] == [
        ["", "", "", "", ""],
        ["2", "2", "a-rule", "'=65", "smaller-from-larger"],
    ]
    assert rows[0]["atomgraph_matches_reference"] == "true"


def test_rows_can_be_counted_by_mistake():
    job = Job(verifier=CHECKS, files=[], columns=Columns(group="atomgraph_mistake"), output=Output())
    assert job.encode([*outcomes()]).summary.tables["group"] == {
        "(none)": (1, 1),
        "smaller-from-larger": (1, 1),
    }
