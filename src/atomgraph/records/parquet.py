"""Parquet output. Its spool is a run of Arrow streams, one for each batch and each with its own columns."""

import json
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from atomgraph.records.row import OWN_COLUMNS, REPORT
from atomgraph.records.typed_rows import UNFIT, as_python, original_column
from atomgraph.records.writers import to_exact_json

_GROUP_BYTES = 1 << 24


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
    answer_text=_TEXT,
    matches_reference=pa.bool_(),
    reason=_TEXT,
    problem=_TEXT,
    solution=_TEXT,
    thinking=pa.list_(_SPAN),
    thinking_checked=_REAL,
    code=pa.list_(_SPAN),
    steps=_list(span=_SPAN, status=_TEXT, score=_REAL),
    findings=_list(
        kind=_TEXT,
        step=_INDEX,
        source=_TEXT,
        span=_SPAN,
        message=_TEXT,
        proved=pa.bool_(),
        rule=_TEXT,
        correction=_TEXT,
        mistake=_TEXT,
    ),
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
        edges=_list(
            source=_INDEX, target=_INDEX, kind=_TEXT, span=_SPAN, attention=_REAL, guessed=pa.bool_()
        ),
    ),
    claims=_INDEX,
    claims_checked=_INDEX,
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
    sink = pa.BufferOutputStream()
    for fields, run in groupby(rows, lambda row: getattr(row, "fields", {})):
        table = _table([*run], fields)
        with pa.ipc.new_stream(sink, table.schema) as writer:
            writer.write_table(table)
    return bytes(sink.getvalue())


def _table(rows: Sequence[Any], original: dict[str, Any]) -> Any:
    """Rows as a table. Columns from Parquet keep their `original` fields, and the others' are inferred."""
    fields, columns = [], []
    for name in dict.fromkeys(name for row in rows for name in row):
        if name in original and name not in OWN_COLUMNS:
            columns.append(original_column(rows, original[name]))
            fields.append(original[name])
        else:
            columns.append(_column(name, [row.get(name) for row in rows]))
            fields.append(pa.field(_encodable(name), columns[-1].type))
    return pa.table(columns, schema=pa.schema(fields))


def finish(spool: Path, target: Path) -> None:
    """Write a spool as Parquet. A column whose values share no type becomes text, or JSON."""
    fields: dict[str, Any] = {}
    for table in _tables(spool):
        for field in table.schema:
            fields[field.name] = _common(fields.get(field.name, field), field)
    for table in _tables(spool):
        for name, field in fields.items():
            if name not in table.schema.names:
                fields[name] = field.with_nullable(True)
            elif not _fits(table, field):  # as a float is too narrow for a 64-bit id
                fields[name] = pa.field(name, _TEXT)
    schema = pa.schema(sorted(fields.values(), key=lambda field: field.name in OWN_COLUMNS))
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
    except UNFIT:
        return _as_texts(values)
    return _as_texts(values) if "struct<>" in str(column.type) else column  # Parquet has no empty object


def _common(one: Any, other: Any) -> Any:
    try:
        return pa.unify_schemas([pa.schema([one]), pa.schema([other])], promote_options="permissive").field(0)
    except UNFIT:
        return pa.field(one.name, _TEXT)


def _fits(table: Any, field: Any) -> bool:
    try:
        _converted(table, field)
    except UNFIT:
        return False
    return True


def _converted(table: Any, field: Any) -> Any:
    if field.name not in table.schema.names:
        return pa.nulls(len(table), field.type)
    column = table[field.name]
    if column.type == field.type:
        return column
    if field.type == _TEXT:
        return _as_texts(as_python(column))
    # A cast cannot add fields to a struct.
    return pa.array(column.to_pylist(), field.type) if field.type.num_fields else column.cast(field.type)


def _as_texts(values: list[Any]) -> Any:
    texts = (
        value if value is None or isinstance(value, str) else to_exact_json(value).decode()
        for value in values
    )
    return pa.array([text and _encodable(text) for text in texts], _TEXT)


def _encodable(text: str) -> str:
    """The text with `?` for each half of a surrogate pair, which keeps spans in place."""
    return text.encode(errors="replace").decode()
