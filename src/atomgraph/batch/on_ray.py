"""Running a job on Ray Data. Each output is a folder of shards, which sort in input order.

A shard's name comes from its place in the input. Every node must see the same files at the same paths.
"""

import logging
import os
import pickle
from collections.abc import Generator, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from atomgraph.batch.checkpoint import Checkpoint
from atomgraph.batch.grouping import chunked
from atomgraph.batch.job import Job
from atomgraph.batch.pool import WorkerError
from atomgraph.batch.ray_groups import decided_shards
from atomgraph.batch.shards import Block, write_whole
from atomgraph.drafts import remove_drafts
from atomgraph.errors import AtomGraphError, InputError, require
from atomgraph.records import Columns, read_rows
from atomgraph.records.writers import Output

_NONE_DONE = [0, -1]


def run_on_ray(
    job: Job, checkpoint: Checkpoint, *, workers: int | None, shard_rows: int
) -> Generator[None, None, None]:
    """Go on from `checkpoint`, whose position is the last finished (file, shard). Yields after each."""
    ray, data = require("ray", "ray"), require("ray.data", "ray")
    _configure(data.DataContext.get_current(), job)
    folders = [output.path for output in job.outputs if output.path]
    done = checkpoint.position or _NONE_DONE
    _prepare(folders, done)
    if checkpoint.is_inherited:
        _retype_shards(job.outputs)
    checkpoint.save()

    cpus = int(ray.cluster_resources().get("CPU", 1))
    actors = data.ActorPoolStrategy(size=min(workers or cpus, cpus))
    try:
        results = _written_shards(data, job, checkpoint, done, actors, shard_rows, readers=1 + cpus // 16)
        for block in results.iter_batches(batch_size=None, prefetch_batches=0):
            for file, shard, summary in zip(block["file"], block["shard"], block["summary"], strict=True):
                checkpoint.summary.merge(pickle.loads(summary))
                checkpoint.position = [int(file), int(shard)]
                if checkpoint.is_due:
                    checkpoint.save()
                yield
    except ray.exceptions.RayError as error:
        checkpoint.save()
        raise _cause(error) from None
    checkpoint.finished = True
    checkpoint.save()
    for folder in folders:
        remove_drafts(folder)


def _written_shards(
    data: Any, job: Job, checkpoint: Checkpoint, done: list[int], actors: Any, size: int, *, readers: int
) -> Any:
    """A data set that writes the shards after `done` as it runs, and holds their summaries."""
    after = _NONE_DONE if job.is_grouped else done  # a problem's other rows may be in shards that are done
    files = [{"file": i, "path": str(path)} for i, path in enumerate(job.files) if i >= after[0]]
    shards = data.from_items(files, override_num_blocks=len(files) or 1).map_batches(
        partial(_read_shards, working_folder=Path.cwd(), columns=job.columns, size=size, done=after),
        batch_size=None,
        compute=data.TaskPoolStrategy(size=readers),
        num_cpus=0,  # reading is light work, so that actors can have all the cores
    )
    if job.is_grouped and checkpoint.groups:
        shards = decided_shards(shards, job, checkpoint.groups, shard_rows=size, done=done, actors=actors)
    return shards.map_batches(
        _ShardWriter, fn_constructor_args=(job, Path.cwd()), batch_size=None, compute=actors, num_cpus=1
    )


def _configure(context: Any, job: Job) -> None:
    context.execution_options.preserve_order = True
    if job.is_grouped:
        context.shuffle_strategy = "sort_shuffle_pull_based"  # its groups come out in order
    else:
        context.target_max_block_size = 1  # each shard is a block of its own, and so a task of its own
    context.enable_progress_bars = False
    context.print_on_execution_start = False
    logging.getLogger("ray.data").setLevel(logging.CRITICAL)


def _name(file: int, shard: int) -> str:
    return f"part-{file:06}-{shard:06}"


def _prepare(folders: list[Path], done: list[int]) -> None:
    """Make each folder, with no shard in it but those that the checkpoint counts."""
    for folder in folders:
        if done[1] >= 0 and not any(folder.glob(f"{_name(*done)}.*")):
            raise InputError(f"Cannot resume: {folder} has lost shards. Delete it to start again.")
        folder.mkdir(exist_ok=True)
        for shard in folder.glob("part-??????-??????.*"):
            if done[1] < 0 or shard.name.partition(".")[0] > _name(*done):
                shard.unlink()


def _retype_shards(outputs: list[Output]) -> None:
    """A folder of Parquet is read as one table, so older shards need the fields that reports have gained."""
    for output in outputs:
        if output.path and output.format == ".parquet":
            for shard in sorted(output.path.glob("part-??????-??????.parquet")):
                rows = require("pyarrow.parquet", "tables").read_table(shard).to_pylist()
                write_whole(shard, output.encode(rows))


def _change_folder(working_folder: Path) -> None:
    """Enter the driver's folder, if this node has it, so that relative paths stay as messages show them."""
    if working_folder.is_dir():
        os.chdir(working_folder)


def _read_shards(
    block: Block, working_folder: Path, columns: Columns, size: int, done: list[int]
) -> Iterator[Block]:
    _change_folder(working_folder)
    for file, path in zip(block["file"], block["path"], strict=True):
        for shard, rows in enumerate(chunked(([row] for row in read_rows(path, columns)), size)):
            if [file, shard] > done:
                yield {"file": [file], "shard": [shard], "rows": [pickle.dumps(rows)]}


class _ShardWriter:
    """An actor that verifies and writes shards. It loads the model once, as the job is unpickled."""

    def __init__(self, job: Job, working_folder: Path) -> None:
        _change_folder(working_folder)
        self._job = job

    def __call__(self, block: Block) -> Iterator[Block]:
        for file, shard, rows in zip(block["file"], block["shard"], block["rows"], strict=True):
            finish = self._job.encode if self._job.is_grouped else self._job.process
            batches, summary = finish(pickle.loads(rows))
            for output, batch in zip(self._job.outputs, batches, strict=True):
                if output.path:
                    write_whole(output.path / f"{_name(file, shard)}{output.extension}", batch)
            yield {"file": [file], "shard": [shard], "summary": [pickle.dumps(summary)]}


def _cause(error: BaseException) -> BaseException:
    """Our own error, or the disk's, out of the layers that Ray wraps it in."""
    while inner := getattr(error, "cause", None) or error.__cause__:
        error = inner
        if isinstance(error, AtomGraphError | OSError | MemoryError):
            return error
    return WorkerError(f"Ray gave up: {str(error).strip().splitlines()[-1]}")
