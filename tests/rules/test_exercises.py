"""School exercises, whose last line is the answer though nothing marks it."""

import pytest

from atomgraph import Verifier

verify = Verifier(checks_only=True).verify

# The problem, wrong work, its reason, and right work.
EXERCISES = [
    ("Expand 3(x + 4)", "3x + 4", "3(x + 4) is not 3x + 4: at x = 1 they are 15 and 7.", "3x + 12"),
    (
        "Solve 3x + 5 = 20",
        "3x + 5 = 20 (-5)\n3x = 25 (÷3)\nx = 25/3",
        "3x = 25 does not follow from 3x + 5 = 20: x = 25/3 fits the new line, but not the old.",
        "3x + 5 = 20 (-5)\n3x = 15 (÷3)\nx = 5",
    ),
    (
        "Solve 3x + 5 = 20",
        "3x + 5 = 20 | -5\n3x = 25 | :3\nx = 25/3",
        "3x = 25 does not follow from 3x + 5 = 20: x = 25/3 fits the new line, but not the old.",
        "3x + 5 = 20 | -5\n3x = 15 | :3\nx = 5",
    ),
    (
        "Make x the subject of y = 3x + 2",
        "y + 2 = 3x\nx = (y + 2)/3",
        "y + 2 = 3x does not follow from the problem's y = 3x + 2.",
        "y - 2 = 3x\nx = (y - 2)/3",
    ),
    (
        "Solve the simultaneous equations 2x + y = 7 and x - y = 2",
        "Add them up to make 3x = 5\nx = 5/3\ny = -1/3",
        "The answer x = 5/3, y = -1/3 does not fit the problem's 2x + y = 7.",
        "Add them up to make 3x = 9\nx = 3\ny = 1",
    ),
]


@pytest.mark.parametrize(("problem", "wrong", "reason", "right"), EXERCISES)
def test_the_last_line_must_fit_the_problem(problem, wrong, reason, right):
    assert verify(problem, wrong).reason == reason
    assert verify(problem, right).verdict != "refuted"


@pytest.mark.parametrize(
    ("problem", "work"),
    [
        ("Solve 2x = 5", "x = 2,5"),
        ("Solve x^2 + x = 20", "First I try x = 3"),
        ("Expand 3(x + 4)", "The first term is 3x"),
        ("Make r the subject of A = r^2", "r = sqrt(A)"),
    ],
)
def test_a_last_line_that_may_be_no_answer_is_left_alone(problem, work):
    assert verify(problem, work).verdict != "refuted"


@pytest.mark.parametrize(
    ("problem", "answer"),
    [
        ("What is 101 in binary?", "5"),
        ("Write 101 in base 10.", "5"),
        ("Convert the binary number 101 to base 8.", "5"),
        ("Compute $10_2 - 101_2$. Express your answer in base $2$.", "-11"),
    ],
)
def test_a_conversion_whose_source_or_sign_is_in_doubt_is_left_alone(problem, answer):
    assert verify(problem, rf"It is $\boxed{{{answer}}}$.").verdict != "refuted"
