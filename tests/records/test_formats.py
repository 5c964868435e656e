"""However a file was saved, it gives the same samples."""

import codecs
import csv
import gzip
import io
import json
from functools import partial

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from atomgraph.errors import InputError
from atomgraph.records import read_rows
from atomgraph.records.sources import read_stdin

ROWS = [
    {
        "id": 1,
        "problem": "Zoë has 3 bags of 4 pears; how many pears?",
        "solution": "3 × 4 = 12\nSo, 12 pears.",
    },
    {"id": 2, "problem": 'A "mega" pizza costs €8. What do 2 cost?', "solution": "2 * 8 = 16, so €16."},
    {"id": 3, "problem": "What is half of 10?", "solution": ""},
]
PAIRS = [(row["problem"], row["solution"]) for row in ROWS]
JSONL = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in ROWS)
HEADER = ["id", "problem", "solution"]
BODY = [list(row.values()) for row in ROWS]


def delimited(rows=(HEADER, *BODY), delimiter=",", end="\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return text.getvalue().replace("\n", end)


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


def parquet():
    pq.write_table(pa.Table.from_pylist(ROWS), data := io.BytesIO())
    return data.getvalue()


FILES = {
    "clean.jsonl": JSONL,
    "no-last-newline.jsonl": JSONL.rstrip(),
    "crlf.jsonl": JSONL.replace("\n", "\r\n"),
    "blank-lines.jsonl": "\n" + JSONL.replace("\n", "\n \n"),
    "bom.jsonl": JSONL.encode("utf-8-sig"),
    "joined-boms.jsonl": b"".join(line.encode("utf-8-sig") for line in JSONL.splitlines(keepends=True)),
    "utf16.jsonl": JSONL.encode("utf-16"),
    "utf16-big-endian.jsonl": codecs.BOM_UTF16_BE + JSONL.encode("utf-16-be"),
    "utf32.jsonl": JSONL.encode("utf-32"),
    "cp1252.jsonl": JSONL.encode("cp1252"),
    "cp1252-late.jsonl": ("\n" * 70_000 + JSONL).encode("cp1252"),
    "keys.jsonl": JSONL.replace('"problem"', '" Problem"').replace('"solution"', '"SOLUTION"'),
    "zipped.jsonl.gz": gzip.compress(JSONL.encode()),
    "zipped-unsaid.jsonl": gzip.compress(JSONL.encode()),
    "no-suffix": JSONL,
    "lines.json": JSONL,
    "array.json": json.dumps(ROWS),
    "array.jsonl": json.dumps(ROWS),
    "indented.json": json.dumps(ROWS, indent=2),
    "indented-objects.jsonl": "\n".join(json.dumps(row, indent=1) for row in ROWS),
    "wrapped.json": json.dumps({"version": 2, "data": ROWS}),
    "tasks.json": json.dumps({"name": "Week 3", "authors": [{"name": "Zoë"}], "tasks": ROWS}, indent=1),
    "tasks.jsonl": json.dumps({"run": {"model": "small", "tasks": ROWS}}),
    "splits.json": json.dumps({"train": ROWS[:2], "test": ROWS[2:]}),
    "clean.csv": delimited(),
    "crlf.csv": delimited(end="\r\n"),
    "cr.csv": delimited(end="\r"),
    "semicolons.csv": delimited(delimiter=";"),
    "sep-line.csv": "sep=;\n" + delimited(delimiter=";"),
    "bom.csv": delimited().encode("utf-8-sig"),
    "cp1252.csv": delimited(delimiter=";").encode("cp1252"),
    "header-case.csv": delimited([["ID", " Problem ", "SOLUTION "], *BODY]),
    "empty-rows.csv": delimited([[], HEADER, ["", "", ""], *BODY, [], [" "]]),
    "title.csv": delimited([["Homework, week 3"], ["Class", "4B", "", "May"], [], HEADER, *BODY]),
    "empty-columns.csv": delimited([["", *row, ""] for row in (HEADER, *BODY)]),
    "repeated-header.csv": delimited([HEADER, BODY[0], HEADER, *BODY[1:]]),
    "zipped.csv.gz": gzip.compress(delimited().encode()),
    "clean.tsv": delimited(delimiter="\t"),
    "excel-unicode.txt": delimited(delimiter="\t").encode("utf-16"),
    "clean.parquet": parquet,
    "clean.xlsx": lambda: workbook(Rows=[HEADER, *BODY]),
    "title.xlsx": lambda: workbook(Rows=[["Homework"], [], HEADER, BODY[0], [], *BODY[1:]]),
    "sheets.xlsx": lambda: workbook(Notes=[["See the rest"]], A=[HEADER, BODY[0]], B=[HEADER, *BODY[1:]]),
}


def as_bytes(content):
    content = content() if callable(content) else content
    return content.encode() if isinstance(content, str) else content


def pairs(rows):
    return [(row.sample.problem, "\n".join(row.sample.solution.splitlines())) for row in rows]


@pytest.fixture
def saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def save(name, content):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(as_bytes(content))
        return name

    return save


@pytest.mark.parametrize("name", FILES)
def test_every_spelling_gives_the_same_samples(name, saved):
    assert pairs(read_rows(saved(name, FILES[name]))) == PAIRS


@pytest.mark.parametrize(
    "name", ["clean.jsonl", "array.json", "zipped.csv.gz", "clean.parquet", "clean.xlsx"]
)
def test_stdin_is_recognised_by_content(name, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(as_bytes(FILES[name]))))
    assert pairs(read_rows("-")) == PAIRS


@pytest.mark.parametrize(
    ("name", "place"),
    [
        ("blank-lines.jsonl", "line 4"),
        ("indented.json", "line 7"),
        ("title.csv", "line 7"),
        ("title.xlsx", "sheet Rows, row 6"),
        ("clean.parquet", "row 2"),
    ],
)
def test_a_place_is_where_an_editor_shows_the_row(name, place, saved):
    assert list(read_rows(saved(name, FILES[name])))[1].place == f"{name}, {place}"


@pytest.mark.parametrize(
    ("name", "words"), [("cp1252.csv", "Windows-1252"), ("sheets.xlsx", "Notes is left out")]
)
def test_guesses_are_announced(name, words, saved):
    notices = []
    list(read_rows(saved(name, FILES[name]), notify=notices.append))
    assert sum(words in notice for notice in notices) == 1


@pytest.mark.parametrize("inputs", ["shards", "shards/*.jsonl", "**/part-*.jsonl"])
def test_folders_and_globs_are_read_in_natural_order(inputs, saved):
    for number, line in zip((1, 2, 10), JSONL.splitlines(), strict=True):
        saved(f"shards/part-{number}.jsonl", line)
    saved("shards/README.md", "Not rows.")
    saved("shards/.hidden.jsonl", JSONL)
    assert pairs(read_rows(inputs)) == PAIRS


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ('{"problem": "cut', "not valid JSON"),
        ("{", "not valid JSON"),
        ("[1, 2]", "not a JSON object"),
        ("[" * 5000, "nested too deep"),
        ('{"a": ' + "[" * 200 + "]" * 200 + "}", "nested more than"),
        ('{"a": ' + "9" * 5000 + "}", "too long"),
    ],
    ids=lambda value: value[:12],
)
@pytest.mark.parametrize("position", [0, 2])
def test_a_bad_line_is_kept_with_its_reason_and_the_rest_is_read(line, reason, position, saved):
    lines = JSONL.splitlines()
    lines.insert(position, line)
    rows = list(read_rows(saved("a.jsonl", "\n".join(lines))))
    bad = rows.pop(position)
    assert bad.error.startswith(f"a.jsonl, line {position + 1}: ")
    assert reason in bad.error
    assert bad.columns == {"atomgraph_unparsed": line}
    assert pairs(rows) == PAIRS


@pytest.mark.parametrize(
    ("line", "reason"), [('9,"Never closed,1+1=2', "quote"), ("9,Ann, Bo,1+1=2", "4 cells")]
)
def test_a_bad_table_row_does_not_swallow_others(line, reason, saved):
    bad, *rows = read_rows(saved("a.csv", f"id,problem,solution\n{line}\n{delimited(BODY)}"))
    assert bad.error.startswith("a.csv, line 2: ")
    assert reason in bad.error
    assert "1+1=2" in str(bad.columns)
    assert pairs(rows) == PAIRS


@pytest.mark.parametrize("text", ["3×4=12", "6÷2=3", "√4=2", "x≤3", "€8"])
def test_utf8_that_is_dense_with_symbols_is_never_taken_for_another_encoding(text, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    assert read_stdin() == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_the_opening_bytes_cut_no_character_in_two(encoding, saved):
    for indent in range(20):
        problem = "a" * indent + "𝑥×𝑦=√4≤3€" * 30
        text = delimited([HEADER, [1, problem, "½"]])
        assert pairs(read_rows(saved("a.csv", text.encode(encoding)))) == [(problem, "½")]


@pytest.mark.parametrize(("name", "line"), [("clean.jsonl", 2), ("array.json", 1), ("clean.csv", 4)])
def test_a_later_byte_of_another_encoding_fails_only_its_row(name, line, saved):
    content = as_bytes(FILES[name]).replace(rb"\u00eb", "ë".encode())
    first, bad, last = read_rows(saved(name, content.replace(b"cost?", b"co\xfbt?")))
    assert bad.error == f"{name}, line {line}: it has a byte (0xFB) that is not UTF-8, as the file began."
    assert "pizza" in bad.columns["atomgraph_unparsed"]
    assert pairs([first, last]) == PAIRS[::2]


def test_a_file_that_ends_inside_a_character_is_still_utf8(saved):
    whole, cut = read_rows(saved("a.jsonl", JSONL.encode().partition(b"\xac")[0]))
    assert pairs([whole]) == PAIRS[:1]
    assert cut.error.startswith("a.jsonl, line 2: ")


def test_one_row_with_a_list_of_samples_is_not_taken_for_a_wrapper(saved):
    row = {"problem": PAIRS[0][0], "responses": [{"text": PAIRS[0][1]}], "samples": [{"seed": 1}]}
    assert pairs(read_rows(saved("a.json", json.dumps(row)))) == PAIRS[:1]


def test_a_huge_cell_stays_one_cell(saved):
    huge = [0, "How many?", f"{'1 + 1 = 2, ' * 90}\n" * 18_000]
    first, *rest = read_rows(saved("a.csv", delimited([HEADER, huge, *BODY])))
    assert first.sample.solution == huge[2]
    assert pairs(rest) == PAIRS


def test_a_cell_past_the_limit_stops_the_file(saved, monkeypatch, request):
    request.addfinalizer(partial(csv.field_size_limit, csv.field_size_limit(1)))
    monkeypatch.setattr("atomgraph.records.tables._MAX_CELL", 100_000)
    with pytest.raises(InputError, match="line 2: a cell has more than 100,000 characters"):
        list(read_rows(saved("a.csv", delimited([HEADER, [0, "How many?", "1 + 1 = 2\n" * 20_000]]))))


@pytest.mark.filterwarnings("error")
def test_a_merged_cell_counts_in_each_of_its_rows(saved):
    book = openpyxl.Workbook()
    for row in ["Week 3"], ["problem", "solution"], ["2 + 2?", "4"], [None, "5"], ["3 + 3?", "6"], []:
        book.active.append(row)
    for cells in "A1:B1", "A3:A4", "A5:A6", "B5:B6":
        book.active.merge_cells(cells)
    book.save("a.xlsx")
    assert pairs(read_rows("a.xlsx")) == [("2 + 2?", "4"), ("2 + 2?", "5"), ("3 + 3?", "6")]


def test_tsv_needs_no_quoting(saved):
    (row,) = read_rows(saved("a.tsv", 'problem\tsolution\n"Big" boxes hold 4. And 2?\t2 * 4 = 8\n'))
    assert row.sample.problem == '"Big" boxes hold 4. And 2?'


def test_values_that_lax_parsers_would_change_are_kept(saved):
    (row,) = read_rows(
        saved("a.jsonl", f'{{"id": {2**70}, "x": NaN, "problem": "a\u2028b", "solution": "\\ud83d"}}')
    )
    assert row.columns["id"] == 2**70
    assert (row.sample.problem, row.sample.solution) == ("a\u2028b", "\ud83d")


@pytest.mark.parametrize("write", [json.dumps, lambda rows: delimited([rows[0], *map(dict.values, rows)])])
def test_long_cells_and_files_are_read_whole(write, saved):
    rows = [
        {"problem": f"Number {i}?", "solution": "1 + 1 = 2. " * (30_000 if i % 400 == 0 else 9)}
        for i in range(900)
    ]
    assert [row.columns for row in read_rows(saved("rows", write(rows)))] == rows


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.json", json.dumps(ROWS, indent=2)[:-30], r"a.json, line 1\d: the JSON is broken"),
        ("a.json", json.dumps(ROWS)[:-1], "cut short"),
        ("a.jsonl.gz", gzip.compress(JSONL.encode())[:-20], "a.jsonl.gz is damaged"),
        ("a.parquet", b"PAR1 and no more", "cannot be read as Parquet"),
        ("a.xlsx", b"PK\x03\x04 and no more", "cannot be opened as a workbook"),
        ("a.jsonl.zst", b"\x28\xb5\x2f\xfd", "not with gzip"),
        ("a.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "is not a JSONL"),
        ("a.jsonl", JSONL.encode("utf-16-le"), "UTF-16 with no byte-order mark"),
        ("a.jsonl", "Dear diary\n", "line 1: it is not valid JSON"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 12 else "",
)
def test_an_unusable_file_is_refused_by_name(name, content, message, saved):
    with pytest.raises(InputError, match=message):
        list(read_rows(saved(name, content)))


def test_a_missing_file_is_refused_by_name():
    with pytest.raises(InputError, match="no file nowhere"):
        list(read_rows("nowhere/*.jsonl"))


@pytest.mark.parametrize("content", ["", "\n", "[]", "problem,solution\n"])
def test_an_empty_file_has_no_rows(content, saved):
    assert list(read_rows(saved("rows", content))) == []


@settings(
    max_examples=150,
    derandomize=True,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(name=st.sampled_from([name for name in FILES if not callable(FILES[name])]), data=st.data())
def test_damage_gives_rows_or_a_clear_refusal(name, data, saved):
    content = as_bytes(FILES[name])
    at = data.draw(st.integers(0, len(content)))
    noise = data.draw(st.binary(max_size=4) | st.sampled_from([b'"', b"\r", b"{", b"[", b"\0"]))
    try:
        rows = list(
            read_rows(saved(name, content[:at] + noise + content[at + data.draw(st.integers(0, 9)) :]))
        )
    except InputError as error:
        reasons = [str(error)]
    else:
        reasons = [row.error for row in rows if row.sample is None]
    assert all(name in reason for reason in reasons)
