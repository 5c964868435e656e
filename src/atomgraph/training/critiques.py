"""The steps that a free-text critique first calls wrong. Critiques are model-written, and noisy."""

import re
from collections.abc import Sequence

_STEP = re.compile(r"^\W*(?:Step \d+|\d+\.)", re.MULTILINE)
_CONCLUSION = re.compile(r"Final Grade|\*\*Expected Answer:?\*\*\s*\n|Is the answer correct", re.I)
_OBJECTION = re.compile(
    r"incorrect|erroneous|\berror\b|\bwrong\b|not correct|Verification:\W*No\b|mistake", re.I
)
_QUOTE_ENDS = re.compile(r"Expected|Verification|\(Incorrect|This step|Incorrect|Correct", re.I)
_TERM = re.compile(r"[a-z]+|[0-9.]*[0-9]")
_MIN_LIKENESS, _MIN_QUOTED = 0.4, 0.9


def objected_steps(critique: str, steps: Sequence[str]) -> set[int]:
    """The steps that a critique objects to, found by the words quoted, as it numbers them in its own way."""
    parts = _STEP.split(_CONCLUSION.split(critique)[0])[1:]
    objected = next((part for part in parts if _OBJECTION.search(part)), None)
    if objected is None or not steps:
        return set()
    quote, terms = _terms(_QUOTE_ENDS.split(objected)[0]), [*map(_terms, steps)]
    likeness = [len(quote & own) / (len(quote | own) or 1) for own in terms]
    is_quoted = [len(quote & own) >= _MIN_QUOTED * len(own) > 0 for own in terms]
    best = likeness.index(max(likeness))
    if not is_quoted[best]:
        return {best} if likeness[best] >= _MIN_LIKENESS else set()
    found, explained = {best}, terms[best]
    for neighbours in (range(best - 1, -1, -1), range(best + 1, len(steps))):
        for step in neighbours:
            if not is_quoted[step] or terms[step] <= explained:
                break
            found.add(step)
            explained = explained | terms[step]
    return found


def _terms(text: str) -> set[str]:
    return set(_TERM.findall(text.lower()))
