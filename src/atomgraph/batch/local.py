"""Running a job on this machine's cores."""

import os
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing, suppress
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO

from atomgraph.batch.checkpoint import Checkpoint
from atomgraph.batch.grouping import by_problem, chunked, gathered
from atomgraph.batch.job import Job
from atomgraph.batch.pool import ordered_map
from atomgraph.errors import AtomGraphError
from atomgraph.records import Row, read_rows
from atomgraph.records.row import Notify

_CHUNK_ROWS = 64


def run_locally(
    job: Job, checkpoint: Checkpoint, *, workers: int, notify: Notify, echo: Callable[[bytes], object]
) -> Generator[None, None, None]:
    """Go on from `checkpoint`, whose position is the size of each spool, and pause after each chunk.

    `echo` gets what is meant for stdout.
    """
    chunks = _chunks(job, checkpoint.summary.rows, notify)
    first = list(islice(chunks, 1))  # so that unusable input leaves an earlier output as it was
    sizes = checkpoint.position or [0] * len(job.outputs)
    with ExitStack() as stack:
        spools = [
            output.spool and stack.enter_context(output.spool.open("ab", buffering=0))
            for output in job.outputs
        ]
        _truncate(spools, sizes)

        def save() -> None:
            if checkpoint.path:
                for spool in filter(None, spools):
                    os.fsync(spool.fileno())
                checkpoint.position = [spool.tell() for spool in filter(None, spools)]
                checkpoint.save()

        save()
        try:
            for batches, summary in stack.enter_context(
                closing(ordered_map(job.process, chain(first, chunks), workers))
            ):
                for spool, batch in zip(spools, batches, strict=True):
                    _append(spool, batch) if spool else echo(batch)
                checkpoint.summary.merge(summary)
                if checkpoint.is_due:
                    save()
                yield
        except AtomGraphError:  # raised between chunks, so the spools are whole
            save()
            raise
        except BaseException:  # perhaps in the middle of a row
            if checkpoint.path:
                with suppress(OSError):
                    _truncate(spools, checkpoint.position)
            raise
        save()

    for output in job.outputs:
        output.finish()
    checkpoint.finished = True
    checkpoint.save()
    for output in job.outputs:
        if output.spool and output.spool != output.path:
            output.spool.unlink()


def _chunks(job: Job, done: int, notify: Notify) -> Iterator[list[Row]]:
    rows = read_rows(job.files, job.columns, notify=notify)
    if job.rerank:
        return chunked(by_problem(islice(gathered(rows), done, None)), _CHUNK_ROWS)
    return chunked(([row] for row in islice(rows, done, None)), _CHUNK_ROWS)


def _truncate(spools: list[BinaryIO | None], sizes: list[int]) -> None:
    for spool, size in zip(spools, sizes, strict=True):
        if spool and Path(spool.name).is_file():
            spool.truncate(size)
            spool.seek(size)


def _append(spool: BinaryIO, batch: bytes) -> None:
    rest = memoryview(batch)
    try:
        while rest:
            rest = rest[spool.write(rest) :]
    except OSError as error:
        error.filename = spool.name
        raise
