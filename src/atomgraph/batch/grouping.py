"""Bringing each problem's rows together, and cutting rows into chunks."""

import pickle
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from hashlib import blake2b
from itertools import groupby

from atomgraph.errors import AtomGraphError
from atomgraph.records import Row


def _problem(row: Row) -> bytes:
    """Spacing does not make a problem another one. A row that has no problem stands alone."""
    text = " ".join(row.problem.split()) or f"\0{row.place}"
    return blake2b(text.encode(errors="surrogatepass"), digest_size=16).digest()


def by_problem(rows: Iterable[Row]) -> Iterator[list[Row]]:
    """Runs of adjacent rows that share a problem."""
    return (list(run) for _, run in groupby(rows, _problem))


def gathered(rows: Iterable[Row]) -> Iterator[Row]:
    """The rows with each problem's together, in order of first appearance. They are sorted on disk."""
    try:
        with closing(sqlite3.connect("")) as store:  # an unnamed database is private, and vanishes
            store.execute("CREATE TABLE rows (problem BLOB, row BLOB)")
            store.executemany(
                "INSERT INTO rows VALUES (?, ?)", ((_problem(r), pickle.dumps(r)) for r in rows)
            )
            order = "SELECT rowid FROM rows ORDER BY min(rowid) OVER (PARTITION BY problem), rowid"
            for index in store.execute(order):
                yield pickle.loads(store.execute("SELECT row FROM rows WHERE rowid = ?", index).fetchone()[0])
    except sqlite3.OperationalError as error:
        raise AtomGraphError(f"Cannot sort the rows in the temporary folder (TMPDIR): {error}.") from error


def chunked(runs: Iterable[list[Row]], size: int) -> Iterator[list[Row]]:
    """Chunks of about `size` rows that never split a run. If reading fails, the rows before it come first."""
    chunk: list[Row] = []
    try:
        for run in runs:
            chunk += run
            if len(chunk) >= size:
                yield chunk
                chunk = []
    except AtomGraphError:
        if chunk:
            yield chunk
        raise
    if chunk:
        yield chunk
