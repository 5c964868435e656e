"""An ordered map over worker processes.

Each worker has a pipe of its own. With the standard pools' shared queue, a worker that is killed while it
sends can hang the run, and workers outlive a parent that is killed.
"""

import math
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing, suppress
from itertools import chain, islice
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import Any, TypeVar

from atomgraph.errors import AtomGraphError

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")

_LEAD = 8  # tasks that each worker may finish while an earlier one is still running


class WorkerError(AtomGraphError):
    """A process that was verifying rows is gone."""


def usable_cores() -> int:
    """A container may see all of its host's cores, but be granted the time of only a few."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with suppress(OSError, ValueError):
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
        return min(cores, math.ceil(quota / period))
    return cores


def ordered_map(
    function: Callable[[Task], Outcome], tasks: Iterator[Task], workers: int
) -> Generator[Outcome, None, None]:
    """Like `map`. If `tasks` raises, the outcomes of the tasks before that still come first."""
    failures: list[AtomGraphError] = []

    def until_failure() -> Iterator[Task]:
        try:
            yield from tasks
        except AtomGraphError as error:
            failures.append(error)

    rest = until_failure()
    first = list(islice(rest, workers))  # a small input needs fewer workers, or none
    if len(first) <= 1:
        yield from map(function, chain(first, rest))
    else:
        with ExitStack() as stack:
            team: list[_Worker] = []
            for _ in first:
                team.append(stack.enter_context(closing(_Worker(function, team))))
            yield from _dispatch(team, chain(first, rest))
    if failures:
        raise failures[0]


class _Worker:
    def __init__(self, function: Callable[[Any], Any], elders: list["_Worker"]) -> None:
        # A fork starts with the model loaded. It is safe only on Linux.
        context: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
        self.pipe: Any
        self.pipe, theirs = context.Pipe()
        ours = [worker.pipe for worker in (*elders, self)]
        self._process = context.Process(target=_serve, args=(function, theirs, ours), daemon=True)
        self._process.start()
        theirs.close()

    def give(self, task: object) -> None:
        try:
            self.pipe.send(task)
        except OSError:
            raise self._gone() from None

    def take(self) -> Any:
        try:
            return self.pipe.recv()
        except (EOFError, OSError):
            raise self._gone() from None

    def close(self) -> None:
        self.pipe.close()
        self._process.kill()
        self._process.join()

    def _gone(self) -> WorkerError:
        self._process.join()
        status = self._process.exitcode
        cause = "was killed, perhaps for want of memory" if status == -9 else f"ended with status {status}"
        return WorkerError(f"Worker process {self._process.pid} {cause}.")


def _dispatch(team: list[_Worker], tasks: Iterator[Any]) -> Iterator[Any]:
    """A worker gets a task only when it is idle, so neither end can block the other."""
    idle = list(team)
    running: dict[Any, tuple[_Worker, int]] = {}
    finished: dict[int, Any] = {}
    sent = yielded = 0
    upcoming = next(tasks, None)
    while upcoming is not None or yielded < sent:
        if idle and upcoming is not None and sent - yielded < _LEAD * len(team):
            worker = idle.pop()
            worker.give(upcoming)
            running[worker.pipe] = worker, sent
            sent += 1
            upcoming = next(tasks, None)
        elif yielded in finished:
            yield finished.pop(yielded)
            yielded += 1
        else:
            for pipe in wait(running):
                worker, index = running.pop(pipe)
                finished[index] = worker.take()
                idle.append(worker)


def _serve(function: Callable[[Any], Any], pipe: Connection, parents: list[Connection]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C means
    for end in parents:  # so that the pipe closes when the parent dies
        end.close()
    with suppress(EOFError, ConnectionError):
        while True:
            pipe.send(function(pipe.recv()))
