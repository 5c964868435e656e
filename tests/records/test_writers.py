import csv
import json
from datetime import datetime
from decimal import Decimal

import pyarrow.parquet as pq
import pytest

from atomgraph import Sample, Verifier
from atomgraph.errors import InputError
from atomgraph.records import read_rows
from atomgraph.records.writers import Output


@pytest.fixture
def write(tmp_path):
    def write(name, *batches):
        output = Output(tmp_path / name)
        output.write(*map(output.encode, batches))
        return output.path

    return write


@pytest.mark.parametrize(
    "name", ["a.jsonl", "a.jsonl.gz", "a.json", "a.csv", "a.csv.gz", "a.tsv", "a.parquet"]
)
def test_what_is_written_reads_back_with_columns_that_came_late(name, write):
    first = {"problem": 'Zoë\'s "sum", please?', "solution": "1 + 1 = 2\n\tSo 2."}
    second = {"problem": "And now?", "solution": "2 × 2 = 4", "late": "yes"}
    rows = [row.columns for row in read_rows(write(name, [first], [], [second]))]
    assert [{name: cell for name, cell in row.items() if cell} for row in rows] == [first, second]


@pytest.mark.parametrize("name", ["a.jsonl.gz", "a.json", "a.csv", "a.parquet"])
def test_no_rows_make_a_valid_empty_file(name, write):
    assert list(read_rows(write(name, []))) == []


def test_csv_keeps_formulas_as_text_and_numbers_as_numbers(write):
    formulas = ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", " =1", "-1/2"]
    harmless = ["-5", "+1.5", "a=1", -3]
    with write("a.csv", [{"=name": cell} for cell in formulas + harmless]).open(newline="") as file:
        cells = [row[0] for row in csv.reader(file)]
    assert cells == [f"'{cell}" for cell in ["=name", *formulas]] + [str(cell) for cell in harmless]


def test_json_holds_what_it_has_no_type_for(write):
    row = {
        "big": 2**70,
        "half": "\ud83d",
        "at": datetime(2024, 5, 1),
        "bytes": b"hi",
        "price": Decimal("1.50"),
    }
    expected = {**row, "at": "2024-05-01T00:00:00", "bytes": "aGk=", "price": "1.50"}
    assert json.loads(write("a.jsonl", [row]).read_text()) == expected


def test_parquet_keeps_types_and_widens_them_across_batches(write):
    typed = {"at": datetime(2024, 5, 1), "bytes": b"\xff", "price": Decimal("1.50")}
    first = {**typed, "n": 1, "late": None, "meta": {"a": 1}}
    second = {**typed, "n": 2.5, "late": [1], "meta": {"b": "x"}}
    assert pq.read_table(write("a.parquet", [first], [second])).to_pylist() == [
        {**first, "meta": {"a": 1, "b": None}},
        {**second, "meta": {"a": None, "b": "x"}},
    ]


@pytest.mark.parametrize(
    ("values", "texts"),
    [
        ([1, "two", [3]], ["1", "two", "[3]"]),
        ([2**70, 1], [str(2**70), "1"]),
        ([2**60 + 1, 0.5], [str(2**60 + 1), "0.5"]),
        ([{"a": 1}, {"a": "b"}], ['{"a":1}', '{"a":"b"}']),
        ([{}, None], ["{}", None]),
        (["\ud83d", ""], ["?", ""]),
    ],
)
def test_parquet_makes_text_of_a_column_with_no_one_type(values, texts, write):
    rows = [{"x": value} for value in values]
    for batches in [rows], [[row] for row in rows]:
        assert pq.read_table(write("a.parquet", *batches))["x"].to_pylist() == texts


def test_parquet_has_a_place_for_every_field_of_a_report(write):
    sample = Sample("What is 6 times 7?", ["6 * 7 = 44", "The answer is 44."], step_scores=[0.1, 1])
    [report] = Verifier(checks_only=True).verify_group(sample.problem, [sample])
    row = {"atomgraph": report.to_dict()}
    assert pq.read_table(write("a.parquet", [row])).to_pylist() == [row]


def test_a_format_that_cannot_be_written_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"a\.xlsx.*\.csv"):
        Output(tmp_path / "a.xlsx")
