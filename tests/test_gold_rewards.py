"""Rewards that read the gold answer, and thinking that never ends."""

import numpy as np
import pytest

from atomgraph import AtomGraphError, Verifier, verify
from atomgraph.rewards import ReasoningReward, accuracy_reward, compute_score, reward

STORY = "A farm has 6 coops of 14 hens. It sells 19 hens. How many hens are left?"
ALGEBRA = r"Find the area of a circle whose radius $r$ satisfies $r^2 = 3^2 + 4^2$."
# Right and sound, right and false, wrong and sound, wrong and false.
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
    assert rewards == [1, 0.6, 0, 0]
    assert rewards == [
        compute_score("set", completion, gold, {"question": problem}, use_ground_truth=True)["score"]
        for completion in completions
    ]


def test_the_gold_answer_is_read_only_on_request():
    _, _, (right, *_) = GROUPS[0]
    assert compute_score("set", right, "7", {"question": STORY}) == reward(verify(STORY, right))
    assert ReasoningReward()([STORY], [right], gold=["7"]) == [reward(verify(STORY, right))]


@pytest.mark.parametrize(
    "gold", [65, 65.0, np.int64(65), ["65"], "6 * 14 = 84\n84 - 19 = 65\n#### 65", r"$\boxed{65}$"]
)
def test_forms_of_the_gold_answer(gold):
    assert reward(verify(STORY, UNFINISHED), reference=gold) > 0.9


@pytest.mark.parametrize("answer", ["65 or 84", r"\boxed{84}, \boxed{65}", r"\boxed{\clubsuit}"])
def test_hedged_and_unreadable_answers_are_not_paid_as_right(answer):
    assert reward(verify(STORY, f"6 * 14 = 84. 84 - 19 = 65. The answer is {answer}."), reference="65") == 0


@pytest.mark.parametrize("working", ["", r"We have $3 \cdot 1 = 3$ and $(t+1)^2 = t^2+2t+1$.", "7 + 8 = 15."])
def test_working_that_is_missing_or_beside_the_point_earns_no_more_than_false_working(working):
    assert reward(verify(ALGEBRA, rf"{working} So $\boxed{{25\pi}}$."), reference=r"25\pi") == 0.6


def test_the_model_s_guess_has_no_part():
    doubted = Verifier(threshold=1).verify(STORY, UNFINISHED)
    assert (doubted.verdict, reward(doubted, reference=65)) == ("suspect", 1)


def test_verl_gets_an_accuracy_and_needs_no_question():
    _, gold, completions = GROUPS[0]
    rows = [compute_score("math", each, gold, {"index": 7}, use_ground_truth=True) for each in completions]
    assert [(row["score"], row["acc"]) for row in rows] == [(1, 1), (0.6, 1), (0, 0), (0, 0)]


def test_accuracy_alone():
    chats = [[{"role": "assistant", "content": text}] for text in (r"\boxed{0.5}", r"\boxed{2}", "", "1/2")]
    with pytest.warns(UserWarning, match="gold answer"):
        assert accuracy_reward(chats, [r"\frac12"] * 3 + [""], trainer_state=None) == [1, 0, 0, None]
    asked = [{"role": "user", "content": "What is 3 × 4? (A) 7 (B) 12"}]
    assert accuracy_reward(completions=["12", None], solution=["B", "B"], prompts=[asked] * 2) == [1, 0]
    with pytest.raises(AtomGraphError, match="2 gold answers but 1 completions"):
        accuracy_reward(["1"], ["1", "2"])


def test_an_unusable_gold_answer_is_reported_and_not_taken_for_a_wrong_reply():
    gold_reward = ReasoningReward(reference_column="gold")
    with pytest.warns(UserWarning, match="gold answer"):
        assert gold_reward([STORY] * 3, [UNFINISHED] * 3, gold=[None, "#N/A", float("nan")]) == [None] * 3
    with pytest.warns(UserWarning, match="gold answer"):
        row = compute_score("set", UNFINISHED, "", {"question": STORY}, use_ground_truth=True)
    assert row == {"score": 0.5, "acc": 0, "unusable_gold": 1}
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
