"""What release 0.2.0 stored still opens, and what it began still finishes."""

import csv
import hashlib
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pyarrow.parquet as pq
import pytest
from judge_server import JudgeServer
from releases import DATA, TINY_TRAINING, holds, lines, run

from atomgraph import Report, Sample, Verifier
from atomgraph.judges import Budget, ChatJudge, PrmJudge

STORED = DATA / "release-0.2.0"
RESUME = "-j 1 --resume"


@pytest.fixture
def stopped(tmp_path, monkeypatch):
    """Runs that stopped a few rows into 12. The rows of four problems are not all adjacent."""
    monkeypatch.chdir(shutil.copytree(STORED / "stopped-runs", tmp_path / "runs"))


def ids(rows):
    return [int(row["id"]) for row in rows]


def test_a_report_opens_whole_and_draws_itself():
    [stored] = lines(STORED / "report.json")
    assert all(stored[part] for part in ("thinking", "support", "judge", "findings"))
    report = Report.from_dict(stored)
    assert holds(report.to_dict(), stored)
    assert all("103" in drawing for drawing in (report.to_html(), report.to_dot(), report.to_mermaid()))


@pytest.mark.parametrize("row", lines(STORED / "calibrated-scores.jsonl"), ids=lambda row: str(row["score"]))
def test_a_calibrated_folder_scores_stories_and_algebra_as_it_did_and_weighs_its_judge(row):
    sample = Sample(row["problem"], row["solution"], step_scores=row["step_scores"])
    [report] = Verifier(STORED / "calibrated").verify_many([sample])
    is_a_bare_guess = "it seems that" in row["solution"][1]  # no model is asked of such working any more
    assert (report.model, report.verdict) == (
        row["model"],
        "unchecked" if is_a_bare_guess else row["verdict"],
    )
    assert report.score == pytest.approx(0 if is_a_bare_guess else row["score"], abs=2e-4)
    assert report.judge.fitted if row["step_scores"] else report.judge is None


def cache_for(url, folder):
    """The stored cache, as 0.2.0 would have named its files had the judge been at `url`."""
    made = json.loads((STORED / "judge-cache" / "requests.json").read_text())

    def name(key):
        digest = hashlib.sha256(key.encode()).hexdigest()
        return Path(digest[:2], f"{digest[2:]}.json")

    for request in made["requests"]:
        key = json.dumps(request, sort_keys=True)
        moved = folder / name(key.replace(made["url"].removesuffix("/v1"), url.removesuffix("/v1")))
        moved.parent.mkdir(exist_ok=True)
        shutil.copy(STORED / "judge-cache" / "replies" / name(key), moved)
    return folder


@pytest.mark.parametrize("kind", [ChatJudge, PrmJudge])
def test_a_cached_reply_is_not_paid_for_again(kind, tmp_path):
    problem = "A van holds 6 crates of 7 melons. How many melons is that?"
    with closing(JudgeServer()) as server:
        judge = kind(server.url, "big", cache=cache_for(server.url, tmp_path))
        verifier = Verifier(judge=judge, budget=Budget(sure_enough=1))
        report = verifier.verify(problem, ["6 * 7 = 42", "The answer is 42."])
    assert (report.judge.step_scores, server.requests) == ((0.9, 0.2), [])


def test_verify_finishes_with_its_page_and_steps(stopped):
    before = Path("checked.jsonl").read_bytes()
    said = run(f"verify rows.jsonl -o checked.jsonl --html page.html --stepwise steps.jsonl {RESUME}")
    assert "Resuming after 3 rows" in said
    assert "AtomGraph 0.2.0 began this run with atomgraph-2@00d7a926, which is no longer shipped" in said
    assert Path("checked.jsonl").read_bytes().startswith(before)
    assert ids(lines("checked.jsonl")) == [*range(12)]
    assert len(lines("steps.jsonl")) == 12
    assert "12 solutions" in Path("page.html").read_text(encoding="utf-8")


def test_filter_finishes_its_parquet_and_csv(stopped):
    rule = "--min-score 0.2 --threshold 0.4"
    assert "Resuming after 3" in run(
        f"filter rows.jsonl -o kept.parquet --rejected rejected.csv {rule} {RESUME}"
    )
    kept = pq.read_table("kept.parquet").to_pylist()
    with Path("rejected.csv").open(newline="", encoding="utf-8-sig") as file:
        rejected = [*csv.DictReader(file)]
    assert sorted(ids(kept + rejected)) == [*range(12)]
    assert ids(kept)[0] < 3 <= ids(kept)[-1]
    assert all(Report.from_dict(row["atomgraph"]).score >= 0.2 for row in kept)
    assert all(row["atomgraph_verdict"] == json.loads(row["atomgraph"])["verdict"] for row in rejected)


def test_a_run_with_consensus_finishes_with_the_groups_that_it_saved(stopped):
    with closing(sqlite3.connect(".grouped.parquet.groups/outcomes-1.sqlite")) as store:
        saved = {
            place: json.loads(text)[1] for place, text in store.execute("SELECT place, json FROM outcomes")
        }
    assert "later problems that was saved" in run(
        f"verify rows.jsonl -o grouped.parquet --consensus {RESUME}"
    )
    rows = pq.read_table("grouped.parquet").to_pylist()
    assert ids(rows) == [*range(12)]
    reports = [Report.from_dict(row["atomgraph"]) for row in rows]
    assert all(report.support.solutions == 3 for report in reports)
    assert [holds(reports[place].to_dict(), report) for place, report in saved.items()] == [True] * 3


def test_filter_finishes_its_best_rows_and_pairs(stopped):
    run(f"filter rows.jsonl -o top.jsonl --rejected rest.jsonl --best 1 --pairs pairs.jsonl {RESUME}")
    top, pairs = lines("top.jsonl"), lines("pairs.jsonl")
    assert sorted(ids(top + lines("rest.jsonl"))) == [*range(12)]
    assert [pair["chosen"] for pair in pairs] == [row["response"] for row in top]
    assert len({row["problem"] for row in top}) == 4


def test_rerank_finishes(stopped):
    assert "Resuming after 3" in run(f"rerank rows.jsonl -o best.json --brief {RESUME}")
    assert ids(json.loads(Path("best.json").read_text())) == [0, 2, 5, 9]


def test_a_run_that_named_a_retired_model_is_told_how_to_finish(stopped):
    command = f"verify rows.jsonl -o named.jsonl --brief {RESUME}"
    assert "Name no model" in run(f"{command} --model atomgraph-1", status=2)
    assert "which is no longer shipped" in run(command)
    models = [row["atomgraph"]["model"] for row in lines("named.jsonl")]
    assert models == ["atomgraph-1@f602c776"] * 3 + [Verifier().model_id] * 9


def test_training_goes_on_from_its_weights(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(STORED / "stopped-training", tmp_path / "training"))
    said = run(f"train labelled.jsonl -o model {TINY_TRAINING} --resume")
    assert "Training: 10 of 10" in said
    assert "Training: 4 of 10" not in said
    assert json.loads(Path("model/manifest.json").read_text())["feature_version"] == 2
    row = lines("labelled.jsonl")[0]
    assert Verifier("model").verify(row["problem"], row["steps"]).verdict in ("consistent", "suspect")
    on_symbols = Verifier("model").verify(
        "Find the sum of the roots of $x^2 - 7x + 12 = 0$.",
        r"We have $x^2 - 7x + 12 = (x - 3)(x - 4)$, so the sum is $3 + 4 = \boxed{7}$.",
    )
    assert (on_symbols.verdict, "only on story problems" in on_symbols.reason) == ("unchecked", True)
