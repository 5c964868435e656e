"""A judge's scores beside our own. `checks_only` stands for a model with no opinion."""

import json
import pickle
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from atomgraph import Report, Sample, Verifier
from atomgraph.batch import BatchVerifier
from atomgraph.errors import InputError

PROBLEM = "A farm has 6 coops of 14 hens, and sells 19 hens. How many are left?"
RIGHT = ["There are 6 * 14 = 84 hens.", "Then 84 - 19 = 65 are left.", "The answer is 65."]
SLIP = ["There are 6 * 14 = 84 hens.", "Then 84 - 19 = 66 are left.", "The answer is 66."]
NO_MATHEMATICS = "How many of her hens can talk?"
WITH_MODEL, NO_MODEL = Verifier(), Verifier(checks_only=True)


def judged(steps, scores, verifier=WITH_MODEL, problem=PROBLEM, **options):
    return next(verifier.verify_many([Sample(problem, steps, step_scores=scores, **options)]))


def test_the_odds_multiply():
    own = WITH_MODEL.verify(PROBLEM, RIGHT).score
    report = judged(RIGHT, [0.9, 0.2, 0.8])
    ours = 0.1 + 0.8 * own
    assert report.score / (1 - report.score) == pytest.approx(ours / (1 - ours) * 0.2 / 0.8, rel=0.01)
    assert (report.judge.own_score, report.judge.step_scores) == (own, (0.9, 0.2, 0.8))


def test_no_certainty_of_ours_silences_a_judge():
    report = judged(RIGHT, [1, 0.04, 1], reference="65")
    assert report.judge.own_score > 0.99
    assert (report.verdict, report.first_error) == ("suspect", 1)


@pytest.mark.parametrize(
    ("scores", "step"),
    [([0.9, 0.001, 0.9], 1), ([0.95, 0.1, 0.001], 1), ([0.45, 0.4, 0.001], 0), ([1, 1, 0], 2)],
)
def test_the_first_error_is_where_trust_falls_furthest(scores, step):
    report = judged(RIGHT, scores)
    assert (report.verdict, report.first_error, report.steps[step].status) == ("suspect", step, "suspect")
    assert "stored scores" in report.reason
    assert report.steps[-1].score == report.score


def test_a_judge_may_name_a_step_before_a_proved_one():
    report = judged(SLIP, [0.1, 0.9, 0.9])
    assert (report.verdict, report.score, report.first_error) == ("refuted", 0, 0)
    assert [(step.status, step.score) for step in report.steps[:2]] == [("suspect", None), ("refuted", 0)]
    assert "no proof" in report.reason
    assert WITH_MODEL.verify(PROBLEM, SLIP).reason in report.reason


@settings(max_examples=30)
@given(st.lists(st.floats(0, 1), min_size=3, max_size=3))
def test_no_scores_make_or_undo_a_proof(scores):
    right, slip = judged(RIGHT, scores), judged(SLIP, scores)
    assert right.verdict == ("suspect" if right.score < WITH_MODEL.threshold else "consistent")
    assert (right.first_error is None) == (right.verdict == "consistent")
    assert not any(finding.proved for finding in right.findings)
    assert (slip.verdict, slip.score) == ("refuted", 0)
    assert slip.first_error == (0 if scores[0] < 0.5 else 1)


def test_a_judge_can_outweigh_the_model():
    strict = Verifier(threshold=0.999)
    assert strict.verify(PROBLEM, RIGHT).verdict == "suspect"
    assert judged(RIGHT, [1, 1, 1], strict).verdict == "consistent"
    assert judged(RIGHT, [0.55] * 3, strict).first_error == strict.verify(PROBLEM, RIGHT).first_error


def test_it_covers_problems_on_which_the_model_abstains():
    steps = [
        "To talk, a bird must shape words with its tongue and throat, as parrots, ravens and starlings learn "
        "to do by copying people. Hens only cluck, cackle and squawk, however patient the farmer.",
        "Nobody has ever taught one a single word, so none of her hens can talk. The answer is 0.",
    ]
    assert WITH_MODEL.verify(NO_MATHEMATICS, steps).verdict == "unchecked"
    passed, failed = (judged(steps, scores, problem=NO_MATHEMATICS) for scores in ([0.97, 0.99], [0.2, 0.9]))
    assert (passed.verdict, passed.score) == ("consistent", 0.97)
    assert (failed.verdict, failed.score, failed.first_error) == ("suspect", 0.2, 0)


def test_praise_does_not_mend_a_solution_that_is_cut_off():
    praised, doubted = (judged(RIGHT, scores, cut_off=True) for scores in ([1, 1, 1], [1, 0.1, 1]))
    assert (praised.verdict, praised.score) == ("unchecked", 0)
    assert (doubted.verdict, doubted.score, doubted.first_error) == ("suspect", 0, 1)


def test_a_judge_places_the_error_that_a_bare_answer_proves():
    reports = [judged(RIGHT, scores, reference="60") for scores in ([0.1, 1, 1], [1, 0.1, 1])]
    assert [(report.verdict, report.first_error) for report in reports] == [("refuted", 0), ("refuted", 1)]


def test_text_after_the_answer_is_not_held_against_a_solution():
    steps = [*RIGHT, "Question: A shop has 3 cats. How many legs is that?"]
    report = judged(steps, [0.9, 0.9, 0.9, 0.0], NO_MODEL)
    assert (report.steps[3].status, report.verdict, report.score) == ("ignored", "consistent", 0.9)


def test_a_report_keeps_its_judge_when_stored():
    report = judged(RIGHT, np.array([0.9, 0.25, 0.8]), pickle.loads(pickle.dumps(NO_MODEL)))
    stored = json.loads(json.dumps(report.to_dict()))
    assert Report.from_dict(stored) == report
    assert stored["judge"]["proved"] is False
    assert NO_MODEL.verify(PROBLEM, RIGHT).to_dict()["judge"] is None


@pytest.mark.parametrize(
    ("solution", "scores", "cause"),
    [
        (RIGHT, [1, 1], "2 scores for 3 steps"),
        ("\n".join(RIGHT), [1, 1], "2 scores for 3 steps"),
        (RIGHT, [1, 1.5, 1], "1.5 for step 2"),
        (RIGHT, [1, 1, -0.1], "-0.1 for step 3"),
        (RIGHT, [float("nan"), 1, 1], "nan for step 1"),
        (RIGHT, [None, 1, 1], "None for step 1"),
        (RIGHT, -2.5, "has -2.5, but a score is from 0 to 1"),
        (RIGHT, "high", "should be a score, or a list"),
    ],
)
def test_bad_scores_name_their_cause(solution, scores, cause):
    with pytest.raises(InputError, match=cause):
        judged(solution, scores)


def test_a_bad_row_is_named_and_the_others_are_judged(run):
    cells = [[1, 0.1, 1], [1, 1], "[1 0.1 1]", [1, 7, 1], None, "1; 0,1; 1", "high"]
    rows = [{"problem": PROBLEM, "steps": RIGHT, "prm": cell} for cell in cells]
    rows.append({"problem": PROBLEM, "steps": "\n".join(RIGHT), "prm": [1, 1]})
    Path("rows.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    result = run("verify rows.jsonl --checks-only --step-scores-column prm")
    reports = [json.loads(line)["atomgraph"] for line in result.stdout.splitlines()]
    assert [report["first_error"] for report in reports] == [1, None, 1, None, None, 1, None, None]
    assert (reports[0]["judge"]["name"], reports[4]["judge"]["outcome"]) == ("prm", "no_opinion")
    for line, cause in {
        2: "step_scores has 2",
        4: "step_scores has 7",
        7: "'prm' should",
        8: "step_sc",
    }.items():
        assert f"line {line}: {cause}" in result.stderr
    assert "prm" in run("verify rows.jsonl --step-scores-column pmr", status=2).stderr


@pytest.mark.parametrize("score", [0.1, [0.1], np.float32(0.1)])
def test_one_score_is_of_the_whole_solution_and_names_no_step(score):
    report = judged(RIGHT, score, NO_MODEL)
    assert (report.verdict, report.score, report.first_error) == ("suspect", 0.1, None)
    assert "gives the whole solution 0.10" in report.reason
    assert "whole solution" in report.to_html()


def test_one_score_leaves_our_own_step_and_proof():
    praised = judged(RIGHT, 0.9, NO_MODEL)
    assert (praised.verdict, praised.score) == ("consistent", 0.9)
    doubting = Verifier(threshold=1)
    assert judged(RIGHT, 0.1, doubting).first_error == doubting.verify(PROBLEM, RIGHT).first_error
    refuted = judged([RIGHT[0], "Then 84 - 19 = 66 are left.", "The answer is 66."], 0.01)
    assert (refuted.verdict, refuted.first_error) == ("refuted", 1)


@pytest.mark.parametrize("scores", [("0.2", "0.95"), ("0,2", "0,95"), ("[0.2]", "[0.95]")])
def test_rerank_follows_one_score_a_row(run, scores):
    solutions = ["6 * 14 = 84. 84 + 19 = 103. The answer is 103.", " ".join(RIGHT)]
    rows = [f"{PROBLEM}\t{solution}\t{score}\n" for solution, score in zip(solutions, scores, strict=True)]
    Path("rows.tsv").write_text("".join(["problem\tsolution\treward\n", *rows]))
    options = "rows.tsv --checks-only --step-scores-column reward"
    report = json.loads(run(f"rerank {options}").stdout)["atomgraph"]
    assert (report["verdict"], report["solution"], report["score"]) == ("consistent", solutions[1], 0.95)
    run(f"verify {options} -o out.jsonl --stepwise steps.jsonl")
    assert [json.loads(line)["score"] for line in Path("steps.jsonl").read_text().splitlines()] == [0.95]


def test_a_batch_of_columns_may_hold_scores():
    batch = {"problem": [PROBLEM] * 2, "solution": [RIGHT] * 2, "prm": np.array([[1, 0.1, 1], [1, 1, 1]])}
    assert BatchVerifier(NO_MODEL, step_scores_column="prm")(batch)["atomgraph_first_error"] == [1, -1]


def test_each_candidate_gets_its_own_scores(run):
    row = {"problem": PROBLEM, "responses": [RIGHT, RIGHT], "prm": [[1, 1, 1], [1, 0, 1]]}
    Path("rows.json").write_text(json.dumps([row]))
    run("verify rows.json --checks-only --solution-column responses --step-scores-column prm -o out.parquet")
    reports = pytest.importorskip("pyarrow.parquet").read_table("out.parquet")["atomgraph"].to_pylist()
    assert [Report.from_dict(report).judge.step_scores for report in reports] == [(1, 1, 1), (1, 0, 1)]
