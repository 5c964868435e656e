"""How a command that cannot go on ends: with a plain message, and an exit status that tells the cause."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from atomgraph.errors import AtomGraphError

_CLOSED_PIPE = 141  # what a shell reports for SIGPIPE
BAD_PATH = (FileNotFoundError, PermissionError, IsADirectoryError, NotADirectoryError, FileExistsError)


class _Failure(click.ClickException):
    def __init__(self, message: str) -> None:
        super().__init__("\n".join(map(escaped, message.split("\n"))))


class Refused(_Failure):
    """The input or the arguments cannot be used."""

    exit_code = 2


class Stopped(_Failure):
    """The machine got in the way, so the same command may work later."""

    exit_code = 3


class Interrupted(_Failure):
    exit_code = 130


@contextmanager
def ending_clearly() -> Iterator[None]:
    try:
        yield
    except (BrokenPipeError, SystemExit) as error:
        # Click and Rich would both exit with 1, which is the status of --fail-on.
        if not isinstance(error, BrokenPipeError) and not isinstance(error.__context__, BrokenPipeError):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the last flush fails too
        sys.exit(_CLOSED_PIPE)
    except (AtomGraphError, *BAD_PATH) as error:
        raise Refused(cause_of(error)) from error
    except (OSError, MemoryError) as error:
        raise Stopped(cause_of(error)) from error


def cause_of(error: BaseException) -> str:
    if isinstance(error, MemoryError):
        return "There is not enough memory."
    if not isinstance(error, OSError) or not error.strerror:
        return str(error)
    return f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}."


def escaped(text: str) -> str:
    """The text with control characters spelt out, so that a name in it cannot drive the terminal."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


def write_text(path: Path, text: str) -> None:
    """Write a page or a summary, once the work is done."""
    try:
        path.write_text(text, encoding="utf-8", errors="replace")
    except OSError as error:
        raise Stopped(f"Cannot write {path}: {error.strerror}.") from error
