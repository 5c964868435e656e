"""The `atomgraph` command. Each subcommand is the `command` of the module that bears its name."""

import atexit
import gc
from importlib import import_module
from typing import Any

import click

from atomgraph import __version__
from atomgraph.batch.pool import collect_garbage_rarely
from atomgraph.cli.failures import ending_clearly

_COMMANDS = (
    "verify",
    "grade",
    "filter",
    "rerank",
    "rules",
    "evaluate",
    "calibrate",
    "serve",
    "train",
    "paper",
)


class _Commands(click.Group):
    """Imports only the subcommand that runs, and turns expected errors into one line."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"{__package__}.{cmd_name}").command if cmd_name in _COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        collect_garbage_rarely()
        atexit.register(gc.freeze)  # or Python's last collections add a tenth to a short command
        with ending_clearly():
            return super().invoke(ctx)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
def main() -> None:
    """Verify step-by-step math solutions: find the first error, and say why."""
