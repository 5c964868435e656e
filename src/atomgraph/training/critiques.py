"""The step that a free-text critique first calls wrong. Critiques are model-written, and noisy."""

import re
from collections.abc import Sequence

_STEP = re.compile(r"^\W*(?:Step \d+|\d+\.)", re.MULTILINE)
_OBJECTION = re.compile(
    r"incorrect|erroneous|\berror\b|\bwrong\b|not correct|Verification:\W*No\b|mistake", re.I
)
_QUOTE_ENDS = re.compile(r"Expected|Verification|\(Incorrect|This step|Incorrect|Correct", re.I)
_TERM = re.compile(r"[a-z]+|[0-9.]*[0-9]")
_MIN_LIKENESS = 0.4


def objected_step(critique: str, steps: Sequence[str]) -> int | None:
    """Critiques number steps in their own way, so the step is found by the words that they quote."""
    objected = next((part for part in _STEP.split(critique)[1:] if _OBJECTION.search(part)), None)
    if objected is None or not steps:
        return None
    quoted = _terms(_QUOTE_ENDS.split(objected)[0])
    likeness = [len(quoted & terms) / (len(quoted | terms) or 1) for terms in map(_terms, steps)]
    return likeness.index(max(likeness)) if max(likeness) >= _MIN_LIKENESS else None


def _terms(text: str) -> set[str]:
    return set(_TERM.findall(text.lower()))
