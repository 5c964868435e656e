"""Ending a request once its client has gone."""

import asyncio

from anyio import CancelScope
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_CLIENT_GONE = 499  # as nginx calls it. Only the metrics see this reply


class UntilDisconnected:
    """Middleware that cancels a route whose client leaves between sending its body and getting the reply."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        has_body = asyncio.Event()

        async def noting_the_end() -> Message:
            message = await receive()
            if message["type"] == "http.request" and not message.get("more_body"):
                has_body.set()
            return message

        async def watch() -> None:
            await has_body.wait()
            await receive()  # after the body, the only message is a disconnect
            route.cancel()

        async def replying(message: Message) -> None:
            watcher.cancel()
            await send(message)

        watcher = asyncio.create_task(watch())
        try:
            with CancelScope() as route:
                await self._app(scope, noting_the_end, replying)
        finally:
            watcher.cancel()
        if route.cancelled_caught:
            await Response(status_code=_CLIENT_GONE)(scope, receive, send)
