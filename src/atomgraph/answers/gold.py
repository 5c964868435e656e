"""A gold answer as data sets store one: text, a number, a list, a worked solution, or a spoilt cell."""

import re
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from numbers import Real

from atomgraph.errors import InputError
from atomgraph.language.cues import Cue
from atomgraph.maths.limits import MAX_CHARACTERS
from atomgraph.maths.tree import is_read
from atomgraph.parse.answer.found import Found
from atomgraph.parse.answer.markers import MARKER, without_delimiters
from atomgraph.parse.answer.question import PosedQuestion
from atomgraph.parse.answer.reply_layout import layout_of
from atomgraph.parse.answer.stated import MAX_ANSWER, is_working, read_stated
from atomgraph.parse.answer.words import WORDS
from atomgraph.span import Span

_PLACEHOLDER = Cue(
    r"(?:[-–—_?.…\s]|\\[lc]?dots)*",
    r"#[A-Z/0_]{3,12}[!?]?",
    "Err:[0-9]+",
    "<NA>",
    "None",
    r"\[\]",
    WORDS.placeholder,
)
_LINE_BREAK = re.compile(r"(?<!\\\\)\n(?!\s*\\end)")
_PROSE = Cue(rf"[A-Za-z]{{2}} [A-Za-z]{{2}}|[0-9a-z]\. |[0-9] {WORDS.credit}[)\]]|<<")
# What Python prints for a list of texts, and for the numbers of NumPy and its own library.
_QUOTED = re.compile(r"""'([^']*)'|"([^"]*)\"""")
_PRINTED_LIST = re.compile(rf"(?:array\()?[\[(] *(?:(?:{_QUOTED.pattern}),? *)+[\])](?:, dtype=[^)]*)?\)?")
_ESCAPED_COMMAND = re.compile(r"\\\\(?=[A-Za-z{}\\])")
_ESCAPED = re.compile(r"[^\\]*\\\\[A-Za-z]{2}")  # its first backslash is doubled, as JSON does
_PRINTED_ITEMS = re.compile(r"\(([^(),]+),\)|\[((?: *-?[0-9.]+ )+ *-?[0-9.]+ *)\]")  # (4,) and [1 2]
_PRINTED_NUMBER = re.compile(
    r"(?:(?:np|numpy)\.\w+|Decimal|Integer|float|tensor|array)\(\[?'?([^()'\[\]]*)'?\]?\)"
)
_PRINTED_FRACTION = re.compile(r"(?:Fraction|Rational)\((-?[0-9]+), ?([0-9]+)\)")


def as_text(answer: object) -> str:
    """The items of a list are the parts of one answer, or else the steps of a solution."""
    if isinstance(answer, str):
        return (
            _without_python(answer) if answer.endswith((")", "]", "'", '"')) or "\\\\" in answer else answer
        )
    if hasattr(answer, "tolist"):  # from NumPy, pandas or torch, whose float32 prints short only as it is
        return (
            str(answer)
            if getattr(answer, "shape", None) == () and "tensor" not in repr(answer)
            else as_text(answer.tolist())
        )
    if isinstance(answer, Fraction):
        return "/".join(map(as_text, answer.as_integer_ratio()))
    if isinstance(answer, int) and not isinstance(answer, bool):
        return str(Decimal(answer))  # `str` refuses an int of more than 4,300 digits
    if answer is None or isinstance(answer, Real | Decimal):
        return "" if answer is None else str(answer)
    if isinstance(answer, Sequence) and not isinstance(answer, bytes):
        return _joined([f"({as_text(item)})" if _is_a_row(item) else as_text(item) for item in answer])
    raise InputError(f"An answer must be text, a number or a list of them, not {type(answer).__name__}.")


def _is_a_row(item: object) -> bool:
    return isinstance(item, list | tuple) and len(item) > 1


def _without_python(text: str) -> str:
    if _PRINTED_LIST.fullmatch(text[1:-1] if text.startswith("[['") else text):
        items = (single or double for single, double in _QUOTED.findall(text.partition(", dtype")[0]))
        return _joined([_ESCAPED_COMMAND.sub(r"\\", item) for item in items])
    if (quoted := _QUOTED.fullmatch(text.removeprefix("b"))) or _ESCAPED.match(text):
        return _ESCAPED_COMMAND.sub(r"\\", (quoted[1] or quoted[2] or "") if quoted else text)
    if listed := _PRINTED_ITEMS.fullmatch(text):
        return ", ".join((listed[1] or listed[2]).split())
    if printed := _PRINTED_NUMBER.fullmatch(text):
        return printed[1]
    return f"{ratio[1]}/{ratio[2]}" if (ratio := _PRINTED_FRACTION.fullmatch(text)) else text


def _joined(items: list[str]) -> str:
    parts = ", ".join(map(without_delimiters, items))
    return (
        parts if len(items) > 1 and all(map(bare_answer, items)) and bare_answer(parts) else "\n".join(items)
    )


def is_placeholder(text: str) -> bool:
    """Whether it stands where an answer is missing, as `#DIV/0!` and `NaN` do."""
    return not text.isdigit() and bool(_PLACEHOLDER.regex.fullmatch(text.strip()))


def bare_answer(text: str) -> Found | None:
    """The text itself, if it is an answer alone and no solution that leads to one."""
    whole, text = Span(0, len(text)), text.strip().removeprefix("\\[").removesuffix("\\]").strip()
    if len(text) > MAX_ANSWER or MARKER.search(text):
        return None
    if _LINE_BREAK.search(text.strip("$\n")) and not text.lstrip("$\n").startswith("\\begin"):
        return None
    written = without_delimiters(text)
    tree = read_stated(written)
    if is_working(tree) or (not is_read(tree) and _PROSE.search(text)):
        return None
    return Found(written, whole)


def final_answer(text: str, question: PosedQuestion, *, thinking_open: bool = False) -> Found | None:
    """The answer that a reply ends on, once its thinking and whatever runs on are left out."""
    if len(text) > MAX_CHARACTERS:
        return None
    answers = layout_of(text, thinking_open=thinking_open).ending(question).answers
    return answers[-1] if answers else None


def gold_answer(text: str, question: PosedQuestion) -> Found | None:
    """The answer that a gold text is or ends on, or None if it is of no use."""
    answer = None if is_placeholder(text) else bare_answer(text) or final_answer(text, question)
    return None if not answer or is_placeholder(answer.text) else answer
