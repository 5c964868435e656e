"""`atomgraph paper`: the paper that AtomGraph descends from."""

import os
from functools import partial
from pathlib import Path

import click

from atomgraph.errors import require


def _default_cache() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "atomgraph")


@click.group("paper")
def command() -> None:
    """Reproduce the paper that AtomGraph descends from."""


@command.command(context_settings={"show_default": True})
@click.option(
    "--gsm8k",
    "source",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="GSM8K's train.jsonl. Without it, the file is downloaded from its makers and cached.",
)
@click.option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    required=True,
    help="The folder for report.md, its figures, results.json and model/.",
)
@click.option("--seeds", type=click.IntRange(min=1), default=5, help="How many runs to average.")
@click.option("--problems", type=click.IntRange(min=20), default=1500, help="How many problems to sample.")
@click.option("--epochs", type=click.IntRange(min=1), default=100, help="The most that a network trains for.")
@click.option("--threads", type=click.IntRange(min=1), default=2, help="CPU threads for PyTorch.")
@click.option(
    "--cache",
    type=click.Path(file_okay=False, path_type=Path),
    default=_default_cache,
    show_default="~/.cache/atomgraph",
    help="Where GSM8K and the sentence embeddings are kept.",
)
def reproduce(
    source: Path | None, output: Path, seeds: int, problems: int, epochs: int, threads: int, cache: Path
) -> None:
    """Rebuild every table and figure of the paper. Needs the 'train' extra."""
    reproduction = require("atomgraph.paper.reproduce", "train")
    from atomgraph.paper import gsm8k, writeup

    announce = partial(click.echo, err=True)
    results = reproduction.reproduce(
        source or gsm8k.fetch(cache),
        output,
        problems=problems,
        seeds=seeds,
        epochs=epochs,
        threads=threads,
        cache=cache,
        announce=announce,
    )
    click.echo(writeup.main_table(results))
    announce(f"The full report is {output / 'report.md'}")
