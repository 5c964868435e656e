"""Working counts only if the answer rests on the problem, through steps that do something."""

import pytest

from atomgraph import Verifier

STORY = "A hall has 4 rows of 12 chairs, and 2 of the chairs are broken. How many chairs can be used?"
SYMBOLS = r"Let $f(x) = x^2 - 4x + 21$. Find the least value of $f(x)$."
CANNED = r"We have $2x + 4 = 10$. Subtracting 4, $2x = 6$, so $x = 3$. The answer is \boxed{3}."
VERIFIERS = [Verifier(), Verifier(checks_only=True)]


@pytest.mark.parametrize("verifier", VERIFIERS, ids=["model", "checks"])
@pytest.mark.parametrize(("problem", "a", "b", "answer"), [(STORY, 4, 12, 46), (SYMBOLS, 4, 21, 17)])
@pytest.mark.parametrize(
    "working",
    [
        "",
        "{problem}",
        r"We have ${a} \cdot 1 = {a}$ and ${b} + 0 = {b}$. Also $(t+1)^2 = t^2+2t+1$.",
        r"We have ${b} = {b}$, and ${answer} = {answer}$.",
        r"We have $0 \cdot ({a} + {b}) + {answer} = {answer}$.",
        r"We have ${b} - {b} + {a} - {a} + {answer} = {answer}$.",
        r"We have $100 + {answer} - 100 = {answer}$.",
    ],
)
def test_filler_is_unchecked_even_with_the_right_answer(verifier, problem, a, b, answer, working):
    solution = working.format(problem=problem, a=a, b=b, answer=answer) + f" The answer is {answer}."
    for reference in (None, str(answer)):
        report = verifier.verify(problem, solution, reference=reference)
        assert (report.verdict, report.score) == ("unchecked", 0)


@pytest.mark.parametrize("problem", [STORY, SYMBOLS])
@pytest.mark.parametrize("opening", ["", "{}\n"])
def test_a_canned_solution_earns_nothing(problem, opening):
    assert VERIFIERS[0].verify(problem, opening.format(problem) + CANNED).score == 0


@pytest.mark.parametrize(
    ("problem", "solution"),
    [
        (STORY, "4 * 12 = 48. 48 - 2 = 46. The answer is 46."),
        (SYMBOLS, r"$f(x) = (x - 2)^2 + 17$, as $(x-2)^2 + 17 = x^2 - 4x + 21$. So it is $\boxed{17}$."),
        ("Solve 5(3y + 2) = 40.", "3y + 2 = 8\n3y = 6\ny = 2"),
        ("Solve 2x + 1 = 9.", "Let y = x^2. So 2x = 8 and x = 4."),
        ("Solve 2x + y = 7, x - y = 2 for y.", "3x = 9\nx = 3\ny = 1"),
        ("Solve $x^2 - 7x + 12 = 0$.", r"Since 3 * 4 = 12 and 3 + 4 = 7, the roots are $\boxed{3, 4}$."),
        (
            "A cubic $Q$ has roots 1, 2 and 4, and $Q(0) = 1$. Find $k$.",
            r"$1 = k(0 - 1)(0 - 2)(0 - 4) = -8k$, so $k = -1/8$.",
        ),
        ("Work out 2/3 + 1/9.", "6/9 + 1/9 = 7/9"),
        ("Expand.", "(x + 3)(x - 1)\n= x^2 + 2x - 3"),
        ("Kim has 36 figs, and packs 6 in a bag. How many bags does she fill?", "36 / 6 = 6 bags."),
        ("What is $x^2$ if $x = 13$? (A) 159 (B) 169 (C) 26", "$13^2 = 169$. The answer is (B)."),
    ],
)
def test_terse_honest_working_is_tied(problem, solution):
    assert VERIFIERS[1].verify(problem, solution).verdict == "consistent"


def test_a_value_too_loose_to_compare_ties_nothing():
    assert VERIFIERS[0].verify("Solve sin x = 0.", "sin x 99! =\nx = kπ").verdict == "unchecked"
