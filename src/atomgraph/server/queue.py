"""Requests wait here for a worker process, so that no text, however long, holds up the event loop.

A request takes one worker, and so cannot keep the others from other requests.
"""

import asyncio
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress

from atomgraph.batch.pool import Pool, Returned, Task, WorkerError
from atomgraph.errors import AtomGraphError
from atomgraph.server.settings import ServiceSettings
from atomgraph.verifier import Verifier

_PING_SECONDS = 0.8  # a probe often gives up after one


class UnavailableError(AtomGraphError):
    """The request may succeed if it is sent again."""


class RequestQueue:
    """Hands requests to workers. `pending` counts those that are running or waiting."""

    def __init__(self, settings: ServiceSettings) -> None:
        self.pending = 0
        self._settings = settings

    @contextmanager
    def served_by(self, verifier: Verifier) -> Iterator[None]:
        # A new worker starts its count afresh, so clients that leave could lift the cap on a judge's calls.
        self._may_end_work = verifier.budget.max_calls is None
        self._answered_at = time.monotonic()
        with closing(Pool(verifier, self._settings.workers, restart=True)) as self._pool:
            yield

    async def run(self, job: Callable[[Verifier, Task], Returned], request: Task) -> Returned:
        """`job(verifier, request)`, in the first worker that is free. Cancelling this ends the job too."""
        if self.pending >= self._settings.workers + self._settings.max_queue:
            raise UnavailableError("The queue is full. Try again shortly.")
        self.pending += 1
        try:
            return await self._in_worker(job, request)
        except WorkerError:
            raise UnavailableError("The worker that had this request died. Try again.") from None
        finally:
            self.pending -= 1

    async def check_health(self) -> None:
        """Raise `UnavailableError` unless a worker has answered lately, or answers now."""
        if (silence := time.monotonic() - self._answered_at) < self._settings.stalled_after:
            return None
        with suppress(TimeoutError, WorkerError):
            return await asyncio.wait_for(self._in_worker(_ping, None), _PING_SECONDS)
        raise UnavailableError(f"No worker has answered for {silence:,.0f} seconds.")

    async def _in_worker(self, job: Callable[[Verifier, Task], Returned], request: Task) -> Returned:
        abandoned = threading.Event()
        try:
            outcome = await asyncio.wrap_future(self._pool.submit(job, request, abandoned))
        except asyncio.CancelledError:
            if self._may_end_work:
                abandoned.set()
            raise
        self._answered_at = time.monotonic()
        return outcome


def _ping(verifier: Verifier, request: None) -> None:
    """Do nothing, which shows that the worker is free and alive."""
