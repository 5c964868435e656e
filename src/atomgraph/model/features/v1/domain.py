"""The problems that models of this feature version can judge: English stories."""

import re

from atomgraph.model.features.v1.stop_words import STOP_WORDS
from atomgraph.parse.document import Problem, once_per_problem
from atomgraph.parse.prose.syntax import Kind

# The vocabulary of school algebra and competitions, which story problems do without.
_ADVANCED = re.compile(
    r"\b(?:(?<!nearest )integers?|primes?|divisors?|divisible|remainder when|digits?"
    r"|(?:least|greatest) common|positive (?:number|difference|factor)|real numbers?|complex numbers?"
    r"|sequences?|square roots?|roots of|matrix|vectors?"
    r"|polynomials?|quadratic|equations?|the function|simplify|evaluate|express your|expression"
    r"|coordinates?|vertices|vertex|radius|diameter|circumference|angles?|polygon|hexagon|trapezoid"
    r"|parallelogram|sphere|median|how many (?:different |distinct |possible )?ways|at random|randomly"
    r"|possible values?|theorem|prove|derivative|integral"
    r"|what fraction|as a (?:common |simplified )?(?:fraction|decimal)|nearest (?:tenth|hundredth))\b"
    r"|\[asy\]",
    re.IGNORECASE,
)
_MIN_WORDS = 5
_MAX_SYMBOLS = 2


def why_abstain(problem: Problem) -> str:
    """Why such a model has no opinion on any solution of the problem, or "" if it has one."""
    return "" if is_story_problem(problem) else "it knows only English story problems"


@once_per_problem
def is_story_problem(problem: Problem) -> bool:
    """Whether a problem is like those that the model was trained on."""
    tokens = [token for sentence in problem.sentences for token in sentence.tokens]
    words = [token.text for token in tokens if token.kind is Kind.WORD]
    symbols = sum(
        token.kind in (Kind.RELATION, Kind.COMMAND) or token.text[:1] in ("^", "\\") for token in tokens
    )
    symbols += len(re.findall(r"\$[A-Za-z\\(]|\\\(", problem.text))
    is_english = 8 * sum(word in STOP_WORDS for word in words) >= len(words) >= _MIN_WORDS
    return (
        is_english
        and symbols < _MAX_SYMBOLS
        and any(problem.quantities)
        and not _ADVANCED.search(problem.text)
    )
