"""A gold column that has been through a spreadsheet gives the same answer, or says why it cannot."""

import csv
from datetime import date

import openpyxl
import pytest

from atomgraph.records import Columns, read_rows


def table(golds):
    return [["problem", "solution", "gold"], *(["How much is left?", "3 - 10 = -7", gold] for gold in golds)]


@pytest.fixture
def first_row(tmp_path):
    def read(golds):
        with (tmp_path / "a.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows(table(golds))
        return next(read_rows(tmp_path / "a.csv", Columns(reference="gold")))

    return read


@pytest.mark.parametrize(
    ("golds", "reference"),
    [
        (["1,125", "12,5", "0,75"], "1.125"),
        (["1.125", "12,5", "0,75"], "1125"),
        (["1,125", "2,400", "3,5", "2,7"], "1,125"),
        (["7-", "12"], "-7"),
        (["7,5-", "12"], "-7.5"),
        (["(7)", "(12)"], "(7)"),
        (["(7)", "-12", "3"], "(7)"),
        (["(3, 5)", "12"], "(3, 5)"),
        (["3/4", "12"], "3/4"),
        (["inf", r"\frac{1}{2}", "12"], "inf"),
        (["∞", "12"], "∞"),
    ],
)
def test_the_column_shows_what_a_cell_means(first_row, golds, reference):
    assert first_row(golds).sample.reference == reference


@pytest.mark.parametrize(
    ("gold", "cause"),
    [
        ("(7)", "may be 7 or -7"),
        ("(1,250.50)", "may be 1,250.50 or -1,250.50"),
        ("03/04/2025", "is the date 03/04/2025"),
        ("3/4/25", "is the date"),
        ("03.04.2025", "is the date"),
        ("2025-03-04", "is the date"),
        ("inf", "is inf, as a program writes after dividing by zero"),
        ("-Infinity", "dividing by zero"),
    ],
)
def test_a_cell_whose_meaning_is_lost_is_named(first_row, gold, cause):
    row = first_row([gold, "12"])
    assert row.sample is None
    assert "line 2: 'gold' " in row.error
    assert cause in row.error


def test_a_fraction_that_a_workbook_made_a_date_is_named(tmp_path):
    book = openpyxl.Workbook()
    for cells in table([date(2025, 3, 4)]):
        book.active.append(cells)
    book.save(tmp_path / "a.xlsx")
    [row] = read_rows(tmp_path / "a.xlsx", Columns(reference="gold"))
    assert "is the date 2025-03-04, which a spreadsheet makes of a fraction" in row.error
