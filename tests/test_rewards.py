import pickle
import runpy
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import atomgraph
from atomgraph.errors import InputError
from atomgraph.rewards import ReasoningReward, compute_score

PROBLEM = "A farm has 6 coops of 14 hens and sells 19. How many hens are left?"
RIGHT = "6 * 14 = 84 hens. 84 - 19 = 65 are left. The answer is 65."
WRONG = "6 * 14 = 84 hens. 84 - 19 = 63 are left. The answer is 63."
WORTHLESS = [WRONG, "", " \n", "The answer is 65.", "6 * 14 = 84 hens. 84 -", f"<think>{RIGHT}", "\x00\ud800"]


@pytest.fixture(scope="module")
def score():
    score = atomgraph.verify(PROBLEM, RIGHT).score
    assert 0 < score <= 1
    return score


def assistant(content, **more):
    return [{"role": "assistant", "content": content, **more}]


def test_only_working_that_stands_is_rewarded(score):
    completions = [RIGHT, *WORTHLESS, None, [], assistant(None)]
    rewards = ReasoningReward()(
        prompts=[PROBLEM] * len(completions), completions=completions, trainer_state=None
    )
    assert rewards == [score] + [0.0] * (len(completions) - 1)


def test_chats_are_read_like_text(score):
    prompt = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": PROBLEM}]
    parts = assistant([{"type": "text", "text": RIGHT}])
    thinking = assistant("The answer is 65.", reasoning_content=RIGHT)
    as_text = f"<think>{RIGHT}</think>\nThe answer is 65."
    rewards = ReasoningReward()(
        prompts=[prompt] * 4, completions=[assistant(RIGHT), parts, thinking, as_text]
    )
    assert rewards[:2] == [score, score]
    assert rewards[2] == rewards[3]


def test_a_completion_that_reaches_the_length_limit_earns_nothing(score):
    reward = ReasoningReward(max_completion_length=3)
    assert reward(prompts=[PROBLEM] * 2, completions=[RIGHT] * 2, completion_ids=[[1, 2], [1, 2, 3]]) == [
        score,
        0,
    ]


@pytest.mark.parametrize(("end", "other"), [(0, [5, 6, 7]), ([8, 0], [5, 6, 7]), ((), [5, 0])])
def test_an_end_token_exactly_at_the_limit_is_not_cut_off(end, other, score):
    reward = ReasoningReward(max_completion_length=3, eos_token_id=end)
    ids = [[1, 2, 0], [1, 2, 3], other]
    assert reward(prompts=[PROBLEM] * 3, completions=[RIGHT] * 3, completion_ids=ids)[:2] == [score, 0]


@pytest.mark.parametrize("field", ["content", "thinking"])
@pytest.mark.parametrize(("working", "is_paid"), [(RIGHT, True), (WRONG, False)])
def test_working_before_a_tool_call_counts(field, working, is_paid):
    sums, _, answer = working.rpartition(". ")
    call = {"role": "assistant", "content": "", "tool_calls": [], field: sums}
    episode = [call, {"role": "tool", "content": "1 + 1 = 3"}, *assistant(answer)]
    [earned] = ReasoningReward()(prompts=[[{"role": "user", "content": PROBLEM}]], completions=[episode])
    assert (earned > 0) == is_paid


def test_the_problem_can_come_from_a_column(score):
    reward = ReasoningReward(problem_column="question")
    assert reward(prompts=["Here are 5 examples."], completions=[RIGHT], question=[PROBLEM]) == [score]
    with pytest.raises(InputError, match="no column 'question'"):
        reward(prompts=[PROBLEM], completions=[RIGHT])


def test_rewards_survive_pickling_and_threads(score):
    for_trl, for_verl = pickle.loads(pickle.dumps((ReasoningReward(), compute_score)))

    def both(solution):
        by_verl = for_verl(data_source="d", solution_str=solution, extra_info={"question": PROBLEM})
        return *for_trl(prompts=[PROBLEM], completions=[solution]), by_verl

    with ThreadPoolExecutor(8) as threads:
        assert [*threads.map(both, [RIGHT, *WORTHLESS] * 4)] == (
            [(score, score)] + [(0, 0)] * len(WORTHLESS)
        ) * 4
    assert for_trl.__name__ == "atomgraph"


def test_verl_reward_never_reads_the_gold(score):
    extra_info = {"question": PROBLEM, "answer": "#### 1"}
    assert (
        compute_score(data_source="d", solution_str=RIGHT, ground_truth="1", extra_info=extra_info) == score
    )


def test_verl_s_batch_manager_gets_a_list(score):
    batch = {
        "data_sources": np.array(["d", "d"], dtype=object),
        "solution_strs": [RIGHT, WRONG],
        "ground_truths": ["63", "63"],
        "extra_infos": np.array([{"q": PROBLEM}] * 2),
    }
    assert compute_score(**batch, question_key="q") == [score, 0]
    other_answer, gold_answer = compute_score(**batch, question_key="q", use_ground_truth=True)
    assert (other_answer["acc"], gold_answer["acc"]) == (0, 1)


def test_verl_s_evaluation_gets_the_accuracy():
    replies = (RIGHT, WRONG, "", RIGHT[:22], "The answer is 7.", "65")
    assert [compute_score("d", reply, "65") for reply in replies] == [1, 0, 0, 0, 0, 1]


@pytest.mark.parametrize("extra_info", [None, {"problem": PROBLEM}])
def test_verl_rows_without_a_question_are_refused(extra_info):
    with pytest.raises(InputError, match=r"'math' has no text at extra_info\['question'\]"):
        compute_score(data_source="math", solution_str=RIGHT, ground_truth="65", extra_info=extra_info)


def test_the_grpo_example_takes_a_real_step(tmp_path):
    example = runpy.run_path(str(Path(__file__).parents[1] / "examples" / "grpo.py"))
    logs = example["train"](example["save_tiny_model"](str(tmp_path)), str(tmp_path), max_completion_length=8)
    assert logs["step"] == 1
    assert logs["rewards/atomgraph/mean"] == 0  # babble earns nothing, and is never skipped as NaN
