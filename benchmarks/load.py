"""Load on the HTTP service, beside the library in one process. Prints a Markdown table.

    python benchmarks/load.py ROWS.jsonl

It starts its own `atomgraph serve` on loopback, and fails if a request fails or if the batch route has
less than half the library's throughput. The last line is one step of OpenRLHF: a burst of requests, each of
which is lost after five refusals a second apart.
"""

import asyncio
import json
import os
import re
import resource
import statistics
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from http.client import HTTPConnection, HTTPException
from itertools import cycle, islice
from time import perf_counter

import aiohttp
import click

from atomgraph import Verifier
from atomgraph.batch.pool import usable_cores
from atomgraph.records import read_rows

ROWS = 2048
BATCH = 32
TRIES = 5


@dataclass
class Run:
    name: str
    rows: int
    seconds: float
    latencies: list[float] = field(default_factory=list)
    errors: int = 0

    @property
    def rate(self) -> float:
        return self.rows / self.seconds


def time_library(samples: list[dict], seconds: float) -> Run:
    verifier = Verifier()
    verifier.verify(**samples[0])
    pairs = cycle((sample["problem"], sample["solution"]) for sample in samples)
    rows, start = 0, perf_counter()
    for _ in verifier.verify_many(pairs):
        rows += 1
        if perf_counter() - start > seconds:
            break
    return Run("Library, one process", rows, perf_counter() - start)


@contextmanager
def service() -> Iterator[int]:
    command = [sys.executable, "-c", "from atomgraph.cli import main; main()", "serve", "--port", "0"]
    environment = {name: value for name, value in os.environ.items() if name != "ATOMGRAPH_TOKEN"}
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment) as server:
        try:
            line = server.stderr.readline()
            if not (port := re.search(r"127\.0\.0\.1:(\d+)", line)):
                raise click.ClickException(f"The service did not start: {line}")
            yield int(port[1])
        finally:
            server.terminate()


def time_route(
    port: int, path: str, bodies: list[bytes], rows_each: int, clients: int, seconds: float
) -> Run:
    """Each client keeps one connection, and sends its next request when the last is answered."""
    start = perf_counter()

    def client(number: int) -> list[float | None]:
        outcomes: list[float | None] = []
        with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
            for body in islice(cycle(bodies), number * len(bodies) // clients, None):
                sent = perf_counter()
                try:
                    connection.request("POST", path, body, {"Content-Type": "application/json"})
                    response = connection.getresponse()
                    answered = response.read().count(b'"schema_version":') == rows_each
                except (OSError, HTTPException):
                    return [*outcomes, None]
                outcomes.append(perf_counter() - sent if response.status == 200 and answered else None)
                if perf_counter() - start > seconds:
                    break
        return outcomes

    with ThreadPoolExecutor(clients) as threads:
        outcomes = [outcome for some in threads.map(client, range(clients)) for outcome in some]
    latencies = [outcome for outcome in outcomes if outcome is not None]
    name = f"`{path}`, {rows_each} a request"
    return Run(name, len(latencies) * rows_each, perf_counter() - start, latencies, outcomes.count(None))


async def time_burst(port: int, samples: list[dict]) -> Run:
    """All at once, each on a connection of its own."""
    start = perf_counter()

    async def reward(session: aiohttp.ClientSession, problem: str, solution: str | list[str]) -> float | None:
        reply = solution if isinstance(solution, str) else "\n".join(solution)
        body = {"query": [f"{problem}\n{reply}"], "prompts": [problem]}
        for _ in range(TRIES):
            with suppress(aiohttp.ClientError, TimeoutError):
                async with session.post("/get_reward", json=body, raise_for_status=True) as response:
                    [_] = (await response.json())["rewards"]
                    return perf_counter() - start
            await asyncio.sleep(1)
        return None

    connections = aiohttp.TCPConnector(limit=0, force_close=True)
    async with aiohttp.ClientSession(f"http://127.0.0.1:{port}", connector=connections) as session:
        outcomes = await asyncio.gather(*(reward(session, **sample) for sample in samples))
    latencies = [outcome for outcome in outcomes if outcome is not None]
    name = f"`/get_reward`, {len(samples):,} at once"
    return Run(name, len(latencies), perf_counter() - start, latencies, outcomes.count(None))


def table(library: Run, *routes: Run) -> Iterator[str]:
    yield "| | Solutions/s | Against the library | Median latency | 99th percentile | Requests | Errors |"
    yield "|---|--:|--:|--:|--:|--:|--:|"
    yield f"| {library.name} | {library.rate:,.0f} | | | | | |"
    for run in routes:
        median, slow = "-", "-"
        if len(run.latencies) > 1:
            percentiles = statistics.quantiles(run.latencies, n=100, method="inclusive")
            median, slow = (f"{1000 * percentiles[index]:,.0f} ms" for index in (49, 98))
        yield (
            f"| {run.name} | {run.rate:,.0f} | {run.rate / library.rate:.2f}× | {median} | {slow} "
            f"| {len(run.latencies) + run.errors:,} | {run.errors} |"
        )


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("file", type=click.Path(exists=True))
@click.option("--clients", default=32, type=click.IntRange(min=1))
@click.option("--seconds", default=10.0, help="For each line of the table.")
@click.option("--burst", default=1024, type=click.IntRange(1, 16_384), help="Requests for rewards at once.")
def main(file: str, clients: int, seconds: float, burst: int) -> None:
    readable = [row.sample for row in islice(read_rows([file]), ROWS) if row.sample]
    samples = [
        {"problem": sample.problem, "solution": sample.solution} for sample in islice(cycle(readable), ROWS)
    ]
    singles = [json.dumps(sample).encode() for sample in samples]
    batches = [json.dumps({"samples": samples[at : at + BATCH]}).encode() for at in range(0, ROWS, BATCH)]

    library = time_library(samples, seconds)
    with service() as port:
        time_route(port, "/v1/verify", singles, 1, clients, seconds=0)  # until every worker has started
        single = time_route(port, "/v1/verify", singles, 1, clients, seconds)
        batch = time_route(port, "/v1/verify/batch", batches, BATCH, clients, seconds)
        # Only now, so that the service starts with the limit that it would have had.
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, burst + 256), hard))
        rewards = asyncio.run(time_burst(port, [*islice(cycle(samples), burst)]))

    print(*table(library, single, batch, rewards), sep="\n")
    print(f"\n{clients} clients and the service on the same {usable_cores()} cores, {seconds:g} s a line.")
    if single.errors or batch.errors or rewards.errors or batch.rate < library.rate / 2:
        raise click.ClickException(
            "A request failed, or the batch route has under half the library's throughput."
        )


if __name__ == "__main__":
    main()
