"""`atomgraph train`: labelled solutions to a model folder."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import click

from atomgraph.cli.options import column_options, inputs_argument, new_model_option, notice
from atomgraph.errors import InputError, require
from atomgraph.records import Columns
from atomgraph.training.run_record import default_settings
from atomgraph.training.settings import Settings

_LOG_LINES = 10  # a stage, where there is no terminal for a bar


@click.command("train")
@inputs_argument
@new_model_option
@click.option(
    "--critiques", metavar="FILE", multiple=True, help="Critiques that confirm or dispute step labels."
)
@click.option("--epochs", type=click.IntRange(1), help=f"[default: {Settings.epochs}]")
@click.option("--seed", type=click.IntRange(0, 2**31), default=Settings.seed, show_default=True)
@click.option("--device", type=click.Choice(["auto", "cpu", "cuda"]), default="auto", show_default=True)
@click.option("--set", "changes", metavar="NAME=VALUE", multiple=True, help="Change any other setting.")
@click.option("--resume", is_flag=True, help="Go on from the last checkpoint in the folder.")
@column_options(labelled=True)
def command(
    inputs: tuple[str, ...],
    output: Path,
    critiques: tuple[str, ...],
    epochs: int | None,
    seed: int,
    device: str,
    changes: tuple[str, ...],
    resume: bool,
    columns: Columns,
) -> None:
    """Train and calibrate a model on solutions labelled right or wrong."""
    defaults = default_settings(output)
    settings = replace(defaults, epochs=epochs or defaults.epochs, seed=seed).changed(changes)
    has_checkpoint = (output / "checkpoint").is_dir()
    if resume and not has_checkpoint:
        raise InputError(f"{output} has no checkpoint to resume from.")
    if not resume and output.exists() and any(output.iterdir()):
        raise InputError(f"{output} is not empty. Choose a new folder{', or add --resume' * has_checkpoint}.")
    run = require("atomgraph.training.pipeline", "train")
    from atomgraph.training.question_files import file_hashes, gather

    questions = gather(inputs, columns, critiques, notice)
    try:
        with _progress() as progress:
            manifest = run.train(
                questions, file_hashes(inputs + critiques), output, settings, device, progress
            )
    except KeyboardInterrupt:
        notice("Stopped. The same command with --resume goes on from the last checkpoint.")
        raise SystemExit(130) from None
    figures = manifest.training["held_out"]
    click.echo(
        f"On {figures['solutions']:,} solutions of held-out problems: AUC {figures['auc']:.3f}, "
        f"calibration error {figures['calibration_error']:.3f}."
    )
    notice(f"Use it with --model {output}.")


@contextmanager
def _progress() -> Iterator[Callable[[str, int, int], None]]:
    from rich.console import Console
    from rich.progress import Progress, TaskID

    console, tasks = Console(stderr=True), dict[str, TaskID]()
    with Progress(console=console, disable=not console.is_terminal) as bars:

        def show(stage: str, done: int, total: int) -> None:
            if stage not in tasks:
                tasks[stage] = bars.add_task(stage, total=total, completed=done)
            bars.update(tasks[stage], completed=done)
            if done and bars.disable and _LOG_LINES * done // total > _LOG_LINES * (done - 1) // total:
                notice(f"{stage}: {done:,} of {total:,}")

        yield show
