"""Deciding rows a problem at a time, and giving them back in the order of the input.

A row may have to wait for the end of the run before its turn to be written. So outcomes are saved as they
come, and a resumed run decides only the problems that have none.
"""

import errno
import sqlite3
from collections.abc import Generator, Iterator
from contextlib import closing
from itertools import count, takewhile
from pathlib import Path

from atomgraph.batch.choosing import DecidedRow
from atomgraph.batch.grouping import RowStore, chunked
from atomgraph.batch.job import Job, Result
from atomgraph.batch.pool import ordered_map
from atomgraph.records import Row


def results_in_input_order(
    job: Job, rows: RowStore, done: int, folder: Path | None, *, size: int, workers: int
) -> Generator[Result, None, None]:
    """For the rows from `done` on, in chunks of at most `size`. Outcomes are saved in `folder`, if given."""
    try:
        with closing(_Saved(folder)) as saved:
            job = job.after_calls(saved.calls_from(done))
            groups = (group for group in rows.groups() if group[-1] >= done and not saved.get(group[-1]))
            tasks = chunked(([(index, rows[index]) for index in group] for group in groups), size)

            def ready() -> Iterator[Result]:
                found = takewhile(lambda item: item[1], ((i, saved.get(i)) for i in count(done)))
                for chunk in chunked(([DecidedRow.from_json(rows[i], text)] for i, text in found), size):
                    yield job.encode(chunk)

            with closing(ordered_map(_decide, job, tasks, workers)) as decided:
                while True:
                    saved.add(outcomes := next(decided, []))
                    for result in ready():
                        done += result.summary.rows
                        yield result
                    if not outcomes:
                        return
    except sqlite3.OperationalError as error:
        raise OSError(errno.EIO, str(error), str(folder or "TMPDIR")) from error


def _decide(job: Job, chunk: list[tuple[int, Row]]) -> list[tuple[int, int, bytes]]:
    outcomes = job.decide([row for _, row in chunk])
    return [
        (index, outcome.calls, outcome.to_json()) for (index, _), outcome in zip(chunk, outcomes, strict=True)
    ]


class _Saved:
    """Outcomes by the index of their row. A problem's are all there, or none."""

    def __init__(self, folder: Path | None) -> None:
        if folder:
            folder.mkdir(exist_ok=True)
        self._store = sqlite3.connect(folder / "outcomes-1.sqlite" if folder else "")
        self._store.execute(
            "CREATE TABLE IF NOT EXISTS outcomes (place INTEGER PRIMARY KEY, calls INTEGER, json BLOB)"
        )

    def add(self, outcomes: list[tuple[int, int, bytes]]) -> None:
        with self._store:
            self._store.executemany("INSERT OR REPLACE INTO outcomes VALUES (?, ?, ?)", outcomes)

    def get(self, index: int) -> bytes:
        found = self._store.execute("SELECT json FROM outcomes WHERE place = ?", [index]).fetchone()
        return bytes(found[0]) if found else b""

    def calls_from(self, index: int) -> int:
        """The judge's calls for the rows from `index` on, which the checkpoint has yet to count."""
        return int(
            self._store.execute("SELECT total(calls) FROM outcomes WHERE place >= ?", [index]).fetchone()[0]
        )

    def close(self) -> None:
        self._store.close()
