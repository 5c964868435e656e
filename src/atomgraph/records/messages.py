"""Chats, as the APIs and data sets write them: who said what, and which of it was thinking."""

from collections.abc import Mapping
from typing import Any

from atomgraph.errors import InputError
from atomgraph.records.tool_use import is_call, is_result
from atomgraph.records.transcripts import turns_in

_USER, _ASSISTANT = {"user", "human"}, {"assistant", "gpt", "model"}
_THINKING = ("reasoning_content", "reasoning", "thinking")  # a message's fields, and types of part


def as_turns(cell: Any) -> list[Any]:
    """A chat's messages, from a list or from templated text. Anything else has none."""
    if isinstance(cell, str):
        return turns_in(cell)
    if not isinstance(cell, list):
        return []
    if any(map(_role, cell)):
        return cell
    return [{"role": "assistant", "content": cell}] if any(map(_is_aside, cell)) else []


def question(turns: list[Any], *, answered: bool) -> Any:
    """The last user turn. In an `answered` chat, that is the one before the last reply."""
    return up_to_question(turns, answered=answered)[-1]


def up_to_question(turns: list[Any], *, answered: bool) -> list[Any]:
    """The turns that end with that question."""
    for i in reversed(range(len(turns[: _last_reply(turns)] if answered else turns))):
        if _asks(turns[i]):
            return turns[: i + 1]
    raise InputError("has no user turn")


def usual_role(turn: Any) -> str:
    """A turn's role as chat templates name it, where ShareGPT and Gemini have other names."""
    role = _role(turn)
    return "user" if role in _USER else "assistant" if role in _ASSISTANT else role


def reply(turns: list[Any]) -> list[Any]:
    """The last assistant turn, after the thinking, calls to tools and results that led up to it."""
    if (last := _last_reply(turns)) is None:
        raise InputError("has no assistant turn")
    episode = [turns[last]]
    for i in reversed(range(last)):
        if _asks(turns[i]):
            break
        if _is_aside(turns[i]) or (_role(turns[i]) in _ASSISTANT and _role(turns[i + 1]) not in _ASSISTANT):
            episode.append(turns[i])
    return episode[::-1]


def _is_aside(item: Any) -> bool:
    return is_thinking(item) or is_call(item) or is_result(item)


def is_thinking(item: Any) -> bool:
    """Whether a part of a message, or a whole item of a reply, is thinking and nothing else."""
    return isinstance(item, Mapping) and (item.get("type") in _THINKING or item.get("channel") == "analysis")


def thinking_in(message: Mapping[str, Any]) -> str:
    if is_thinking(message):
        return _first_text(message, (*_THINKING, "text", "content", "summary"))
    if isinstance(inner := message.get("message"), Mapping):  # a choice
        return thinking_in(inner)
    parts = content if isinstance(content := message.get("content"), list) else []
    return _first_text(message, _THINKING) or "\n".join(map(thinking_in, filter(is_thinking, parts)))


def _first_text(message: Mapping[str, Any], keys: tuple[str, ...]) -> str:
    """The text under the first key that has any, since vLLM repeats its thinking under two."""
    return next(filter(None, (_text(message.get(key)) for key in keys)), "")


def _text(value: Any) -> str:
    if isinstance(value, list):
        return "\n".join(filter(None, map(_text, value)))
    if isinstance(value, Mapping):
        return _text(value.get("text"))
    return value if isinstance(value, str) else ""


def _role(turn: Any) -> str:
    return (
        str(turn.get("role") or turn.get("from") or "").strip().lower() if isinstance(turn, Mapping) else ""
    )


def _last_reply(turns: list[Any]) -> int | None:
    replies = (i for i, turn in enumerate(turns) if _role(turn) in _ASSISTANT or is_thinking(turn))
    return max(replies, default=None)


def _asks(turn: Any) -> bool:
    """Whether a turn is the user's own."""
    return _role(turn) in _USER and not is_result(turn)
