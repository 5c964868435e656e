"""Calls to tools and their results, from the messages of each API to the tags that a solution's text has."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

_CALLS = ("tool_use", "server_tool_use", "function_call", "custom_tool_call", "code_interpreter_call")
_RESULTS = ("tool_result", "code_execution_tool_result", "function_call_output", "custom_tool_call_output")
_TOOLS = ("tool", "function", "ipython", "observation")
_PROGRAM_KEYS = ("function", "arguments", "input", "code", "content", "value", "text")
_PRINTED_KEYS = ("content", "output", "outputs", "value", "text", "logs", "stdout", "stderr")
_TAGGED = re.compile(r"\s*<tool_response>")
_CLOSING_TAG = re.compile(r"<(?=/(?:tool_|think))")


def is_call(item: Any) -> bool:
    """Whether a message, or a part of one, is a call and nothing else. Harmony names its recipient."""
    return isinstance(item, Mapping) and (
        (item.get("type") or item.get("from")) in _CALLS
        or (item.get("role") == "assistant" and item.get("recipient") not in (None, "", "all", "user"))
    )


def is_result(item: Any) -> bool:
    if not isinstance(item, Mapping):
        return False
    role = item.get("role") or item.get("from")
    return role in _TOOLS or item.get("type") in _RESULTS or (role == "user" and _brings_result(item))


def tagged(item: Any) -> str:
    """A call or a result, as text. Anything else gives none."""
    if is_result(item):
        printed = _printed(item)
        return (
            printed
            if _TAGGED.match(printed) and item.get("role") == "user"
            else _in_tags("tool_response", printed)
        )
    if not is_call(item):
        return ""
    result = _in_tags("tool_response", _printed(item["outputs"])) if item.get("outputs") else ""
    return f"{_in_tags('tool_call', _program(item))}\n{result}".rstrip()


def calls_beside(message: Mapping[str, Any]) -> Iterator[str]:
    """Those that a message has in a field of their own, as text."""
    calls = message.get("tool_calls") or [*filter(None, [message.get("function_call")])]
    return (_in_tags("tool_call", _program(call)) for call in (calls if isinstance(calls, list) else ()))


def _brings_result(turn: Mapping[str, Any]) -> bool:
    """Anthropic's API sends a result as a user's turn, and so does Qwen's template."""
    content = turn.get("content")
    return any(map(is_result, content)) if isinstance(content, list) else bool(_TAGGED.match(str(content)))


def _program(call: Any) -> str:
    """The code itself where an argument holds it, and otherwise all the arguments."""
    if isinstance(call, list):
        return "\n".join(map(_program, call))
    if isinstance(call, Mapping):
        key = next((key for key in _PROGRAM_KEYS if call.get(key)), None)
        return _program(call[key]) if key else json.dumps(call, ensure_ascii=False, default=str)
    try:
        return _program(json.loads(call)) if str(call).startswith("{") else str(call)
    except (ValueError, RecursionError):
        return str(call)


def _printed(result: Any) -> str:
    if isinstance(result, Mapping):
        result = [result.get(key) for key in _PRINTED_KEYS]
    if isinstance(result, list):
        return "\n".join(filter(None, map(_printed, result)))
    return "" if result is None else str(result)


def _in_tags(tag: str, text: str) -> str:
    """A tag inside it is broken up, so that a tool's words cannot pass for the writer's."""
    return f"<{tag}>\n{_CLOSING_TAG.sub('< ', text.strip())}\n</{tag}>"
