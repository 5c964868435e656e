from fractions import Fraction

import pytest

from atomgraph.parse.reader import parse

PROBLEM = "A shop has 6 shelves of 14 jars. How many jars are there?"


@pytest.mark.parametrize(
    ("text", "written", "value", "unit", "per"),
    [
        ("It costs $1,250.50 a month", "$1,250.50", "1250.5", "dollar", "month"),
        ("She has twenty-five red apples", "twenty-five", "25", "apple", ""),
        ("There are two hundred and six bones", "two hundred and six", "206", "bone", ""),
        ("It took two and a half hours", "two and a half", "5/2", "hour", ""),
        ("About two thirds of them", "two thirds", "2/3", "", ""),
        ("He has three quarters in his pocket", "three", "3", "quarter", ""),
        ("A third of them left", "third", "1/3", "", ""),
        ("He bought a dozen eggs", "dozen", "12", "egg", ""),
        ("It holds 1.5 million people", "1.5 million", "1500000", "person", ""),
        ("Tom is twice as old", "twice", "2", "", ""),
        ("Add 2 3/4 cups", "2 3/4", "11/4", "cup", ""),
        (r"It goes \(60 \text{ km/h}\)", "60", "60", "kilometer", "hour"),
        ("A 10-hour shift", "10", "10", "hour", ""),
        (r"It rose 12.5\%", r"12.5\%", "12.5", "%", ""),
    ],
)
def test_quantity(text, written, value, unit, per):
    (quantity,) = parse(text, "").problem.quantities
    assert (quantity.span.of(text), quantity.value) == (written, Fraction(value))
    assert (quantity.unit, quantity.per) == (unit, per)


def test_a_quantity_knows_the_words_around_it():
    (quantity,) = parse("Sarah has 25 apples.", "").problem.quantities
    assert (quantity.before, quantity.after) == ("has", "apples")


@pytest.mark.parametrize(
    ("solution", "answer"),
    [
        ("So\n#### 1,400", "1400"),
        ("So\nA: 18", "18"),
        ("**Final Answer:** $21.30", "21.3"),
        ("**Answer**\n\nThere are **84** jars on the 6 shelves.", "84"),
        ("The answer is:\n\n84", "84"),
        ("The answer is -$140.", "-140"),
        ("The answer is eighty-four.", "84"),
        ("The answer is 84 €.", "84"),
        ("The answer is (B) 84.", "84"),
        ("Answer: A) 84 jars", "84"),
        ("<answer> 84 </answer>", "84"),
        (r"$\boxed{\frac12}$", "1/2"),
        (r"$\boxed{-\dfrac{7}{2}}$", "-7/2"),
        (r"\boxed{x = 4}", "4"),
        (r"\boxed{\$1{,}200}", "1200"),
        (r"\boxed{\text{84 jars}}", "84"),
        (r"\boxed{25\%}", "25"),
        ("Answer: 6 shelves hold 14 jars each. So there are 6 * 14 = 84 jars.", "84"),
        ("The answer is 84. Check: 84 / 6 = 14.", "84"),
        ("The answer is 5. No wait, the answer is 84.", "84"),
        ("6 * 14 = 84, so there are 84 jars on the 6 shelves.", "84"),
        ("6 * 14 = 84\nI hope that helps!", "84"),
        ("<think>6 * 14 = 84</think>84", "84"),
        ("6 * 14 = 84</think>The answer is 84.", "84"),
        (r"\boxed{2\sqrt{3}}", None),
        (r"\boxed{(1, 2)}", None),
        (r"\boxed{2, 3}", None),
        (r"\boxed{\text{Tuesday}}", None),
        ("The answer is 3:45 pm.", None),
        (r"6 * 14 = 84 \boxed{}", None),
    ],
)
def test_answer(solution, answer):
    found = parse(PROBLEM, solution).answer
    assert (found and found.value) == (answer and Fraction(answer))


@pytest.mark.parametrize(
    "solution",
    ["6 * 14 = 84 and 84 +", "6 * 14 =", "6 * 14 = 84, so there are", "6 * 14 = 84.\nNext:", "<think>84"],
)
def test_cut_off(solution):
    assert parse(PROBLEM, solution).cut_off


@pytest.mark.parametrize(
    "steps",
    [
        ["Mr. Lee has 6 shelves.", "Each holds 14 oz. of jam, so 6 * 14 = 84.", "The answer is 84."],
        ["Step 1: Count them. There are 6.", "Step 2: Multiply.\n\nWe get 6 * 14 = 84."],
        [
            "We count.\n1. **Shelves**:\n   - There are 6.",
            "2. **Jars**: 6 * 14 = 84.",
            "So it is 84.",
            "Done.",
        ],
        ["The total is:\n\\[\n6 \\times 14 = 84\n\\]", "So\n$$84 + 1 = 85$$", "**The answer is 85.**"],
        ["<think>Hmm. 6 * 14.</think>", "6 * 14 = 84", "#### 84", "Question: What is 2 + 2?"],
    ],
)
def test_text_is_split_into_the_steps_that_a_reader_sees(steps):
    text = "\n\n".join(steps)
    assert [span.of(text) for span in parse(PROBLEM, text).steps] == steps
