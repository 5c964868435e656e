"""What a request must pass before its body is parsed: the token, and the limit on size."""

from hmac import compare_digest

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from atomgraph.server.settings import Settings

_OPEN_PATHS = ("/", "/health", "/openapi.json")


class Gate:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._settings = settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
        elif scope["path"] in _OPEN_PATHS or self._is_authorised(Headers(scope=scope)):
            await self._app(scope, self._limited(receive), send)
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

    def _limited(self, receive: Receive) -> Receive:
        """Counts bytes as they come, since a chunked body declares no length."""
        limit, size = self._settings.max_body_bytes, 0

        async def counted() -> Message:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            if size > limit:
                raise HTTPException(413, f"The body is over the limit of {limit:,} bytes.")
            return message

        return counted
