"""Checks, before any work, that each output can be written and would destroy no input."""

import os
import stat
import sys
from collections.abc import Sequence
from contextlib import suppress
from fnmatch import fnmatch
from pathlib import Path
from typing import TextIO

from atomgraph.errors import InputError
from atomgraph.records.sources import STDIN, find_files, holds_rows


def is_stream(path: Path | None) -> bool:
    """Whether a path is stdout, a pipe or a device."""
    if path is None or path.absolute().parent in (Path("/dev"), Path("/dev/fd")):
        return True
    return path.exists() and not (path.is_file() or path.is_dir())


def check_destinations(inputs: Sequence[str], files: Sequence[Path], folders: Sequence[Path] = ()) -> None:
    """Raise `InputError` if `files` or `folders` cannot be written, or would harm the user's `inputs`."""
    sources = find_files(inputs)
    identities = {_identity(source) for source in sources} - {None}
    if _stream_identity(sys.stdout) in identities:
        raise InputError("stdout goes to an input file. Send it elsewhere.")
    seen: set[object] = set()
    for path in [*(file for file in files if not is_stream(file)), *folders]:
        identity = _identity(path) or path.resolve()
        if identity in identities:
            raise InputError(f"{path} is an input, and is never overwritten. Choose another output.")
        if identity in seen:
            raise InputError(f"{path} is named for two outputs.")
        seen.add(identity)
        if not path.absolute().parent.is_dir():
            raise InputError(f"Cannot write {path}: there is no folder {path.parent}.")
        if path.exists() and path.is_dir() != (path in folders):
            raise InputError(f"Cannot write {path}: it is {'a folder' if path.is_dir() else 'not a folder'}.")
        if holds_rows(path) or path in folders:
            for name in inputs:
                if _would_match(Path(name), path):
                    raise InputError(f"{path} would be read back as part of {name}. Write it elsewhere.")
    for folder in folders:
        if inside := [source for source in sources if source.resolve().parent == folder.resolve()]:
            raise InputError(f"{folder} holds the input {inside[0]}. Choose another output.")


def _identity(path: Path) -> tuple[int, int] | None:
    """A key that is the same for every name of a file, links and a redirected stdin among them."""
    if path == STDIN:
        return _stream_identity(sys.stdin)
    return (path.stat().st_dev, path.stat().st_ino) if path.is_file() else None


def _stream_identity(stream: TextIO) -> tuple[int, int] | None:
    with suppress(OSError, ValueError):
        if stat.S_ISREG((status := os.fstat(stream.fileno())).st_mode):
            return status.st_dev, status.st_ino
    return None


def _would_match(source: Path, path: Path) -> bool:
    if source.is_dir():
        return path.resolve().is_relative_to(source.resolve())
    is_at_depth = "**" in source.parts or len(path.absolute().parts) == len(source.absolute().parts)
    return not source.exists() and is_at_depth and fnmatch(str(path.absolute()), str(source.absolute()))
