"""The playground's page, and the routes that only it calls."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import HTMLResponse

from atomgraph.render.pages import fill, page
from atomgraph.server.gate import refuse_large_batch
from atomgraph.server.jobs import Reply
from atomgraph.server.playground.bodies import Lesson, Solutions, Table
from atomgraph.server.playground.class_marking import mark_class, open_table
from atomgraph.server.playground.example_texts import EXAMPLES
from atomgraph.server.playground.results import check_solutions
from atomgraph.server.settings import ServiceSettings
from atomgraph.verifier import Verifier

Answer = Callable[[Callable[[Verifier, Any], Reply], object], Awaitable[Response]]
"""Has a worker do a job on a request."""

_ASSETS = (
    "render/web/group.css",
    "render/web/class.css",
    "server/web/playground.css",
    "server/web/service.js",
    "server/web/drafts.js",
    "server/web/class.js",
    "server/web/playground.js",
)


def playground_routes(answer: Answer, settings: ServiceSettings) -> APIRouter:
    async def within_batch_limit(request: Request) -> None:
        await refuse_large_batch(request, settings.max_batch)

    router = APIRouter(include_in_schema=False)
    limited = [Depends(within_batch_limit)]
    body = fill("server/web/playground.html", examples=EXAMPLES, max_body_bytes=settings.max_body_bytes)
    front_page = page("Playground", body, _ASSETS)

    @router.get("/")
    async def playground() -> Response:
        return HTMLResponse(front_page)

    @router.post("/playground", dependencies=limited)
    async def solutions(request: Solutions) -> Response:
        return await answer(partial(check_solutions, max_pupils=settings.max_batch), request)

    @router.post("/playground/table")
    async def table(request: Table) -> Response:
        return await answer(partial(open_table, max_pupils=settings.max_batch), request)

    @router.post("/playground/class", dependencies=limited)
    async def lesson(request: Lesson) -> Response:
        return await answer(mark_class, request)

    return router
