"""Users' columns come out as they went in, and our own output reads back the same."""

import csv
import json
from decimal import Decimal
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from atomgraph.cli import main
from atomgraph.records.formula_guard import guarded, unguarded

ROW = {"problem": "A farm has 6 coops of 14 hens. How many hens?", "solution": "- 6 * 14 = 94\n- So 94."}
TYPED = {
    "hash": (pa.uint64(), 2**64 - 1),
    "small": (pa.int8(), -3),
    "loss": (pa.float32(), 0.1),
    "at": (pa.timestamp("ns", "UTC"), 1_700_000_000_123_456_789),
    "far_off": (pa.list_(pa.struct({"day": pa.date32()})), [{"day": 3_000_000}]),
    "clock": (pa.time64("ns"), 123_456_789),
    "waits": (pa.list_(pa.duration("ns")), [1, None]),
    "counts": (pa.map_(pa.int16(), pa.string()), [(1, "a")]),
    "price": (pa.decimal128(20, 4), Decimal("1.5")),
    "vector": (pa.list_(pa.float32(), 2), [1, 2]),
    "meta": (pa.struct({"seed": pa.uint8(), "tag": pa.large_string()}), {"seed": 1}),
    "source": (pa.dictionary(pa.int32(), pa.string()), "web"),
    "empty": (pa.string(), None),
    "atomgraph_note": (pa.binary(2), b"\xff\0"),
}


def run(command, source, output, *options):
    arguments = [command, source, "-o", output, "--checks-only", "-j", "1", *options]
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.output


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save_typed(name, count):
    columns = {name: pa.array([value] * count, kind) for name, (kind, value) in TYPED.items()}
    problems = [f"{ROW['problem']} {i}" for i in range(count)]
    columns["level"] = pa.DictionaryArray.from_arrays([1] * count, ["easy", "hard"], ordered=True)
    table = pa.table({"problem": problems, "solution": [ROW["solution"]] * count, **columns})
    pq.write_table(table.cast(table.schema.set(0, table.schema[0].with_nullable(False))), name)
    return pq.read_table(name)


@pytest.mark.parametrize(("command", "options"), [("verify", ["-j", "2"]), ("rerank", [])])
def test_parquet_keeps_every_type_and_value(command, options):
    table = save_typed("in.parquet", 70)
    run(command, "in.parquet", "out.parquet", *options)
    assert pq.read_table("out.parquet", columns=table.column_names).equals(table)


def test_typed_rows_can_join_untyped_ones_and_go_to_json():
    Path("in").mkdir()
    table = save_typed("in/1.parquet", 1)
    Path("in/2.jsonl").write_text(json.dumps(ROW | {"small": 1000}) + "\n{broken")
    run("verify", "in", "out.parquet")
    written = pq.read_table("out.parquet")
    assert written["small"].to_pylist() == [-3, 1000, None]
    assert written["at"][:1].equals(table["at"])
    run("verify", "in/1.parquet", "out.jsonl")
    row = json.loads(Path("out.jsonl").read_text())
    assert (row["hash"], row["counts"]) == (2**64 - 1, [[1, "a"]])
    assert ".123456789" in row["at"]
    assert row["far_off"] == [{"day": "10183-09-21"}]


def test_nan_infinity_and_a_column_named_like_ours_are_kept():
    line = '{"loss":NaN,"logprobs":[{"a":-Infinity}],"atomgraph_note":"mine",'
    Path("in.jsonl").write_text(line + json.dumps(ROW)[1:])
    run("verify", "in.jsonl", "out.jsonl")
    assert Path("out.jsonl").read_text().startswith(line)
    run("verify", "in.jsonl", "out.csv")
    with Path("out.csv").open(newline="") as file:
        assert [*csv.reader(file)][1][:3] == ["NaN", '[{"a":-Infinity}]', "mine"]


@pytest.mark.parametrize("table", ["out.csv", "out.tsv"])
def test_our_own_table_gives_the_same_rows_and_reports(table):
    Path("in.jsonl").write_text(json.dumps(ROW | {"=name": "'=1", "indented": "  a"}))
    run("verify", "in.jsonl", "direct.jsonl")
    run("verify", "in.jsonl", table)
    run("verify", table, "again.jsonl")
    assert Path("again.jsonl").read_text() == Path("direct.jsonl").read_text()
    assert '"verdict":"refuted"' in Path("again.jsonl").read_text()


@settings(derandomize=True)
@given(st.text("'-=1. \ta", max_size=5))
def test_the_formula_guard_comes_off_exactly(text):
    assert unguarded(guarded(text)) == text
