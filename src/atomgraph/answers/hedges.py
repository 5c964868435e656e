"""An answer that offers several values where the problem asks for one."""

import re

from atomgraph.answers.comparison import members
from atomgraph.answers.regions import is_region
from atomgraph.maths.tree import Call, Expr, Listing, Number

_ALLOWS_SEVERAL = re.compile(
    r"\b(?:solve|solutions|roots|zeros|values|possib|could|(?:find|list|enter|determine) all|what are|which)"
    r"|[a-z]\^|[²³|]|absolute value",
    re.IGNORECASE,
)
_HOW_MANY = re.compile(r"\bhow (?:many|much)\b[^?.]*", re.IGNORECASE)
_OF_SEVERAL = re.compile(r"\b(?:each|and|respectively|both)\b")


def is_hedge(answer: Expr, problem: str) -> bool:
    """ "87 or 112" is one, but not as the roots of an equation. "3/4 or 75%" is a single value."""
    match answer:
        case Call("or") if not is_region(answer):
            return len(members(answer)) > 1 and not _ALLOWS_SEVERAL.search(problem)
        case Listing(items, "") if all(isinstance(item, Number) for item in items):
            questions = _HOW_MANY.findall(problem)
            return len(questions) == 1 and problem.count("?") < 2 and not _OF_SEVERAL.search(questions[0])
    return False
