import time
from concurrent.futures import ThreadPoolExecutor


def verify(client, problem="What is 6 * 14?"):
    return client.post("/v1/verify", json={"problem": problem, "solution": "My private 6 * 14 = 84."})


def wait_until_pending(client, count):
    for _ in range(3000):
        if f"atomgraph_pending_requests {count}.0" in client.get("/metrics").text:
            return
        time.sleep(0.01)
    raise AssertionError(f"{count} requests never arrived")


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
            assert obedient.get("/health").status_code == 200
        finally:
            release.touch()
    assert [request.result().status_code for request in slow] == [200] * 3


def test_dead_workers_are_replaced(obedient):
    assert [verify(obedient, "die").status_code for _ in range(2)] == [503, 503]
    assert verify(obedient).status_code == 200


def test_a_fault_is_logged_without_the_text(obedient, caplog):
    response = verify(obedient, "fail")
    assert response.status_code == 500
    assert "RuntimeError" in caplog.text
    assert "private" not in caplog.text + response.text
