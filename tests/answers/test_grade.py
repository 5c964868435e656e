"""`grade`, on whole replies and on gold answers as data sets store them."""

from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from atomgraph import AtomGraphError, grade, verify

_KINDS = (Path(__file__).parents[1] / "data" / "grading.txt").read_text(encoding="utf-8").split("\n# ")
CASES = {kind.splitlines()[0].lstrip("# "): kind.splitlines()[1:] for kind in _KINDS}


def parts_of(case):
    return case[2:].replace("⏎", "\n").split(" ¦ ")


@pytest.mark.parametrize("kind", CASES)
def test_right_replies_are_paid_and_no_others(kind):
    def is_paid(problem, reply, gold):
        return bool(grade(reply, gold, problem))

    assert [case for case in CASES[kind] if is_paid(*parts_of(case)) != case.startswith("+")] == []


@pytest.mark.parametrize("kind", CASES)
def test_a_reference_is_compared_as_grade_does_it(kind):
    for problem, reply, gold in map(parts_of, CASES[kind][::7]):
        matches = verify(problem, reply, reference=gold).matches_reference
        assert (reply, bool(matches)) == (reply, bool(grade(reply, gold, problem)))


@pytest.mark.parametrize(
    "gold", [9, 9.0, np.int64(9), np.float32(9), np.array([9]), ["9"], (9,), Fraction(18, 2), Decimal("9.00")]
)
def test_gold_answers_that_are_no_text(gold):
    assert [grade(rf"\boxed{{{n}}}", gold).outcome for n in (9, 8)] == ["equal", "different"]


def test_a_huge_integer_is_no_error():
    assert grade(r"\boxed{7}", 10**5000).outcome != "equal"


@pytest.mark.parametrize("gold", ["", None, float("nan"), "#DIV/0!", [], "See the solution."])
def test_an_unusable_gold_answer_is_named(gold):
    graded = grade(r"\boxed{7}", gold)
    assert (graded.outcome, graded.has_usable_gold, graded.answer_text) == ("unknown", False, "7")


def test_a_gold_answer_of_another_type_is_refused():
    with pytest.raises(AtomGraphError, match="not dict"):
        grade("7", {"answer": 7})


def test_a_guessed_answer_is_never_called_wrong():
    problem = "Find the least value of $x^2 + 9/x^2$."
    argument = r"By the inequality of the means the sum is never below 6. That bound is met when $x^2 = 3$."
    assert grade(argument, "6", problem).outcome != "different"
    assert grade("So the least value is 3.", "6", problem).outcome == "different"


def test_a_report_cannot_be_mistaken_for_a_grade():
    with pytest.raises(TypeError, match=r"atomgraph\.grade"):
        bool(verify("What is 2 + 2?", "5"))


@pytest.mark.parametrize(
    ("problem", "answer", "gold"),
    [
        ("Write 38 in base 5.", "38", "123_5"),
        ("Convert $212_3$ to base 10.", "212_3", "23"),
        ("Express 135 degrees in radians.", r"135^\circ", r"\frac{3\pi}{4}"),
        ("Express 3.5 km in metres.", r"3.5 \text{ km}", "3500"),
    ],
)
def test_what_was_to_be_converted_is_no_answer(problem, answer, gold):
    assert grade(rf"\boxed{{{answer}}}", gold, problem).outcome == "different"


@pytest.mark.parametrize(
    ("reply", "gold"),
    [
        ("The answer is 2-3/4 cups.", "2.75"),
        ("So x lies between 3 and 8.", "3 < x < 8"),
        ("She owes $12.", "-12"),
        ("Final answer: 80k", "80000"),
        ("It is a 15% decrease.", "-15%"),
        (r"\boxed{(\pm 2, \pm 3)}", "(2, 3), (2, -3), (-2, 3), (-2, -3)"),
    ],
)
def test_an_answer_with_a_second_meaning_that_is_right_is_not_called_wrong(reply, gold):
    assert grade(reply, gold).outcome == "unknown"
