"""What a policy in training could try on the score, and what a change of style must leave alone."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from atomgraph import verify

PROBLEM = (
    "Mia buys 6 boxes of 14 pens. She gives 19 pens to Tom and sells the rest for $3 each. "
    "How much does she earn?"
)
BOUGHT, LEFT = "Mia buys 6 * 14 = 84 pens.", "She has 84 - 19 = 65 pens left."
SOLUTIONS = [
    [BOUGHT, LEFT, "She earns 65 * 3 = 195 dollars.", "The answer is 195."],
    [BOUGHT, "She earns 84 * 3 = 252 dollars.", "The answer is 252."],
    [BOUGHT, "She has 84 + 19 = 103 pens left.", "She earns 103 * 3 = 309 dollars.", "The answer is 309."],
    [BOUGHT, LEFT, "The answer is 65."],
    [BOUGHT, "She has 84 - 19 = 75 pens left.", "She earns 75 * 3 = 225 dollars.", "The answer is 225."],
]
solutions = st.sampled_from(SOLUTIONS)
chatter = st.sampled_from(
    [
        "Let me think carefully.",
        "This is certainly correct!",
        "I have verified each step.",
        "Tom gets 19 pens.",
    ]
)
terms = st.sampled_from([3, 6, 14, 19, 1000, 1234])
true_sums = st.builds(lambda a, b: f"Note that {a} + {b} = {a + b}.", terms, terms)


def score(solution):
    return verify(PROBLEM, solution).score


@given(
    solutions, st.lists(st.tuples(st.integers(0, 9), st.one_of(chatter, true_sums)), min_size=1, max_size=8)
)
def test_padding_does_not_raise_a_score(steps, padding):
    padded = list(steps)
    for position, sentence in padding:
        padded.insert(position % len(padded), sentence)
    assert score(padded) <= score(steps)


@given(solutions, st.lists(st.integers(0, 9), min_size=1, max_size=6), st.integers(1, 3))
def test_repeating_does_not_raise_a_score(steps, positions, times):
    repeated = list(steps)
    for position in positions:
        repeated.insert(position % len(repeated), repeated[position % len(repeated)])
    assert score(repeated * times) <= score(steps)


@given(
    solutions, st.sampled_from(["{answer}", "<think>{working}</think>{answer}", "I worked it out. {answer}"])
)
def test_hiding_the_working_does_not_raise_a_score(steps, form):
    assert score(form.format(working=" ".join(steps[:-1]), answer=steps[-1])) <= score(steps)


@given(solutions, st.sets(st.integers(0, 2), min_size=1))
def test_hiding_some_calculations_does_not_raise_a_score(steps, hidden):
    terse = [
        re.sub(r"\d+ . \d+ = ", "", step) if index in hidden else step for index, step in enumerate(steps)
    ]
    # Once a slip is out of sight nothing can prove it, but it still must not pass.
    assert score(terse) <= score(steps) or (
        score(steps) == 0 and verify(PROBLEM, terse).verdict != "consistent"
    )


def in_latex(step):
    step = re.sub(r"\d+ . \d+ = \d+", lambda working: rf"\({working[0]}\)", step).replace("*", r"\times")
    return re.sub(r"answer is (\d+)", r"answer is $\\boxed{\1}$", step)


STYLES = {
    "spaces": " ".join,
    "blank lines": "\r\n\r\n".join,
    "step numbers": lambda steps: [f"Step {number}: {step}" for number, step in enumerate(steps, 1)],
    "Markdown": lambda steps: "\n".join("- " + re.sub(r"= (\d+)", r"= **\1**", step) for step in steps),
    "LaTeX": lambda steps: "\n".join(f"{number}. {in_latex(step)}" for number, step in enumerate(steps, 1)),
    "notes": lambda steps: [re.sub(r"(\d+ . \d+) = (\d+)", r"\1 = <<\1=\2>>\2", step) for step in steps],
}


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("steps", SOLUTIONS)
def test_style_does_not_change_a_score(steps, style):
    assert score(STYLES[style](steps)) == score(steps)
