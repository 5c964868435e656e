"""A process reward model in the style of Qwen2.5-Math-PRM, served by vLLM."""

from atomgraph.judges.endpoint import Endpoint, Json, as_plain_text
from atomgraph.judges.protocol import Opinion, Question

_SYSTEM = r"Please reason step by step, and put your final answer within \boxed{}."  # as it was trained
_STEP_MARKER = "<extra_0>"


class PrmJudge(Endpoint):
    """A process reward model as a judge. It sees only the problem and the steps, as in its training."""

    route = "/pooling"

    def _base(self, url: str) -> str:
        return url.removesuffix("/v1")

    def _request(self, question: Question) -> Json:
        turns = {
            "system": _SYSTEM,
            "user": as_plain_text(question.problem),
            "assistant": "".join(as_plain_text(step.text) + _STEP_MARKER for step in question.steps),
        }
        return {"messages": [{"role": role, "content": content} for role, content in turns.items()]}

    def _is_final(self, reply: Json, request: Json) -> bool:
        return bool(reply.get("data"))

    def _read(self, reply: Json, request: Json) -> Opinion:
        return Opinion([right for _wrong, right in reply["data"][0]["data"]])
