"""Servers that are slow, busy, loading or restarting."""

import asyncio
import threading
import time

import pytest
from judge_server import JudgeServer, approve, refusal

from atomgraph import Verifier
from atomgraph.errors import JudgeError
from atomgraph.judges import ChatJudge


def verifier(server, **options):
    return Verifier(checks_only=True, judge=ChatJudge(server.url, "big", cache="cache", **options))


def ask(verifier, boxes):
    rows = [(f"How many eggs are in {n} boxes of 7?", [f"{n} * 7 = {n * 7}"]) for n in boxes]
    return [report.judge for report in verifier.verify_many(rows)]


def test_a_server_that_is_loading_is_waited_for(server, caplog):
    server.reply = lambda request: approve(request) if len(server.requests) > 3 else refusal(503, "Loading")
    assert ask(verifier(server), [2])[0].outcome == "judged"
    assert caplog.messages == ["Waiting for the judge, as the server answered 503: Loading."]


def test_retry_after_is_obeyed(server):
    times = []

    def limited(request):
        times.append(time.monotonic())
        return approve(request) if len(times) > 1 else (*refusal(429, "Slow down."), ("Retry-After", "1"))

    server.reply = limited
    assert ask(verifier(server), [2])[0].outcome == "judged"
    assert times[1] - times[0] >= 1


def test_a_wait_beyond_our_patience_stops_at_once(server):
    server.reply = lambda _: (*refusal(429, "Daily limit."), ("Retry-After", "3600"))
    with pytest.raises(JudgeError, match="Daily limit"):
        ask(verifier(server), [2])
    assert len(server.requests) == 1


def test_a_server_that_restarts_is_waited_for(server, request):
    asking = verifier(server)
    ask(asking, [2])
    server.close()
    restart = threading.Timer(0.3, lambda: request.addfinalizer(JudgeServer(server.server_port).close))
    restart.start()
    assert ask(asking, [3])[0].outcome == "judged"
    restart.join()


def test_a_reply_that_trickles_for_ever_meets_the_deadline(server):
    def spaces():
        while not server.closing.wait(0.02):
            yield " "

    server.reply = lambda request: (200, spaces()) if request.mentions("in 3 boxes") else approve(request)
    notes = ask(verifier(server, timeout=1), [2, 3, 4])
    assert [note.outcome for note in notes] == ["judged", "failed", "judged"]
    assert "no reply in 1 seconds" in notes[1].note
    assert len(server.requests) == 3


def test_a_server_that_never_replies_stops_the_run(server):
    server.reply = lambda _: server.closing.wait() and None
    with pytest.raises(JudgeError, match=r"trivial question, as it gave no reply in 0\.2 seconds"):
        ask(verifier(server, timeout=0.2), range(2, 40))


def test_a_server_that_takes_one_call_at_a_time_judges_every_row_once(server):
    one_at_a_time = threading.Lock()

    def slowly(request):
        with one_at_a_time:
            time.sleep(0.3)
        return approve(request)

    server.reply = slowly
    assert {note.outcome for note in ask(verifier(server, timeout=1), range(2, 14))} == {"judged"}
    assert len(server.requests) == 12


def test_one_call_that_blocks_such_a_server_fails_no_other():
    deadlines = pytest.importorskip("atomgraph.judges.deadlines").Deadlines(0.3)

    async def calls():
        one_at_a_time = asyncio.Lock()

        async def call(seconds):
            with deadlines.call():
                async with one_at_a_time:
                    await asyncio.sleep(seconds)

        return await asyncio.gather(*map(call, [0, 60, 0, 0]), return_exceptions=True)

    assert [*map(type, asyncio.run(calls()))] == [type(None), TimeoutError, type(None), type(None)]


def test_a_judge_can_be_asked_from_inside_an_event_loop(server):
    async def notebook_cell():
        return ask(verifier(server), [2])

    assert asyncio.run(notebook_cell())[0].outcome == "judged"
