"""The service on a socket."""

import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address

import uvicorn
from fastapi import FastAPI

from atomgraph.errors import InputError
from atomgraph.server.app import create_app
from atomgraph.server.settings import ServiceSettings
from atomgraph.verifier import Verifier

_SECONDS_TO_STOP = 25  # even if a client never reads its reply; Kubernetes kills after 30
_SPARE_FILES = 2048  # for idle connections, and for those that are being refused


def serve(
    verifier: Verifier, settings: ServiceSettings, host: str, port: int, notify: Callable[[str], None]
) -> None:
    """Run until interrupted."""
    _allow_open_files(settings.max_queue + _SPARE_FILES)
    with _bind(host, port) as listener:
        address, port = listener.getsockname()[:2]
        if warning := exposure_warning(address, settings):
            notify(warning)
        url = f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"
        notify(f"AtomGraph is at {url} with {settings.workers} workers. Ctrl-C stops it.")
        with suppress(KeyboardInterrupt):
            _Server(create_app(verifier, settings), backlog=max(settings.max_queue, _SPARE_FILES)).run(
                [listener]
            )


class _Server(uvicorn.Server):
    """Uvicorn, which on stopping finishes the requests that have arrived whole, and refuses the others."""

    def __init__(self, app: FastAPI, backlog: int) -> None:
        config = uvicorn.Config(
            app,
            access_log=False,  # a query string can hold a user's text
            backlog=backlog,
            log_level="warning",
            ws="none",
            timeout_graceful_shutdown=_SECONDS_TO_STOP,
        )
        super().__init__(config)
        self._stopping = app.state.stopping

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._stopping.set()
        await super().shutdown(sockets)


def exposure_warning(address: str, settings: ServiceSettings) -> str | None:
    if settings.token or ip_address(address).is_loopback:
        return None
    return (
        f"Warning: anyone who can reach {address} can use this service. Set ATOMGRAPH_TOKEN to need a token."
    )


def _allow_open_files(count: int) -> None:
    """Raise the limit on open files, usually 1,024, as each waiting request holds a socket."""
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < count:
        with suppress(OSError, ValueError):  # macOS has a lower limit than the one that it states
            resource.setrlimit(resource.RLIMIT_NOFILE, (count if hard < 0 else min(count, hard), hard))


def _bind(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        raise InputError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from error
    # Connections inherit this. Without it, each small reply waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
