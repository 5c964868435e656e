"""An answer that offers several values where the problem asks for one."""

import re

from atomgraph.answers.matching import Matcher
from atomgraph.answers.real_sets import is_region
from atomgraph.maths.tree import Call, Listing, Number
from atomgraph.parse.answer.found import Found
from atomgraph.parse.answer.question import PosedQuestion
from atomgraph.parse.answer.words import WORDS

_POWER_OR_BARS = r"[a-z]\^|[²³|]"


def is_hedge(answer: Found, question: PosedQuestion) -> bool:
    """Two values joined by "or" are one, unless they may be roots, or are one value in two forms."""
    if answer.is_hedged:
        return True
    match tree := question.read(answer.text):
        case Call("or") if not is_region(tree):
            may_be_several = question.says(WORDS.may_be_several) or question.says(_POWER_OR_BARS)
            return len(Matcher(question).members(tree)) > 1 and not may_be_several
        case Listing(items, "") if all(isinstance(item, Number) for item in items):
            asked = re.findall(f"{WORDS.one_amount}[^?.]*", question.stem)
            return len(asked) == 1 and not question.has_parts and not re.search(WORDS.for_each, asked[0])
    return False
