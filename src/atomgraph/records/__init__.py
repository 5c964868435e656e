"""Users' files as rows, and rows as files. Every command that takes rows calls `read_rows`."""

from atomgraph.records.reader import read_rows
from atomgraph.records.row import Columns, Label, Row

__all__ = ["Columns", "Label", "Row", "read_rows"]
