"""A final answer that fails the problem's own equation."""

import re
from collections.abc import Sequence

from atomgraph.linking.claims import Claim
from atomgraph.maths.comparison import Truth, truth
from atomgraph.maths.evaluation import value_of
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import Expr, Number, Relation, Symbol, has_call, unknowns, walk
from atomgraph.parse.passages import Mathematics

_ADJECTIVES = r"(?:(?:the|all|least|smallest|greatest|largest|positive|negative|nonzero|real|possible|only|whole|natural) )*"
_ASKS_FOR_A_LETTER = re.compile(
    rf"""\b(?: solve\ for | (?:find|compute|determine|what\ is|for\ what)\ {_ADJECTIVES.replace(" ", "[ ]")}
          (?:(?:integer|number|value|solution)s?\ (?:of\ |for\ )?)* )\ ?(?P<letter>⊗)
        (?=\ (?:[.?:\n]|if|such|with|for\ which|that|so\ that|satisf|when|given|in\ the\ equation|does|is)|\Z)
      | \A(?:solve(?:\ the\ equation)?)\ (?::\ )?(?:\n\ )?⊜\ [.\n]""",
    re.VERBOSE,
)
# The answer is then not the letter's own value, or the equation is not one to hold.
_INDIRECT = re.compile(
    r"\b(?:nearest|round\w*|decimal|approx\w*|percent|cents|sum|product|how many|digits?|base|not|no|never|instead|mistak\w+"
    r"|meant|cop(?:y|ied)|misread|but|or|either|defin\w+|mod(?:ulo)?|field|degrees|exactly|one of)\b"
)


def misfit_of_answer(problem: Mathematics, givens: Sequence[Claim], answer: Expr) -> str:
    """Why the answer fails, or "". Only for a problem that asks for one letter, and whose relations hold no other."""
    asked = _ASKS_FOR_A_LETTER.search(problem.wording)
    if not asked or not givens or _INDIRECT.search(problem.wording) or givens[0].scope.own_signs:
        return ""
    letters = frozenset().union(*(unknowns(given.relation) for given in givens))
    named = [passage.expr for passage in problem.passages if passage.at == asked.start("letter")]
    if (
        len(letters) != 1
        or not isinstance(letter := next(iter(letters)), Symbol)
        or named not in ([], [letter])
    ):
        return ""
    if isinstance(answer, Relation) and answer.signs == ("=",) and answer.sides[0] == letter:
        answer = answer.sides[1]
    if (value := value_of(answer)) is None or has_call(answer, "°", "%") or _may_be_rounded(answer):
        return ""
    links = (link for given in givens for link in given.links if unknowns(link))
    failed = next((link for link in links if truth(link, {letter: value}) is Truth.FALSE), None)
    return f"The answer {spell(answer)} does not fit the problem's {spell(failed)}." if failed else ""


def _may_be_rounded(answer: Expr) -> bool:
    return any(isinstance(part, Number) and part.places for part in walk(answer))


# ruff: noqa: E501
