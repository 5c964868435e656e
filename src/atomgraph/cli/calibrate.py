"""`atomgraph calibrate`: fit the score and threshold to the user's own labels."""

from math import isnan
from pathlib import Path

import click

from atomgraph.cli.judging import Judging
from atomgraph.cli.options import column_options, inputs_argument, judge_options, new_model_option, notice
from atomgraph.records import Columns, read_rows


@click.command("calibrate")
@inputs_argument
@new_model_option
@click.option(
    "--false-alarm-rate",
    type=click.FloatRange(0, 1, min_open=True, max_open=True),
    default=0.1,
    show_default=True,
    help="The share of right solutions that may be flagged.",
)
@click.option(
    "--model",
    metavar="FOLDER|NAME",
    help="Start from this model in place of the default one.",
)
@column_options(labelled=True)
@judge_options
def command(
    inputs: tuple[str, ...],
    output: Path,
    false_alarm_rate: float,
    model: str | None,
    columns: Columns,
    judge: Judging,
) -> None:
    """Fit the score and threshold to a few hundred labelled solutions.

    With a judge, also fit how much it counts. It is asked about every solution, whatever is sure enough.
    """
    from atomgraph.evaluation.labelled_rows import labelled
    from atomgraph.evaluation.recalibration import recalibrate
    from atomgraph.model.bundle import DEFAULT_MODEL
    from atomgraph.model.names import find_model

    if columns.reference:
        raise click.UsageError("A reference settles the verdict without the score, so calibrate without one.")
    if isnan(false_alarm_rate):
        raise click.UsageError("--false-alarm-rate must be a number.")
    examples = labelled(read_rows(inputs, columns, labelled=True, notify=notice), notice)
    before, after = recalibrate(
        find_model(model) or DEFAULT_MODEL, examples, output, false_alarm_rate, *judge, notice
    )
    click.echo(f"{f'On these {len(examples):,} solutions':<28}{'before':>8}{'after':>8}")
    for name, old, new in zip(before._fields, before, after, strict=True):
        click.echo(f"{name.replace('_', ' ').capitalize():<28}{old:8.3f}{new:8.3f}")
    notice(f"Use it with --model {output}. To confirm the figures, run `atomgraph evaluate` on other labels.")
