from fractions import Fraction

import pytest

from atomgraph import Verdict, Verifier

PROBLEM = "A shop packs 7 crates with 16 jars each. It sells 25 jars. How many jars are left?"
WORKING = "It packs 7 * 16 = 112 jars. Then 112 - 25 = 87 are left.\n"
verify = Verifier(checks_only=True).verify


@pytest.mark.parametrize(
    ("ending", "text", "value"),
    [
        ("The area is 45 cm².", "45 cm²", 45),
        ("The volume is 90 cm^3.", "90 cm^3", 90),
        (r"So the area is $\boxed{9\pi}$.", r"9\pi", None),
        (r"\[ \boxed{2^{9}} \]", "2^{9}", 512),
        (r"So $\boxed 7$ it is.", "7", 7),
        (r"The answer is $\frac{\sqrt3}{2}$.", r"\frac{\sqrt3}{2}", None),
        (r"The answer is \(x = 4\), because 4 + 1 = 5.", "x = 4", 4),
        ("The answer is (3, 7).", "(3, 7)", None),
        ("The answer is 87 (3 marks)", "87", 87),
        ("It keeps 87 jars. [2 points]", "87", 87),
        ("It keeps 87 jars.\nCheck: 87 + 25 = 112.", "87", 87),
        ("It keeps 87 jars.\nLet's verify.\n87 + 25 = 112\n112 / 16 = 7\nThat is right.", "87", 87),
        ("The answer is 87. So the answer is correct.", "87", 87),
        ("The answer is 87!", "87", 87),
        ("**Answer:** Of the 112 jars, **87** remain.", "87", 87),
        ("**Final Answer**\n\n$87", "$87", 87),
        ("The answer is 10:05.", "10:05", None),
        ("The answer is 2 hours and 15 minutes.", "2 hours and 15 minutes", 135),
        ("The answer is (B) 17.", "(B) 17", 17),
        ("The answer is A.", "A", None),
        ("Answer: Tuesday", "Tuesday", None),
        ("Answer: no", "no", None),
        ("#### x + 1", "x + 1", None),
        ("<answer>[2, 5)</answer>", "[2, 5)", None),
        (r"The roots are $\boxed{2}$ and $\boxed{3}$.", "2, 3", None),
        (r"So we get $2\sqrt{2}$.", r"2\sqrt{2}", None),
        (r"So $2\sqrt{2}$ is the length of each of the 7 sides.", r"2\sqrt{2}", None),
        ("So the side is 5√2 cm.", "5√2 cm", None),
        ("2x = 6, x = 3", "3", 3),
        ("x > -3", "x > -3", None),
        ("So x = 2 or x = 3.", "x = 2 or x = 3", None),
        ("The answer is 87.<|im_end|>", "87", 87),
    ],
)
def test_the_answer_as_stated(ending, text, value):
    report = verify(PROBLEM, WORKING + ending)
    assert (report.answer_text, report.answer) == (text, value and Fraction(value))


@pytest.mark.parametrize(
    "hedge",
    [
        "The answer is 87 or 112.",
        "The answer is either 87 or 112.",
        "The answer is 87, or maybe 112.",
        "The answer is 87 (or 112).",
        "So there are 87 or 112 jars left.",
        r"The answer is \boxed{112} or \boxed{87}.",
        r"\boxed{112} \boxed{87}",
    ],
)
@pytest.mark.parametrize("reference", [None, "87"])
def test_a_hedge_is_never_accepted(hedge, reference):
    assert verify(PROBLEM, WORKING + hedge, reference=reference).verdict is not Verdict.CONSISTENT


def test_two_roots_and_a_restatement_are_no_hedge():
    roots = verify("Solve x^2 = 9.", "3 * 3 = 9, so the answer is 3 or -3.", reference=r"\pm 3")
    restated = verify(PROBLEM, WORKING + "The answer is 87 or 87.0.")
    assert roots.verdict is restated.verdict is Verdict.CONSISTENT


QUADRATIC, SYSTEM, LINEAR = "Solve x^2 - 5x + 6 = 0", "Solve 2x + y = 7, x - y = 2", "Solve 2x + 1 = 7"


@pytest.mark.parametrize(
    ("problem", "working", "right", "wrong"),
    [
        (QUADRATIC, "(x-2)(x-3) = 0\nx = 2\nx = 3", "2, 3", "2, 4"),
        (QUADRATIC, "(x-2)(x-3) = 0\nx - 2 = 0\nx = 2\nx - 3 = 0\nso x = 3", "x = 3 or x = 2", "2"),
        (QUADRATIC, "(x-2)(x-3) = 0\nx1 = 2, x2 = 3", "2, 3", "3"),
        ("Solve x^2 = 9 if x > 0", "x = -3\nx = 3\nx = -3 is too small\nx = 3", "3", "-3"),
        (SYSTEM, "3x = 9\nx = 3\n3 - y = 2\ny = 1", "(3, 1)", "x = 1, y = 3"),
        (SYSTEM + " for y", "3x = 9\nx = 3\ny = 1", "1", "3"),
        (QUADRATIC, "(x-2)(x-3) = 0\nx - 2 = 0 => x = 2\nx - 3 = 0 => x = 3", "2, 3", "2"),
        (QUADRATIC, "(x-2)(x-3) = 0\nx = 2    x = 3", "2, 3", "2"),
        (QUADRATIC, "(x-2)(x-3) = 0\nx = 2 or x = 3\n2^2 - 5(2) + 6 = 0 ✓", "2, 3", "2"),
        ("Find the roots of x^2 - 2x - 1", "x = 1 + √2\nx = 1 - √2", "1 ± √2", "1 + √2"),
        ("Solve x^3 = 1/27", "x = 1/3\nx = 0.333", "1/3", "3"),
        ("Solve x^3 + x = 10", "Try x = 1, and 1 + 1 = 2\nTry x = 2, and 8 + 2 = 10\nSo x = 2", "2", "1"),
        ("Solve x^2 = 9, x > 0", "x = -3\nx = 3", "3", "-3"),
        ("Solve sqrt(x+2) = x", "x^2 - x - 2 = 0\nx = 2 or x = -1\nreject -1", "2", "2, -1"),
        ("Solve sqrt(x+2) = x", "x^2 - x - 2 = 0\nx = 2\nx = -1\nx = -1 doesn't work", "2", "2, -1"),
        (SYSTEM, "Adding gives 3x = 9, so x = 3. Then y = 7 - 6 = 1.", "(3, 1)", "(3, 2)"),
        ("2x + y = 7\nx - y = 2", "3x = 9 so x = 3\n3 - y = 2 so y = 1", "(3, 1)", "(3, 2)"),
        ("Solve for x and y: 2x + y = 7, x - y = 2", "3x = 9\nx = 3\ny = 1", "(3, 1)", "(3, 2)"),
        (SYSTEM + ", and find x + y.", "3x = 9\nx = 3\ny = 1\n3 + 1 = 4", "4", "5"),
        (LINEAR, "2x + 1 = 7    -1\n2x = 6    /2\nx = 3", "3", "4"),
        (LINEAR, "2x = 6\n3 = x", "3", "4"),
        (LINEAR, "2x = 6\nx = 3\n2(3) + 1 = 7 ✓", "3", "4"),
        (LINEAR, "2x = 6\nx = 3\n2 x 3 + 1 = 7 so it works", "3", "4"),
        ("Solve 3x + 1 = 11", "3x = 10\nx = 3.33 (2dp)", "10/3", "2"),
        ("Solve 3x + 1 = 11", "3x = 10\nx = 3.33 to 3 s.f.", "3.33 (2 d.p.)", "5"),
        ("Solve 2x + 3 = 2x + 5", "2x = 2x + 2\nno solution", "∅", "2"),
        ("Factorise 6x + 9", "6x + 9 = 3(2x + 3)", "3(2x+3)", "3(2x+9)"),
        ("Expand (a + b)(a - b)", "(a + b)(a - b) = aa - bb", "a^2 - b^2", "a^2 + b^2"),
        ("Expand and simplify (x+3)(x-2)", "= x^2 - 2x + 3x - 6\n= x^2 + x - 6", "x^2+x-6", "x^2-6"),
    ],
)
def test_a_pupil_marks_no_answer(problem, working, right, wrong):
    for solution in (working, working.splitlines()):
        assert verify(problem, solution, reference=right).verdict is Verdict.CONSISTENT
        assert verify(problem, solution, reference=right).matches_reference
        assert verify(problem, solution, reference=wrong).matches_reference is False


def test_a_decimal_comma_after_a_letter_is_not_called_wrong():
    assert verify("Solve 2x + 1 = 6", "2x = 5\nx = 2,5", reference="2.5").verdict is not Verdict.REFUTED


@pytest.mark.parametrize("opening", ["", "We have 3(x + 1) + 2(x - 4)\n"])
def test_a_line_that_works_on_a_part_does_not_carry_on_the_whole(opening):
    solution = opening + "First, expand 3(x + 1):\n= 3x + 3\nThe answer is 5x - 5."
    assert verify("Simplify 3(x + 1) + 2(x - 4)", solution).verdict is not Verdict.REFUTED
