"""Options that several commands share. Each group reaches its command as one argument."""

import os
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from atomgraph.cli import judging
from atomgraph.cli.failures import escaped
from atomgraph.records import Columns
from atomgraph.verifier import Verifier

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]


def notice(text: str) -> None:
    """Tell the user something, on stderr."""
    click.echo(escaped(text), err=True)


def option_group(name: str, build: Callable[..., Any], **options: Decorator) -> Decorator:
    """Add `options` to a command, which receives `build(**values)` as its argument `name`."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def gathered(**arguments: Any) -> Any:
            values = {key: arguments.pop(key) for key in options}
            return command(**arguments, **{name: build(**values)})

        decorated: Command = gathered
        for option in reversed(options.values()):
            decorated = option(decorated)
        return decorated

    return decorate


inputs_argument = click.argument("inputs", nargs=-1, required=True, metavar="FILES...")
"""Files, folders, globs, or `-` for stdin."""

consensus_option = click.option(
    "--consensus", is_flag=True, help="Verify each problem's rows together, wherever they stand."
)

new_model_option = click.option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    required=True,
    help="A new folder for the model, which --model then loads.",
)


def column_options(*, labelled: bool = False, scored: bool = True) -> Decorator:
    """Gives the command `columns`, for `read_rows`."""

    def column(role: str, help: str, *, multiple: bool = False) -> Decorator:
        flag = f"--{role.replace('_', '-')}-column"
        return click.option(flag, f"{role}_column", metavar="NAME", multiple=multiple, help=help)

    def build(
        solution_column: tuple[str, ...], requests: tuple[str, ...], thinking_open: bool, **names: str | None
    ) -> Columns:
        roles = {key.removesuffix("_column"): name for key, name in names.items()}
        return Columns(solutions=solution_column, requests=requests, thinking_open=thinking_open, **roles)

    options = {
        "problem_column": column("problem", "The problem's column. A dot leads into nested data."),
        "solution_column": column("solution", "The solution's column. Repeat it for several.", multiple=True),
        "reference_column": column("reference", "A column with a worked solution or the right answer."),
        "step_scores_column": column(
            "step_scores", "A column with another judge's score for each step, or for the solution."
        ),
        "requests": click.option(
            "--requests", metavar="FILE", multiple=True, help="The requests that OpenAI Batch output answers."
        ),
        "thinking_open": click.option(
            "--thinking-open", is_flag=True, help="Prompts opened a think block, so a solution must close it."
        ),
    }
    if not scored:
        del options["step_scores_column"]
    if labelled:
        options["correct_column"] = column("correct", "A column that is true for right solutions.")
        options["first_error_column"] = column(
            "first_error", "A column with the first wrong step from 0, or -1."
        )
    return option_group("columns", build, **options)


judge_options = option_group("judge", judging.choose_judge, **judging.OPTIONS)
"""Gives the command `judge`, a `Judging`."""


def _verifier(judge: judging.Judging, **options: Any) -> Verifier:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy's threads would only slow the start
    verifier = Verifier(**options, **judge._asdict())
    fitted_for = verifier._consultant.fitted_for
    if verifier.judge and fitted_for and fitted_for != verifier.judge.name:
        notice(f"The model was calibrated for the judge {fitted_for}, and not for {verifier.judge.name}.")
    return verifier


verifier_options = option_group(
    "verifier",
    _verifier,
    model=click.option(
        "--model",
        metavar="FOLDER|NAME",
        help="A model's folder, or the shipped model's name.",
    ),
    threshold=click.option(
        "--threshold",
        type=click.FloatRange(0, 1),
        help="Call scores below this suspect. [default: the model's]",
    ),
    checks_only=click.option("--checks-only", is_flag=True, help="Run the exact checks without the model."),
    judge=judge_options,
)
"""Gives the command `verifier`."""
