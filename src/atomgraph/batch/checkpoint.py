"""How far a run has come, kept in a hidden file beside its output."""

import json
import operator
import shutil
import time
from pathlib import Path
from typing import Any

from atomgraph import __version__
from atomgraph.batch.destinations import is_stream
from atomgraph.batch.job import Job
from atomgraph.batch.run_identity import input_digests, judge_of, model_of, options_from_format_1, options_of
from atomgraph.batch.summary import Summary
from atomgraph.drafts import draft_of
from atomgraph.errors import InputError
from atomgraph.records.sources import find_files
from atomgraph.report import JudgeOutcome

_VERSION = 2
_SECONDS_APART = 1.0


class Checkpoint:
    """A run's saved progress: its `summary`, and a `position` whose meaning is up to the engine.

    A run that reads or writes a pipe cannot be repeated, so its checkpoint has no `path` and is never saved.

    Attributes:
        job: What to run. After `start`, it counts the calls to a judge that were made before.
        groups: A folder for the outcomes of problems whose rows may not be written yet.
        release: The version of AtomGraph that began the run.
        retired_model: The model that began the run, if it is no longer shipped and ours takes over.
    """

    def __init__(self, job: Job, shard_rows: int | None = None) -> None:
        self.job, self.release = job, __version__
        self.retired_model: str | None = None
        self.summary = job.new_summary()
        self.position: list[int] = []
        self.finished = False
        self.saved_rows: int | None = None
        self.path = _path(job)
        self.groups = self.path and self.path.with_suffix(".groups")
        self._sharded = shard_rows is not None
        self._identity = {
            "input": input_digests(job) if self.path else [],
            "model": model_of(job),
            "judge": judge_of(job),
            "options": options_of(job, shard_rows),
        }
        self._saved_at = 0.0

    def start(self, *, resume: bool) -> None:
        """Take up the saved run, or make sure that starting afresh would not destroy one."""
        if not self.path:
            if resume:
                raise InputError("--resume needs files to read and to write, not pipes.")
            return
        if saved := _read(self.path):
            self._take_up(saved, resume)
        if self.saved_rows is None:
            self._forget_groups()

    def _take_up(self, saved: dict[str, Any], resume: bool) -> None:
        changed = [part for part, now in self._identity.items() if saved["identity"].get(part) != now]
        model_id, threshold = saved["identity"]["model"]
        if is_retired := "model" in changed and self.job.verifier._succeeds(model_id, threshold):
            changed.remove("model")
        if "judge" in changed and _judge_never_answered(saved):  # so a wrong model's name can be put right
            changed.remove("judge")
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
            self.job, self.release = self.job.after_calls(summary.judge.asked), saved["release"]
            self.retired_model = model_id if is_retired else None
            self.summary, self.position, self.finished = summary, saved["position"], saved["finished"]
            self.saved_rows = summary.rows
        elif (summary.rows or self.has_groups) and not saved["finished"]:
            raise InputError(
                f"The same run stopped earlier, after {summary.rows:,} rows. "
                f"Add --resume to go on, or delete {self.path} to start again."
            )

    @property
    def has_groups(self) -> bool:
        return self.groups is not None and self.groups.exists()

    def _forget_groups(self) -> None:
        if self.groups and self.has_groups:
            shutil.rmtree(self.groups)

    @property
    def is_inherited(self) -> bool:
        """Whether another release began the run."""
        return self.release != __version__

    @property
    def is_due(self) -> bool:
        return time.monotonic() - self._saved_at >= _SECONDS_APART

    def save(self) -> None:
        """Write the state to its file. All that `position` counts must be on the disk already."""
        if not self.path:
            return
        state = {
            "version": _VERSION,
            "release": self.release,
            "identity": self._identity,
            "position": self.position,
            "finished": self.finished,
            "sizes": self._sizes(self.finished),
            "summary": self.summary.to_dict(),
        }
        with draft_of(self.path) as draft:
            draft.write_text(json.dumps(state))
        if self.finished:
            self._forget_groups()
        self.saved_rows = self.summary.rows
        # The first chunk is saved at once, so that even a short run has something to resume.
        self._saved_at = time.monotonic() if self.summary.rows else 0.0

    def _sizes(self, finished: bool) -> list[int]:
        """The bytes in each output, or 1 for a folder of shards."""

        def size(path: Path | None) -> int:
            return 0 if not path or not path.exists() else 1 if path.is_dir() else path.stat().st_size

        return [
            size(output.path if finished or self._sharded else output.spool) for output in self.job.outputs
        ]


def _read(path: Path) -> dict[str, Any]:
    """The saved state in today's format, or nothing if there is none."""
    try:
        saved = json.loads(path.read_text())
    except (FileNotFoundError, ValueError):
        return {}
    match saved:
        case {"version": 1, "identity": identity}:
            saved["release"] = identity["model"].pop()
            identity["options"] = options_from_format_1(identity["options"])
            return dict(saved)
        case {"version": int(version)} if version > _VERSION:
            raise InputError(
                f"{path} is from a later release. Upgrade AtomGraph, or delete it to start again."
            )
        case {"version": int()}:
            return dict(saved)
    return {}


def _judge_never_answered(saved: dict[str, Any]) -> bool:
    had_judge = saved["identity"].get("judge") is not None
    return had_judge and not saved["finished"] and not saved["summary"]["judge"][JudgeOutcome.JUDGED]


def _path(job: Job) -> Path | None:
    sources = [*job.files, *find_files(job.columns.requests)]
    if any(is_stream(file) or not file.is_file() for file in sources):
        return None
    if not job.output.path or any(is_stream(output.path) for output in job.outputs):
        return None
    path = job.output.path.absolute()
    return path.with_name(f".{path.name}.checkpoint")
