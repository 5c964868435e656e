import pytest

from atomgraph.records.transcripts import problem_in, response_in, turns_in

TEMPLATES = [
    "{}\n",
    "<|im_start|>user\nHi<|im_end|><|im_start|>assistant\nHi<|im_end|><|im_start|>user\n{}<|im_end|>\n"
    "<|im_start|>assistant\n",
    "<|begin_of_text|><|start_header_id|>user<|end_header_id|>\n\n{}<|eot_id|>"
    "<|start_header_id|>assistant<|end_header_id|>\n\n",
    "<｜begin▁of▁sentence｜>Be brief.<｜User｜>{}<｜Assistant｜>",
    "<bos><start_of_turn>user\n{}<end_of_turn>\n<start_of_turn>model\n",
    "<bos><|turn>system\n<|think|>Be brief.<turn|>\n<|turn>user\n{}<turn|>\n<|turn>model\n",
    "<BOS_TOKEN><|START_OF_TURN_TOKEN|><|SYSTEM_TOKEN|>Be brief.<|END_OF_TURN_TOKEN|><|START_OF_TURN_TOKEN|>"
    "<|USER_TOKEN|>{}<|END_OF_TURN_TOKEN|><|START_OF_TURN_TOKEN|><|CHATBOT_TOKEN|><|START_RESPONSE|>",
    "[gMASK]<sop><|system|>\nBe brief.<|user|>\n{}<|assistant|>\n",
    "<s>[INST] {} [/INST]",
    "<|user|>\n{}<|end|>\n<|assistant|>\n",
]


@pytest.mark.parametrize("template", TEMPLATES)
def test_the_turns_are_found(template):
    prompt = template.format("Is 3 < 4?")
    assert problem_in(prompt) == "Is 3 < 4?"
    assert response_in(f"<pad><pad> {prompt} Yes: 3 + 1 = 4.<|endoftext|>", prompt) == "Yes: 3 + 1 = 4."


@pytest.mark.parametrize(
    "template",
    [
        *TEMPLATES[1:],
        "<|start|>user<|message|>{}<|end|><|start|>assistant<|message|>",
        "system\nBe brief.\nuser\n{}\nassistant\n",
        "User: {}\n\nAssistant: ",
        "### Instruction:\n{}\n\n### Response:\n",
    ],
)
def test_a_whole_chat_is_split_into_turns(template):
    assert turns_in(template.format("Is 3 < 4?") + "Yes: 3 + 1 = 4.<|im_end|>\n")[-2:] == [
        {"role": "user", "content": "Is 3 < 4?"},
        {"role": "assistant", "content": "Yes: 3 + 1 = 4."},
    ]


@pytest.mark.parametrize(
    ("template", "end"),
    [
        (TEMPLATES[5], "<turn|>\n"),
        (TEMPLATES[6], "<|END_RESPONSE|><|END_OF_TURN_TOKEN|>"),
        (TEMPLATES[7], "<|user|>"),
    ],
)
def test_a_reply_ends_on_its_own_template_s_token(template, end):
    assert turns_in(f"{template.format('Is 3 < 4?')}Yes.{end}")[-1] == {
        "role": "assistant",
        "content": "Yes.",
    }


def test_the_channels_of_one_reply_stay_together():
    reply = "<|channel|>analysis<|message|>2 + 2 = 4<|end|><|start|>assistant<|channel|>final<|message|>4"
    assert (
        turns_in(f"<|start|>user<|message|>Hi<|end|><|start|>assistant{reply}<|return|>")[1]["content"]
        == reply
    )


@pytest.mark.parametrize(
    "text",
    [
        "2 + 2 = 4<|im_end|><|im_start|>user\nAnd 3?<|im_end|><|im_start|>assistant\n6",
        "<|im_start|>assistant\n2 + 2 = 4<|im_end|><|im_start|>user\nAnd 3?",
        "Human: 2 legs\nDog: 4 legs\nHow many legs in all?",
    ],
)
def test_other_text_is_no_chat(text):
    assert turns_in(text) == []


def test_a_think_block_that_the_template_opened_stays_open():
    prompt = "<｜User｜>What is 2 + 2?<｜Assistant｜><think>\n"
    assert response_in(f"{prompt}2 + 2 = 4, so", prompt) == "<think>2 + 2 = 4, so"


@pytest.mark.parametrize("query", ["What is 2 + 3? 5", "What is"])
def test_a_query_without_its_prompt_has_no_response(query):
    assert response_in(query, "What is 2 + 2?") is None
