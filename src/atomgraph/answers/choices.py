"""The options that a multiple-choice problem lists."""

import re
from functools import lru_cache
from string import ascii_uppercase

from atomgraph.maths.tree import Call, Expr, Symbol, call
from atomgraph.parse.answer.stated import is_whole, read_stated

_LABEL = re.compile(r"(?:\\[a-z]{4,6}\ ?\{\ ?)?(?:\(|(?<![\w(]))([A-Ha-e])(?:\)|[.:](?=\s))(?:\\?\ ?\})?")
_BETWEEN_OPTIONS = re.compile(r"\\q?quad|\n.*", re.DOTALL)


def with_options(answer: Expr, problem: str) -> Expr:
    """A bare letter, with the value that the problem gives it."""
    match answer:
        case Call("choice", (Symbol(letter),)) if letter in (options := _options(problem)):
            return call("choice", Symbol(letter), options[letter])
    return answer


@lru_cache(maxsize=64)
def _options(problem: str) -> dict[str, Expr]:
    """The last run of labels that goes A, B, C."""
    labels: list[re.Match[str]] = []
    for label in _LABEL.finditer(problem):
        if label[1] in "Aa":
            labels = [label]
        elif labels and ascii_uppercase.index(label[1].upper()) == len(labels):
            labels.append(label)
    ends = [*(label.start() for label in labels[1:]), len(problem)]
    options = {
        label[1].upper(): read_stated(_BETWEEN_OPTIONS.sub("", problem[label.end() : end].strip()))
        for label, end in zip(labels, ends, strict=False)
    }
    return {letter: value for letter, value in options.items() if is_whole(value) and len(labels) > 1}
