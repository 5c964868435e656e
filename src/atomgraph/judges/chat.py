"""Any OpenAI-compatible chat endpoint."""

import math
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from atomgraph.errors import InputError
from atomgraph.judges import prompt
from atomgraph.judges.endpoint import Endpoint, Json, tokens
from atomgraph.judges.faults import RefusedError
from atomgraph.judges.protocol import Opinion, Question, UnansweredError

# Options that some servers refuse, and the words by which they say so. The first that fits is given up.
_REFUSALS = {
    "max_tokens": re.compile("max_completion_tokens"),
    "temperature": re.compile("temperature"),
    "bounds": re.compile(r"minimum|maximum|m(in|ax)_?items|schema", re.I),
    "response_format": re.compile("response_format|schema", re.I),
}
_TEXT_FIELDS = ("content", "reasoning_content", "reasoning")
_CUT_OFF_AT = "atomgraph_cut_off_at"

_TOKEN_AT_LEAST = re.compile(r"[^\W\d]+|\d{1,3}")
_SMALLEST_CONTEXT = 1024  # tokens


@dataclass(eq=False, kw_only=True)
class ChatJudge(Endpoint):
    """A chat model as a judge. `url` usually ends in /v1, and `max_tokens` limits each reply."""

    max_tokens: int | None = None

    route = "/chat/completions"

    def __post_init__(self) -> None:
        if self.max_tokens is not None and self.max_tokens < 1:
            raise InputError(f"max_tokens must be at least 1, not {self.max_tokens}.")
        super().__post_init__()
        self._refused: frozenset[str] = frozenset()

    def _request(self, question: Question) -> Json:
        return {
            "messages": prompt.messages(question),
            "response_format": prompt.response_format(len(question.steps)),
            "temperature": 0,
        }

    def _send(self, request: Json, *, is_trivial: bool = False) -> Json:
        refused = self._refused
        body = {name: value for name, value in request.items() if name not in refused}
        if "bounds" in refused and "response_format" in body:
            body["response_format"] = prompt.response_format(None)
        if self.max_tokens:
            body["max_completion_tokens" if "max_tokens" in refused else "max_tokens"] = self.max_tokens
        try:
            reply = super()._send(body, is_trivial=is_trivial)
        except RefusedError as error:
            sent = {*body, "bounds"} - refused
            option = next(
                (name for name in _REFUSALS if name in sent and _REFUSALS[name].search(str(error))), None
            )
            if not option:
                raise
            self._refused |= {option}
            return self._send(request, is_trivial=is_trivial)
        return {**reply, _CUT_OFF_AT: self.max_tokens} if self.max_tokens and _is_cut_off(reply) else reply

    def _is_final(self, reply: Json, request: Json) -> bool:
        """Whether it has text, or met our own limit. One of the server's may be raised at any time."""
        if _lost_input(reply, request):
            return False
        if _is_cut_off(reply):
            written: int = tokens(reply, "completion_tokens") or reply.get(_CUT_OFF_AT, 0)
            return written >= (self.max_tokens or math.inf)
        with suppress(AttributeError, LookupError, TypeError):
            return bool(_text_of(reply))
        return False

    def _read(self, reply: Json, request: Json) -> Opinion:
        if _lost_input(reply, request):
            raise UnansweredError("the solution is too long for it, and the server dropped a part")
        if _is_cut_off(reply):  # any object in it may be only a draft
            raise UnansweredError("its reply ran out of tokens")
        if opinion := prompt.read_opinion(_text_of(reply).rpartition("</think>")[2]):
            return opinion
        raise UnansweredError("its reply is not the JSON that was asked for")


def _text_of(reply: Json) -> str:
    message = reply["choices"][0]["message"]
    return next(filter(None, (_joined(message.get(field)).strip() for field in _TEXT_FIELDS)), "")


def _joined(content: Any) -> str:
    return "".join(part.get("text", "") for part in content) if isinstance(content, list) else content or ""


def _is_cut_off(reply: Json) -> bool:
    match reply:
        case {"choices": [{"finish_reason": "length"}, *_]}:
            return True
    return False


def _lost_input(reply: Json, request: Json) -> bool:
    """Whether the server counted fewer tokens than were sent, as Ollama does when it drops some."""
    fewest = sum(len(_TOKEN_AT_LEAST.findall(message["content"])) for message in request["messages"])
    return _SMALLEST_CONTEXT <= tokens(reply, "prompt_tokens") < fewest
