"""`atomgraph filter`: split a data set into kept and rejected rows."""

import json
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from atomgraph.batch.job import Job
from atomgraph.batch.summary import Share, Summary
from atomgraph.cli.failures import write_text
from atomgraph.cli.options import column_options, consensus_option, inputs_argument, verifier_options
from atomgraph.cli.running import Runner, brief_option, run_options
from atomgraph.records import Columns
from atomgraph.records.sources import find_files, natural_order
from atomgraph.records.writers import Output
from atomgraph.render.counting import counted
from atomgraph.report import Verdict
from atomgraph.verifier import Verifier

_FILE = click.Path(path_type=Path)
_GROUPS_SHOWN = 20
_BAR_WIDTH = 20


@click.command("filter")
@inputs_argument
@click.option("-o", "--kept", type=_FILE, required=True, help="The file for rows that pass.")
@click.option("--rejected", type=_FILE, help="Also write all other rows.")
@click.option(
    "--keep",
    type=click.Choice([verdict.value for verdict in Verdict]),
    multiple=True,
    help="A verdict that passes. Repeat it for several. [default: consistent; with --min-score, suspect too]",
)
@click.option("--min-score", type=click.FloatRange(0, 1), help="The lowest score that passes.")
@consensus_option
@click.option("--best", type=click.IntRange(min=1), metavar="N", help="Keep at most N rows of each problem.")
@click.option("--pairs", type=_FILE, help="Also write a TRL preference pair for each problem that has one.")
@click.option(
    "--by",
    metavar="NAME",
    help="Also show the keep rate for each value of this column, for each atomgraph_mistake, "
    "or for each atomgraph_departure from a worked reference.",
)
@click.option("--html", type=_FILE, help="Also write an overview of all the rows, as a page.")
@click.option("--stats", type=_FILE, help="Also write the counts as JSON.")
@brief_option
@column_options()
@verifier_options
@run_options()
def command(
    inputs: tuple[str, ...],
    kept: Path,
    rejected: Path | None,
    keep: tuple[str, ...],
    min_score: float | None,
    consensus: bool,
    best: int | None,
    pairs: Path | None,
    by: str | None,
    html: Path | None,
    stats: Path | None,
    brief: bool,
    columns: Columns,
    verifier: Verifier,
    runner: Runner,
) -> None:
    """Keep the sound rows of FILES, and show what kinds of row were kept."""
    if "-" in (str(kept), str(rejected), str(pairs)):
        raise click.UsageError("--kept, --rejected and --pairs must be files.")
    judged = (Verdict.CONSISTENT,) if min_score is None else (Verdict.CONSISTENT, Verdict.SUSPECT)
    job = Job(
        verifier=verifier,
        files=find_files(inputs),
        columns=replace(columns, group=by),
        output=Output(kept),
        rejected=Output(rejected) if rejected else None,
        is_filter=True,
        keep=keep or judged,
        min_score=min_score or 0.0,
        consensus=consensus,
        best=best,
        pairs=Output(pairs) if pairs else None,
        brief=brief,
        overview=html is not None,
    )
    summary = runner.run(job, inputs, also_written=[html, stats])
    if html and summary.overview:
        write_text(html, summary.overview.page())
    tables = _tables(summary)
    if stats:
        write_text(stats, json.dumps(_stats(summary, tables), indent=2) + "\n")
    if not runner.quiet:
        titles = {"verdict": "Verdict", "finding": "Finding", "length": "Words", "group": by or ""}
        _print_tables({titles[name]: shares for name, shares in tables.items() if shares})
        others = summary.rows - summary.kept
        click.echo(f"Kept {summary.kept:,} of {counted(summary.rows, 'row')}, and rejected {others:,}.")
        if uncompared := summary.counts["uncompared"]:
            click.echo(f"Of those, {uncompared:,} failed only as they cannot be compared with the reference.")
        if pairs:
            click.echo(f"Wrote {counted(summary.counts['pairs'], 'preference pair')}.")


def _tables(summary: Summary) -> dict[str, dict[str, Share]]:
    def ordered(name: str, key: Any) -> dict[str, Share]:
        shares = summary.tables[name]
        return {value: shares[value] for value in sorted(shares, key=key)}

    return {
        "verdict": ordered("verdict", list(Verdict).index),
        "finding": ordered("finding", lambda kind: (-summary.tables["finding"][kind].rows, kind)),
        "length": ordered("length", natural_order),
        "group": ordered("group", natural_order),
    }


def _stats(summary: Summary, tables: Mapping[str, Mapping[str, Share]]) -> dict[str, Any]:
    return {
        "schema_version": 1,
        "rows": summary.rows,
        "kept": summary.kept,
        "rejected": summary.rows - summary.kept,
        "unreadable": summary.unreadable,
        "uncompared": summary.counts["uncompared"],
        **({"judge": summary.judge.to_dict()} if summary.judge.rows else {}),
        **{
            f"by_{name}": {value: share._asdict() for value, share in shares.items()}
            for name, shares in tables.items()
        },
    }


def _print_tables(tables: Mapping[str, Mapping[str, Share]]) -> None:
    from rich.console import Console
    from rich.progress_bar import ProgressBar
    from rich.table import Table
    from rich.text import Text

    from atomgraph.render.printable import printable

    console = Console()
    grid = Table.grid(padding=(0, 2))
    grid.add_column(max_width=32, no_wrap=True)
    for _ in range(3):
        grid.add_column(justify="right")
    for title, shares in tables.items():
        grid.add_row(Text(printable(title)), "rows", "kept", "rate", style="bold")
        largest = sorted(shares, key=lambda value: -shares[value].rows)[:_GROUPS_SHOWN]
        for value, (rows, kept) in shares.items():
            if value in largest:
                bar = ProgressBar(rows, kept, _BAR_WIDTH, complete_style="green", finished_style="green")
                label = Text(printable(" ".join(value.split())))
                grid.add_row(label, f"{rows:,}", f"{kept:,}", f"{kept / rows:.0%}", bar)
        if hidden := len(shares) - len(largest):
            grid.add_row(f"{hidden:,} more in --stats", style="dim")
        grid.add_row()
    with console.capture() as shown:
        console.print(grid)
    click.echo(shown.get().encode(console.encoding, "replace"), nl=False)
