"""An answer that offers several values where the problem asks for one."""

import re

from atomgraph.answers.comparison import members
from atomgraph.answers.regions import is_region
from atomgraph.maths.tree import Call, Expr

_ASKS_FOR_SEVERAL = re.compile(
    r"\b(?:solve|solutions|roots|zeros|values|possib|could|(?:find|list|enter|determine) all|what are|which)"
    r"|[a-z]\^|[²³|]|absolute value",
    re.IGNORECASE,
)


def is_hedge(answer: Expr, problem: str) -> bool:
    """ "87 or 112" is a hedge, but not as the roots of an equation. "3/4 or 75%" is one value."""
    if not isinstance(answer, Call) or answer.name != "or" or _ASKS_FOR_SEVERAL.search(problem):
        return False
    offers = members(answer)
    return len(offers) > 1 and not any(map(is_region, offers))
