"""Posting to a judge's server: within a deadline, and again for as long as a failure may pass."""

import logging
import math
import re
import time
from contextlib import suppress
from typing import Any, NamedTuple

import httpx
import tenacity
from anyio.from_thread import BlockingPortalProvider

from atomgraph.errors import JudgeError
from atomgraph.judges.deadlines import Deadlines
from atomgraph.judges.faults import BusyError, PassingError, RefusedError, fault_within, json_or_text, refusal
from atomgraph.judges.keys import Key
from atomgraph.judges.protocol import UnansweredError

_CONNECT_SECONDS = 10
_MAX_REPLY_BYTES = 1 << 25
_TRIES = 3  # of a failure that may be the fault of one solution
_TIMEOUTS_IN_A_ROW = 3  # after which the server itself is in doubt
_BACKOFF = tenacity.wait_exponential(multiplier=0.25, max=15) + tenacity.wait_random(0, 0.1)


class _Response(NamedTuple):
    status: int
    headers: httpx.Headers
    text: str


class JudgeClient:
    """Posts to one URL. The key stays in here: it is blanked out of all that the server says."""

    def __init__(self, url: str, timeout: float, patience: float) -> None:
        self.url, self.key = url, Key(url)
        self.answered_at = -math.inf
        self._timeout, self._patience = timeout, patience
        self._timeouts, self._told_at = 0, -math.inf
        self._tls = httpx.create_ssl_context()
        # Only a call in an event loop can be ended at any moment. The loop runs while calls are open.
        self._loop, self._deadlines = BlockingPortalProvider(), Deadlines(timeout)

    def post(self, body: dict[str, Any], *, is_trivial: bool = False) -> dict[str, Any]:
        """The reply's JSON. If a server that once answered fails a trivial question, it is waited for."""
        began = time.monotonic()

        def is_outage(error: BaseException | None) -> bool:
            return isinstance(error, BusyError) or (is_trivial and self.answered_at > -math.inf)

        def give_up(state: tenacity.RetryCallState) -> bool:
            if not is_outage(error := _failure(state)):
                return state.attempt_number >= _TRIES
            waited = time.monotonic() - max(began, self.answered_at)  # so not while it answers other calls
            if waited + error.seconds < self._patience:
                self._tell_of_wait(error)
                return False
            raise JudgeError(
                f"The judge at {self.url} is unavailable, and was waited for as long as allowed "
                f"({self._patience:g} seconds): {error}."
            ) from None

        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(PassingError),
            wait=lambda state: max(_failure(state).seconds, _BACKOFF(state)),
            stop=give_up,
            reraise=True,
        )
        reply: dict[str, Any] = retrying(self._post_once, body)
        return reply

    def _tell_of_wait(self, error: Exception) -> None:
        if time.monotonic() > self._told_at + self._patience:
            self._told_at = time.monotonic()
            logging.getLogger("atomgraph.judges").warning("Waiting for the judge, as %s.", error)

    def _post_once(self, body: dict[str, Any]) -> dict[str, Any]:
        try:
            with self._loop as loop:
                call = loop.start_task_soon(self._exchange, body)
                try:
                    response = call.result()
                finally:
                    call.cancel()  # or Ctrl-C would wait for the reply
        except (TimeoutError, httpx.RequestError) as error:
            raise self._lost(error) from None  # the client's own error holds the request, and so the key
        try:
            reply = self.key.blanked(json_or_text(response.text))
        except RecursionError:
            reply = ""
        if fault := (response.status, reply) if response.status >= 300 else fault_within(reply):
            failure = refusal(self.url, self.key, *fault)
            if isinstance(failure, PassingError):
                failure.seconds = _retry_after(response.headers)
            raise failure
        if re.match(r"\s*<(!doctype html|html)", response.text, re.I):
            raise RefusedError("the server sent a web page")
        if not isinstance(reply, dict):
            raise RefusedError("its reply is not a JSON object")
        self.answered_at, self._timeouts = time.monotonic(), 0
        return reply

    async def _exchange(self, body: dict[str, Any]) -> _Response:
        client = httpx.AsyncClient(
            headers={"User-Agent": "atomgraph", **self.key.headers},
            timeout=httpx.Timeout(None, connect=_CONNECT_SECONDS),
            verify=self._tls,
            follow_redirects=False,  # which would send the solution to a host that the user never named
        )
        with self._deadlines.call() as call:
            async with client, client.stream("POST", self.url, json=body) as response:
                self._deadlines.serve(call)
                content = bytearray()
                async for piece in response.aiter_bytes():
                    content += piece
                    if len(content) > _MAX_REPLY_BYTES:
                        raise UnansweredError(f"its reply has more than {_MAX_REPLY_BYTES:,} bytes")
        return _Response(response.status_code, response.headers, content.decode(errors="replace"))

    def _lost(self, error: Exception) -> Exception:
        if isinstance(error, TimeoutError):
            self._timeouts += 1
            kind = UnansweredError if self._timeouts < _TIMEOUTS_IN_A_ROW else RefusedError
            return kind(f"it gave no reply in {self._timeout:g} seconds")
        if not isinstance(error, httpx.ConnectError | httpx.ConnectTimeout | httpx.ProxyError):
            return PassingError("the connection broke before its reply")
        cause = self.key.blanked(str(error)).rstrip(".") or "it does not take the connection"
        if self.answered_at > -math.inf:  # so the URL is right, and the server may be starting again
            return BusyError(f"it cannot be reached ({cause})")
        return JudgeError(f"Cannot reach the judge at {self.url}: {cause}.")


def _failure(state: tenacity.RetryCallState) -> PassingError:
    error = state.outcome and state.outcome.exception()
    assert isinstance(error, PassingError)
    return error


def _retry_after(headers: httpx.Headers) -> float:
    """The seconds that a server asks us to wait. A date, which these servers do not send, counts as 0."""
    with suppress(KeyError, ValueError):
        return max(0.0, float(headers["retry-after"]))
    return 0.0
