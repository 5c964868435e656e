"""Rewards that read the gold answer, and thinking that never ends."""

import pytest

from atomgraph import AtomGraphError, verify
from atomgraph.rewards import ReasoningReward, compute_score, reward

STORY = "A farm has 6 coops of 14 hens. It sells 19 hens. How many hens are left?"
ALGEBRA = r"Find the area of a circle whose radius $r$ satisfies $r^2 = 3^2 + 4^2$."
# Best first: right and sound, right and false, wrong and sound, wrong and false.
GROUPS = [
    (
        STORY,
        "65",
        [
            "6 * 14 = 84 hens. 84 - 19 = 65 are left. The answer is 65.",
            "6 * 14 = 74 hens. 74 - 19 = 65 are left. The answer is 65.",
            "6 * 14 = 84 hens. 84 + 19 = 103 are left. The answer is 103.",
            "6 * 14 = 74 hens. 74 - 19 = 55 are left. The answer is 55.",
        ],
    ),
    (
        ALGEBRA,
        r"25\pi",
        [
            r"We have $9 + 16 = 25$, so the area is $\boxed{25 \pi}$.",
            r"We have $9 + 12 = 25$, so the area is $\boxed{25 \pi}$.",
            r"We have $9 + 16 = 25$, so the area is $\boxed{25}$.",
            r"We have $9 + 16 = 24$, so the area is $\boxed{24\pi}$.",
        ],
    ),
]
UNFINISHED = "6 * 14 = 84 hens. 84 - 19 = 65 are left. The answer is 65."


@pytest.mark.parametrize(("problem", "gold", "completions"), GROUPS)
def test_the_answer_counts_first_and_then_the_working(problem, gold, completions):
    rewards = ReasoningReward(reference_column="gold")([problem] * 4, completions, gold=[gold] * 4)
    assert 1 >= rewards[0] > rewards[1] > rewards[2] > rewards[3] == 0
    assert rewards == [
        compute_score("set", completion, gold, {"question": problem}, use_ground_truth=True)
        for completion in completions
    ]


def test_the_gold_answer_is_read_only_on_request():
    _, _, (right, *_) = GROUPS[0]
    assert compute_score("set", right, "7", {"question": STORY}) == reward(verify(STORY, right))
    assert ReasoningReward()([STORY], [right], gold=["7"]) == [reward(verify(STORY, right))]


@pytest.mark.parametrize("gold", [65, 65.0, "6 * 14 = 84\n84 - 19 = 65\n#### 65", r"$\boxed{65}$"])
def test_forms_of_the_gold_answer(gold):
    assert reward(verify(STORY, UNFINISHED), reference=gold) > 0.9


@pytest.mark.parametrize("answer", ["65 or 84", r"\boxed{84}, \boxed{65}", r"\boxed{\clubsuit}"])
def test_hedged_and_unreadable_answers_are_not_paid_as_right(answer):
    assert reward(verify(STORY, f"6 * 14 = 84. 84 - 19 = 65. The answer is {answer}."), reference="65") <= 0.2


def test_leaving_the_working_out_does_not_pay():
    problem, gold, (sound, *_) = GROUPS[1]
    bare, worked = (reward(verify(problem, text), reference=gold) for text in (r"$\boxed{25\pi}$", sound))
    assert 0.6 <= bare < 0.61 < worked


def test_missing_gold_answers():
    gold_reward = ReasoningReward(reference_column="gold")
    assert all(0 < each <= 0.2 for each in gold_reward([STORY] * 2, [UNFINISHED] * 2, gold=[None, "#N/A"]))
    with pytest.raises(AtomGraphError, match="no column 'gold'"):
        gold_reward([STORY], [UNFINISHED])


@pytest.mark.parametrize(
    ("prompt", "options"),
    [
        (STORY, {"thinking_open": True}),
        (f"<|im_start|>user\n{STORY}<|im_end|>\n<|im_start|>assistant\n<think>\n", {}),
        ([{"role": "user", "content": STORY}, {"role": "assistant", "content": "<think>"}], {}),
    ],
)
def test_thinking_that_the_prompt_opened_must_close(prompt, options):
    completions = [UNFINISHED, f"{UNFINISHED}</think>{UNFINISHED}"]
    gold_reward = ReasoningReward(reference_column="gold", **options)
    unfinished, finished = gold_reward([prompt] * 2, completions, gold=[65, 65])
    assert (unfinished, finished > 0.9) == (0, True)


def test_verl_is_told_that_thinking_is_open():
    assert compute_score("set", UNFINISHED, "65", {"question": STORY}, thinking_open=True) == 0
