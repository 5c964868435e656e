"""Errors as replies. Each is `{"detail": one sentence}`, and none repeats the text that was sent."""

import logging
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel

from atomgraph.errors import AtomGraphError, InputError
from atomgraph.render.printable import printable
from atomgraph.server.queue import UnavailableError

_MAX_FAULTS_SHOWN = 5


class Refusal(BaseModel):
    detail: str


DOCUMENTED: dict[int | str, dict[str, Any]] = {
    400: {"model": Refusal, "description": "The body cannot be decoded as JSON at all."},
    401: {"model": Refusal, "description": "The token is missing or wrong."},
    413: {"model": Refusal, "description": "The body or the batch is too large."},
    422: {"model": Refusal, "description": "The body cannot be used."},
    503: {"model": Refusal, "description": "The queue is full, a worker died, or the service is stopping."},
}


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> JSONResponse:
        if "json" not in request.headers.get("content-type", ""):
            return _refusal(422, "Send JSON, with the header 'Content-Type: application/json'.")
        return _refusal(422, " ".join(map(_sentence, error.errors()[:_MAX_FAULTS_SHOWN])))

    @app.exception_handler(400)
    async def undecodable(*_: object) -> JSONResponse:
        causes = "it is not UTF-8, is nested too deep, or has a number with thousands of digits"
        return _refusal(400, f"The body cannot be read as JSON: {causes}.")

    @app.exception_handler(InputError)
    async def unusable(_: Request, error: InputError) -> JSONResponse:
        return _refusal(422, str(error))

    @app.exception_handler(UnavailableError)
    async def unavailable(_: Request, error: UnavailableError) -> JSONResponse:
        return _refusal(503, str(error), {"Retry-After": "1"})

    @app.exception_handler(AtomGraphError)
    async def failed(_: Request, error: AtomGraphError) -> JSONResponse:
        logging.getLogger("atomgraph.server").error("%s", error)
        return _refusal(500, "AtomGraph failed on this request. The service's log says where.")


def _sentence(fault: dict[str, Any]) -> str:
    _, *path = fault["loc"]
    if fault["type"] == "json_invalid":
        return f"The body is not JSON: {fault['ctx']['error']} (character {path[0]})."
    field = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in path)
    return f"{field.removeprefix('.') or 'body'}: {fault['msg']}."


def _refusal(status: int, detail: str, headers: dict[str, str] | None = None) -> JSONResponse:
    return JSONResponse({"detail": printable(detail)}, status, headers)
