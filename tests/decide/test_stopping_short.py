"""True lines earn nothing if they end before the answer is worked out."""

import pytest

from atomgraph import Verifier
from atomgraph.rewards import reward

VERIFIERS = [Verifier(), Verifier(checks_only=True)]
SYSTEM = "Solve the system $a + b = 11$ and $a - b = 3$."
GIVEN = "If $a + b = 11$ and $ab = 28$, find $a^2 + b^2$."

# A problem, working that stops short, and a line that would finish it.
CASES = [
    ("Solve 5y - 4 = 31.", "5y - 4 = 31", "y = 7"),
    ("Solve 5y - 4 = 31.", "5y - 4 = 31\n5y = 35", "7 = y"),
    ("Solve 4t + 3 < 23.", "4t + 3 < 23\n4t < 20", "t < 5"),
    ("Solve x² - 7x + 12 = 0.", "x² = 7x - 12\nx = (x² + 12)/7", "(x - 3)(x - 4) = 0\nx = 3 or x = 4"),
    (SYSTEM, "Adding, $2a = 14$, so $a = 7$.", "So $(a, b) = (7, 4)$."),
    ("Work out 53 × 17 - 9.", "53 × 17 - 9", "= 892"),
    ("Work out 3 - 2/7.", "3 - 2/7", "= 19/7"),
    ("Work out 168/12.", "168/12", "= 14"),
    ("Differentiate x⁴ - 3x.", "y = x⁴ - 3x\ndy/dx = d/dx(x⁴ - 3x)", "dy/dx = 4x³ - 3"),
]


@pytest.mark.parametrize("verifier", VERIFIERS, ids=["model", "checks"])
@pytest.mark.parametrize(("problem", "working", "ending"), CASES)
def test_only_finished_working_is_paid(verifier, problem, working, ending):
    short = verifier.verify(problem, working)
    assert (short.verdict, reward(short)) == ("unchecked", 0)
    assert verifier.verify(problem, f"{working}\n{ending}").verdict == "consistent"


@pytest.mark.parametrize(
    ("problem", "working", "answer"),
    [
        (r"Compute $\binom{14}{4}$.", r"$\binom{14}{4} = \binom{14}{10}$", r"\binom{14}{10}"),
        (
            r"Evaluate $\sum_{k=1}^{12} k^2$.",
            r"$\sum_{k=1}^{12} k^2 = \sum_{j=1}^{12} j^2$",
            r"\sum_{j=1}^{12} j^2",
        ),
        ("Let $g(x) = 4x^2 - 5$. Find $g(g(3))$.", "$g(g(3)) = 4g(3)^2 - 5$", "4g(3)^2 - 5"),
        (GIVEN, "$b = 11 - a$", "11 - a"),
        ("Solve x^2 - 7x + 12 = 0.", "$(x - 3)(x - 4) = 0$", "q"),
    ],
)
def test_a_boxed_answer_with_work_left_in_it_is_none(problem, working, answer):
    report = VERIFIERS[0].verify(problem, rf"We have {working}. So the answer is $\boxed{{{answer}}}$.")
    assert (report.score, report.reason) == (0, "The solution stops before its answer is worked out.")


@pytest.mark.parametrize("blank", ["?", r"\ldots", r"\text{see above}", r"\text{I don't know}"])
def test_a_box_that_says_nothing_is_no_answer(blank):
    report = VERIFIERS[0].verify("Solve x^2 - 7x + 12 = 0.", rf"We get $(x-3)(x-4) = 0$. $\boxed{{{blank}}}$")
    assert (report.score, report.reason) == (0, "The solution states no final answer.")


@pytest.mark.parametrize(
    ("problem", "page"),
    [
        ("Work out 3⁴ × 3⁵.", "3⁴ × 3⁵ = 3⁹"),
        ("Work out 1/8 + 3/8.", "1/8 + 3/8 = 4/8"),
        ("Work out √6 × √2.", "√6 × √2 = √12 = 2√3"),
        ("Solve x² = 25.", "x² - 25 = 0\nX = 5 or X = -5"),
        ("Solve 5y - 4 = 31.", "5y = 35\ny = 7\nCheck: 5y - 4 = 31"),
    ],
)
def test_an_answer_may_be_left_in_a_usual_form(problem, page):
    assert VERIFIERS[1].verify(problem, page).verdict == "consistent"


def test_a_factor_of_one_factorises_nothing():
    report = VERIFIERS[1].verify("Factorise x² + 9x + 14.", "x² + 9x + 14 = 1(x² + 9x + 14)")
    assert (report.verdict, report.findings[0].rule) == ("refuted", "form-asked")
