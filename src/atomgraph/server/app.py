"""The routes."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

from fastapi import Depends, FastAPI, Request, Response
from fastapi.security import HTTPBearer
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from atomgraph import __version__
from atomgraph.server import jobs, refusals, schemas
from atomgraph.server.disconnects import UntilDisconnected
from atomgraph.server.gate import Gate, refuse_large_batch
from atomgraph.server.monitoring import Metrics, MetricsMiddleware
from atomgraph.server.playground.page_routes import playground_routes
from atomgraph.server.queue import RequestQueue
from atomgraph.server.settings import ServiceSettings
from atomgraph.verifier import Verifier


def create_app(verifier: Verifier, settings: ServiceSettings) -> FastAPI:
    queue = RequestQueue(settings)
    metrics = Metrics(lambda: queue.pending)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        with queue.served_by(verifier):
            yield

    async def within_batch_limit(request: Request) -> None:
        await refuse_large_batch(request, settings.max_batch)

    # FastAPI's pages of documentation are off because they load scripts from a CDN.
    app = FastAPI(title="AtomGraph", version=__version__, lifespan=lifespan, docs_url=None, redoc_url=None)
    app.state.stopping = asyncio.Event()
    app.add_middleware(Gate, settings=settings, stopping=app.state.stopping)
    app.add_middleware(UntilDisconnected)
    app.add_middleware(MetricsMiddleware, metrics=metrics)
    refusals.handle_errors(app)

    def post(path: str, reply: type) -> Callable[[Callable[..., Any]], Any]:
        # The gate checks the token. This only tells OpenAPI of it.
        security = [Depends(HTTPBearer(auto_error=False))] if settings.token else []
        checks = [*security, Depends(within_batch_limit)]
        return app.post(path, response_model=reply, responses=refusals.DOCUMENTED, dependencies=checks)

    async def answer(job: Callable[[Verifier, Any], jobs.Reply], request: object) -> Response:
        reply = await queue.run(job, request)
        for verdict, count in reply.verdicts.items():
            metrics.solutions.labels(verdict).inc(count)
        return Response(reply.body, media_type="application/json")

    @post("/v1/verify", schemas.ReportReply)
    async def verify(request: schemas.VerifyRequest) -> Response:
        """Verify one solution."""
        return await answer(jobs.verify, request)

    @post("/v1/verify/batch", schemas.BatchReply)
    async def verify_batch(request: schemas.BatchRequest) -> Response:
        """Verify several solutions. The reports come in the same order."""
        return await answer(jobs.verify_batch, request)

    @post("/v1/verify/group", schemas.BatchReply)
    async def verify_group(request: schemas.GroupRequest) -> Response:
        """Verify the solutions of one problem, each with the help of the others."""
        return await answer(jobs.verify_group, request)

    @post("/v1/grade", schemas.GradeReply)
    async def grade(request: schemas.GradeRequest) -> Response:
        """Compare a solution's final answer with the gold one. No step is read."""
        return await answer(jobs.grade, request)

    @post("/rerank", schemas.RerankReply)
    @post("/v2/rerank", schemas.RerankReply)
    @post("/v1/rerank", schemas.RerankReply)
    async def rerank(request: schemas.RerankRequest) -> Response:
        """Rank solutions to one problem, in the form of Cohere's, Jina's and vLLM's APIs."""
        return await answer(jobs.rerank, request)

    @post("/get_reward", schemas.RewardReply)
    async def get_reward(
        request: schemas.RewardRequest, use_labels: bool = False, thinking_open: bool = False
    ) -> Response:
        """Act as a remote reward model for OpenRLHF. The options are in the URL, as its body is fixed."""
        return await answer(
            partial(jobs.get_reward, use_labels=use_labels, thinking_open=thinking_open), request
        )

    @app.get("/health", responses={503: {"model": refusals.Refusal, "description": "No worker answers."}})
    async def health() -> dict[str, str]:
        """Say whether the workers answer."""
        await queue.check_health()
        return {"status": "ok", "model": verifier.model_id}

    @app.get("/metrics", response_class=Response)
    async def prometheus_metrics() -> Response:
        return Response(generate_latest(metrics.registry), media_type=CONTENT_TYPE_LATEST)

    app.include_router(playground_routes(answer, settings))
    return app
