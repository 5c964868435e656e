"""An answer as people give one: bare, at the end of a solution, or as a cell that went wrong."""

import re
from decimal import Decimal
from numbers import Real
from typing import NamedTuple

from atomgraph.errors import InputError
from atomgraph.maths.limits import LimitError
from atomgraph.maths.numerals import exact
from atomgraph.parse.answer.markers import MARKER, without_delimiters
from atomgraph.parse.answer.stated import MAX_ANSWER, is_whole, is_working, read_stated
from atomgraph.parse.document import Answer
from atomgraph.parse.reader import parse

_PLACEHOLDER = re.compile(
    r"""[-–—_?.\s]* | \#[A-Z/0_]{3,12}[!?]? | Err:[0-9]+ | <NA> | None
      | (?i: -?nan | nat | null | nil | n/a | n\.a\. | tb[acd] | todo | unknown | missing | error
           | see\ (?:above|below|(?:the\ )?solution) | (?:answers\ )?(?:will|may)\ vary\.? )""",
    re.VERBOSE,
)
_LINE_BREAK = re.compile(r"(?<!\\\\)\n(?!\s*\\end)")
_PROSE = re.compile(r"[A-Za-z]{2} [A-Za-z]{2}|[0-9a-z]\. |[0-9] (?:mark|point|pt)s?[)\]]|<<")


class Given(NamedTuple):
    """`rivals` are other numbers that its sentence may have been about."""

    text: str
    rivals: tuple[str, ...] = ()

    @classmethod
    def of(cls, answer: Answer) -> "Given":
        return cls(answer.text, tuple(map(exact, answer.rivals)))


def as_text(answer: object) -> str:
    """Data sets hold gold answers as numbers too."""
    if not isinstance(answer, str | Real | Decimal):
        raise InputError(f"An answer must be text or a number, not {type(answer).__name__}.")
    return str(answer)


def is_placeholder(text: str) -> bool:
    """Whether it stands where an answer is missing, as `#DIV/0!` and `NaN` do."""
    return bool(_PLACEHOLDER.fullmatch(text.strip()))


def bare_answer(text: str) -> Given | None:
    """The text itself, if it is an answer alone and no solution that leads to one."""
    text = text.strip().removeprefix("\\[").removesuffix("\\]").strip()
    if len(text) > MAX_ANSWER or MARKER.search(text):
        return None
    if _LINE_BREAK.search(text.strip("$\n")) and not text.lstrip("$\n").startswith("\\begin"):
        return None
    tree = read_stated(text)
    if is_working(tree) or (_PROSE.search(text) and not is_whole(tree)):
        return None
    return Given(without_delimiters(text))


def answer_in(text: str, problem: str) -> Given | None:
    """The answer that a text is or ends on, or None if it has none."""
    if bare := bare_answer(text):
        return bare
    try:
        answer = parse(problem, text).answer
    except LimitError:
        return None
    return Given.of(answer) if answer else None
