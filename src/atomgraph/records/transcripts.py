"""The turns inside text that a chat template has been applied to."""

import re

from atomgraph.thinking import is_tag, opens_thinking

_SPECIAL = re.compile(
    r"<[|｜][^<>\s]{1,40}[|｜]>|</?s>|<(?:bos|eos|pad|sop|(?:start|end)_of_turn|BOS_TOKEN|PAD)>"
    r"|<\|turn>|<turn\|>|\[(?:/?INST|gMASK)\]"
)
_ROLE = "system|developer|user|assistant|model|tool|ipython"
_TURN_STARTS = {
    "ChatML": rf"<\|im_start\|>({_ROLE})(?:<\|im_sep\|>)?",
    "Llama": rf"<\|(?:start_header_id|header_start)\|>({_ROLE})<\|(?:end_header_id|header_end)\|>",
    "Phi, Zephyr, Tulu, GLM": rf"<\|({_ROLE})\|>",
    "DeepSeek": r"<｜(User|Assistant)｜>",
    "Gemma": rf"(?:<start_of_turn>|<\|turn>)({_ROLE})",
    "Cohere": r"<\|START_OF_TURN_TOKEN\|><\|(SYSTEM|USER|CHATBOT)_TOKEN\|>(?:<\|START_(?:RESPONSE|TEXT)\|>)?",
    "Mistral": r"\[(/?INST|SYSTEM_PROMPT)\]",
    "harmony": rf"<\|start\|>({_ROLE}|functions)(?:<\|message\|>)?",
}
_TURN_START = re.compile("|".join(_TURN_STARTS.values()))
# Templates with no special tokens, and those whose special tokens were dropped in decoding.
_PLAIN_TURN_START = re.compile(
    r"^(?:(System|User|Human|Assistant):|### (Instruction|Response):|(system|user|assistant)\r?$)", re.M
)
_ROLES = dict.fromkeys(("inst", "instruction", "human"), "user")
_ROLES |= dict.fromkeys(("/inst", "response", "model", "chatbot"), "assistant")
_END_OF_TURN = re.compile(
    r"<\|(?:im_end|eot_id|eom_id|eot|endoftext|end_of_text|return)\|>|<\|end\|>(?!<\|start\|>)"
    r"|<｜end▁of▁sentence｜>|</s>|<(?:eos|end_of_turn|turn\|)>|<\|END_(?:RESPONSE|TEXT|OF_TURN_TOKEN)\|>"
)


def turns_in(text: str) -> list[dict[str, str]]:
    """The messages of a templated chat. Other text has none, even if it runs on into a made-up turn."""
    text = text.lstrip()
    if _SPECIAL.match(text) or _TURN_START.match(text):
        turns = _split(text, _TURN_START)
    elif not _PLAIN_TURN_START.match(text) or len(turns := _split(text, _PLAIN_TURN_START)) < 2:
        return []
    if len(turns) > 2 and turns[-1] == {"role": "user", "content": ""}:
        turns.pop()  # GLM ends its reply by opening the user's turn
    roles = [turn["role"] for turn in turns]
    return turns if "user" in roles and roles[0] != "assistant" else []


def _split(text: str, turn_start: re.Pattern[str]) -> list[dict[str, str]]:
    starts: list[tuple[str, re.Match[str]]] = []
    for start in turn_start.finditer(text):
        name = start[start.lastindex or 0].lower()
        role = _ROLES.get(name, name)
        if not (role == "assistant" and starts and starts[-1][0] == role):  # harmony starts each channel anew
            starts.append((role, start))
    ends = [start.start() for _, start in starts[1:]]
    return [
        {"role": role, "content": _END_OF_TURN.split(text[start.end() : end])[0].strip()}
        for (role, start), end in zip(starts, [*ends, len(text)], strict=False)
    ]


def problem_in(prompt: str) -> str:
    """The last user turn, or the whole of a prompt that has no turns."""
    asked = [turn["content"] for turn in _split(prompt, _TURN_START) if turn["role"] == "user"]
    return (_SPECIAL.split(asked[-1])[0] if asked else _SPECIAL.sub("", prompt)).strip()


def response_in(query: str, prompt: str) -> str | None:
    """What follows the prompt in `query`. If the prompt is not there, None: its text must earn no reward."""
    # Decoding may pad the prompt, or change the special tokens and the spaces around them.
    text, prefix = _without_special(query), "".join(_without_special(prompt).split())
    visible = re.finditer(r"\S", text)
    end = 0
    for expected in prefix:
        if (character := next(visible, None)) is None or character[0] != expected:
            return None
        end = character.end()
    # A template may open the think block on the model's behalf.
    return ("<think>" if opens_thinking(prompt) else "") + text[end:].strip()


def _without_special(text: str) -> str:
    return _SPECIAL.sub(lambda token: token[0] if is_tag(token[0]) else "", text)
