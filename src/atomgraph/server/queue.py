"""Requests wait here for a worker process, so that no text, however long, holds up the event loop.

A request takes one worker, and so cannot keep the others from other requests.
"""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

from atomgraph.batch.pool import Outcome, Pool, Task, WorkerError
from atomgraph.errors import AtomGraphError
from atomgraph.server.settings import Settings
from atomgraph.verifier import Verifier


class UnavailableError(AtomGraphError):
    """The request may succeed if it is sent again."""


class RequestQueue:
    def __init__(self, settings: Settings) -> None:
        self.pending = 0
        self._settings = settings

    @contextmanager
    def served_by(self, verifier: Verifier) -> Iterator[None]:
        with closing(Pool(verifier, self._settings.workers, restart=True)) as self._pool:
            yield

    async def run(self, job: Callable[[Verifier, Task], Outcome], request: Task) -> Outcome:
        """`job(verifier, request)`, in the first worker that is free."""
        if self.pending >= self._settings.workers + self._settings.max_queue:
            raise UnavailableError("The queue is full. Try again shortly.")
        self.pending += 1
        try:
            return await asyncio.wrap_future(self._pool.submit(job, request))
        except WorkerError:
            raise UnavailableError("The worker that had this request died. Try again.") from None
        finally:
            self.pending -= 1
