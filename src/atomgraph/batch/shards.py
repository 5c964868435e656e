"""Files that appear whole or not at all, so that when Ray repeats a dead actor's work no row is doubled."""

from pathlib import Path
from typing import Any
from uuid import uuid4

from atomgraph.records.writers import Output

Block = dict[str, Any]
"""A batch of Ray Data, by column."""


def write_whole(path: Path, batch: bytes) -> None:
    draft = path.with_name(f".draft-{uuid4().hex}{''.join(path.suffixes)}")
    Output(draft).write(batch)
    draft.replace(path)


def remove_drafts(folder: Path) -> None:
    for draft in folder.glob(".draft-*"):
        draft.unlink()
