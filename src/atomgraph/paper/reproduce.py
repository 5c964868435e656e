"""The whole reproduction: from a GSM8K file to a folder of results."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import orjson
import torch

from atomgraph.model.bundle import digest
from atomgraph.paper import gsm8k, model
from atomgraph.paper.analyses import graph_properties, node_shares
from atomgraph.paper.dataset import sample
from atomgraph.paper.experiment import run_trial
from atomgraph.paper.figures import draw_figures
from atomgraph.paper.writeup import write_up

RESULTS_VERSION = 1


def _over_seeds(runs: Sequence[Any], statistic: Callable[[Sequence[float]], Any]) -> Any:
    """Tables of the same shape as each run's, holding `statistic` of every figure."""
    if isinstance(runs[0], dict):
        return {key: _over_seeds([run[key] for run in runs], statistic) for key in runs[0]}
    return float(statistic(runs))


def reproduce(
    source: Path,
    folder: Path,
    *,
    problems: int,
    seeds: int,
    epochs: int,
    threads: int,
    cache: Path,
    announce: Callable[[str], None],
) -> dict[str, Any]:
    """Write results.json, report.md with its figures, and model/. Return what results.json holds."""
    torch.set_num_threads(threads)
    folder.mkdir(parents=True, exist_ok=True)
    announce(f"Building graphs from {source}")
    graphs = sample(gsm8k.read_graphs(source), problems)
    data_hash = digest(source)
    shared = {
        "schema_version": RESULTS_VERSION,
        "gsm8k_sha256": data_hash,
        "problems": problems,
        "most_epochs": epochs,
        "threads": threads,
        "graphs": graph_properties(graphs),
        "node_shares": node_shares(graphs),
    }
    runs = []
    for seed in range(seeds):
        wall, cpu = time.perf_counter(), time.process_time()
        trial = run_trial(graphs, seed=seed, epochs=epochs, cache=cache, announce=announce)
        if seed == 0:
            model.save(trial.network, folder / "model", data_hash)
            draw_figures(trial, folder)
        seconds = {"wall": time.perf_counter() - wall, "cpu": time.process_time() - cpu}
        runs.append({**trial.tables, "seconds": seconds})
        results = _save(shared, runs, folder)  # after every seed, so that an interrupted run keeps them
    return results


def _save(shared: dict[str, Any], runs: list[dict[str, Any]], folder: Path) -> dict[str, Any]:
    spread = _over_seeds(runs, lambda figures: np.std(figures, ddof=1)) if len(runs) > 1 else {}
    stored = orjson.dumps(
        {**shared, **_over_seeds(runs, np.mean), "spread": spread, "runs": runs}, option=orjson.OPT_INDENT_2
    )
    (folder / "results.json").write_bytes(stored)
    results: dict[str, Any] = orjson.loads(stored)  # in which an undefined figure has become null
    (folder / "report.md").write_text(write_up(results), encoding="utf-8")
    return results
