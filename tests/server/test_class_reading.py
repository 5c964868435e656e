import io
from datetime import datetime

import pytest

from atomgraph.errors import InputError

pytest.importorskip("pydantic")
from atomgraph.server.playground.class_reading import class_in, read_class

PROBLEM = "How many eggs are left from 6 boxes of 14 if 19 break?"
ADA, BEN = "6 x 14 = 84, then 84 - 19 = 65", "6 x 14 = 74, then 74 - 19 = 55"


def read(text, name="", encoding="utf-8"):
    return read_class(text if isinstance(text, bytes) else text.encode(encoding), name, 50)[0]


def work(lesson):
    return [(pupil.name, pupil.solution) for pupil in lesson.solutions]


def workbook(rows):
    book = pytest.importorskip("openpyxl").Workbook()
    for row in rows:
        book.active.append(row)
    return book


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize("name", ["", "class.csv"])
@pytest.mark.parametrize(
    "text",
    [
        f"Zoë\t{ADA}\nBen\t{BEN}\n",
        f"1\tZoë\t{ADA}\t65\r\n\r\n2\tBen\t{BEN}\t55",
        f"Zoë: {ADA}\nBen: {BEN}",
        f"Zoë, {ADA}\nBen - {BEN}",
        f'Zoë,"{ADA}"\nBen,"{BEN}"',
        f"Name\tWorking\nZoë\t{ADA}\nBen\t{BEN}",
        f"Year seven\n\nNo;Pupil's name;Method\n1;Zoë;{ADA}\n2;Ben;{BEN}",
        f'\ufeffsolution,Question,student\n"{ADA}",Q3,Zoë\n"{BEN}",Q3,Ben',
        f"| Name | Work |\n|---|---|\n| Zoë | {ADA} |\n| Ben | {BEN} |",
    ],
)
def test_rows_as_people_write_them_are_one_class(text, name):
    lesson = read(text, name)
    assert work(lesson) == [("Zoë", ADA), ("Ben", BEN)]
    assert lesson.problem == ""


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_file_may_have_another_encoding_and_language(encoding):
    lesson = read(f"Schüler;Rechnung\nZoë;{ADA}\nBen;{BEN}", "klasse.csv", encoding)
    assert work(lesson) == [("Zoë", ADA), ("Ben", BEN)]


def test_a_first_pupil_with_no_working_is_no_header():
    assert work(read(f"Ada\tno answer\nBen\t{BEN}")) == [("Ada", "no answer"), ("Ben", BEN)]


@pytest.mark.parametrize(
    "text",
    [
        'Ada\t"1,200 + 5 = 1,205\nSo 1,205 - 1 = 1,204"\nBen\t2 + 2 = 4',
        "Ada\t1,200 + 5 = 1,205\tSo 1,205 - 1 = 1,204\nBen\t2 + 2 = 4",
        "Ada:\n1,200 + 5 = 1,205\nSo 1,205 - 1 = 1,204\n\nBen:\n2 + 2 = 4",
    ],
)
def test_working_may_have_several_lines(text):
    assert work(read(text)) == [("Ada", "1,200 + 5 = 1,205\nSo 1,205 - 1 = 1,204"), ("Ben", "2 + 2 = 4")]


def test_a_closing_line_in_its_own_cell_is_kept():
    lesson = read("Name,Step 1,Step 2,Mark\nAda,2 + 2 = 4,The answer is 4,1", "class.csv")
    assert work(lesson) == [("Ada", "2 + 2 = 4\nThe answer is 4")]


def test_a_workbook_gives_names_the_problem_and_the_reference():
    rows = [
        ["First name", "Last name", "Question", "Working", "Correct answer"],
        ["Ada", "King", PROBLEM, ADA, 65],
        ["Ben", "Oke", None, BEN, None],
    ]
    lesson = read(saved(workbook(rows)), "class.xlsx")
    assert work(lesson) == [("Ada King", ADA), ("Ben Oke", BEN)]
    assert (lesson.problem, lesson.reference) == (PROBLEM, "65")


def test_a_reference_that_became_a_date_refutes_nobody():
    rows = [["name", "working", "reference"], ["Ada", "1/2 + 1/4 = 3/4", datetime(2025, 3, 4)]]
    lesson, notice = read_class(saved(workbook(rows)), "class.xlsx", 50)
    assert (work(lesson), lesson.reference) == ([("Ada", "1/2 + 1/4 = 3/4")], None)
    assert "date" in notice


def test_pupils_may_have_different_problems():
    lesson = read(f"name\tproblem\tworking\nAda\t{PROBLEM}\t{ADA}\nAda\tWhat is 2 + 2?\t2 + 2 = 4")
    assert [pupil.problem for pupil in lesson.solutions] == [PROBLEM, "What is 2 + 2?"]


def test_a_broken_row_is_kept_with_its_cause():
    ada, ben = read(f'name,working\nAda,{ADA}\nBen,"{BEN}"', "class.csv").solutions
    assert (ada.name, ada.error) == ("Ada", "class.csv, line 2: it has 3 cells, but the header has 2.")
    assert (ben.solution, ben.error) == (BEN, "")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no pupils in class.csv"),
        (b"name,working\n", "no pupils in class.csv"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a CSV, TSV or xlsx file"),
        (b"PK\x03\x04 cut short", "cannot be opened as a workbook"),
        (b"name,age\nAda,12", "none of 'name' and 'age' holds working"),
        (b"name,Q1,Q2\nAda,2+2=4,3+3=6", "could be in 'Q1' or 'Q2'"),
        (b"name,working\n" + b"Ada,2+2=4\n" * 51, "more than 50 rows"),
        (b"2 + 2 = 4\n4 + 1 = 5", "does not start with a name"),
    ],
)
def test_a_file_that_cannot_be_read_gets_its_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read(data, "class.csv")


def test_a_workbook_with_a_far_cell_is_refused():
    book = workbook([["name", "working"], ["Ada", ADA]])
    book.active["ZZ9000"] = "stray"
    with pytest.raises(InputError, match="too large for a class"):
        read(saved(book), "class.xlsx")


@pytest.mark.parametrize(
    ("text", "is_class"),
    [
        (f"Ada\t{ADA}\nBen\t{BEN}", True),
        ("name,working\nAda,2 + 2 = 4\nBen,3 x 5 = 8", True),
        (f"Ada: {ADA}\nBen: {BEN}\nCho: {ADA}\nDev: {BEN}", True),
        ("Trays\t6 * 14 = 84\nBaskets\t3 * 12 = 36\nAll\t84 + 36 = 120", False),
        ("Expand: 3x - 12 + 2x = 18\nCollect: 5x - 12 = 18\nAdd: 5x = 30\nDivide: x = 6", False),
        ("| Student | Total |\n|---|---|\n| Ann | 3 * 4 = 12 |\n| Bo | 3 * 5 = 15 |\nSo 27.", False),
        ("\n".join(f"Step {n}: 6 * 14 = 84" for n in range(1, 6)), False),
        ("", False),
    ],
)
def test_a_class_is_told_from_the_steps_of_one_solution(text, is_class):
    assert bool(class_in(text, 50)) == is_class
