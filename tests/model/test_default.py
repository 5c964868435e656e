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
    argument = (
        "We want the sum of the roots of $x^2 - 7x + 12$. The roots of a monic quadratic add up to the "
        "opposite of its middle coefficient, so there is no need to find them. That coefficient is $-7$, "
        "and its opposite is the sum that we want. "
    )
    argued, bare = (verify(ALGEBRA, text + r"$\boxed{7}$") for text in (argument, ""))
    assert [(report.verdict, report.score) for report in (argued, bare)] == [
        ("unchecked", 0.5),
        ("unchecked", 0),
    ]


def test_blind_arithmetic_on_a_competition_problem_is_suspect():
    problem = "How many integers $n$ from 15 to 240 have exactly 6 divisors?"
    blind = r"We have $15 + 240 = 255$. Then $255 \times 6 = 1530$. The answer is $\boxed{1530}$."
    assert verify(problem, blind).verdict == "suspect"


def test_thinking_that_wavers_scores_below_thinking_that_does_not():
    sure = "It factors, so I add the roots."
    unsure = "The answer is 12? Maybe the answer is 5. I'm not sure, so I'll go with a guess of 7."
    reply = FACTORED + r" $\boxed{7}$"
    first, *others = (verify(ALGEBRA, f"<think>{t}</think>{reply}") for t in (sure, unsure, "It is 12."))
    assert all(first.score > other.score for other in others)


@pytest.mark.parametrize(
    ("problem", "is_judged"),
    [
        ("Anna hat 17 Murmeln und gewinnt noch 6. Wie viele Murmeln hat sie jetzt?", True),
        ("안나는 구슬 17개가 있고 6개를 더 얻었습니다. 구슬은 모두 몇 개입니까?", False),
    ],
)
def test_it_judges_the_languages_that_are_read_and_leaves_others_to_the_checks(problem, is_judged):
    report = verify(problem, "17 + 6 = 23\n#### 23")
    assert (report.verdict, "No model was asked" not in report.reason) == ("consistent", is_judged)


def test_the_network_of_claims_weighs_edges_and_scores_each_step():
    report = verify(ALGEBRA, [FACTORED, r"The answer is $\boxed{7}$."])
    assert any(edge.attention for edge in report.graph.edges)
    assert report.steps[0].score >= report.steps[1].score == pytest.approx(report.score, abs=1e-3)


def test_working_with_no_word_that_the_network_knows_is_judged():
    assert 0 < verify("$x^3 + 9x = 1090$", ["$x(x^2 + 9) = 1090$", r"$\boxed{x = 10}$"]).score < 1
