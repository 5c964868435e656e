"""`atomgraph verify`: one solution, or files of them."""

import json
import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import click

from atomgraph.batch.destinations import check_destinations
from atomgraph.batch.job import Job
from atomgraph.cli.failures import write_text
from atomgraph.cli.options import column_options, consensus_option, verifier_options
from atomgraph.cli.running import OUTPUT, Runner, brief_option, run_options
from atomgraph.records import Columns
from atomgraph.records.row import REPORT
from atomgraph.records.sources import find_files, read_stdin
from atomgraph.records.writers import Output, to_json
from atomgraph.render.counting import counted
from atomgraph.report import Report, Verdict
from atomgraph.verifier import Verifier

_EXAMPLES = """\b
Examples:
  atomgraph verify --problem "What is 6 times 7?" --solution "6 * 7 = 44"
  atomgraph verify --problem "What is 6 times 7?" < solution.txt
  atomgraph verify shards/ -o checked.jsonl --resume
"""


@click.command("verify", epilog=_EXAMPLES)
@click.argument("inputs", nargs=-1, metavar="[FILES]...")
@click.option("-p", "--problem", help="The problem of a single solution.")
@click.option("-s", "--solution", help="The solution. [default: stdin]")
@click.option("--step", "steps", multiple=True, help="One step of the solution. Repeat it for each.")
@click.option("--reference", help="A worked solution, or just the right answer.")
@click.option(
    "-o", "--output", type=OUTPUT, help="Every row with its report: .jsonl, .json, .csv, .tsv or .parquet."
)
@click.option(
    "-f",
    "--format",
    "form",
    type=click.Choice(["text", "json", "dot", "mermaid"]),
    help="What to print without -o. [default: text, but json for rows sent to a pipe]",
)
@click.option(
    "--html", type=click.Path(path_type=Path), help="Also write a page: the graph, or an overview of files."
)
@click.option(
    "--by",
    metavar="NAME",
    help="In the overview, compare the values of this column, or of atomgraph_mistake.",
)
@click.option(
    "--stepwise", type=click.Path(path_type=Path), help="Also write step labels, as TRL stepwise rows."
)
@click.option("--proved-only", is_flag=True, help="Write only proved step labels to --stepwise.")
@consensus_option
@brief_option
@click.option(
    "--fail-on",
    type=click.Choice([verdict.value for verdict in Verdict if verdict != Verdict.CONSISTENT]),
    multiple=True,
    help="Exit with 1 if any solution has this verdict. Repeat it for several.",
)
@column_options()
@verifier_options
@run_options()
def command(
    inputs: tuple[str, ...],
    problem: str | None,
    solution: str | None,
    steps: tuple[str, ...],
    reference: str | None,
    output: Path | None,
    form: str | None,
    html: Path | None,
    by: str | None,
    stepwise: Path | None,
    proved_only: bool,
    consensus: bool,
    brief: bool,
    fail_on: tuple[str, ...],
    columns: Columns,
    verifier: Verifier,
    runner: Runner,
) -> None:
    """Find the first error in one solution, or in each row of FILES.

    FILES are JSONL, JSON, CSV, TSV, Parquet or xlsx files, gzipped or not; folders; globs; or - for stdin.
    """
    if proved_only and not stepwise:
        raise click.UsageError("--proved-only needs --stepwise.")
    if by and not html:
        raise click.UsageError("--by needs --html.")
    columns = replace(columns, group=by)
    if problem is not None:
        if (
            inputs
            or output
            or stepwise
            or consensus
            or brief
            or runner.resume
            or runner.uses_ray
            or columns != Columns(thinking_open=columns.thinking_open)
        ):
            raise click.UsageError(
                "--problem is for a single solution. It takes no FILES, -o or other option for rows."
            )
        reads_stdin = not steps and solution in (None, "-")
        check_destinations(["-"] if reads_stdin else [], [html] if html else [])
        report = verifier.verify(
            problem, _solution(solution, steps), reference=reference, thinking_open=columns.thinking_open
        )
        _print(report, form or "text")
        if html:
            from atomgraph.render.html import report_page

            write_text(html, report_page(report))
        sys.exit(int(report.verdict in fail_on))

    if solution is not None or steps or reference is not None:
        raise click.UsageError(
            "--solution, --step and --reference need --problem. "
            "For FILES, see --solution-column and --reference-column."
        )
    if not inputs and sys.stdin.isatty():
        raise click.UsageError("Give FILES, or --problem and --solution.")
    destination = Output(output)
    if destination.path and form:
        raise click.UsageError(
            "--format is for what is printed. The name given to -o decides that file's format."
        )
    prints_rows = form == "json" or (not form and (destination.path or not sys.stdout.isatty()))
    inputs = inputs or ("-",)
    job = Job(
        verifier=verifier,
        files=find_files(inputs),
        columns=columns,
        output=destination,
        stepwise=Output(stepwise) if stepwise else None,
        proved_only=proved_only,
        consensus=consensus,
        brief=brief and bool(prints_rows),
        overview=html is not None,
    )
    echo = None if prints_rows else partial(_print_each, form=form or "text")
    summary = runner.run(job, inputs, also_written=[html], echo=echo)
    if stepwise and not proved_only and (unchecked := summary.count(Verdict.UNCHECKED)):
        runner.tell(f"{stepwise} leaves out {counted(unchecked, 'unchecked row')}, for want of step labels.")
    if html and summary.overview:
        write_text(html, summary.overview.page())
    sys.exit(int(any(summary.count(Verdict(verdict)) for verdict in fail_on)))


def _solution(text: str | None, steps: Sequence[str]) -> str | Sequence[str]:
    if steps and text is not None:
        raise click.UsageError("Give --solution or --step, not both.")
    if text is None and not steps and sys.stdin.isatty():
        raise click.UsageError("Give the solution with --solution or --step, or on stdin.")
    return steps or (read_stdin() if text is None or text == "-" else text)


def _print(report: Report, form: str) -> None:
    if form == "json":
        click.echo(to_json(report.to_dict()))
    elif form == "text":
        from rich.console import Console

        from atomgraph.render.terminal import print_report

        print_report(report, Console())
    else:
        diagram = report.to_dot() if form == "dot" else report.to_mermaid()
        click.echo(diagram.rstrip("\n").encode(errors="replace"))


def _print_each(rows: bytes, form: str) -> None:
    for line in rows.splitlines():
        _print(Report.from_dict(json.loads(line)[REPORT]), form)
