"""What release 0.1.0 stored still opens, and what it began still finishes."""

import csv
import json
import shutil
from pathlib import Path

import pyarrow.parquet as pq
import pytest
from releases import DATA, TINY_TRAINING, holds, lines, run

from atomgraph import Report, Verifier
from atomgraph.batch import checkpoint, local

STORED = DATA / "release-0.1.0"
FIRST_MODEL = "atomgraph-1@f602c776"
MODELS = [FIRST_MODEL] * 3 + [Verifier().model_id] * 9
VERIFY = (
    "verify rows.jsonl -o checked.jsonl --html page.html --stepwise steps.jsonl --solution-column response"
)
FILTER = "filter rows.jsonl -o kept.parquet --rejected rejected.csv --min-score 0.2 --threshold 0.4"


@pytest.fixture
def stopped(tmp_path, monkeypatch):
    """Runs that stopped after 3 of 12 rows, with a model that is no longer shipped."""
    monkeypatch.chdir(shutil.copytree(STORED / "stopped-runs", tmp_path / "runs"))
    shutil.copytree(DATA / "model-v1", "mine")


def test_a_report_opens_whole_and_draws_itself():
    stored = json.loads((STORED / "report.json").read_text())
    report = Report.from_dict(stored)
    assert holds(report.to_dict(), stored)
    assert "84 - 19" in report.to_html()


def test_verify_finishes_with_the_present_model_and_says_so(stopped):
    before = Path("checked.jsonl").read_bytes()
    said = run(f"{VERIFY} -j 1 --resume")
    assert "Resuming after 3 rows" in said
    assert f"AtomGraph 0.1.0 began this run with {FIRST_MODEL}, which is no longer shipped" in said
    assert f"The remaining rows get {MODELS[-1]}" in said
    assert Path("checked.jsonl").read_bytes().startswith(before)
    rows = lines("checked.jsonl")
    assert [row["id"] for row in rows] == [*range(12)]
    assert [Report.from_dict(row["atomgraph"]).model for row in rows] == MODELS
    assert len(lines("steps.jsonl")) == 12
    assert "12 solutions" in Path("page.html").read_text()


def test_filter_finishes_its_parquet_and_csv(stopped):
    assert "of 12 rows" in run(f"{FILTER} -j 1 --resume")
    kept = pq.read_table("kept.parquet").to_pylist()
    with Path("rejected.csv").open(newline="") as file:
        rejected = [row | {"atomgraph": json.loads(row["atomgraph"])} for row in csv.DictReader(file)]
    assert sorted(int(row["id"]) for row in kept + rejected) == [*range(12)]
    for rows in (kept, rejected):
        assert int(rows[0]["id"]) < 3 <= int(rows[-1]["id"])
        assert all(Report.from_dict(row["atomgraph"]).model == MODELS[int(row["id"])] for row in rows)
    assert all(row["atomgraph_verdict"] == row["atomgraph"]["verdict"] for row in rejected)


def test_rerank_finishes(stopped):
    assert "Resuming after 3" in run("rerank rows.jsonl -o best.json --checks-only --brief -j 1 --resume")
    assert [row["id"] // 3 for row in json.loads(Path("best.json").read_text())] == [0, 1, 2, 3]


def test_a_run_that_stops_again_goes_on_again(stopped, monkeypatch):
    def save_and_stop(self, save=checkpoint.Checkpoint.save):
        save(self)
        if self.summary.rows > 3:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(local, "_CHUNK_ROWS", 3)
        patch.setattr(checkpoint, "_SECONDS_APART", 0)
        patch.setattr(checkpoint.Checkpoint, "save", save_and_stop)
        run(f"{VERIFY} -j 1 --resume", status=130)
    assert "Resuming after 6 rows" in run(f"{VERIFY} -j 1 --resume")
    assert [row["atomgraph"]["model"] for row in lines("checked.jsonl")] == MODELS


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("", "Add --resume"),
        ("--resume --model mine", "the model changed"),
        ("--resume --model atomgraph-1", "no longer shipped"),
        ("--resume --threshold 0.123", "the model changed"),
        ("--resume --checks-only", "the model changed"),
        ("--resume --brief", "the options changed"),
        ("--resume --problem-column problem", "the options changed"),
    ],
)
def test_a_stopped_run_is_not_mixed_with_another_or_thrown_away(stopped, flags, message):
    before = Path("checked.jsonl").read_bytes()
    assert message in run(f"{VERIFY} {flags}", status=2)
    assert Path("checked.jsonl").read_bytes() == before


def test_a_checkpoint_of_a_later_format_is_left_alone(stopped):
    Path(".checked.jsonl.checkpoint").write_text('{"version": 99}')
    assert "Upgrade AtomGraph" in run(f"{VERIFY} --resume", status=2)


def test_training_goes_on_from_its_weights(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(STORED / "stopped-training", tmp_path / "training"))
    said = run(f"train labelled.jsonl -o model --epochs 4 {TINY_TRAINING} --resume")
    assert "Training: 13 of 13" in said
    assert "Training: 4 of 13" not in said
    assert json.loads(Path("model/manifest.json").read_text())["feature_version"] == 1
    row = lines("labelled.jsonl")[0]
    assert Verifier("model").verify(row["problem"], row["steps"]).verdict in ("consistent", "suspect")
