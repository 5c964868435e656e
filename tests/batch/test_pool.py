import os
from types import SimpleNamespace

import pytest

from atomgraph.batch.pool import WorkerError, ordered_map
from atomgraph.errors import InputError


def uneven(task):
    sum(range(2_000_000 if task == 1 else 0))
    return task, os.getpid()


def test_outcomes_keep_their_order_and_every_worker_is_used():
    outcomes = list(ordered_map(uneven, iter(range(100)), 3))
    assert [task for task, _ in outcomes] == list(range(100))
    assert len({pid for _, pid in outcomes} - {os.getpid()}) == 3


def test_a_slow_task_does_not_let_the_others_pile_up():
    tasks = iter(range(1, 10_000))
    outcomes = ordered_map(uneven, tasks, 2)
    next(outcomes)
    outcomes.close()
    assert next(tasks) < 50


@pytest.mark.parametrize("workers", [1, 2])
def test_work_read_before_a_failure_is_finished_first(workers):
    def tasks():
        yield from range(5)
        raise InputError("cut short")

    outcomes = ordered_map(abs, tasks(), workers)
    assert [next(outcomes) for _ in range(5)] == list(range(5))
    with pytest.raises(InputError, match="cut short"):
        next(outcomes)


def test_workers_can_be_spawned_where_forking_is_unsafe(monkeypatch):
    monkeypatch.setattr("atomgraph.batch.pool.sys", SimpleNamespace(platform="darwin"))
    assert list(ordered_map(abs, iter([-1, -2, -3]), 2)) == [1, 2, 3]


def test_a_worker_that_exits_is_reported():
    with pytest.raises(WorkerError, match="status 7"):
        list(ordered_map(os._exit, iter([7, 7]), 2))
