"""`atomgraph rerank`: the best of each problem's solutions."""

from pathlib import Path

import click

from atomgraph.batch.job import Job
from atomgraph.cli.options import column_options, inputs_argument, verifier_options
from atomgraph.cli.running import OUTPUT, Runner, brief_option, run_options
from atomgraph.records import Columns
from atomgraph.records.sources import find_files
from atomgraph.records.writers import Output
from atomgraph.render.counting import counted
from atomgraph.verifier import Verifier


@click.command("rerank")
@inputs_argument
@click.option("-o", "--output", type=OUTPUT, help="The chosen rows with their reports. [default: stdout]")
@brief_option
@column_options()
@verifier_options
@run_options()
def command(
    inputs: tuple[str, ...],
    output: Path | None,
    brief: bool,
    columns: Columns,
    verifier: Verifier,
    runner: Runner,
) -> None:
    """Group the rows of FILES by problem, and write the best of each.

    A problem's rows may be anywhere in FILES. The choice is a vote over equal answers, weighted by score.
    """
    job = Job(
        verifier=verifier,
        files=find_files(inputs),
        columns=columns,
        output=Output(output),
        rerank=True,
        brief=brief,
    )
    summary = runner.run(job, inputs)
    runner.tell(f"Chose a solution for {counted(summary.kept, 'problem')}.")
