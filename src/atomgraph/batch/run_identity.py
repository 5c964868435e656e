"""Everything that decides what a run writes. Only the same run may be resumed."""

import ast
import json
from dataclasses import fields
from typing import Any

from atomgraph.batch.job import Job
from atomgraph.model.bundle import digest
from atomgraph.records.sources import find_files
from atomgraph.records.writers import Output

_HELD_ELSEWHERE = ("verifier", "files", "columns", "requests", "is_filter")


def input_digests(job: Job) -> list[str]:
    return [*map(digest, [*job.files, *find_files(job.columns.requests)])]


def model_of(job: Job) -> list[Any]:
    return [job.verifier.model_id, job.verifier.threshold]


def judge_of(job: Job) -> list[Any] | None:
    """The judge's name and budget. Its URL is left out, so that a server may move."""
    judge, budget = job.verifier.judge, job.verifier.budget
    return [judge.name, budget.sure_enough, budget.max_calls] if judge and job.calls_judge else None


def options_of(job: Job, shard_rows: int | None) -> Any:
    """The fields of the job and of its columns, as JSON data.

    Those that are off or empty are left out, so that a run from before an option existed is the same run.
    """

    def values(holder: Any) -> dict[str, Any]:
        return {f.name: getattr(holder, f.name) for f in fields(holder) if f.name not in _HELD_ELSEWHERE}

    options = {name: value for name, value in values(job).items() if not isinstance(value, Output)}
    outputs = [output.path and output.path.name for output in job.outputs]
    options |= {"keep": sorted(job.keep), "outputs": outputs, "shard_rows": shard_rows}
    return _in_use(options | {"columns": _in_use(values(job.columns))})


def options_from_format_1(text: str) -> Any:
    """The options of a checkpoint of format 1, which held them as the `repr` of a tuple."""
    expression: Any = ast.parse(text, mode="eval").body
    columns, rule, form = expression.elts
    names = ("keep", "min_score", "rerank", "outputs", "shard_rows", "brief", "overview")
    options = dict(zip(names, ast.literal_eval(rule) + ast.literal_eval(form), strict=True))
    named = {keyword.arg: ast.literal_eval(keyword.value) for keyword in columns.keywords}
    return _in_use(options | {"columns": _in_use(named)})


def _in_use(options: dict[str, Any]) -> Any:
    return json.loads(json.dumps({name: value for name, value in options.items() if value}))
