"""When there is too little to go on for a judgement. Proofs stand regardless."""

import re
from typing import NamedTuple

from atomgraph.checks import Evidence
from atomgraph.document import Kind, Problem, once_per_problem
from atomgraph.graph import AtomKind
from atomgraph.parse.words import FUNCTION_WORDS
from atomgraph.reasoning import Reasoning

NO_OPINION = 0.5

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


class Obstacle(NamedTuple):
    """Why a solution is `unchecked`. What the solution is to blame for scores 0, so that it never pays."""

    reason: str
    score: float = 0.0


def find_obstacle(reasoning: Reasoning, evidence: Evidence, cut_off: bool) -> Obstacle | None:
    document = reasoning.document
    if not document.text.strip():
        return Obstacle("The solution is empty.")
    if cut_off or document.cut_off:
        return Obstacle("The solution is cut off before its end.")
    if not document.answer:
        return Obstacle("The solution states no final answer.")
    if not is_story_problem(document.problem):
        reason = (
            "The exact checks found no error. The model was not asked: it knows only English story problems."
        )
        return Obstacle(reason, NO_OPINION)
    if evidence.over_limit:
        return Obstacle(evidence.over_limit)
    if document.answer.value is None:
        return Obstacle("The final answer is not a number, so only the exact checks ran.")
    if not any(node.equation or node.is_mental_step for node in reasoning.nodes):
        return Obstacle("The solution shows no working that can be read.")
    if not any(
        reasoning.nodes[source].kind is AtomKind.GIVEN for node in reasoning.nodes for source in node.sources
    ):
        return Obstacle("The working uses none of the problem's numbers.")
    return None


@once_per_problem
def is_story_problem(problem: Problem) -> bool:
    """Whether a problem is like those that the model was trained on. The solution has no say in this."""
    tokens = [token for sentence in problem.sentences for token in sentence.tokens]
    words = [token.text for token in tokens if token.kind is Kind.WORD]
    symbols = sum(
        token.kind in (Kind.RELATION, Kind.COMMAND) or token.text[:1] in ("^", "\\") for token in tokens
    )
    symbols += len(re.findall(r"\$[A-Za-z\\(]|\\\(", problem.text))
    is_english = 8 * sum(word in FUNCTION_WORDS for word in words) >= len(words) >= _MIN_WORDS
    return (
        is_english
        and symbols < _MAX_SYMBOLS
        and any(problem.quantities)
        and not _ADVANCED.search(problem.text)
    )
