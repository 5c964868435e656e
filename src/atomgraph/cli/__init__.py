"""The command line."""

from atomgraph.cli.commands import main

__all__ = ["main"]
