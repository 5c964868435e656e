"""An ordered map over worker processes.

Each worker has a pipe of its own. With the standard pools' shared queue, a worker that is killed while it
sends can hang the run, and workers outlive a parent that is killed.
"""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain, islice
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar

from atomgraph.errors import AtomGraphError

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")

_LEAD = 8  # tasks that each worker may finish while an earlier one is still running


class WorkerError(AtomGraphError):
    """A process that was verifying rows is gone."""


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def ordered_map(
    function: Callable[[Task], Outcome], tasks: Iterator[Task], workers: int
) -> Iterator[Outcome]:
    """Like `map`. If `tasks` raises, the outcomes of the tasks before that still come first."""
    failure: list[AtomGraphError] = []

    def until_failure() -> Iterator[Task]:
        try:
            yield from tasks
        except AtomGraphError as error:
            failure.append(error)

    rest = until_failure()
    first = list(islice(rest, workers))
    yield from (
        _spread(function, chain(first, rest), len(first))
        if len(first) > 1
        else map(function, chain(first, rest))
    )
    if failure:
        raise failure[0]


def _spread(function: Callable[[Task], Outcome], tasks: Iterator[Task], workers: int) -> Iterator[Outcome]:
    # A fork starts with the model loaded. It is safe only on Linux.
    context: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    processes: dict[Any, Any] = {}
    try:
        for _ in range(workers):
            ours, theirs = context.Pipe()
            processes[ours] = context.Process(
                target=_serve, args=(function, theirs, [*processes, ours]), daemon=True
            )
            processes[ours].start()
            theirs.close()
        yield from _dispatch(processes, tasks)
    finally:
        for pipe, process in processes.items():
            pipe.close()
            if process.pid:
                process.kill()
                process.join()


def _dispatch(processes: dict[Any, Any], tasks: Iterator[Any]) -> Iterator[Any]:
    def talk(pipe: Any, action: Callable[..., Any], *arguments: Any) -> Any:
        try:
            return action(*arguments)
        except (EOFError, OSError):
            process = processes[pipe]
            process.join()
            cause = (
                "was killed, perhaps for want of memory"
                if process.exitcode == -9
                else f"ended with status {process.exitcode}"
            )
            raise WorkerError(f"Worker process {process.pid} {cause}.") from None

    idle = list(processes)
    running: dict[Any, int] = {}
    finished: dict[int, Any] = {}
    sent = yielded = 0
    upcoming = next(tasks, None)
    while upcoming is not None or yielded < sent:
        if idle and upcoming is not None and sent - yielded < _LEAD * len(processes):
            pipe = idle.pop()
            talk(pipe, pipe.send, upcoming)
            running[pipe], sent = sent, sent + 1
            upcoming = next(tasks, None)
        elif yielded in finished:
            yield finished.pop(yielded)
            yielded += 1
        else:
            for pipe in wait(running):
                finished[running.pop(pipe)] = talk(pipe, pipe.recv)
                idle.append(pipe)


def _serve(function: Callable[[Any], Any], pipe: Connection, parents: list[Connection]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C means
    for end in parents:  # so that the pipe closes when the parent dies
        end.close()
    with suppress(EOFError, ConnectionError):
        while True:
            pipe.send(function(pipe.recv()))
