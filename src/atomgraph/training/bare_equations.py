"""Files of problems with bare equations and no prose. Each row becomes one right solution."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

from atomgraph.errors import InputError
from atomgraph.maths.limits import LimitError
from atomgraph.parse.reader import parse
from atomgraph.records.row import Notify
from atomgraph.records.sources import read_records
from atomgraph.training.retelling import read_equations, retell

_COLUMNS = {"problem", "equations"}
_LABELS = {"correct", "label", "solution", "steps"}


def holds_equations(file: Path) -> bool:
    records = read_records(file, _COLUMNS.issubset, lambda notice: None) if file.is_file() else iter(())
    first = next(records, None)
    return first is not None and first.columns.keys() >= _COLUMNS and _LABELS.isdisjoint(first.columns)


def worded_solutions(file: Path, notify: Notify) -> Iterator[tuple[str, list[str]]]:
    """Each problem with its equations in words. Equations that would have to be solved are left out."""
    for place, columns, error in read_records(file, _COLUMNS.issubset, notify):
        problem, equations = columns.get("problem"), columns.get("equations")
        if not isinstance(problem, str) or not isinstance(equations, list):
            raise InputError(f"{place}: {error or 'it needs a problem, and a list of equations'}.")
        try:
            calculations, posed = read_equations([*map(str, equations)]), parse(problem, "").problem
        except LimitError:
            continue
        if calculations and posed.sentences:
            yield problem, retell(posed, calculations, Random(problem))
