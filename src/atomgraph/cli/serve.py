"""`atomgraph serve`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from atomgraph.cli.options import notice, verifier_options
from atomgraph.errors import require
from atomgraph.server.settings import ServiceSettings

if TYPE_CHECKING:
    from atomgraph.verifier import Verifier

_COUNT = click.IntRange(min=1)


@click.command(context_settings={"show_default": True})
@click.option("--host", default="127.0.0.1", help="The address to listen on.")
@click.option("--port", default=8000, type=click.IntRange(0, 65535), help="With 0, any free port.")
@click.option("--token", envvar="ATOMGRAPH_TOKEN", show_envvar=True, help="Require this bearer token.")
@click.option("--workers", type=_COUNT, help="Verifying processes. [default: one a core, from 2 to 8]")
@click.option("--max-body-bytes", default=ServiceSettings.max_body_bytes, type=_COUNT, help="Beyond it, 413.")
@click.option(
    "--max-batch", default=ServiceSettings.max_batch, type=_COUNT, help="Solutions a request; beyond it, 413."
)
@click.option(
    "--max-queue",
    default=ServiceSettings.max_queue,
    type=click.IntRange(min=0),
    help="Requests that may wait for a worker; beyond it, 503.",
)
@verifier_options
def command(
    host: str,
    port: int,
    token: str | None,
    workers: int | None,
    max_body_bytes: int,
    max_batch: int,
    max_queue: int,
    verifier: Verifier,
) -> None:
    """Serve the playground and the HTTP API."""
    from atomgraph.batch.pool import usable_cores
    from atomgraph.server.judge import with_judge_for_service

    settings = ServiceSettings(
        token=token,
        workers=workers or min(max(usable_cores(), 2), 8),
        max_body_bytes=max_body_bytes,
        max_batch=max_batch,
        max_queue=max_queue,
    )
    verifier = with_judge_for_service(verifier, settings.workers)
    require("atomgraph.server.listen", "serve").serve(verifier, settings, host, port, notify=notice)
