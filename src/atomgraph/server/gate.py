"""What a request must pass before its body is validated: the token, and the limits on size."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from hmac import compare_digest

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from atomgraph.server.settings import ServiceSettings

_OPEN_PATHS = ("/", "/health", "/openapi.json")
_LISTS_OF_SOLUTIONS = ("samples", "solutions", "documents", "query", "prompts")


class Gate:
    """Middleware for the token and the limits on bytes. Once `stopping` is set, it awaits no more body."""

    def __init__(self, app: ASGIApp, settings: ServiceSettings, stopping: asyncio.Event) -> None:
        self._app = app
        self._settings = settings
        self._stopping = stopping
        self._held_bytes = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
        elif scope["path"] in _OPEN_PATHS or self._is_authorised(Headers(scope=scope)):
            with self._limited(receive) as limited:
                await self._app(scope, limited, send)
        else:
            detail = "Send the service's token in the header 'Authorization: Bearer TOKEN'."
            await JSONResponse({"detail": detail}, 401, {"WWW-Authenticate": "Bearer"})(scope, receive, send)

    def _is_authorised(self, headers: Headers) -> bool:
        if not self._settings.token:
            return True
        scheme, _, token = headers.get("authorization", "").partition(" ")
        return scheme.lower() == "bearer" and compare_digest(
            token.encode("latin-1"), self._settings.token.encode()
        )

    @contextmanager
    def _limited(self, receive: Receive) -> Iterator[Receive]:
        """Counts bytes as they come, since a chunked body declares no length."""
        limit, size = self._settings.max_body_bytes, 0

        async def counted() -> Message:
            nonlocal size
            message = await self._unless_stopping(receive)
            arrived = len(message.get("body", b""))
            size, self._held_bytes = size + arrived, self._held_bytes + arrived
            if size > limit:
                raise HTTPException(413, f"The body is over the limit of {limit:,} bytes.")
            if self._held_bytes > max(limit, self._settings.max_held_bytes):
                raise HTTPException(503, "The queue is full. Try again shortly.", {"Retry-After": "1"})
            return message

        try:
            yield counted
        finally:
            self._held_bytes -= size

    async def _unless_stopping(self, receive: Receive) -> Message:
        message, stop = asyncio.ensure_future(receive()), asyncio.ensure_future(self._stopping.wait())
        try:
            await asyncio.wait([message, stop], return_when=asyncio.FIRST_COMPLETED)
            if not message.done():
                raise HTTPException(503, "The service is stopping.", {"Retry-After": "1"})
            return message.result()
        finally:
            message.cancel()
            stop.cancel()


async def refuse_large_batch(request: Request, limit: int) -> None:
    """Count a body's solutions before validation, which could hold up the event loop for seconds."""
    try:
        body = await request.json()
    except (ValueError, RecursionError):
        return  # validation says what is wrong
    for items in map(body.get, _LISTS_OF_SOLUTIONS) if isinstance(body, dict) else ():
        if isinstance(items, list) and len(items) > limit:
            raise HTTPException(413, f"{len(items):,} solutions are over the limit of {limit:,} a request.")
