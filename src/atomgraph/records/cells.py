"""Finding a cell in a record, and reading what it holds. A cell that makes no sense raises `InputError`."""

import ast
import json
import math
import re
import warnings
from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import lru_cache
from typing import Any

from atomgraph.errors import InputError
from atomgraph.records import messages, tool_use
from atomgraph.records.row import Message
from atomgraph.sample import Solution
from atomgraph.thinking import opens_thinking, with_thinking

Address = tuple[str, ...]
"""The keys and list indices that lead to a cell."""

EACH = "*"

_CONTENT = ("message", "content", "value", "text")
_YES = {"true", "t", "yes", "y", "1", "1.0", "correct", "right"}
_NO = {"false", "f", "no", "n", "0", "0.0", "incorrect", "wrong"}
_EITHER_MARK = re.compile(r"-?[1-9]\d{0,2}((\.\d{3})+|,\d{3})")  # 1.250 and 1,250
_DECIMAL_COMMA = re.compile(r"-?(\d+,(\d\d?|\d{4,})|0,\d+|\d{1,3}((\.\d{3})+,\d+|(\s\d{3})+(,\d+)?))")
_SIGNS_OF_MARK = {
    ".": re.compile(r"\\[a-z]|^-?\d+\.\d\d?$"),  # TeX, or 0.5
    ",": re.compile(r"^-?\d{1,3}(\.\d{3})+(,\d+|\.\d{3})$"),  # 1.700,5 or 1.000.000
}
_EXPONENT = re.compile(r"-?\d(\.\d+)?[eE][-+]?\d\d?")
_ONE_SCORE = re.compile(r"[01],([2-9]|\d\d+)|\d,\d+[eE]-\d+")  # but 0,1 may be two scores
_SERIALISED = re.compile(r"""\s*(\[\s*(["'\[{\]]|True|False|true|false)|\{\s*["'])""")


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """A column's name in one spelling: `Model Output` and `modelOutput` both give `model_output`."""
    return "_".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", name).casefold()))


def dotted(address: Address) -> str:
    return ".".join(address)


def quoted(addresses: Iterable[Address], last: str = "and") -> str:
    *others, final = [f"'{dotted(address)}'" for address in addresses] or ["none"]
    return f"{', '.join(others)} {last} {final}" if others else final


def get(value: Any, address: Address) -> Any:
    """The cell at an address, or None."""
    for key in address:
        value = deserialised(value)
        if isinstance(value, list):
            value = value[int(key)] if key.isdecimal() and int(key) < len(value) else None
        elif not isinstance(value, dict):
            return None
        elif key in value:
            value = value[key]
        else:
            value = next((cell for name, cell in value.items() if name_key(name) == name_key(key)), None)
    return None if isinstance(value, float) and math.isnan(value) else deserialised(value)


def expand(columns: dict[str, Any], address: Address) -> Iterator[Address]:
    """The address with each `*` replaced by every index that the record has there."""
    if EACH not in address:
        yield address
        return
    at = address.index(EACH)
    items = get(columns, address[:at])
    if address[at:] == (EACH,) and isinstance(items, str):  # one candidate, where other records have a list
        yield address[:at]
    for i in range(len(items) if isinstance(items, list) else 0):
        yield from expand(columns, (*address[:at], str(i), *address[at + 1 :]))


def deserialised(cell: Any) -> Any:
    """A list or object that a table stored as text: in JSON or, by pandas, in Python's notation."""
    if not isinstance(cell, str) or not _SERIALISED.match(cell):
        return cell
    try:
        return json.loads(cell)
    except (ValueError, RecursionError):
        pass
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.literal_eval(cell.strip())
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return cell


def is_blank(cell: Any) -> bool:
    return cell is None or cell == [] or (isinstance(cell, str) and not cell.strip())


def is_chat(cell: Any) -> bool:
    return bool(messages.as_turns(cell))


def as_problem(cell: Any, *, answered: bool = False) -> str:
    """Text, or a chat's last user turn. In an `answered` chat, that is the one before the last reply."""
    turns = messages.as_turns(cell)
    return as_text(messages.question(turns, answered=answered) if turns else cell)


def as_prompt(cell: Any, *, system: Any = None, answered: bool = False) -> tuple[Message, ...]:
    """The spoken turns of a chat up to its problem, or a text as one turn, after any `system` text."""
    turns = messages.as_turns(cell) or [{"role": "user", "content": as_text(cell)}]
    prompt = [
        {"role": role, "content": as_text(turn)}
        for turn in messages.up_to_question(turns, answered=answered)
        if (role := messages.usual_role(turn)) and not turn.keys().isdisjoint(_CONTENT)
    ]
    if isinstance(system, str) and system.strip() and all(turn["role"] != "system" for turn in prompt):
        prompt.insert(0, {"role": "system", "content": system})
    return tuple(prompt)


def as_solution(cell: Any) -> Solution:
    """Text, a list of steps, a message, or a chat's last reply."""
    if turns := messages.as_turns(cell):
        return "\n".join(filter(None, map(_with_thinking, messages.reply(turns))))
    if isinstance(cell, list):
        return [*map(_with_thinking, cell)]
    return _with_thinking(cell)


def _with_thinking(message: Any) -> str:
    if not isinstance(message, dict):
        return as_text(message)
    if written := tool_use.tagged(message):
        return written
    thinking = messages.thinking_in(message)
    says_nothing = messages.is_thinking(message) or (
        (thinking or "tool_calls" in message) and message.keys().isdisjoint(_CONTENT)
    )
    content = "" if says_nothing else as_text(message)
    return with_thinking(thinking, "\n".join(filter(None, (content, *tool_use.calls_beside(message)))))


def leaves_thinking_open(prompt: Any) -> bool:
    """Whether a templated prompt, or a chat's last turn, ends on the tag that opens thinking."""
    if isinstance(prompt, list) and prompt and isinstance(prompt[-1], dict):
        prompt = prompt[-1].get("content")
    return isinstance(prompt, str) and opens_thinking(prompt)


def as_reference(cell: Any, *, decimal_mark: str | None = None) -> Solution:
    """As `as_solution`, with a spreadsheet's bare `1.234,5`, `1 700` or `1.7E+03` respelled the usual way.

    `decimal_mark` is that of the cell's column, if it is known.
    """
    if not isinstance(cell, str):
        return as_solution(cell)
    number = cell.strip()
    if decimal_mark == "." and "," in number:  # as in 3,5 for two answers
        return cell
    if _DECIMAL_COMMA.fullmatch(number) or (decimal_mark == "," and _EITHER_MARK.fullmatch(number)):
        return re.sub(r"[.\s]", "", number).replace(",", ".")
    return as_text(float(number)) if _EXPONENT.fullmatch(number) else cell


def decimal_mark_of(column: Iterable[Any]) -> str | None:
    """The mark that a column of references shows, if any."""
    texts = [cell.strip() for cell in column if isinstance(cell, str)]
    if mark := next((mark for mark, sign in _SIGNS_OF_MARK.items() if any(map(sign.search, texts))), None):
        return mark
    # One 3,5 may be a list of two answers. Several, and more than there are like 1,250, are decimals.
    with_comma = {text for text in texts if "," in text}
    decimals, either = (
        sum(map(bool, map(form.fullmatch, with_comma))) for form in (_DECIMAL_COMMA, _EITHER_MARK)
    )
    return "," if decimals > max(1, either) else None


def as_text(cell: Any) -> str:
    """Text, a number, or a message, whose content may be a list of parts. Thinking is left out."""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, float):
        return f"{Decimal(f'{cell:.15g}'):f}"  # the digits that a spreadsheet shows
    if isinstance(cell, int | Decimal) and not isinstance(cell, bool):
        return str(cell)
    if isinstance(cell, dict) and (keys := [key for key in _CONTENT if key in cell]):
        content = next((cell[key] for key in keys if cell[key] is not None), "")
        if not isinstance(content, list):
            return as_text(content)
        spoken = (part for part in content if not messages.is_thinking(part))
        return "\n".join(filter(None, map(_part_as_text, spoken)))
    raise InputError("is missing" if cell is None else f"is not text but {excerpt(cell)}")


def _part_as_text(part: Any) -> str:
    return as_text(part) if isinstance(part, str) or get(part, ("text",)) else tool_use.tagged(part)


def as_truth(cell: Any) -> bool:
    if (word := str(cell).strip().lower()) not in _YES | _NO:
        raise InputError(f"should be true or false, not {excerpt(cell)}")
    return word in _YES


def as_index(cell: Any) -> int:
    """A step counted from 0, or -1."""
    if not (index := re.fullmatch(r"(-1|\d{1,9})([.,]0+)?", str(cell).strip().replace("−", "-"))):
        raise InputError(f"should be a step counted from 0, or -1, not {excerpt(cell)}")
    return int(index[1])


def as_dependencies(cell: Any) -> list[list[int]]:
    if not isinstance(cell, list) or not all(isinstance(premises, list) for premises in cell):
        raise InputError(f"should hold a list of step indices for each step, not {excerpt(cell)}")
    return [[*map(as_index, premises)] for premises in cell]


def as_scores(cell: Any) -> list[float]:
    """Numbers, or their text: `[0.9, 0.2]`, NumPy's `[0.9 0.2]`, or a spreadsheet's `0,9; 0,2` and `0,9`."""
    items = cell
    if isinstance(cell, str):
        text = cell.strip().strip("[]()")
        has_decimal_commas = ";" in text or _ONE_SCORE.fullmatch(cell.strip())
        items = text.replace(",", ".").split(";") if has_decimal_commas else text.replace(",", " ").split()
    try:
        return [*map(float, items if isinstance(items, list) else [items])]
    except (TypeError, ValueError, OverflowError):
        raise InputError(f"should hold a number, or one for each step, not {excerpt(cell)}") from None


def excerpt(cell: Any) -> str:
    text = repr(cell)
    return text if len(text) <= 40 else f"{text[:39]}…"
