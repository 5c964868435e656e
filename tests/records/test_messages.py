"""Wherever a message keeps its thinking, it is read as if it stood in the text."""

import pytest

from atomgraph import verify
from atomgraph.records.cells import as_problem, as_solution

PROBLEM = "A farm has 6 coops of 14 hens. How many hens is that?"
WORKING, ANSWER = "Each coop has 14, so 6 * 14 = 94 hens.", "The answer is 94."
ASKED = {"role": "user", "content": PROBLEM}
SAID = {"role": "assistant", "content": ANSWER}


def text(words, kind="text"):
    return {"type": kind, "text": words}


def in_parts(thinking):
    return {"role": "assistant", "content": [thinking, text(ANSWER)]}


FORMS = {
    "vllm": [ASKED, SAID | {"reasoning": WORKING, "reasoning_content": WORKING}],
    "ollama": [ASKED, SAID | {"reasoning": WORKING}],
    "llama.cpp": [ASKED, SAID | {"reasoning_content": WORKING}],
    "gpt-oss": [ASKED, SAID | {"thinking": WORKING, "reasoning": None}],
    "a thinking part": [ASKED, in_parts({"type": "thinking", "thinking": WORKING})],
    "a part with parts": [ASKED, in_parts({"type": "thinking", "thinking": [text(WORKING)]})],
    "a reasoning part": [ASKED, in_parts(text(WORKING, "reasoning"))],
    "bare parts": [{"type": "thinking", "thinking": WORKING}, text(ANSWER)],
    "a choice": {"index": 0, "message": SAID | {"reasoning": WORKING}},
    "a reasoning item": [{"type": "reasoning", "content": [text(WORKING, "reasoning_text")]}, SAID],
    "a summary item": [{"type": "reasoning", "summary": [text(WORKING, "summary_text")]}, SAID],
    "a channel": [ASKED, {"role": "assistant", "channel": "analysis", "content": WORKING}, SAID],
}


@pytest.mark.parametrize("form", FORMS)
def test_working_in_any_form_of_thinking_is_read(form):
    solution = as_solution(FORMS[form])
    assert solution.split() == ["<think>Each", *WORKING.split()[1:-1], "hens.</think>", *ANSWER.split()]
    assert verify(PROBLEM, solution).verdict == "refuted"


@pytest.mark.parametrize(
    "result",
    [
        {"role": "tool", "content": "7"},
        {"role": "user", "content": [{"type": "tool_result", "content": "7"}]},
    ],
)
def test_a_tool_episode_is_one_solution_with_the_results_set_apart(result):
    earlier = [{"role": "user", "content": "Hello"}, {"role": "assistant", "content": "Hello"}]
    call = {"role": "assistant", "tool_calls": []}
    chat = [*earlier, ASKED, call | {"content": WORKING}, result, call, result, SAID]
    printed = "<tool_response>\n7\n</tool_response>"
    assert as_problem(chat, answered=True) == PROBLEM
    assert as_solution(chat) == "\n".join([WORKING, printed, printed, ANSWER])


def test_of_two_replies_in_a_row_the_last_is_the_solution():
    assert as_solution([ASKED, SAID | {"content": WORKING}, SAID]) == ANSWER
