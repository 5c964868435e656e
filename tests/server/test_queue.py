import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection


def verify(client, problem="What is 6 * 14?"):
    return client.post("/v1/verify", json={"problem": problem, "solution": "My private 6 * 14 = 84."})


def wait_until_pending(client, count):
    wait_until(lambda: f"atomgraph_pending_requests {count}.0" in client.get("/metrics").text)


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def send(client, path, body):
    """A connection whose reply is yet to be read."""
    connection = HTTPConnection("127.0.0.1", client.base_url.port, timeout=60)
    connection.request("POST", path, json.dumps(body), {"Content-Type": "application/json"})
    return closing(connection)


def test_a_slow_request_stalls_no_other_and_a_full_queue_says_so(obedient, tmp_path):
    release = tmp_path / "release"
    with ThreadPoolExecutor() as threads:
        try:
            slow = [threads.submit(verify, obedient, f"wait for {release}")]
            wait_until_pending(obedient, 1)
            assert [verify(obedient).status_code for _ in range(3)] == [200] * 3
            assert not slow[0].done()

            slow += [threads.submit(verify, obedient, f"wait for {release}") for _ in range(2)]
            wait_until_pending(obedient, 3)
            refused = verify(obedient)
            assert (refused.status_code, refused.headers["Retry-After"]) == (503, "1")
        finally:
            release.touch()
    assert [request.result().status_code for request in slow] == [200] * 3


def test_health_tells_of_stuck_workers_and_their_work_ends_when_its_clients_leave(obedient, tmp_path, caplog):
    endless = {"problem": f"wait for {tmp_path / 'never'}", "solution": ""}
    with ExitStack() as clients:
        for _ in range(3):
            clients.enter_context(send(obedient, "/v1/verify", endless))
        wait_until_pending(obedient, 3)
        wait_until(lambda: obedient.get("/health").status_code == 503)
        assert "No worker has answered for" in obedient.get("/health").json()["detail"]
    wait_until_pending(obedient, 0)
    wait_until(lambda: obedient.get("/health").status_code == 200)
    assert verify(obedient).status_code == 200
    assert 'atomgraph_requests_total{route="/v1/verify",status="499"} 3.0' in obedient.get("/metrics").text
    assert not caplog.text


def test_the_bodies_that_are_held_have_a_limit_together(obedient, tmp_path):
    large = {"problem": f"wait for {tmp_path / 'release'}", "solution": " " * 3000}
    with send(obedient, "/v1/verify", large) as first:
        wait_until_pending(obedient, 1)
        assert obedient.post("/v1/verify", json=large).status_code == 503
        (tmp_path / "release").touch()
        assert first.getresponse().status == 200
    assert obedient.post("/v1/verify", json=large).status_code == 200


def test_by_default_a_burst_waits_its_turn_whatever_the_shell_s_limit_on_files(run_service):
    few_files = ("sh", "-c", 'ulimit -S -n 128 && exec "$@"', "sh")
    body = {"query": ["What is 2 + 2? 2 + 2 = 4"], "prompts": ["What is 2 + 2?"]}
    with run_service("--workers", "1", "--checks-only", prefix=few_files) as (process, client):
        with ExitStack() as stack:
            burst = [stack.enter_context(send(client, "/get_reward", body)) for _ in range(400)]
            assert {connection.getresponse().status for connection in burst} == {200}
        process.terminate()
        assert not process.stdout.read()


def test_dead_workers_are_replaced(obedient):
    assert [verify(obedient, "die").status_code for _ in range(2)] == [503, 503]
    assert verify(obedient).status_code == 200


def test_a_fault_is_logged_without_the_text(obedient, caplog):
    response = verify(obedient, "fail")
    assert response.status_code == 500
    assert "RuntimeError" in caplog.text
    assert "private" not in caplog.text + response.text
