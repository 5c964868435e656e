"""Parquet output. Its spool is a run of Arrow streams, one for each batch and each with its own columns."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from atomgraph.records.row import REPORT
from atomgraph.records.writers import to_json

_GROUP_BYTES = 1 << 24
_UNFIT = (pa.ArrowException, OverflowError, UnicodeError, TypeError)


def _struct(**fields: Any) -> Any:
    return pa.struct(fields.items())


def _list(**fields: Any) -> Any:
    return pa.list_(_struct(**fields))


_TEXT, _INDEX, _REAL, _SPAN = pa.string(), pa.int64(), pa.float64(), pa.list_(pa.int64())

# Stated, not inferred, so that shards agree even where one of them has no finding at all.
_REPORT = _struct(
    verdict=_TEXT,
    score=_REAL,
    first_error=_INDEX,
    answer=_TEXT,
    reason=_TEXT,
    problem=_TEXT,
    solution=_TEXT,
    steps=_list(span=_SPAN, status=_TEXT, score=_REAL),
    findings=_list(kind=_TEXT, step=_INDEX, source=_TEXT, span=_SPAN, message=_TEXT, proved=pa.bool_()),
    graph=_struct(
        atoms=_list(
            id=_INDEX,
            kind=_TEXT,
            step=_INDEX,
            span=_SPAN,
            label=_TEXT,
            value=_TEXT,
            value_span=_SPAN,
            unit=_TEXT,
        ),
        edges=_list(source=_INDEX, target=_INDEX, kind=_TEXT, span=_SPAN, attention=_REAL),
    ),
    model=_TEXT,
    support=_struct(agreeing=_INDEX, solutions=_INDEX, share=_REAL),
    judge=_struct(
        name=_TEXT,
        outcome=_TEXT,
        step_scores=pa.list_(_REAL),
        explanation=_TEXT,
        proved=pa.bool_(),
        note=_TEXT,
        fitted=pa.bool_(),
        own_verdict=_TEXT,
        own_score=_REAL,
        own_first_error=_INDEX,
    ),
    schema_version=_INDEX,
)


def encode(rows: Sequence[dict[str, Any]]) -> bytes:
    if not rows:
        return b""
    names = dict.fromkeys(name for row in rows for name in row)
    table = pa.table({_encodable(name): _column(name, [row.get(name) for row in rows]) for name in names})
    sink = pa.BufferOutputStream()
    with pa.ipc.new_stream(sink, table.schema) as writer:
        writer.write_table(table)
    return bytes(sink.getvalue())


def finish(spool: Path, target: Path) -> None:
    """A column whose values have no type in common becomes text, with JSON for what is not text."""
    types: dict[str, Any] = {}
    for table in _tables(spool):
        for field in table.schema:
            types[field.name] = _common(types.get(field.name, pa.null()), field.type)
    for table in _tables(spool):  # a type may still be too narrow for a value: a float for a 64-bit id
        for name in table.schema.names:
            try:
                _converted(table, pa.field(name, types[name]))
            except _UNFIT:
                types[name] = _TEXT
    schema = pa.schema(sorted(types.items(), key=lambda field: field[0].startswith(REPORT)))
    with pq.ParquetWriter(target, schema, compression="zstd") as writer:
        group, size = [], 0
        for table in _tables(spool):
            group.append(pa.table([_converted(table, field) for field in schema], schema=schema))
            size += table.nbytes
            if size > _GROUP_BYTES:
                writer.write_table(pa.concat_tables(group))
                group, size = [], 0
        if group:
            writer.write_table(pa.concat_tables(group))


def _tables(spool: Path) -> Iterator[Any]:
    with spool.open("rb") as file:
        while file.peek(1):
            yield pa.ipc.open_stream(file).read_all()


def _column(name: str, values: list[Any]) -> Any:
    if name == REPORT:
        try:
            return pa.array(values, _REPORT)
        except UnicodeError:
            return pa.array(json.loads(_encodable(json.dumps(values, ensure_ascii=False))), _REPORT)
    try:
        column = pa.array(values)
    except _UNFIT:
        return _as_texts(values)
    return _as_texts(values) if "struct<>" in str(column.type) else column  # Parquet has no empty object


def _common(one: Any, other: Any) -> Any:
    try:
        schemas = [pa.schema([("column", one)]), pa.schema([("column", other)])]
        return pa.unify_schemas(schemas, promote_options="permissive").field(0).type
    except _UNFIT:
        return _TEXT


def _converted(table: Any, field: Any) -> Any:
    if field.name not in table.schema.names:
        return pa.nulls(len(table), field.type)
    column = table[field.name]
    if column.type == field.type:
        return column
    return _as_texts(column.to_pylist()) if field.type == _TEXT else pa.array(column.to_pylist(), field.type)


def _as_texts(values: list[Any]) -> Any:
    texts = (
        value if value is None or isinstance(value, str) else to_json(value).decode() for value in values
    )
    return pa.array([text and _encodable(text) for text in texts], _TEXT)


def _encodable(text: str) -> str:
    """Half a surrogate pair becomes `?`, which keeps spans in place."""
    return text.encode(errors="replace").decode()
