"""Run by a test: a user's own pipeline, on a Ray that is then lent to the test until stdin closes."""

import json
import os
import sys
from pathlib import Path

from atomgraph.batch import BatchVerifier
from atomgraph.batch.ray_session import local_ray

with local_ray(2):
    import ray

    rows = [json.loads(line) for line in Path("rows.jsonl").read_text().splitlines()[:40]]
    checked = ray.data.from_items(rows, override_num_blocks=2).map_batches(
        BatchVerifier, batch_size=16, compute=ray.data.ActorPoolStrategy(size=1)
    )
    verdicts = {int(row["id"]): str(row["atomgraph_verdict"]) for row in checked.take_all()}
    del checked
    address = ray.get_runtime_context().gcs_address
    settings = {name: value for name, value in os.environ.items() if name.startswith(("RAY_", "HOME"))}
    print("\nREADY", json.dumps({"verdicts": verdicts, "address": address, "env": settings}), flush=True)
    sys.stdin.read()
