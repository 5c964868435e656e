"""`atomgraph evaluate`: measure a verifier against labels."""

from __future__ import annotations

import sys
from math import isnan
from pathlib import Path
from typing import TYPE_CHECKING

import click
import orjson
from rich import box
from rich.console import Console
from rich.table import Column, Table

from atomgraph.batch.destinations import check_destinations
from atomgraph.cli.options import column_options, consensus_option, inputs_argument, notice, verifier_options
from atomgraph.errors import require
from atomgraph.records import Columns, read_rows

if TYPE_CHECKING:
    from atomgraph.evaluation.bootstrap import Estimate
    from atomgraph.evaluation.judge_curve import JudgeFigures
    from atomgraph.evaluation.scoreboard import Comparison
    from atomgraph.verifier import Verifier

_METHODS = {
    "atomgraph": "AtomGraph",
    "checks_only": "Checks only",
    "length_only": "Length only",
    "constant": "Constant",
}
_JUDGE_FIGURES = ("first_error_f1", "accuracy", "false_alarms", "auc")
_PLOT_FORMATS = (".png", ".svg", ".pdf")


@click.command("evaluate")
@inputs_argument
@click.option("--json", "as_json", is_flag=True, help="Print JSON in place of the tables.")
@click.option(
    "--plot",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Draw accuracy against the share asked of a judge: .png, .svg or .pdf.",
)
@consensus_option
@column_options(labelled=True)
@verifier_options
def command(
    inputs: tuple[str, ...],
    as_json: bool,
    plot: Path | None,
    consensus: bool,
    columns: Columns,
    verifier: Verifier,
) -> None:
    """Measure the verifier on labelled solutions, beside baselines."""
    from atomgraph.evaluation.labelled_rows import labelled
    from atomgraph.evaluation.scoreboard import compare

    if plot:  # before the judge is paid
        if not verifier.judge or plot.suffix.lower() not in _PLOT_FORMATS:
            raise click.UsageError(
                "--plot needs --step-scores-column or --judge-url, and a name ending in .png, .svg or .pdf."
            )
        check_destinations(inputs, [plot])
        require("atomgraph.evaluation.plot", "plot")
    examples = labelled(read_rows(inputs, columns, labelled=True, notify=notice), notice)
    with click.progressbar(length=len(examples), file=sys.stderr, hidden=not sys.stderr.isatty()) as progress:
        comparison = compare(examples, verifier, progress.update, consensus=consensus)
    if as_json:
        click.echo(orjson.dumps(comparison.to_dict(), option=orjson.OPT_INDENT_2))
    else:
        _print(comparison, Console(highlight=False))
    if comparison.judge:
        for line in (comparison.judge.tally.describe(), *comparison.judge.tally.warnings()):
            notice(line)
        if plot:
            require("atomgraph.evaluation.plot", "plot").draw(comparison.judge, plot)


def _print(comparison: Comparison, console: Console) -> None:
    verdicts = ", ".join(f"{count:,} {verdict}" for verdict, count in comparison.verdicts.items())
    console.print(f"Labels: {comparison.right:,} right, {comparison.wrong:,} wrong.\nVerdicts: {verdicts}.")
    console.print(f"Model {comparison.model}, threshold {comparison.threshold:.3g}.", markup=False)

    table = _table("Percent, 95% interval", *_METHODS.values())
    for figure in comparison.methods["atomgraph"]:
        estimates = [comparison.methods[method][figure] for method in _METHODS]
        if not all(isnan(estimate.value) for estimate in estimates):
            table.add_row(_heading(figure), *map(_cell, estimates))
    console.print(table)
    console.print("Precision, recall and F1 are those of flagging wrong solutions.", style="dim")

    if comparison.selection:
        table = _table(f"Choosing a solution for {comparison.problems_with_several:,} problems", "Right")
        for method, estimate in comparison.selection.items():
            table.add_row(_heading(method), _cell(estimate))
        console.print(table)
    if comparison.judge:
        _print_judge(comparison.judge, console)


def _print_judge(judge: JudgeFigures, console: Console) -> None:
    def cells(point: dict[str, float]) -> list[str]:
        return ["n/a" if isnan(point[name]) else f"{100 * point[name]:.1f}" for name in _JUDGE_FIGURES]

    table = _table("Judge asked", "Sure enough", *map(_heading, _JUDGE_FIGURES))
    for point in judge.curve:
        level = "" if isnan(point["sure_enough"]) else f"{point['sure_enough']:g}"
        table.add_row(f"{point['share_asked']:.0%}", level, *cells(point))
    for point, which in zip(judge.alone, ("Alone,", "Alone, best"), strict=False):
        table.add_row(f"{which} {point['threshold']:.2f}", "", *cells(point))
    console.print(table)
    if judge.alone:
        console.print("Alone, the judge names the first step that scores below a threshold.", style="dim")
    else:
        console.print("For the whole curve, use --judge-sure-enough 1 and no cap on calls.", style="dim")


def _table(corner: str, *headings: str) -> Table:
    columns = (Column(heading, justify="right", overflow="fold") for heading in headings)
    return Table(corner, *columns, box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)


def _heading(name: str) -> str:
    return name.replace("_", " ").capitalize().replace("Auc", "AUC").replace("f1", "F1")


def _cell(estimate: Estimate) -> str:
    if isnan(estimate.value):
        return "[dim]n/a[/]"
    interval = f"{100 * estimate.low:.0f}–{100 * estimate.high:.0f}"
    return f"{100 * estimate.value:.1f} [dim]{interval:>6}[/]"
