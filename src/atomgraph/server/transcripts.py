"""The problem and the response inside text that a chat template has been applied to."""

import re

# ChatML, Llama 3, Phi, DeepSeek, Gemma and Mistral.
_SPECIAL = re.compile(r"<[|｜][^<>\s]{1,40}[|｜]>|</?s>|<(?:bos|eos|pad|(?:start|end)_of_turn)>|\[/?INST\]")
_USER_TURN = re.compile(
    r"<\|im_start\|>user(?:<\|im_sep\|>)?|<\|start_header_id\|>user<\|end_header_id\|>|<\|user\|>|<｜User｜>"
    r"|<start_of_turn>user|\[INST\]"
)


def problem_in(prompt: str) -> str:
    """The last user turn, or the whole of a prompt that has no turns."""
    *earlier, last = _USER_TURN.split(prompt)
    return (_SPECIAL.split(last)[0] if earlier else _SPECIAL.sub("", last)).strip()


def response_in(query: str, prompt: str) -> str | None:
    """What follows the prompt in `query`. If the prompt is not there, None: its text must earn no reward."""
    # Decoding may pad the prompt, or change the special tokens and the spaces around them.
    text, prefix = _SPECIAL.sub("", query), "".join(_SPECIAL.sub("", prompt).split())
    visible = re.finditer(r"\S", text)
    end = 0
    for expected in prefix:
        if (character := next(visible, None)) is None or character[0] != expected:
            return None
        end = character.end()
    # A template may open the think block on the model's behalf.
    return ("<think>" if prefix.endswith("<think>") else "") + text[end:].strip()
