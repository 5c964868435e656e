"""Parquet input. Its rows remember their Arrow types, so that Parquet output can keep them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq

from atomgraph.errors import InputError
from atomgraph.records.row import Record

UNFIT = (pa.ArrowException, OverflowError, ValueError, TypeError, NotImplementedError)
"""What Arrow raises when a value does not fit a type."""


class TypedColumns(dict[str, Any]):
    """A row as Python values.

    Attributes:
        fields: The file's columns, by name.
        exact: As arrays of one, the cells that Python would change, such as a time in nanoseconds.
    """

    fields: dict[str, Any]
    exact: dict[str, Any]


def read_parquet(stream: BinaryIO, name: str) -> Iterator[Record]:
    try:
        file = pq.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
        fields = {field.name: field for field in file.schema_arrow}
        batches = file.iter_batches(batch_size=256, use_threads=False)
        for number, row in enumerate((row for batch in batches for row in _rows(batch, fields)), 1):
            yield Record(f"{name}, row {number}", row)
    except MemoryError:
        raise
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"{name} cannot be read as Parquet: {error}") from error


def original_column(rows: Sequence[TypedColumns], field: Any) -> Any:
    """One column of rows from the same file, as the file had it."""
    if not any(field.name in row.exact for row in rows):
        return pa.array([row[field.name] for row in rows], field.type)
    cells = (row.exact.get(field.name) or pa.array([row[field.name]], field.type) for row in rows)
    return pa.chunked_array(cells, field.type)


def as_python(column: Any) -> list[Any]:
    """An Arrow column's values. What Python has no value for, such as the year 20000, becomes text."""
    try:
        return list(column.to_pylist())
    except UNFIT:
        return [*map(_as_python_value, column)]


def _as_python_value(cell: Any) -> Any:
    with suppress(*UNFIT):
        return cell.as_py()
    if isinstance(cell, pa.StructScalar):
        return {name: _as_python_value(item) for name, item in cell.items()}
    return as_python(cell.values) if isinstance(cell, pa.ListScalar) else cell.cast(pa.string()).as_py()


def _rows(batch: Any, fields: dict[str, Any]) -> Iterator[TypedColumns]:
    columns = dict(zip(batch.schema.names, batch.columns, strict=True))
    values = {name: as_python(column) for name, column in columns.items()}
    changed = [name for name, column in columns.items() if not _can_be_rebuilt(column, values[name])]
    for i in range(len(batch)):
        row = TypedColumns((name, cells[i]) for name, cells in values.items())
        row.fields, row.exact = fields, {name: columns[name].take([i]) for name in changed}
        yield row


def _can_be_rebuilt(column: Any, values: list[Any]) -> bool:
    if pa.types.is_dictionary(column.type):  # it may get other codes, unless they give an order
        return not column.type.ordered and _can_be_rebuilt(column.dictionary_decode(), values)
    with suppress(*UNFIT):
        return bool(pa.array(values, column.type).equals(column))
    return False
