import json
import signal
import socket
import subprocess

import pytest

from atomgraph import Verifier, grade
from atomgraph.server.listen import exposure_warning
from atomgraph.server.settings import ServiceSettings

PROBLEM = "A farm has 6 coops of 14 hens and sells 19. How many hens are left?"
RIGHT = "6 * 14 = 84 hens. 84 - 19 = 65 are left. The answer is 65."
WRONG = "6 * 14 = 84 hens. 84 - 19 = 63 are left. The answer is 63."
SAMPLE = {"problem": PROBLEM, "solution": RIGHT}
JSON = {"Content-Type": "application/json"}


def test_library_cli_and_http_give_the_same_reports(client, atomgraph_command, tmp_path):
    solutions = [RIGHT, WRONG, [r"\(6 \times 14 = 84\) 🐔", r"\boxed{84}"], "I do not know."]
    samples = [{"problem": PROBLEM, "solution": solution} for solution in solutions]
    library = [Verifier().verify(**sample).to_dict() for sample in samples]

    (tmp_path / "in.jsonl").write_text("\n".join(map(json.dumps, samples)))
    subprocess.run([*atomgraph_command, "verify", "in.jsonl", "-o", "out.jsonl"], cwd=tmp_path, check=True)
    assert [
        json.loads(line)["atomgraph"] for line in (tmp_path / "out.jsonl").read_bytes().splitlines()
    ] == library
    assert [client.post("/v1/verify", json=sample).json() for sample in samples] == library
    assert client.post("/v1/verify/batch", json={"samples": samples}).json() == {"reports": library}


@pytest.mark.parametrize(
    "option", [{"reference": "70"}, {"cut_off": True}, {"dependencies": [[-1], [-1], [1]]}]
)
def test_options_reach_the_verifier(client, option):
    sample = {"problem": PROBLEM, "solution": ["6 * 14 = 84", "84 - 19 = 65", "#### 65"]}
    report = client.post("/v1/verify", json=sample | option).json()
    assert report == Verifier().verify(**sample, **option).to_dict() != Verifier().verify(**sample).to_dict()


@pytest.mark.parametrize(("number", "text"), [(70, "70"), (1e-5, "0.00001"), (1e21, "1" + "0" * 21)])
def test_a_reference_may_be_a_number(client, number, text):
    report = client.post("/v1/verify", json=SAMPLE | {"reference": number}).json()
    assert report["verdict"] == "refuted"
    assert report == Verifier().verify(**SAMPLE, reference=text).to_dict()


@pytest.mark.parametrize(
    ("body", "outcome"),
    [
        ({"solution": RIGHT, "gold": 65}, "equal"),
        ({"solution": WRONG, "gold": "65"}, "different"),
        ({"solution": "I do not know.", "gold": 65.0}, "unknown"),
        ({"solution": r"\boxed{B}", "gold": "65", "problem": f"{PROBLEM}\n(A) 63\n(B) 65\n(C) 84"}, "equal"),
    ],
)
def test_grading_gives_what_the_library_does(client, body, outcome):
    own = grade(**body)
    expected = {"outcome": outcome, "answer_text": own.answer_text, "reason": own.reason}
    assert client.post("/v1/grade", json=body).json() == expected


@pytest.mark.parametrize("gold", [None, True, {"answer": 65}])
def test_grading_needs_a_gold_answer(client, gold):
    response = client.post("/v1/grade", json={"solution": RIGHT, "gold": gold})
    assert response.status_code == 422
    assert response.json()["detail"] == "gold: Input should be text, a number, or a list of them."


def test_half_a_surrogate_pair_comes_back(client):
    body = json.dumps({"problem": PROBLEM, "solution": f"{WRONG} \ud83d"})
    assert client.post("/v1/verify", content=body, headers=JSON).json()["solution"] == f"{WRONG} \ud83d"


def test_the_cohere_client_reranks(guarded, client):
    cohere = pytest.importorskip("cohere")
    request = {"model": "any", "query": PROBLEM}
    ranking = Verifier().rerank(PROBLEM, [WRONG, RIGHT, ""])

    second = cohere.ClientV2("any", base_url=str(client.base_url), httpx_client=client)
    results = second.rerank(**request, documents=[WRONG, RIGHT, ""]).results
    assert [(r.index, r.relevance_score) for r in results] == [(i, ranking.scores[i]) for i in ranking.order]

    first = cohere.Client("sesame", base_url=str(guarded.base_url), httpx_client=guarded)
    [best] = first.rerank(
        **request, documents=[WRONG, {"text": RIGHT}], top_n=1, return_documents=True
    ).results
    assert (best.index, best.document.text) == (1, RIGHT)


@pytest.mark.parametrize("path", ["/rerank", "/v1/rerank", "/v2/rerank"])
def test_vllm_and_jina_requests_are_answered_in_their_form(client, path):
    request = {"model": "any", "query": {"text": PROBLEM}, "documents": [WRONG, {"text": RIGHT}], "top_n": 0}
    reply = client.post(path, json=request).json()
    assert [result["document"]["text"] for result in reply["results"]] == [RIGHT, WRONG]
    assert reply["model"] == Verifier().model_id
    assert reply["usage"]["total_tokens"] == len(f"{PROBLEM} {WRONG} {RIGHT}".split())
    bare = client.post(path, json=request | {"return_documents": False}).json()
    assert "document" not in bare["results"][0]


def test_openrlhf_is_rewarded_for_the_response_alone(client):
    prompt = f"<|im_start|>system\n{RIGHT}<|im_end|>\n"
    prompt += f"<|im_start|>user\n{PROBLEM}<|im_end|>\n<|im_start|>assistant\n"
    queries = [f"{prompt}{response}<|im_end|>" for response in (RIGHT, WRONG, "")] + [RIGHT]
    reply = client.post(
        "/get_reward", json={"query": queries, "prompts": [prompt] * 4, "labels": [None] * 4}
    ).json()
    assert reply["rewards"] == reply["scores"] == [Verifier().verify(PROBLEM, RIGHT).score, 0, 0, 0]
    assert reply["extra_logs"]["atomgraph_refuted"] == [0, 1, 0, 0]
    assert reply["extra_logs"]["atomgraph_prompt_not_found"] == [0, 0, 0, 1]


def test_labels_and_open_thinking_are_asked_for_in_the_url(client):
    body = {"query": [f"{PROBLEM} {RIGHT}"] * 2, "prompts": [PROBLEM] * 2}
    body["labels"] = [str(Verifier().verify(PROBLEM, RIGHT).answer), 1234]

    def rewards(options):
        return client.post(f"/get_reward?{options}", json=body).json()["rewards"]

    assert len({*rewards("")}) == 1
    assert rewards("use_labels=true") == [1, 0]
    bare = {"query": [f"{PROBLEM} #### {body['labels'][0]}"] * 2, "labels": [body["labels"][0], "N/A"]}
    reply = client.post("/get_reward?use_labels=true", json=body | bare).json()
    assert (reply["rewards"], reply["scores"]) == ([0.6, 0], [1, 0])
    assert reply["extra_logs"]["atomgraph_unusable_label"] == [0, 1]
    assert rewards("use_labels=true&thinking_open=true") == [0, 0]
    assert client.post("/get_reward?use_labels=true", json=body | {"labels": None}).status_code == 422


def test_empty_lists_are_answered(client):
    assert client.post("/get_reward", json={"query": [], "prompts": [], "labels": []}).json()["rewards"] == []
    assert client.post("/v1/verify/batch", json={"samples": []}).json() == {"reports": []}


@pytest.mark.parametrize(
    ("path", "body", "detail"),
    [
        ("/v1/verify", {"problem": PROBLEM}, "solution: Field required."),
        (
            "/v1/verify",
            SAMPLE | {"solution": [1]},
            "solution: Input should be text, or a list of steps as text.",
        ),
        ("/v1/verify", SAMPLE | {"refrence": "7"}, "refrence: Extra inputs are not permitted."),
        ("/v1/verify/batch", {"samples": [SAMPLE, {"solution": ""}]}, "samples[1].problem: Field required."),
        (
            "/v2/rerank",
            {"query": "", "documents": [7]},
            'documents[0]: Input should be text, or {"text": ...}.',
        ),
        (
            "/get_reward",
            {"query": ["a"], "prompts": []},
            "body: query and prompts should have the same length.",
        ),
    ],
)
def test_a_bad_field_is_named(client, path, body, detail):
    response = client.post(path, json=body)
    assert (response.status_code, response.json()) == (422, {"detail": detail})


@pytest.mark.parametrize(("headers", "hint"), [(JSON, "character 12"), ({}, "Content-Type")])
def test_a_body_that_is_not_json_is_explained(client, headers, hint):
    response = client.post("/v1/verify", content='{"problem": ', headers=headers)
    assert response.status_code == 422
    assert hint in response.json()["detail"]


@pytest.mark.parametrize("body", [b'{"problem": "\xe9"}', b"[" * 9000, b"9" * 9000], ids=len)
def test_a_body_that_cannot_be_decoded_gets_the_documented_400(client, body):
    response = client.post("/v1/verify", content=body, headers=JSON)
    assert response.status_code == 400
    assert "cannot be read as JSON" in response.json()["detail"]
    assert "400" in client.get("/openapi.json").json()["paths"]["/v1/verify"]["post"]["responses"]


@pytest.mark.parametrize(
    ("path", "field"),
    [
        ("/v1/verify/batch", "samples"),
        ("/rerank", "documents"),
        ("/get_reward", "prompts"),
        ("/playground", "solutions"),
    ],
)
def test_a_batch_is_counted_before_it_is_validated(client, path, field):
    assert client.post(path, json={field: [{}] * 9}).status_code == 413


@pytest.mark.parametrize("faults", [{"dependencies": [["a"] * 9] * 9}, dict.fromkeys("abcdefgh")])
def test_validation_stops_at_the_first_of_many_like_faults(client, faults):
    assert client.post("/v1/verify", json=SAMPLE | faults).json()["detail"].count(": ") == 1


def test_what_is_too_large_is_refused(client):
    large = json.dumps(SAMPLE | {"solution": "x" * 20_000}).encode()
    for response in (
        client.post("/v1/verify", content=large, headers=JSON),
        client.post("/v1/verify", content=iter([large[:15_000], large[15_000:]]), headers=JSON),
        client.post("/v1/verify/batch", json={"samples": [SAMPLE] * 9}),
        client.post("/v1/rerank", json={"query": PROBLEM, "documents": [RIGHT] * 9}),
    ):
        assert response.status_code == 413
        assert "over the limit of" in response.json()["detail"]


def test_the_token_guards_all_but_the_open_pages(guarded):
    for header, status in [("", 401), ("Bearer sesam", 401), ("Basic sesame", 401), ("bearer sesame", 200)]:
        assert (
            guarded.post("/v1/verify", json=SAMPLE, headers={"Authorization": header}).status_code == status
        )
    assert [guarded.get(path).status_code for path in ("/", "/health", "/metrics")] == [200, 200, 401]


@pytest.mark.parametrize(
    ("address", "token", "warns"),
    [("127.0.0.1", None, False), ("::1", None, False), ("0.0.0.0", None, True), ("0.0.0.0", "sesame", False)],
)
def test_it_warns_beyond_loopback_without_a_token(address, token, warns):
    assert bool(exposure_warning(address, ServiceSettings(token=token))) == warns


def test_health_openapi_and_metrics(client):
    report = client.post("/v1/verify", json=SAMPLE | {"solution": WRONG}).json()
    client.get("/private-words")
    assert client.get("/health").json() == {"status": "ok", "model": report["model"]}
    api = client.get("/openapi.json").json()
    assert {"/v1/verify", "/v1/verify/batch", "/v1/rerank", "/v2/rerank", "/get_reward"} < set(api["paths"])
    assert set(api["components"]["schemas"]["ReportReply"]["properties"]) == set(report)
    metrics = client.get("/metrics").text
    assert 'atomgraph_requests_total{route="/v1/verify",status="200"}' in metrics
    assert 'atomgraph_solutions_total{verdict="refuted"}' in metrics
    assert "private" not in metrics


def test_it_logs_no_text_and_stops_cleanly(run_service):
    with run_service("--workers", "1", "--checks-only") as (process, client):
        assert client.post("/v1/verify?private", json=SAMPLE).status_code == 200
        assert client.post("/v1/verify", json={"problem": "private"}).status_code == 422
        process.send_signal(signal.SIGINT)
        assert (process.stdout.read(), process.wait()) == ("", 0)


def test_a_half_sent_body_does_not_keep_it_from_stopping(run_service):
    with run_service("--workers", "1", "--checks-only") as (process, client):
        with socket.create_connection((client.base_url.host, client.base_url.port), timeout=20) as slow:
            head = "POST /v1/verify HTTP/1.1\r\nHost: a\r\nContent-Length: 99\r\nExpect: 100-continue\r\n\r\n"
            slow.sendall(head.encode())
            assert b"100 Continue" in slow.recv(1000)
            slow.sendall(b'{"problem": ')
            process.terminate()
            assert b" 503 " in slow.recv(1000)
            process.wait(20)
        assert process.stdout.read() == ""


def test_a_port_in_use_is_explained(client, atomgraph_command):
    port = str(client.base_url.port)
    second = subprocess.run(
        [*atomgraph_command, "serve", "--checks-only", "--port", port], capture_output=True
    )
    assert second.returncode == 2
    assert f"Cannot listen on 127.0.0.1, port {port}" in second.stderr.decode()
