"""What `verify`, `filter` and `rerank` share: running a job, showing its progress, and ending it clearly."""

import sys
import threading
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import click

from atomgraph import __version__
from atomgraph.batch.checkpoint import Checkpoint
from atomgraph.batch.destinations import check_destinations
from atomgraph.batch.job import Job
from atomgraph.batch.local import Echo, run_locally
from atomgraph.batch.pool import WorkerError, usable_cores
from atomgraph.batch.summary import Summary
from atomgraph.cli.failures import BAD_PATH, Interrupted, Refused, Stopped, cause_of
from atomgraph.cli.options import Decorator, notice, option_group
from atomgraph.errors import AtomGraphError, JudgeError
from atomgraph.records import read_rows
from atomgraph.render.counting import counted
from atomgraph.report import Verdict

_LOG_SECONDS = 30

OUTPUT = click.Path(path_type=Path, allow_dash=True)

brief_option = click.option(
    "--brief", is_flag=True, help="Leave the graph and the copy of the text out of reports."
)


@dataclass(frozen=True)
class Runner:
    workers: int | None = None
    resume: bool = False
    quiet: bool = False
    engine: str = "local"
    ray_address: str | None = None
    shard_rows: int = 2000

    @property
    def uses_ray(self) -> bool:
        return self.engine == "ray" or self.ray_address is not None

    def tell(self, text: str) -> None:
        if not self.quiet:
            notice(text)

    def run(
        self,
        job: Job,
        inputs: Sequence[str],
        *,
        also_written: Sequence[Path | None] = (),
        echo: Echo | None = None,
    ) -> Summary:
        """Run a job to its end. `echo` shows rows that have no output file, in place of JSONL on stdout."""
        self._check(job, inputs, [*filter(None, also_written)])
        if job.brief and not job.overview:
            job = replace(job, verifier=job.verifier._with(graphs=False))
        checkpoint = Checkpoint(job, self.shard_rows if self.uses_ray else None)
        if self.uses_ray and not checkpoint.path:
            raise click.UsageError("Ray needs files to read, and a folder to write to.")
        checkpoint.start(resume=self.resume)
        if checkpoint.finished:
            self.tell("This run has already finished.")
        else:
            if self.resume:
                self.tell(_where_it_resumes(checkpoint))
            if checkpoint.is_inherited:
                notice(_what_changes(checkpoint))
            self._run_with_progress(checkpoint.job, checkpoint, echo or _to_stdout)
        self._print_counts(checkpoint.summary)
        if 0 < checkpoint.summary.rows == checkpoint.summary.unreadable:
            raise Refused("No row could be read.")
        return checkpoint.summary

    def _check(self, job: Job, inputs: Sequence[str], also_written: Sequence[Path]) -> None:
        outputs = [output.path for output in job.outputs if output.path]
        spools = [output.spool for output in job.outputs if output.spool and output.spool != output.path]
        files, folders = ([], outputs) if self.uses_ray else (outputs + spools, [])
        sources = [*inputs, *map(str, job.columns.requests)]
        check_destinations(sources, [*files, *also_written], folders)

    def _run_with_progress(self, job: Job, checkpoint: Checkpoint, echo: Echo) -> None:
        try:
            with ExitStack() as stack:
                chunks_done = stack.enter_context(closing(self._start(job, checkpoint, echo, stack)))
                show = None
                for _ in chunks_done:
                    # Not before the workers have forked, as the bar has threads.
                    show = show or stack.enter_context(self._progress(job, checkpoint))
                    show()
        except KeyboardInterrupt:
            raise Interrupted(_with_advice("Interrupted.", checkpoint)) from None
        except BrokenPipeError:
            raise
        except (WorkerError, JudgeError, OSError, MemoryError) as error:
            if checkpoint.saved_rows is None and isinstance(error, BAD_PATH):
                raise
            raise Stopped(_with_advice(cause_of(error), checkpoint)) from error

    def _start(
        self, job: Job, checkpoint: Checkpoint, echo: Echo, stack: ExitStack
    ) -> Generator[None, None, None]:
        workers = self.workers
        if job.calls_judge:
            if workers not in (None, 1):
                self.tell(
                    "One worker calls the judge, and keeps its limits. --judge-concurrency sets the pace."
                )
            workers = 1
        if not self.uses_ray:
            return run_locally(
                job, checkpoint, workers=workers or usable_cores(), notify=self.tell, echo=echo
            )

        from atomgraph.batch.on_ray import run_on_ray
        from atomgraph.batch.ray_session import joined_ray, local_ray

        next(read_rows(job.files, job.columns, notify=self.tell), None)  # unusable input stops here
        stack.enter_context(
            joined_ray(self.ray_address) if self.ray_address else local_ray(workers or usable_cores())
        )
        return run_on_ray(job, checkpoint, workers=workers, shard_rows=self.shard_rows)

    @contextmanager
    def _progress(self, job: Job, checkpoint: Checkpoint) -> Iterator[Callable[[], None]]:
        shares_the_screen = job.output.path is None and sys.stdout.isatty()
        if self.quiet or shares_the_screen:
            yield lambda: None
        elif sys.stderr.isatty():
            with _bar(job, checkpoint) as show:
                yield show
        else:
            yield _log(checkpoint)

    def _print_counts(self, summary: Summary) -> None:
        verdicts = ", ".join(f"{summary.count(verdict):,} {verdict}" for verdict in Verdict)
        self.tell(f"{counted(summary.rows, 'row')}: {verdicts}.")
        if summary.judge.rows:
            self.tell(summary.judge.describe())
        for warning in summary.judge.warnings():
            notice(warning)
        if summary.unreadable:
            notice(f"{counted(summary.unreadable, 'row')} could not be read, and so went unchecked:")
            for error in summary.errors:
                notice(f"  {error}")
            if more := summary.unreadable - len(summary.errors):
                notice(f"  and {more:,} more.")


def run_options() -> Decorator:
    """Gives the command `runner`."""
    count = partial(click.option, type=click.IntRange(min=1), metavar="N")
    options = {
        "workers": count("-j", "--workers", help="Processes to use. [default: one a core]"),
        "resume": click.option("--resume", is_flag=True, help="Go on from where the same command stopped."),
        "quiet": click.option("-q", "--quiet", is_flag=True, help="No progress, notices or summary."),
        "engine": click.option(
            "--engine",
            type=click.Choice(["local", "ray"]),
            default="local",
            help="Ray writes folders of shards.",
        ),
        "ray_address": click.option("--ray-address", metavar="HOST:PORT", help="A cluster to join."),
        "shard_rows": count(
            "--shard-rows", default=Runner.shard_rows, show_default=True, help="Input rows a shard."
        ),
    }
    return option_group("runner", Runner, **options)


def _to_stdout(batch: bytes) -> None:
    click.echo(batch, nl=False)


def _where_it_resumes(checkpoint: Checkpoint) -> str:
    done = checkpoint.summary.rows
    if checkpoint.has_groups:
        return f"Resuming after {done:,} rows, with the work on later problems that was saved."
    return f"Resuming after {done:,} rows." if done else "Nothing to resume: starting at row 1."


def _what_changes(checkpoint: Checkpoint) -> str:
    retired = checkpoint.retired_model
    began_with = f" with {retired}, which is no longer shipped" if retired else ""
    return (
        f"AtomGraph {checkpoint.release} began this run{began_with}. The remaining rows get "
        f"{checkpoint.job.verifier.model_id}, with the checks and report fields of {__version__}."
    )


def _with_advice(cause: str, checkpoint: Checkpoint) -> str:
    if checkpoint.saved_rows is None:
        return cause
    return f"{cause} The work on {counted(checkpoint.saved_rows, 'row')} is saved: add --resume to go on."


def _log(checkpoint: Checkpoint) -> Callable[[], None]:
    """Progress for a log file."""
    due = time.monotonic() + _LOG_SECONDS

    def show() -> None:
        nonlocal due
        if time.monotonic() > due:
            notice(f"{checkpoint.summary.rows:,} rows so far.")
            due = time.monotonic() + _LOG_SECONDS

    return show


@contextmanager
def _bar(job: Job, checkpoint: Checkpoint) -> Iterator[Callable[[], None]]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn

    columns = (BarColumn(), TaskProgressColumn(), "{task.completed:,} rows", TimeRemainingColumn())
    with Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False, refresh_per_second=4
    ) as bar:
        task = bar.add_task("", total=None, completed=checkpoint.summary.rows)

        def count() -> None:
            with suppress(AtomGraphError, OSError):  # the run itself will report it
                bar.update(task, total=sum(1 for _ in read_rows(job.files, job.columns)))

        if checkpoint.path:  # so the input can be read twice
            threading.Thread(target=count, daemon=True).start()
        yield lambda: bar.update(task, completed=checkpoint.summary.rows)
