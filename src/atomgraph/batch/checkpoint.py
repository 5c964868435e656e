"""How far a run has come, kept in a hidden file beside its output."""

import hashlib
import json
import operator
import os
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

from atomgraph.batch.destinations import is_stream
from atomgraph.batch.job import Job
from atomgraph.batch.summary import Summary
from atomgraph.errors import InputError
from atomgraph.records.sources import find_files

_VERSION = 1
_SECONDS_APART = 1.0


class Checkpoint:
    """`summary` and `position` describe the same moment. What `position` counts is up to the engine.

    A run that reads or writes a pipe cannot be repeated, so its checkpoint has no `path` and is never saved.
    """

    def __init__(self, job: Job, shard_rows: int | None = None) -> None:
        self.summary = job.new_summary()
        self.position: list[int] = []
        self.finished = False
        self.saved_rows: int | None = None
        self.path = _path(job)
        self._outputs, self._sharded = job.outputs, shard_rows is not None
        self._identity = _identity(job, shard_rows) if self.path else {}
        self._saved_at = 0.0

    def start(self, *, resume: bool) -> None:
        """Take up the saved run, or make sure that starting afresh would not destroy one."""
        if not self.path:
            if resume:
                raise InputError("--resume needs files to read and to write, not pipes.")
            return
        if not (saved := self._read(self.path)):
            return
        changed = [part for part, now in self._identity.items() if saved["identity"][part] != now]
        if resume and changed:
            raise InputError(
                f"Cannot resume: the {' and the '.join(changed)} changed since the run began. "
                "Run without --resume to start again."
            )
        # A stopped run may have written past its checkpoint.
        is_intact = operator.eq if saved["finished"] else operator.ge
        if changed or not all(map(is_intact, self._sizes(saved["finished"]), saved["sizes"])):
            return
        summary = Summary.from_dict(saved["summary"])
        if resume:
            self.summary, self.position, self.finished = summary, saved["position"], saved["finished"]
            self.saved_rows = summary.rows
        elif summary.rows and not saved["finished"]:
            raise InputError(
                f"The same run stopped earlier, after {summary.rows:,} rows. "
                f"Add --resume to go on, or delete {self.path} to start again."
            )

    @property
    def is_due(self) -> bool:
        return time.monotonic() - self._saved_at >= _SECONDS_APART

    def save(self) -> None:
        """Call it only when all that `position` counts is on the disk."""
        if not self.path:
            return
        state = {
            "version": _VERSION,
            "identity": self._identity,
            "position": self.position,
            "finished": self.finished,
            "sizes": self._sizes(self.finished),
            "summary": self.summary.to_dict(),
        }
        draft = self.path.with_suffix(".new")
        try:
            with draft.open("w") as file:
                file.write(json.dumps(state))
                file.flush()
                os.fsync(file.fileno())
            draft.replace(self.path)
        finally:
            draft.unlink(missing_ok=True)
        self.saved_rows = self.summary.rows
        # The first chunk is saved at once, so that even a short run has something to resume.
        self._saved_at = time.monotonic() if self.summary.rows else 0.0

    def _sizes(self, finished: bool) -> list[int]:
        """The bytes in each output, or 1 for a folder of shards."""

        def size(path: Path | None) -> int:
            return 0 if not path or not path.exists() else 1 if path.is_dir() else path.stat().st_size

        return [size(output.path if finished or self._sharded else output.spool) for output in self._outputs]

    @staticmethod
    def _read(path: Path) -> dict[str, Any]:
        try:
            saved = json.loads(path.read_text())
        except (FileNotFoundError, ValueError):
            return {}
        return saved if isinstance(saved, dict) and saved.get("version") == _VERSION else {}


def _path(job: Job) -> Path | None:
    sources = [*job.files, *find_files(job.columns.requests)]
    if any(is_stream(file) or not file.is_file() for file in sources):
        return None
    if not job.output.path or any(is_stream(output.path) for output in job.outputs):
        return None
    path = job.output.path.absolute()
    return path.with_name(f".{path.name}.checkpoint")


def _identity(job: Job, shard_rows: int | None) -> dict[str, Any]:
    """Everything that decides what the output holds."""
    from importlib.metadata import version  # slow, and a single solution has no need of it

    outputs = [output.path and output.path.name for output in job.outputs]
    rule = sorted(map(str, job.keep)), job.min_score, job.rerank
    form = outputs, shard_rows, job.brief, job.overview
    return {
        "input": [*map(_digest, [*job.files, *find_files(job.columns.requests)])],
        "model": [job.verifier.model_id, job.verifier.threshold, version("atomgraph")],
        "options": repr((replace(job.columns, requests=()), rule, form)),
    }


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
