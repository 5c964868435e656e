"""Prometheus metrics. No label holds anything that a client wrote."""

from collections.abc import Callable
from time import perf_counter

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram
from starlette.types import ASGIApp, Message, Receive, Scope, Send


class Metrics:
    def __init__(self, pending: Callable[[], int]) -> None:
        self.registry = registry = CollectorRegistry()
        self.requests = Counter(
            "atomgraph_requests", "Requests answered.", ["route", "status"], registry=registry
        )
        self.seconds = Histogram("atomgraph_request_seconds", "Time to answer.", ["route"], registry=registry)
        self.solutions = Counter("atomgraph_solutions", "Solutions verified.", ["verdict"], registry=registry)
        Gauge("atomgraph_pending_requests", "Requests running or queued.", registry=registry).set_function(
            pending
        )


class MetricsMiddleware:
    """Counts and times each request."""

    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self._app = app
        self._metrics = metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        start = perf_counter()

        async def observed(message: Message) -> None:
            if message["type"] == "http.response.start":
                route = getattr(scope.get("route"), "path", "other")
                self._metrics.requests.labels(route, message["status"]).inc()
                self._metrics.seconds.labels(route).observe(perf_counter() - start)
            await send(message)

        await self._app(scope, receive, observed)
