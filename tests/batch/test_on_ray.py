"""The Ray engine, on a real Ray that stays on loopback."""

import json
import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path

import psutil
import pyarrow.parquet as pq
import pytest

from atomgraph import Report

pytest.importorskip("ray")

DATA = Path(__file__).parents[1] / "data"
ON_RAY = ("verify", "rows.jsonl", "-o", "out", "--engine", "ray", "--workers", "2", "--shard-rows", "50")


def test_no_row_is_lost_or_doubled_when_an_actor_is_killed(runs, unbroken):
    process = runs.until_saved(runs.start(*ON_RAY), "out")
    family = psutil.Process(process.pid).children(recursive=True)
    addresses = set()
    for member in family:
        with suppress(psutil.NoSuchProcess, psutil.ZombieProcess):
            addresses |= {
                end.ip for link in member.net_connections() for end in (link.laddr, link.raddr) if end
            }
            if "_ShardWriter" in " ".join(member.cmdline()):
                actor = member
    actor.kill()
    assert len(list(runs.folder.glob("out/part-*"))) < 20, "the run was over before the kill"

    assert "1,000 rows: " in runs.wait(process, 0)
    shards = sorted((runs.folder / "out").iterdir())
    assert len(shards) == 20
    assert b"".join(shard.read_bytes() for shard in shards) == unbroken
    assert all(ip_address(address.removeprefix("::ffff:")).is_loopback for address in addresses), addresses


def test_a_running_ray_serves_a_user_s_pipeline_resumed_runs_and_groups(runs, unbroken):
    reports = [json.loads(line)["atomgraph"] for line in unbroken.splitlines()]
    script = [sys.executable, Path(__file__).with_name("ray_pipeline.py")]
    with subprocess.Popen(
        script, cwd=runs.folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as owner:
        ready = json.loads(
            next(line for line in owner.stdout if line.startswith("READY")).split(maxsplit=1)[1]
        )
        assert ready["verdicts"] == {str(i): report["verdict"] for i, report in enumerate(reports[:40])}

        command = ["filter", "rows.jsonl", "-o", "kept.parquet", "--rejected", "rest", "--keep", "refuted"]
        command += ["--ray-address", ready["address"], "--shard-rows", "50", "--workers", "1"]
        environment = os.environ | ready["env"]
        process = runs.until_saved(runs.start(*command, env=environment), "kept.parquet")
        process.kill()
        runs.wait(process, -signal.SIGKILL)
        assert "Resuming after" in runs.finish(*command, "--resume", env=environment)

        for release in ("0.1.0", "0.2.0"):
            earlier = shutil.copytree(DATA / f"release-{release}" / "stopped-runs", runs.folder / release)
            command = ["verify", "rows.jsonl", "-o", "shards.parquet", "--shard-rows", "3", "--resume"]
            said = type(runs)(earlier).finish(*command, "--ray-address", ready["address"], env=environment)
            assert f"AtomGraph {release} began this run" in said
            assert len({pq.read_schema(shard) for shard in earlier.glob("shards.parquet/*")}) == 1
            rows = pq.read_table(earlier / "shards.parquet").to_pylist()
            assert [row["id"] for row in rows] == [*range(12)]
            assert all(Report.from_dict(row["atomgraph"]).steps for row in rows)

        on_ray = ["--ray-address", ready["address"], "--shard-rows", "300"]
        for name, *flags in (("verify", "--consensus"), ("rerank",)):
            command = [name, "rows.jsonl", *flags, "--checks-only", "--workers", "1", "-o"]
            runs.finish(*command, f"{name}.jsonl")
            runs.finish(*command, name, *on_ray, env=environment)
            shards = sorted(runs.folder.glob(f"{name}/*"))
            assert b"".join(map(Path.read_bytes, shards)) == (runs.folder / f"{name}.jsonl").read_bytes()

    kept = pq.read_table(runs.folder / "kept.parquet")["atomgraph"].to_pylist()
    assert kept == [report for report in reports if report["verdict"] == "refuted"]
    rest = b"".join(shard.read_bytes() for shard in sorted(runs.folder.glob("rest/*")))
    assert len(kept) + len(rest.splitlines()) == len(reports)
