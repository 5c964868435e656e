"""Files that appear whole or not at all, so that when Ray repeats a dead actor's work no row is doubled."""

from pathlib import Path
from typing import Any

from atomgraph.drafts import draft_of
from atomgraph.records.writers import Output

Block = dict[str, Any]
"""A batch of Ray Data, by column."""


def write_whole(path: Path, batch: bytes) -> None:
    with draft_of(path) as draft:
        Output(draft).write(batch)
