"""The playground's page, and the routes that only it calls."""

from collections.abc import Awaitable, Callable
from typing import Any

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import HTMLResponse

from atomgraph.render.pages import fill, page
from atomgraph.server.gate import refuse_large_batch
from atomgraph.server.jobs import Reply
from atomgraph.server.playground import results
from atomgraph.server.playground.bodies import Solutions
from atomgraph.server.playground.example_texts import EXAMPLES
from atomgraph.verifier import Verifier

Answer = Callable[[Callable[[Verifier, Any], Reply], object], Awaitable[Response]]
"""Has a worker do a job on a request."""

_ASSETS = ("render/web/group.css", "server/web/playground.css", "server/web/playground.js")


def playground_routes(answer: Answer, max_batch: int) -> APIRouter:
    async def within_batch_limit(request: Request) -> None:
        await refuse_large_batch(request, max_batch)

    router = APIRouter(include_in_schema=False)
    limited = [Depends(within_batch_limit)]
    front_page = page("Playground", fill("server/web/playground.html", examples=EXAMPLES), _ASSETS)

    @router.get("/")
    async def playground() -> Response:
        return HTMLResponse(front_page)

    @router.post("/playground", dependencies=limited)
    async def check_solutions(request: Solutions) -> Response:
        return await answer(results.check_solutions, request)

    return router
