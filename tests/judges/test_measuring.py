"""`evaluate` and `calibrate` with a judge."""

import json
from pathlib import Path
from random import Random

import pytest
from judge_server import completion, verdict

from atomgraph import Sample, Verifier


@pytest.fixture(autouse=True)
def _few_resamples(monkeypatch):
    monkeypatch.setattr("atomgraph.evaluation.bootstrap.RESAMPLES", 2)


def write_rows(name, count, seed=0, scale=lambda chance: chance):
    """A quarter are refuted at step 1. A quarter misread the story at step 2, which only the judge sees."""
    random, rows = Random(seed), []
    for i in range(count):
        eggs, label = 20 + i, [-1, 0, -1, 1][i % 4]
        total = 2 * eggs + (label == 0)
        sign, left = ("+", total + 5) if label == 1 else ("-", total - 5)
        chances = [
            random.uniform(0.05, 0.4) if step == label else random.uniform(0.75, 0.95) for step in range(3)
        ]
        rows.append(
            {
                "problem": f"There are 2 boxes of {eggs} eggs, and 5 eggs break. How many are left?",
                "steps": [f"2 * {eggs} = {total}", f"{total} {sign} 5 = {left}", f"The answer is {left}."],
                "label": label,
                "prm": [*map(scale, chances)],
            }
        )
    Path(name).write_text("".join(json.dumps(row) + "\n" for row in rows))
    return rows


def test_accuracy_against_the_share_asked(run):
    write_rows("rows.jsonl", 40)
    command = "evaluate rows.jsonl --checks-only --step-scores-column prm"
    figures = json.loads(run(f"{command} --json").stdout)
    curve = [(p["share_asked"], p["sure_enough"], p["accuracy"]) for p in figures["judge"]["curve"]]
    assert curve == [(0, None, 0.75), (0.75, 0.5, 1), (1, 1, 1)]
    assert figures["judge"]["alone"][0]["first_error_f1"] == 1
    assert figures["methods"]["checks_only"]["accuracy"]["value"] == 0.75

    pytest.importorskip("matplotlib")
    table = run(f"{command} --plot curve.svg").stdout
    assert ["75%", "0.5", "100.0", "100.0", "0.0", "100.0"] in [line.split() for line in table.splitlines()]
    assert "Judge alone" in Path("curve.svg").read_text()
    assert "--plot needs" in run("evaluate rows.jsonl --plot curve.svg", status=2).stderr


def test_a_point_of_the_curve_is_what_a_run_with_that_level_gets(server, run):
    scores = {row["problem"]: row["prm"] for row in write_rows("rows.jsonl", 40)}
    server.reply = lambda request: completion(verdict(scores[request.quoted["problem"]]))
    command = "evaluate rows.jsonl --json"
    point = json.loads(run(f"{command} --step-scores-column prm").stdout)["judge"]["curve"][3]
    flags = f"--judge-url {server.url} --judge-model big --judge-cache cache"
    live = json.loads(run(f"{command} {flags} --judge-sure-enough {point['sure_enough']}").stdout)
    assert 0 < len(server.requests) / 40 == point["share_asked"] < 0.75
    assert all(figure["value"] == point[name] for name, figure in live["methods"]["atomgraph"].items())
    assert (live["judge"]["curve"][-1], live["judge"]["alone"]) == (point, [])


def test_calibration_mends_a_judge_whose_scores_all_run_high(run):
    for name, seed in (("fit.jsonl", 0), ("other.jsonl", 1)):
        rows = write_rows(name, 56, seed, scale=lambda chance: 0.9 + chance / 10)

    def measured(flags):
        figures = json.loads(run(f"evaluate other.jsonl --json --step-scores-column prm {flags}").stdout)
        return {name: figure["value"] for name, figure in figures["methods"]["atomgraph"].items()}

    run("calibrate fit.jsonl -o fitted --step-scores-column prm --false-alarm-rate 0.05")
    before, after = measured(""), measured("--model fitted")
    assert before["first_error_f1"] < 0.8 < 0.9 < after["first_error_f1"]
    assert after["calibration_error"] < before["calibration_error"]

    sample = Sample(rows[0]["problem"], rows[0]["steps"], step_scores=rows[0]["prm"])
    assert next(Verifier("fitted").verify_many([sample])).judge.fitted
    Path("renamed.jsonl").write_text(json.dumps({**rows[0], "other": rows[0]["prm"]}))
    result = run("verify renamed.jsonl --model fitted --step-scores-column other")
    assert "calibrated for the judge prm" in result.stderr
    assert not json.loads(result.stdout)["atomgraph"]["judge"]["fitted"]


def test_calibration_asks_about_each_solution_once(server, run):
    scores = {row["problem"]: row["prm"] for row in write_rows("rows.jsonl", 48)}
    server.reply = lambda request: completion(verdict(scores[request.quoted["problem"]]))
    run(f"calibrate rows.jsonl -o fitted --judge-url {server.url} --judge-model big --judge-cache cache")
    assert len(server.requests) == 48
    assert json.loads(Path("fitted/judge.json").read_text())["judge"] == "big"


def test_a_judge_whose_scores_are_reversed_is_refused(run):
    write_rows("rows.jsonl", 44, scale=lambda chance: 1 - chance)
    assert "no lower" in run("calibrate rows.jsonl -o fitted --step-scores-column prm", status=2).stderr
    assert not Path("fitted").exists()
