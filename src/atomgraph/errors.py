"""The errors that a user can cause. Each message names the cause and the place."""

from importlib import import_module
from types import ModuleType


class AtomGraphError(Exception):
    """Base of every error that AtomGraph raises on purpose."""


class InputError(AtomGraphError, ValueError):
    """A file, row or argument cannot be used."""


class ModelError(AtomGraphError):
    """A model folder is missing, damaged, or made for other features."""


class JudgeError(AtomGraphError):
    """A judge cannot be used at all: its key, URL or model is wrong. What it answered before is kept."""


class MissingExtraError(AtomGraphError, ImportError):
    """A feature needs packages that the base install leaves out."""


def require(module: str, extra: str) -> ModuleType:
    """Import `module`, or say which extra brings the package that it lacks."""
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"This needs the '{extra}' extra ({error.name} is not installed). "
            f'In a clone of AtomGraph, run: pip install ".[{extra}]"'
        ) from error
