"""What users count on in the default model, beyond the stories of GSM8K."""

import pytest

from atomgraph import verify

MARBLES = "Tara has 17 marbles and 9 stamps. She wins 6 more marbles. How many marbles does she have now?"
TRIP = (
    "A van carries 8 crates of 12 melons. 15 melons are bruised, and the rest sell for $4 each. "
    "How much money do they bring?"
)
ALGEBRA = "Find the sum of the roots of $x^2 - 7x + 12 = 0$."
FACTORED = r"We have $x^2 - 7x + 12 = (x - 3)(x - 4)$, so $x = 3$ or $x = 4$. The sum is $3 + 4 = 7$."


@pytest.mark.parametrize(
    ("problem", "solution"),
    [
        (MARBLES, "She has 17 + 6 = 23 marbles. The answer is 23."),
        (
            "A 15 meter rope is cut into 4 equal pieces. How long is each piece?",
            "Each is 15 / 4 = 3.75 meters.",
        ),
        (ALGEBRA, FACTORED + r" The answer is $\boxed{7}$."),
    ],
    ids=["an irrelevant number", "one step, not whole", "algebra"],
)
def test_right_work_is_consistent(problem, solution):
    assert verify(problem, solution).verdict == "consistent"


@pytest.mark.parametrize(
    ("problem", "solution"),
    [
        (MARBLES, "She has 17 + 9 + 6 = 32 marbles. The answer is 32."),
        (TRIP, "We find 8 * 12 * 15 * 4 = 5760. The answer is 5760."),
        (TRIP, "We find 8 + 12 + 15 + 4 = 39. The answer is 39."),
        (TRIP, "There are 8 * 12 = 96 melons. They bring 96 * 4 = $384. The answer is 384."),
    ],
    ids=["uses the irrelevant number", "multiplies all", "adds all", "forgets a given"],
)
def test_true_arithmetic_that_misses_the_story_is_suspect(problem, solution):
    assert verify(problem, solution).verdict == "suspect"


def test_a_guessed_answer_scores_below_a_derived_one():
    guessed = verify(ALGEBRA, r"Let $y = x - 1$. However, it seems that the pattern suggests $\boxed{19}$.")
    assert guessed.verdict != "consistent"
    assert guessed.score < verify(ALGEBRA, FACTORED + r" $\boxed{7}$").score


def test_an_argument_with_no_claim_is_left_unchecked_but_a_bare_answer_is_a_fault():
    argument = "The roots of a monic quadratic add up to the opposite of its middle coefficient. " * 3
    argued, bare = (verify(ALGEBRA, text + r"$\boxed{7}$") for text in (argument, ""))
    assert [(report.verdict, report.score) for report in (argued, bare)] == [
        ("unchecked", 0.5),
        ("unchecked", 0),
    ]
