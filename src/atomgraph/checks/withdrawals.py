"""Equations that the writer does not stand by: tried out, denied, or taken back."""

import re

from atomgraph.span import Span

_SUPPOSED = re.compile(
    r"""\b(?: would\ (?:need|mean|require|imply|have\ to) | whether | (?:check|see|test|verify)\ if | is\ it\ true
      | not\ (?:true|the\ case)\ that | mistake\ (?:is|would\ be) | claims? | instead\ of | rather\ than | wrote
      | suppos\w+ | (?:might|may)\ think )\b [^.,;]{0,60}$""",
    re.IGNORECASE | re.VERBOSE,
)
_REJECTED = re.compile(
    r"""\b(?: wait[,.!…] | oops | hmm | actually, | no[,!] | false\b | incorrect\b(?!\ [a-z]+s\b) | mistake\b | typo\b
      | (?:is|was|'s)\ wrong | wrong[.,!)] | an\ error | slip(?:ped)?\b | miscalculat | contradict | impossible | absurd
      | correction | apolog | sorry | scratch\ that | re-?(?:check|calculate|do\b|evaluate) | try\ again | no\ solution
      | i\ mean )
      | (?:not|n['’]t|never)\ (?:be\ )?(?:true|right|correct|possible|valid|hold|work|equal|satisf|match|make\ sense
                                       |the\ case|a\ solution)
      | [≠✗❌] | \\neq?\b | ^[\s$)\\]*\?""",
    re.IGNORECASE | re.VERBOSE,
)
_REACH = 160  # characters


def is_withdrawn(text: str, equation: Span, next_equation: int) -> bool:
    """Whether words just before the equation suppose it, or words before the next one reject it."""
    start, end = equation
    return bool(
        _REJECTED.search(text[end : min(end + _REACH, next_equation)])
        or _SUPPOSED.search(text[max(0, start - 90) : start])
    )
