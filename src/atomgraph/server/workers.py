"""Processes that verify, so that no text, however long, holds up the event loop.

A request takes one worker, and so cannot keep the others from other requests.
"""

import asyncio
import multiprocessing
import signal
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any, TypeVar

from atomgraph.errors import AtomGraphError, InputError
from atomgraph.verifier import Verifier

Request = TypeVar("Request")
Reply = TypeVar("Reply")


class UnavailableError(AtomGraphError):
    """The request may succeed if it is sent again."""


class JobError(AtomGraphError):
    """A fault in AtomGraph. It tells where, but not the message, which may quote a user's text."""


class Workers:
    def __init__(self, verifier: Verifier, count: int, max_queue: int) -> None:
        self.pending = 0
        self._capacity = count + max_queue
        self._all = [_Worker(verifier) for _ in range(count)]
        self._idle: SimpleQueue[_Worker] = SimpleQueue()
        self._threads = ThreadPoolExecutor(count)

    def start(self) -> None:
        for worker in self._all:
            worker.start()
            self._idle.put(worker)

    def stop(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._all:
            worker.stop()

    async def run(self, job: Callable[[Verifier, Request], Reply], request: Request) -> Reply:
        """`job(verifier, request)`, in the first worker that is free."""
        if self.pending >= self._capacity:
            raise UnavailableError("The queue is full. Try again shortly.")
        self.pending += 1
        try:
            reply: Reply = await asyncio.wrap_future(self._threads.submit(self._call, job, request))
        finally:
            self.pending -= 1
        return reply

    def _call(self, job: Callable[..., Any], request: object) -> Any:
        worker = self._idle.get()
        try:
            return worker.call(job, request)
        finally:
            self._idle.put(worker)


class _Worker:
    def __init__(self, verifier: Verifier) -> None:
        self._verifier = verifier

    def start(self) -> None:
        context = multiprocessing.get_context("spawn")  # a fork would inherit the server's sockets and locks
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_work, args=(self._verifier, theirs), daemon=True)
        self._process.start()
        theirs.close()

    def stop(self) -> None:
        self._process.kill()
        self._process.join()

    def call(self, job: Callable[..., Any], request: object) -> Any:
        if not self._process.is_alive():
            self.start()
        try:
            self._pipe.send((job, request))
            reply = self._pipe.recv()
        except (EOFError, OSError):
            self.stop()
            raise UnavailableError("The worker that had this request died. Try again.") from None
        if isinstance(reply, AtomGraphError):
            raise reply
        return reply


def _work(verifier: Verifier, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the server finishes its requests first
    with suppress(EOFError, ConnectionError):
        while True:
            pipe.send(_attempt(verifier, *pipe.recv()))


def _attempt(verifier: Verifier, job: Callable[..., Any], request: object) -> Any:
    try:
        return job(verifier, request)
    except InputError as error:
        return error
    except Exception as error:
        return JobError("".join([f"{type(error).__name__} at\n", *traceback.format_tb(error.__traceback__)]))
