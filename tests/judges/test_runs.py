"""Files and the service, with a judge behind a URL."""

import json
import pickle
import re
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
from judge_server import KEY, approve, completion, refusal

from atomgraph import Verifier
from atomgraph.batch.job import Job
from atomgraph.batch.ray_groups import _BucketDecider, _RowPlace
from atomgraph.judges import Budget, ChatJudge
from atomgraph.records import Columns, read_rows
from atomgraph.records.writers import Output


def row(i):
    """Every fourth is refuted, and so settled."""
    total = 7 * (i + 3) + (i % 4 == 0)
    return {
        "problem": f"A van holds {i + 3} crates of 7 melons. How many melons is that?",
        "steps": [f"It holds {i + 3} * 7 = {total}.", f"The answer is {total}."],
    }


def write_rows(rows):
    Path("rows.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))


def outcomes(name="out.jsonl"):
    return [json.loads(line)["atomgraph"]["judge"]["outcome"] for line in Path(name).read_text().splitlines()]


@pytest.fixture
def flags(server):
    write_rows(map(row, range(80)))
    return f"--checks-only --judge-url {server.url} --judge-model big --judge-cache cache"


def test_the_summary_counts_the_cost_and_a_rerun_is_free(server, run, flags):
    server.reply = lambda request: (
        completion("Hm.") if request.mentions("holds 4 crates") else approve(request)
    )
    command = f"filter rows.jsonl -o out.jsonl --rejected no.jsonl --stats stats.json {flags}"
    said, written = run(command).stderr, Path("out.jsonl").read_bytes()
    assert "59 judged, 20 spared (25%), 1 failed. Calls: 60, and 0 answered from the cache." in said
    assert "Tokens: 6,000 in, 1,200 out." in said
    stats = json.loads(Path("stats.json").read_text())["judge"]
    assert (stats["calls"], stats["failed"], stats["share_spared"]) == (60, 1, 0.25)

    assert "line 2: The judge (big) failed" in run(f"{command} --quiet").stderr
    assert json.loads(Path("stats.json").read_text())["judge"]["cached"] == 60
    assert (len(server.requests), Path("out.jsonl").read_bytes()) == (60, written)


def test_a_bad_row_repeats_no_call(server, run, flags):
    write_rows({**row(i), "dependencies": [[-1], [5 if i in (9, 70) else 0]]} for i in range(80))
    server.reply = lambda _: refusal(400, "It is too long.")  # which the cache does not keep
    said = run(f"verify rows.jsonl -o out.jsonl {flags} --judge-max-calls 58").stderr
    assert "line 10: dependencies" in said
    assert "58 failed. Calls: 58," in said
    assert len({request.quoted["problem"] for request in server.requests}) == len(server.requests) == 58


def test_a_stopped_run_resumes_within_its_cap(server, run, flags):
    command = f"verify rows.jsonl -o out.jsonl {flags} --judge-concurrency 1 --judge-max-calls 50 -j 2"
    server.reply = lambda request: approve(request) if len(server.requests) <= 30 else refusal(401, KEY)
    said = run(command, status=3).stderr
    assert "refused the key in ATOMGRAPH_JUDGE_KEY (401)" in said
    assert "The work on 32 rows is saved" in said
    assert "the judge changed" in run(f"{command} --resume --judge-model other", status=2).stderr

    server.reply = approve
    said += run(f"{command} --resume").stderr
    assert [outcome for outcome in outcomes() if outcome != "spared"] == ["judged"] * 50 + ["over_cap"] * 10
    assert len(server.requests) == 51
    assert KEY not in said + "".join(path.read_text() for path in Path().rglob("*") if path.is_file())


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (refusal(429, "Slow down."), "answered 429: Slow down"),
        (refusal(503, "Loading model"), "answered 503: Loading model"),
        ((200, {"error": {"message": "Rate limited", "code": 429}}), "answered 429: Rate limited"),
        ((200, {"error": "No provider"}), "answered 502: No provider"),
    ],
)
def test_a_server_that_stays_unavailable_stops_the_run_so_that_it_resumes(server, run, flags, reply, cause):
    command = f"verify rows.jsonl -o out.jsonl {flags} --judge-concurrency 1 --judge-patience 0.1"
    server.reply = lambda request: approve(request) if len(server.requests) <= 30 else reply
    said = run(command, status=3).stderr
    assert cause in said
    assert "add --resume" in said
    assert "key" not in said
    server.reply = approve
    run(f"{command} --resume")
    assert outcomes().count("judged") == 60


def test_a_new_ray_actor_counts_the_calls_of_saved_buckets(server, flags, tmp_path):
    def decide(bucket):
        verifier = Verifier(
            checks_only=True, judge=ChatJudge(server.url, "big", cache="cache"), budget=Budget(max_calls=20)
        )
        job = Job(verifier=verifier, files=[], columns=Columns(), output=Output(None), consensus=True)
        placed = [
            (_RowPlace(0, 0, i), row) for i, row in enumerate(read_rows("rows.jsonl")) if i // 20 == bucket
        ]
        _BucketDecider(job, tmp_path, [0, -1])({"bucket": bucket, "rows": pickle.dumps(placed)})
        return len(server.requests)

    assert [decide(0), decide(0), decide(1), decide(2)] == [15, 15, 20, 20]


def test_a_wrong_model_stops_early_and_can_be_put_right(server, run, flags):
    server.reply = lambda r: approve(r) if r.body["model"] == "big" else refusal(404, "No such model.")
    assert (
        "No such model" in run(f"verify rows.jsonl -o out.jsonl {flags} --judge-model bgi", status=3).stderr
    )
    assert len(server.requests) <= 8
    run(f"verify rows.jsonl -o out.jsonl {flags} --resume")
    assert outcomes().count("judged") == 60


def test_nothing_is_sent_without_a_url(server, run, monkeypatch):
    write_rows([row(1)])
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    assert json.loads(run("verify rows.jsonl").stdout)["atomgraph"]["judge"] is None
    assert "needs --judge-url" in run("verify rows.jsonl --judge-model big", status=2).stderr
    assert "URL must" in run("verify rows.jsonl --judge-url= --judge-model big", status=2).stderr
    assert "needs --judge-model" in run(f"verify rows.jsonl --judge-url {server.url}", status=2).stderr
    assert not server.requests


def test_on_the_service_only_the_operator_sets_the_judge(server, run, flags):
    server.reply = lambda _: refusal(401, "No.")
    assert "refused the key" in run(f"serve --port 0 {flags}", status=2).stderr

    server.reply = approve
    command = [Path(sys.executable).with_name("atomgraph"), *f"serve --port 0 --workers 1 {flags}".split()]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+", process.stderr.readline())[0]

            def post(i, **extra):
                body = {"problem": row(i)["problem"], "solution": row(i)["steps"], **extra}
                return httpx.post(f"{url}/v1/verify", json=body, timeout=60, trust_env=False)

            assert post(1).json()["judge"]["name"] == "big"
            assert post(2, judge_url=server.url).status_code == 422
            assert post(2, step_scores=[0.1, 1]).json()["first_error"] == 0
            assert post(2, step_scores=0.1).json()["verdict"] == "suspect"
            assert "3 scores for 2 steps" in post(2, step_scores=[1, 1, 1]).json()["detail"]
            server.reply = lambda _: refusal(404, "Gone.")
            during_outage = post(3)
        finally:
            process.terminate()
        assert "Gone" in process.stderr.read()
    assert during_outage.json()["judge"]["outcome"] == "failed"
    assert server.url not in during_outage.text
