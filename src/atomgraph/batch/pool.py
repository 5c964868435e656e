"""The worker processes of large runs and of the service.

Each worker has a pipe of its own, so its death fails only the task that it had. The pools of
`concurrent.futures` and loky share one pipe, and hang for ever if a worker is killed while it sends.
"""

import gc
import math
import multiprocessing
import os
import signal
import sys
import traceback
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import chain, islice
from multiprocessing.connection import Connection
from pathlib import Path
from queue import SimpleQueue
from threading import Event
from typing import Any, Generic, TypeVar

from atomgraph.errors import AtomGraphError

Shared = TypeVar("Shared")
Task = TypeVar("Task")
Returned = TypeVar("Returned")

_TASKS_AHEAD = 8  # how many each worker may be given while an earlier one is still running
_OBJECTS_BETWEEN_COLLECTIONS = 200_000
_RESTART_SECONDS = 1  # about what a new worker takes to load the model
_OUT_OF_MEMORY = 12  # a worker's exit status
_CAUSES = {-9: "was killed, perhaps for want of memory", _OUT_OF_MEMORY: "ran out of memory"}


class WorkerError(AtomGraphError):
    """A worker process is gone."""


class TaskError(AtomGraphError):
    """A bug, met in a worker. It gives the type and place, but not the message, which may quote a user."""


def usable_cores() -> int:
    """The cores that this process may use. A container may see more than it is granted the time of."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with suppress(OSError, ValueError):
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
        return min(cores, math.ceil(quota / period))
    return cores


def collect_garbage_rarely() -> None:
    """Slow the collector in our own processes: verifying makes many objects and few cycles."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


class Pool(Generic[Shared]):
    """Processes that each hold a copy of `shared`. With `restart`, one that has died is replaced."""

    def __init__(self, shared: Shared, size: int, *, restart: bool = False) -> None:
        self._workers = [_Worker(shared, restart) for _ in range(size)]
        self._idle: SimpleQueue[_Worker] = SimpleQueue()
        for worker in self._workers:
            self._idle.put(worker)
        self._threads = ThreadPoolExecutor(size)  # each waits on one worker's pipe

    def submit(
        self, function: Callable[[Shared, Task], Returned], task: Task, abandoned: Event | None = None
    ) -> Future[Returned]:
        """`function(shared, task)`, in the first worker that is free.

        Once `abandoned` is set, a task that has taken longer than a restart would is ended with its worker.
        """
        return self._threads.submit(self._call, function, task, abandoned)

    def close(self) -> None:
        """Stop at once, whatever is running."""
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._workers:
            worker.stop()

    def _call(self, function: Callable[..., Any], task: object, abandoned: Event | None) -> Any:
        worker = self._idle.get()
        try:
            return worker.call(function, task, abandoned)
        finally:
            self._idle.put(worker)


def ordered_map(
    function: Callable[[Shared, Task], Returned], shared: Shared, tasks: Iterator[Task], workers: int
) -> Generator[Returned, None, None]:
    """`function(shared, task)` for each task, in order. If `tasks` raises, earlier outcomes come first."""
    failures: list[AtomGraphError] = []

    def until_failure() -> Iterator[Task]:
        try:
            yield from tasks
        except AtomGraphError as error:
            failures.append(error)

    rest = until_failure()
    first = list(islice(rest, workers))  # a small input needs fewer workers, or none
    if len(first) <= 1:
        yield from (function(shared, task) for task in chain(first, rest))
    else:
        with closing(Pool(shared, len(first))) as pool:
            futures: deque[Future[Returned]] = deque()
            for task in chain(first, rest):
                futures.append(pool.submit(function, task))
                while futures and (futures[0].done() or len(futures) >= _TASKS_AHEAD * len(first)):
                    yield futures.popleft().result()
            while futures:
                yield futures.popleft().result()
    if failures:
        raise failures[0]


class _Worker:
    def __init__(self, shared: object, restart: bool) -> None:
        self._shared, self._restart = shared, restart
        self._start()

    def _start(self) -> None:
        # A fork starts with the model loaded. It is safe only on Linux, and not once threads are running.
        can_fork = sys.platform == "linux" and not self._restart
        context: Any = multiprocessing.get_context("fork" if can_fork else "spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_work, args=(self._shared, theirs, self._pipe), daemon=True)
        self._process.start()
        theirs.close()
        self._is_ready = False

    def call(self, function: Callable[..., Any], task: object, abandoned: Event | None) -> Any:
        if self._restart and not self._process.is_alive():
            self._start()
        try:
            self._is_ready = self._is_ready or self._pipe.recv()  # so that starting up is not timed
            self._pipe.send((function, task))
            while abandoned and not self._pipe.poll(_RESTART_SECONDS):
                if abandoned.is_set():
                    self._process.kill()
                    raise EOFError
            outcome = self._pipe.recv()
        except (EOFError, OSError):
            self._process.join()
            status = self._process.exitcode
            cause = _CAUSES.get(status, f"ended with status {status}")
            raise WorkerError(f"Worker process {self._process.pid} {cause}.") from None
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def stop(self) -> None:
        self._restart = False
        self._process.kill()
        self._process.join()


def _work(shared: object, pipe: Connection, parents_end: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C means
    collect_garbage_rarely()
    parents_end.close()  # so that the pipe closes, and this process ends, if the parent is killed
    try:
        pipe.send(True)
        while True:
            pipe.send(_attempt(shared, *pipe.recv()))
    except (EOFError, ConnectionError):
        pass
    except MemoryError:
        sys.exit(_OUT_OF_MEMORY)


def _attempt(shared: object, function: Callable[..., Any], task: object) -> Any:
    try:
        return function(shared, task)
    except AtomGraphError as error:
        return error
    except MemoryError:
        raise
    except Exception as error:
        return TaskError("".join([f"{type(error).__name__} at\n", *traceback.format_tb(error.__traceback__)]))
