"""The deadlines of calls that are open at once.

A server may take one call at a time and queue the rest, as Ollama does. Time in that queue is our own doing,
so it does not count: a call's clock starts again whenever a call that may have been before it is answered.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import anyio

_ROUNDS = 3  # of answers that a call may wait through, as not every queue is first come, first served


@dataclass(eq=False)
class OpenCall:
    """A call that awaits its reply. `restarts` counts the answers to others that it has waited through."""

    scope: anyio.CancelScope
    clock_started: float
    restarts: int = 0
    is_served: bool = False


class Deadlines:
    """Keeps the deadline of each open call in one event loop."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._open: list[OpenCall] = []
        self._most_open = 0

    @contextmanager
    def call(self) -> Iterator[OpenCall]:
        """Time a call. Raises `TimeoutError` at its deadline, however the reply trickles in."""
        with anyio.fail_after(None) as scope:
            self._open.append(call := OpenCall(scope, anyio.current_time()))
            self._most_open = max(self._most_open, len(self._open))
            self._set_deadline(call)
            try:
                yield call
            finally:
                self._open.remove(call)
            for other in filter(self._may_be_queued, self._open):
                other.clock_started, other.restarts = anyio.current_time(), other.restarts + 1
                self._set_deadline(other)

    def serve(self, call: OpenCall) -> None:
        """Note that its reply has begun, so it is in no queue."""
        if call is not self._open[0] and self._may_be_queued(call):
            call.clock_started = anyio.current_time()
        call.is_served = True
        self._set_deadline(call)

    def _may_be_queued(self, call: OpenCall) -> bool:
        return not call.is_served and call.restarts < _ROUNDS * self._most_open

    def _set_deadline(self, call: OpenCall) -> None:
        # The call at the head of the queue may use up all its time, which must not fail those behind it.
        turns = 2 if call is not self._open[0] and self._may_be_queued(call) else 1
        call.scope.deadline = call.clock_started + turns * self._seconds
