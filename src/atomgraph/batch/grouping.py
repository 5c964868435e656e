"""Bringing each problem's rows together, and cutting rows into chunks."""

import pickle
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from hashlib import blake2b
from itertools import groupby
from operator import itemgetter
from typing import TypeVar

from atomgraph.decide.consensus.group_verdict import MAX_GROUP
from atomgraph.errors import AtomGraphError, InputError
from atomgraph.records import Row

Item = TypeVar("Item")


def problem_key(row: Row) -> bytes:
    """A digest of a row's problem, whatever its spacing. A row that has no problem gets one of its own."""
    text = " ".join(row.problem.split()) or f"\0{row.place}"
    return blake2b(text.encode(errors="surrogatepass"), digest_size=16).digest()


def by_problem(rows: Iterable[Row]) -> Iterator[list[Row]]:
    """Runs of adjacent rows that share a problem."""
    return (list(run) for _, run in groupby(rows, problem_key))


class RowStore:
    """Rows on the disk, by their index in the input."""

    def __init__(self, rows: Iterable[Row]) -> None:
        self._store = sqlite3.connect("")  # an unnamed database is private, and vanishes
        with self._explained():
            self._store.execute("CREATE TABLE rows (place INTEGER PRIMARY KEY, problem BLOB, row BLOB)")
            values = ((index, problem_key(row), pickle.dumps(row)) for index, row in enumerate(rows))
            self._store.executemany("INSERT INTO rows VALUES (?, ?, ?)", values)

    def __getitem__(self, index: int) -> Row:
        [stored] = self._store.execute("SELECT row FROM rows WHERE place = ?", [index]).fetchone()
        row: Row = pickle.loads(stored)
        return row

    def groups(self) -> Iterator[list[int]]:
        """The indices of each problem's rows, in order of the problems' first appearance."""
        query = (
            "SELECT min(place) OVER (PARTITION BY problem) AS first, place FROM rows ORDER BY first, place"
        )
        with self._explained():
            for _, run in groupby(self._store.execute(query), itemgetter(0)):
                yield [index for _, index in run]

    def close(self) -> None:
        self._store.close()

    @staticmethod
    @contextmanager
    def _explained() -> Iterator[None]:
        try:
            yield
        except sqlite3.OperationalError as error:
            message = f"Cannot sort the rows in the temporary folder (TMPDIR): {error}."
            raise AtomGraphError(message) from error


def gathered(rows: Iterable[Row]) -> Iterator[Row]:
    """The rows with each problem's together, in order of first appearance."""
    with closing(RowStore(rows)) as store:
        yield from (store[index] for group in store.groups() for index in group)


def check_group_size(first: Row, size: int) -> None:
    if size > MAX_GROUP:
        raise InputError(
            f"{first.place}: {size:,} rows have this problem, and --consensus takes at most {MAX_GROUP:,}. "
            "If they are of different problems, name the right column with --problem-column."
        )


def chunked(runs: Iterable[list[Item]], size: int) -> Iterator[list[Item]]:
    """Chunks of about `size` rows that never split a run. If reading fails, the rows before it come first."""
    chunk: list[Item] = []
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
