"""Bringing each problem's rows together on Ray Data, and back into shards once they are decided.

Problems are hashed into buckets of about a shard's size, as Ray is slow on many small groups. No shard is
whole until every bucket is decided, so each bucket's outcomes are saved for a resumed run.
"""

import pickle
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from atomgraph.batch.choosing import DecidedRow, calls_in
from atomgraph.batch.grouping import check_group_size, problem_key
from atomgraph.batch.job import Job
from atomgraph.batch.shards import Block, write_whole
from atomgraph.records import Row

_SHARDS_A_FILE = 10**6


class _RowPlace(NamedTuple):
    """Where a row stands in the input. These sort in its order."""

    file: int
    shard: int
    row: int


def decided_shards(
    shards: Any, job: Job, folder: Path, *, shard_rows: int, done: list[int], actors: Any
) -> Any:
    """From a data set of all the shards' rows, one of the outcomes in each shard after `done`."""
    # Each stage ends before the next begins, or actors could hold the cores that a shuffle waits for.
    rows = shards.map_batches(_split_up, batch_size=None).materialize()
    count = 1 + rows.count() // shard_rows
    hashed = rows.map_batches(partial(_into_buckets, count=count), batch_size=None)
    buckets = hashed.groupby("bucket").map_groups(_pack).repartition(count).materialize()
    folder.mkdir(exist_ok=True)
    outcomes = buckets.flat_map(
        _BucketDecider, fn_constructor_args=(job, folder, done), compute=actors, num_cpus=1
    ).materialize()
    return outcomes.groupby("shard").map_groups(_join_up).materialize()


def _split_up(block: Block) -> Iterator[Block]:
    for file, shard, pickled in zip(block["file"], block["shard"], block["rows"], strict=True):
        rows = pickle.loads(pickled)
        yield {
            "problem": [int.from_bytes(problem_key(row)[:7]) for row in rows],
            "row": [pickle.dumps((_RowPlace(int(file), int(shard), i), row)) for i, row in enumerate(rows)],
        }


def _into_buckets(block: Block, count: int) -> Block:
    return {"bucket": block["problem"] % count, "row": block["row"]}


def _pack(block: Block) -> Block:
    """A bucket as one row, which no change of blocks can split."""
    return {"bucket": block["bucket"][:1], "rows": [pickle.dumps(sorted(map(pickle.loads, block["row"])))]}


class _BucketDecider:
    """An actor that decides buckets of problems. It loads the model once, as the job is unpickled."""

    def __init__(self, job: Job, folder: Path, done: list[int]) -> None:
        self._job, self._folder, self._done = job, folder, done
        if job.calls_judge:  # a stopped run, or a dead actor, has used some of the cap
            saved = (
                line for path in folder.glob("bucket-1-*.jsonl") for line in path.read_bytes().splitlines()
            )
            self._job = job.after_calls(sum(map(calls_in, saved)))

    def __call__(self, bucket: dict[str, Any]) -> list[dict[str, Any]]:
        problems: dict[bytes, list[tuple[_RowPlace, Row]]] = defaultdict(list)
        for place, row in pickle.loads(bucket["rows"]):
            problems[problem_key(row)].append((place, row))
        for group in problems.values() if self._job.consensus else ():
            check_group_size(group[0][1], len(group))
        # `rerank` writes its choice where the problem first appears.
        places = [
            group[0][0] if self._job.rerank else place for group in problems.values() for place, _ in group
        ]
        rows = [row for group in problems.values() for _, row in group]
        outcomes = self._decide(rows, self._folder / f"bucket-1-{bucket['bucket']}.jsonl")
        shards = defaultdict(list)
        for place, outcome in zip(places, outcomes, strict=True):
            if [place.file, place.shard] > self._done:
                shards[place.file * _SHARDS_A_FILE + place.shard].append((place, outcome))
        return [{"shard": shard, "outcomes": pickle.dumps(placed)} for shard, placed in shards.items()]

    def _decide(self, rows: list[Row], saved: Path) -> list[DecidedRow]:
        if saved.exists():
            return [*map(DecidedRow.from_json, rows, saved.read_bytes().splitlines())]
        outcomes = self._job.decide(rows)
        write_whole(saved, b"".join(outcome.to_json() + b"\n" for outcome in outcomes))
        return outcomes


def _join_up(block: Block) -> Block:
    placed = sorted(
        (item for part in block["outcomes"] for item in pickle.loads(part)), key=lambda item: item[0]
    )
    file, shard, _ = placed[0][0]
    return {"file": [file], "shard": [shard], "rows": [pickle.dumps([outcome for _, outcome in placed])]}
