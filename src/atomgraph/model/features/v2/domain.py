"""The problems that a model of this version has an opinion on."""

import re

from atomgraph.parse.document import Problem
from atomgraph.parse.text.conventions import is_foreign

# TeX, an equation or a power. A dollar sign before a number is money.
_SYMBOLS = re.compile(r"\$[A-Za-z\\(-]|\$[0-9]+\$|\\[(\[]|\\[a-z]{2}|[=^√≤≥]")
_WORD = re.compile(r"[a-z]{2,}")


def why_abstain(problem: Problem) -> str:
    """Why such a model has no opinion on any solution of the problem, or "" if it has one."""
    return "it knows only problems in English" if is_foreign(problem.text) else ""


def shows_symbols(problem: str) -> bool:
    return bool(_SYMBOLS.search(problem))


def words_of(text: str) -> set[str]:
    return {*_WORD.findall(text.lower())}
