"""Running a job on this machine's cores."""

import os
from collections.abc import Callable, Generator
from contextlib import ExitStack, closing, suppress
from itertools import chain, islice
from pathlib import Path

from atomgraph.batch.checkpoint import Checkpoint
from atomgraph.batch.destinations import is_stream
from atomgraph.batch.grouping import RowStore, by_problem, check_group_size, chunked, gathered
from atomgraph.batch.job import Job, Result
from atomgraph.batch.pool import ordered_map
from atomgraph.batch.regrouping import results_in_input_order
from atomgraph.errors import AtomGraphError
from atomgraph.records import read_rows
from atomgraph.records.row import Notify

Echo = Callable[[bytes], object]
"""Takes the JSONL that is meant for stdout."""

_CHUNK_ROWS = 64


def run_locally(
    job: Job, checkpoint: Checkpoint, *, workers: int, notify: Notify, echo: Echo
) -> Generator[None, None, None]:
    """Go on from `checkpoint`, whose position is the size of each spool. Yields after each chunk."""
    with ExitStack() as stack:
        results = stack.enter_context(closing(_start(job, checkpoint, workers, notify, stack)))
        spools = {
            output: stack.enter_context(closing(_Spool(output.spool)))
            for output in job.outputs
            if output.spool
        }
        appenders = [spools[output].append if output.spool else echo for output in job.outputs]

        def save() -> None:
            if checkpoint.path:
                checkpoint.position = [spool.sync() for spool in spools.values()]
                checkpoint.save()

        def roll_back() -> None:
            for spool, size in zip(spools.values(), checkpoint.position or [0] * len(spools), strict=True):
                spool.truncate(size)

        roll_back()
        save()
        try:
            for batches, summary in results:
                for append, batch in zip(appenders, batches, strict=True):
                    append(batch)
                checkpoint.summary.merge(summary)
                if checkpoint.is_due:
                    save()
                yield
        except AtomGraphError:  # raised between chunks, so the spools are whole
            save()
            raise
        except (OSError, MemoryError):  # perhaps in the middle of a row
            if checkpoint.path:
                with suppress(OSError):
                    roll_back()
            raise
        save()

    for output in job.outputs:
        output.finish()
    checkpoint.finished = True
    checkpoint.save()
    for output in job.outputs:
        output.remove_spool()


def _start(
    job: Job, checkpoint: Checkpoint, workers: int, notify: Notify, stack: ExitStack
) -> Generator[Result, None, None]:
    """The job's results by chunk. It reads first, so that unusable input leaves an earlier output alone."""
    rows, done = read_rows(job.files, job.columns, notify=notify), checkpoint.summary.rows
    size = job.verifier.budget.group_rows if job.calls_judge else _CHUNK_ROWS
    if job.rerank:
        chunks = chunked(by_problem(islice(gathered(rows), done, None)), size)
    elif job.is_grouped:
        store = stack.enter_context(closing(RowStore(rows)))
        for group in store.groups() if job.consensus else ():
            check_group_size(store[group[0]], len(group))
        return results_in_input_order(job, store, done, checkpoint.groups, size=size, workers=workers)
    else:
        chunks = chunked(([row] for row in islice(rows, done, None)), size)
    return ordered_map(Job.process, job, chain([*islice(chunks, 1)], chunks), workers)


class _Spool:
    """A file to append to. It has no buffer, so a full disk shows at once and closing cannot fail."""

    def __init__(self, path: Path) -> None:
        self._path, self._file = path, path.open("ab", buffering=0)

    def append(self, batch: bytes) -> None:
        rest = memoryview(batch)
        try:
            while rest:
                rest = rest[self._file.write(rest) :]
        except OSError as error:
            error.filename = str(self._path)
            raise

    def truncate(self, size: int) -> None:
        if not is_stream(self._path):
            self._file.truncate(size)

    def sync(self) -> int:
        """The file's size, once all of it is on the disk."""
        os.fsync(self._file.fileno())
        return self._path.stat().st_size

    def close(self) -> None:
        self._file.close()
