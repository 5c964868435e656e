"""Files that appear whole or not at all, whenever their writer is stopped."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

_PREFIX = ".draft-"


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """A hidden file to write, with the same suffixes. It replaces `path` unless the block raises."""
    draft = path.with_name(f"{_PREFIX}{uuid4().hex}{''.join(path.suffixes)}")
    try:
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def remove_drafts(folder: Path) -> None:
    """Delete those that a killed process left behind."""
    for draft in folder.glob(f"{_PREFIX}*"):
        draft.unlink()
