import os
import signal
from multiprocessing.connection import Connection
from types import SimpleNamespace

import pytest

from atomgraph.batch.pool import WorkerError, ordered_map
from atomgraph.errors import InputError


def uneven(_, task):
    sum(range(2_000_000 if task == 1 else 0))
    return task, os.getpid()


def test_outcomes_keep_their_order_and_every_worker_is_used():
    outcomes = list(ordered_map(uneven, None, iter(range(100)), 3))
    assert [task for task, _ in outcomes] == list(range(100))
    assert len({pid for _, pid in outcomes} - {os.getpid()}) == 3


def test_a_slow_task_does_not_let_the_others_pile_up():
    tasks = iter(range(1, 10_000))
    outcomes = ordered_map(uneven, None, tasks, 2)
    next(outcomes)
    outcomes.close()
    assert next(tasks) < 50


@pytest.mark.parametrize("workers", [1, 2])
def test_work_read_before_a_failure_is_finished_first(workers):
    def tasks():
        yield from range(5)
        raise InputError("cut short")

    outcomes = ordered_map(max, 0, tasks(), workers)
    assert [next(outcomes) for _ in range(5)] == list(range(5))
    with pytest.raises(InputError, match="cut short"):
        next(outcomes)


def test_workers_can_be_spawned_where_forking_is_unsafe(monkeypatch):
    monkeypatch.setattr("atomgraph.batch.pool.sys", SimpleNamespace(platform="darwin"))
    assert list(ordered_map(pow, 2, iter([1, 2, 3]), 2)) == [2, 4, 8]


def exit_with(_, status):
    os._exit(status)


def die_while_sending(_, size):
    def send_half(pipe, data):
        os.write(pipe.fileno(), data[: len(data) // 2])
        if len(data) >= size:
            os.kill(os.getpid(), signal.SIGKILL)
        os.write(pipe.fileno(), data[len(data) // 2 :])

    Connection._send = send_half
    return bytes(size)


@pytest.mark.parametrize(
    ("function", "task", "cause"), [(exit_with, 7, "status 7"), (die_while_sending, 50_000, "was killed")]
)
def test_a_dead_worker_is_reported(function, task, cause):
    with pytest.raises(WorkerError, match=cause):
        list(ordered_map(function, None, iter([task, task]), 2))
