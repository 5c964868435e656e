"""A program written against all that release 0.2.0 added to the docs. `test_program_0_1.py` has the rest.

It passes on that release, and must go on passing. It leaves out only what docs/upgrading.md says is gone.
"""

import csv
import json
import re
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import httpx
import pytest
from judge_server import JudgeServer, approve
from releases import DATA, lines, run

import atomgraph
from atomgraph import AtomGraphError, Sample, Verifier, rewards, same_answer
from atomgraph.batch import BatchVerifier
from atomgraph.errors import InputError, JudgeError
from atomgraph.judges import (
    Budget,
    ChatJudge,
    KnownStep,
    Opinion,
    PrmJudge,
    Question,
    StepJudge,
    StoredScores,
)
from atomgraph.report import FindingKind, StepStatus
from atomgraph.training.settings import Settings

PROBLEM = "A farm has 6 coops of 14 hens. It sells 19 hens. How many hens are left?"
RIGHT = ["It has 6 * 14 = 84 hens.", "Then 84 - 19 = 65 are left.", "The answer is 65."]
SHORT = ["6 * 14 - 19 = 65 hens are left.", "The answer is 65."]
MISREAD = ["It has 6 * 14 = 84 hens.", "Then 84 + 19 = 103 are left.", "The answer is 103."]
TEXT = "\n".join(RIGHT)
[STORED] = lines(DATA / "release-0.2.0" / "report.json")


@pytest.fixture
def files(tmp_path, monkeypatch):
    """`rows.jsonl` has a right and a misread solution of 15 problems, and `slip.jsonl` a false sum."""
    monkeypatch.chdir(tmp_path)
    with Path("rows.jsonl").open("w") as file:
        for coops in range(5, 20):
            hens, problem = coops * 14, PROBLEM.replace("6", str(coops))
            for sign, left, label in (("-", hens - 19, -1), ("+", hens + 19, 1)):
                steps = [f"It has {coops} * 14 = {hens} hens.", f"{hens} {sign} 19 = {left}", f"#### {left}"]
                judged = {"prm": [0.9, 0.9 if label < 0 else 0.1, 0.9], "label": label}
                gold = f"{coops} * 14 = {hens}, and {hens} - 19 = {hens - 19}. #### {hens - 19}"
                print(json.dumps({"problem": problem, "steps": steps, "gold": gold, **judged}), file=file)
    Path("slip.jsonl").write_text(json.dumps({"problem": PROBLEM, "steps": ["6 * 14 = 94", "#### 94"]}))


@pytest.fixture
def judge_server():
    def reply(request):
        if "chat" in request.path:
            return approve(request)
        return 200, {"data": [{"data": [[0.01, 0.99]] * json.dumps(request.body).count("<extra_0>")}]}

    with closing(JudgeServer()) as server:
        server.reply = reply
        yield server


def test_the_new_fields_of_a_report():
    report = Verifier().verify(PROBLEM, f"<think>6 * 14 = 84.</think>{TEXT}", reference="65")
    assert (report.answer_text, report.matches_reference, len(report.thinking)) == ("65", True, 1)
    assert report.claims >= report.claims_checked >= 2
    assert (report.support, report.judge) == (None, None)
    assert report.to_dict().keys() >= STORED.keys()


def test_the_new_members_of_the_enums():
    kinds = "rounded mended_slip leaves_consensus judge_doubt unusable_reference faulty_reference stops_early"
    kinds += " wrong_operation extra_given missed_given wrong_quantity"
    assert [FindingKind[name.upper()] for name in kinds.split()] == kinds.split()
    assert StepStatus.UNREAD == "unread"


def test_same_answer():
    assert same_answer(r"\frac{1}{\sqrt2}", "√2/2") is True
    assert same_answer("9", r"9\pi") is False
    assert same_answer("2 hours", "120") is None
    assert same_answer("B", "36", problem="What is 12 × 3? (A) 15 (B) 36 (C) 4") is True


def test_thinking_that_the_prompt_opened():
    verifier = Verifier()
    reports = [
        atomgraph.verify(PROBLEM, TEXT, thinking_open=True),
        verifier.verify(PROBLEM, TEXT, thinking_open=True),
        *verifier.verify_many([Sample(PROBLEM, TEXT, thinking_open=True)]),
    ]
    assert [(report.verdict, report.score) for report in reports] == [("unchecked", 0)] * 3
    assert rewards.ReasoningReward(thinking_open=True)(prompts=[PROBLEM], completions=[TEXT]) == [0]
    assert rewards.compute_score("", TEXT, "", {"question": PROBLEM}, thinking_open=True) == 0


def test_a_group():
    verifier = Verifier()
    *_, dissenter = verifier.verify_group(problem=PROBLEM, solutions=[RIGHT, Sample(PROBLEM, SHORT), MISREAD])
    assert (dissenter.verdict, dissenter.first_error) == ("suspect", 1)
    assert (dissenter.support.agreeing, dissenter.support.solutions) == (1, 3)
    assert 0 < dissenter.support.share < 0.5
    assert verifier.rerank(PROBLEM, [MISREAD, RIGHT, SHORT]).answer_text == "65"


def test_a_judge_of_one_s_own():
    asked = []

    class Doubter:
        name = "doubter"

        def score(self, question):
            asked.append(question)
            if "sells" not in question.problem:
                raise JudgeError("It is out of order.")
            return Opinion(scores=[0.9, 0.001, 0.9], explanation="Selling subtracts.")

    judge: StepJudge = Doubter()
    verifier = Verifier(judge=judge, budget=Budget(sure_enough=1, max_calls=2, concurrency=1))
    note = verifier.verify(PROBLEM, MISREAD).judge
    assert (note.name, note.outcome, note.note, note.fitted) == ("doubter", "judged", "", False)
    assert ([*note.step_scores], note.explanation) == ([0.9, 0.001, 0.9], "Selling subtracts.")
    alone = Verifier().verify(PROBLEM, MISREAD)
    assert (note.own_verdict, note.own_score) == (alone.verdict, alone.score)
    assert note.own_first_error == alone.first_error

    [question] = asked
    step = question.steps[1]
    assert (isinstance(question, Question), isinstance(step, KnownStep)) == (True, True)
    assert (step.text, {*step.rests_on}, len(step.proved), len(step.disproved)) == (MISREAD[1], {-1, 0}, 1, 0)

    with pytest.raises(JudgeError) as stopped:
        verifier.verify(PROBLEM.replace("sells", "loses"), RIGHT)
    assert isinstance(stopped.value, AtomGraphError)


def test_stored_scores():
    sample = Sample(PROBLEM, MISREAD, step_scores=[0.98, 0.01, 0.3])
    [report] = Verifier(judge=StoredScores(name="prm")).verify_many([sample])
    assert (report.verdict, report.first_error, report.judge.name) == ("suspect", 1, "prm")
    assert report.to_dict()["judge"].keys() >= STORED["judge"].keys()
    with pytest.raises(InputError):
        next(Verifier().verify_many([Sample(PROBLEM, MISREAD, step_scores=[0.9, 0.9])]))

    verify = BatchVerifier(problem_column="q", solution_column="a", step_scores_column="prm")
    assert verify({"q": [PROBLEM], "a": [RIGHT], "prm": [[0.9, 0, 0.9]]})["atomgraph_first_error"][0] == 1


def test_judges_behind_a_url(judge_server, tmp_path):
    options = {"url": judge_server.url, "model": "big", "timeout": 30, "cache": tmp_path}
    for judge in (ChatJudge(**options, max_tokens=500), PrmJudge(**options)):
        report = Verifier(judge=judge, budget=Budget(sure_enough=1)).verify(PROBLEM, RIGHT)
        assert (report.judge.name, [*report.judge.step_scores]) == ("big", [0.99] * 3)


def test_rewards_with_a_gold_answer_or_a_group():
    wrong, paid = "\n".join(MISREAD), rewards.reward(atomgraph.verify(PROBLEM, TEXT), reference="65")
    assert paid > 0.6
    batch = {"prompts": [PROBLEM] * 3, "completions": [TEXT, wrong, "\n".join(SHORT)]}
    trl = rewards.ReasoningReward(reference_column="answer", max_completion_length=2, eos_token_id=0)
    full, little, cut_off = trl(**batch, answer=["65"] * 3, completion_ids=[[1, 0], [1, 0], [1, 1]])
    assert (full, little <= 0.2, cut_off) == (paid, True, 0)
    agreeing, dissenting, _ = rewards.ReasoningReward(consensus=True)(**batch)
    assert agreeing > dissenting

    info = {"question": PROBLEM}
    assert rewards.compute_score("", TEXT, "65", info, use_ground_truth=True)["score"] == paid
    plural = {"data_sources": [""], "solution_strs": [TEXT], "ground_truths": ["65"], "extra_infos": [info]}
    assert [row["score"] for row in rewards.compute_score(**plural, use_ground_truth=True)] == [paid]
    assert rewards.compute_score("", TEXT, "65") == 1


def test_the_new_flags_of_verify(files):
    run("verify rows.jsonl -o out.csv --consensus --html page.html --by label --step-scores-column prm")
    with Path("out.csv").open(newline="", encoding="utf-8-sig") as file:
        row = next(csv.DictReader(file))
    assert row["atomgraph_answer_text"] == "51"
    assert json.loads(row["atomgraph"])["support"].keys() >= {"agreeing", "solutions", "share"}

    run("verify rows.jsonl slip.jsonl -o out.jsonl --stepwise steps.jsonl --proved-only -j 1")
    assert [(row["score"], row["proved"]) for row in lines("steps.jsonl")] == [(0, True)]
    assert "30 unchecked" in run("verify rows.jsonl -o open.jsonl --thinking-open -j 1")


def test_the_new_flags_of_filter(files):
    run("filter rows.jsonl -o kept.jsonl --rejected rest.jsonl --consensus --best 1 --pairs pairs.jsonl -j 1")
    kept = lines("kept.jsonl")
    assert {row["label"] for row in kept} == {-1}
    assert len({row["problem"] for row in kept}) == len(kept)
    assert lines("pairs.jsonl")[0].keys() >= {"prompt", "chosen", "rejected"}
    by_kind = "--reference-column gold --by atomgraph_departure"
    assert "wrong_operation" in run(f"filter rows.jsonl -o a.jsonl --rejected b.jsonl {by_kind} -j 1")


@pytest.mark.parametrize("kind", ["chat", "prm"])
def test_the_flags_for_a_judge(files, judge_server, monkeypatch, kind):
    monkeypatch.setenv("ATOMGRAPH_JUDGE_KEY", "open-sesame")
    judge = f"--judge-kind {kind} --judge-url {judge_server.url} --judge-model big --judge-cache cache"
    judge += " --judge-sure-enough 1 --judge-max-calls 2 --judge-concurrency 1 --judge-timeout 30"
    judge += " --judge-max-tokens 500" * (kind == "chat")
    run(f"filter rows.jsonl -o kept.jsonl --rejected rest.jsonl --stats stats.json {judge}")
    assert [request.key for request in judge_server.requests] == ["open-sesame"] * 2
    assert json.loads(Path("stats.json").read_text())["judge"]
    run(f"rerank slip.jsonl -o best.jsonl {judge}")
    assert lines("best.jsonl")[0]["atomgraph"]["judge"]["outcome"] == "judged"


def test_calibrate_and_evaluate_with_a_judge(files):
    run("calibrate rows.jsonl -o mine --false-alarm-rate 0.2 --step-scores-column prm")
    assert json.loads(Path("mine/judge.json").read_text())["judge"] == "prm"
    said = run(
        "evaluate rows.jsonl --json --model mine --consensus --step-scores-column prm --plot curve.png"
    )
    figures, _ = json.JSONDecoder().raw_decode(said, said.index("{"))
    assert figures["judge"].keys() >= {"curve", "alone"}
    assert Path("curve.png").read_bytes().startswith(b"\x89PNG")


def test_the_new_training_settings():
    names = "features most_right most_wrong caution variations errors blind distractions short_stories"
    settings = Settings().changed([f"{name}=2" for name in names.split()])
    assert [getattr(settings, name) for name in names.split()] == [2] * 9


def test_the_new_routes_and_fields(judge_server, tmp_path):
    flags = f"--port 0 --workers 1 --judge-url {judge_server.url} --judge-model big --judge-cache {tmp_path}"
    command = [Path(sys.executable).with_name("atomgraph"), "serve", *flags.split()]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+", process.stderr.readline())[0]
            with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
                use_the_service(lambda route, **body: client.post(route, json=body).json())
        finally:
            process.terminate()


def use_the_service(post):
    report = post("/v1/verify", problem=PROBLEM, solution=MISREAD, step_scores=[1, 0, 1], thinking_open=False)
    assert (report["first_error"], report["judge"]["outcome"]) == (1, "judged")
    group = post("/v1/verify/group", problem=PROBLEM, solutions=[TEXT, SHORT, {"solution": MISREAD}])
    assert [report["support"]["agreeing"] for report in group["reports"]] == [2, 2, 1]
    assert post("/rerank", query=PROBLEM, documents=[TEXT]).keys() >= {"id", "model", "usage", "results"}

    query = {"query": [f"{PROBLEM}\n{TEXT}"], "prompts": [PROBLEM], "labels": ["66"]}
    assert post("/get_reward?use_labels=true", **query)["rewards"] == [0]
    assert post("/get_reward?thinking_open=true", **query)["rewards"] == [0]
