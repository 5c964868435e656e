"""Right work that a keyboard or a paste has made false as written, beside slips that look like it."""

import pytest

from atomgraph import Verifier

verify = Verifier(checks_only=True).verify
STORY = "A workshop takes stock of its timber, and of the minutes that each job takes. What does it find?"

TYPED = [
    ("5/8 + 3/4 = 1-3/8", "5/8 + 3/4 = 1-1/8"),
    ("4 × 1-1/4 = 5", "4 × 1-1/4 = 6"),
    ("3(1/4) + 1(1/2) = 4(3/4)", "3(1/4) + 1(1/2) = 4(1/4)"),
    ("17/12 = 1.41(6)", "17/12 = 1.51(6)"),
    ("0.0072 = 7.2 × 10-3", "0.0072 = 7.2 × 10-2"),
    ("810000 = 8.1 x 105", "810000 = 8.1 x 104"),
    ("3√125 + 1 = 6", "3√125 + 1 = 7"),
    ("25 × 900 = 22.500", "25 × 900 = 22.400"),
    ("4·25 × 4 = 17", "4·25 × 4 = 16"),
    ('4\' + 9" = 57"', '4\' + 9" = 49"'),
    ("0850 + 25 = 0915", "0850 + 25 = 0925"),
    ("340 - 410 = (70)", "340 - 410 = (80)"),
    ("480 BC + 150 = 330 BC", "480 BC + 150 = 320 BC"),
    ("2 - 9 = 7 degrees below zero", "2 - 9 = 7 degrees"),
]


@pytest.mark.parametrize(("right", "wrong"), TYPED)
def test_only_the_line_that_is_true_as_meant_is_spared(right, wrong):
    assert verify(STORY, right).verdict not in ("refuted", "suspect")
    assert verify(STORY, wrong).verdict == "refuted"


@pytest.mark.parametrize(
    ("task", "page"),
    [
        ("Work out 5/6 + 1/2.", "5/6 + 3/6 = 8/6\n= 1-1/3"),
        ("Write 5/6 as a decimal.", "5/6 = 0.8(3)"),
        ("Solve x² = 49.", "x = 7/-7"),
        ("Solve x² - 9x + 20 = 0.", "(x - 4)(x - 5) = 0\nx = 4 / x = 5"),
    ],
)
def test_an_answer_that_is_right_once_retyped_is_neither_refuted_nor_proved_whole(task, page):
    report = verify(task, page)
    assert report.verdict not in ("refuted", "suspect")
    assert "proved whole" not in report.reason


@pytest.mark.parametrize(
    ("task", "page"),
    [
        ("Work out 6.2 × 1000.", "6.2 × 1000 = 6.200"),
        ("Work out 2 - 1/3.", "2-1/3 = 7/3"),
        ("Work out 4 × 1/5.", "4(1/5) = 21/5"),
        ("Write 2 1/3 as an improper fraction.", "21/3"),
        ("Work out 18 - 6 ÷ 3 + 1.", "18 - 6 ÷ 3 = 4\n4 + 1 = 5"),
        ("Ann, Bo and Cy each eat 1/5 of a pie. How much is eaten?", "1/5 × 3 = 3/15"),
        ("A builder estimates 596 bricks for a wall and 213 for a path. How many in all?", "596 + 213 = 800"),
        ("Estimate 68 × 31.", "70 × 30 = 2000"),
        ("Estimate 68 × 31.", "68 × 31 = 210"),
        ("A shop sold 1245 pens and then 35. How many is that?", "1245 + 35 = 1320"),
    ],
)
def test_what_the_problem_says_rules_out_the_other_meaning(task, page):
    assert verify(task, page).verdict == "refuted"


@pytest.mark.parametrize(
    "line", ["7 + 8 + 12 ÷ 3 = 9", "m = 11 - 3 / 6 - 2 = 8/4", "c = √36 + 64 = 10", "11 - 3/6 - 2 = 2"]
)
def test_a_line_that_lacks_only_its_bar_is_doubted(line):
    report = verify(STORY, line)
    assert (report.verdict, report.findings[0].rule) == ("suspect", "arithmetic")
