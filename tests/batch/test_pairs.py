"""Preference pairs have the form of the input: TRL applies a chat template only to messages."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from atomgraph.cli import main

PROBLEM = "How many eggs are in 6 boxes of 14?"
RIGHT, WRONG = "6 * 14 = 84. The answer is 84.", "6 * 14 = 74. The answer is 74."
SYSTEM, USER = {"role": "system", "content": "Be brief."}, {"role": "user", "content": PROBLEM}
EARLIER = [{"role": "user", "content": "Hello"}, {"role": "assistant", "content": "Hello!"}]


def reply(text):
    return {"role": "assistant", "content": text}


def chatml(*turns):
    return "".join(f"<|im_start|>{turn['role']}\n{turn['content']}<|im_end|>\n" for turn in turns)


def pair_from(rows, *options):
    Path("rows.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    command = ["filter", "rows.jsonl", "-o", "kept.jsonl", "--checks-only", "--pairs", "pairs.jsonl"]
    assert CliRunner().invoke(main, [*command, *options], catch_exceptions=False).exit_code == 0
    return json.loads(Path("pairs.jsonl").read_text())


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("row", "prompt"),
    [
        (lambda text: {"messages": [SYSTEM, *EARLIER, USER, reply(text)]}, [SYSTEM, *EARLIER, USER]),
        (lambda text: {"prompt": [SYSTEM, USER], "completion": [reply(text)]}, [SYSTEM, USER]),
        (lambda text: {"problem": PROBLEM, "prompt": [SYSTEM, USER], "response": text}, [SYSTEM, USER]),
        (lambda text: {"problem": PROBLEM, "completion": [reply(text)]}, [USER]),
        (lambda text: {"text": chatml(SYSTEM, USER, reply(text))}, [SYSTEM, USER]),
        (
            lambda text: {
                "system": SYSTEM["content"],
                "conversations": [{"from": "human", "value": PROBLEM}, {"from": "gpt", "value": text}],
            },
            [SYSTEM, USER],
        ),
    ],
)
def test_chats_give_messages_with_their_system_turn(row, prompt):
    pair = pair_from(map(row, (WRONG, RIGHT)))
    assert pair == {"prompt": prompt, "chosen": [reply(RIGHT)], "rejected": [reply(WRONG)]}


def test_batch_output_takes_its_messages_from_the_requests():
    Path("asked.jsonl").write_text(json.dumps({"custom_id": "a", "body": {"messages": [SYSTEM, USER]}}))
    choices = [{"message": reply(text)} for text in (WRONG, RIGHT)]
    output = {"custom_id": "a", "response": {"body": {"choices": choices}}}
    assert pair_from([output], "--requests", "asked.jsonl")["prompt"] == [SYSTEM, USER]


def test_plain_text_stays_plain():
    pair = pair_from({"problem": PROBLEM, "solution": text} for text in (WRONG, RIGHT))
    assert pair == {"prompt": PROBLEM, "chosen": RIGHT, "rejected": WRONG}
