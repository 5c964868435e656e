"""Math-Verify's two calls, on `grade`: change the import, and `verify(parse(gold), parse(reply))` works on.

Its options are accepted and have no effect. There is one way of finding an answer, and no timeout is needed.
"""

from typing import Any

from atomgraph.answers.gold import as_text, gold_answer
from atomgraph.answers.grading import grade
from atomgraph.parse.answer.question import question_of

__all__ = [
    "ExprExtractionConfig",
    "LatexExtractionConfig",
    "LatexNormalizationConfig",
    "StringExtractionConfig",
    "parse",
    "verify",
]


class _Ignored:
    def __init__(self, *_: Any, **__: Any) -> None:
        """Takes the options of Math-Verify's class of the same name."""


ExprExtractionConfig = LatexExtractionConfig = LatexNormalizationConfig = StringExtractionConfig = _Ignored


class Parsed(str):
    """An answer as it is stated. It keeps the whole text, in which it may be qualified or taken back."""

    source: str


def parse(pred: object, *_: Any, **__: Any) -> list[Parsed]:
    """A list with the final answer of a reply or a gold text, or an empty one if it states none."""
    source = as_text(pred)
    if not (found := gold_answer(source, question_of(""))):
        return []
    answer = Parsed(found.text)
    answer.source = source
    return [answer]


def verify(gold: object, target: object, *_: Any, problem: str | None = None, **__: Any) -> bool:
    """Whether the target is surely the gold answer. Of lists, any one pair is enough.

    `problem` is as `grade` takes it. Math-Verify has no such argument.
    """
    return any(grade(reply, right, problem) for right in _texts(gold) for reply in _texts(target))


def _texts(parsed: object) -> list[str]:
    items = parsed if isinstance(parsed, list) else [parsed]
    return [item.source if isinstance(item, Parsed) else as_text(item) for item in items]
