"""Equations that the writer does not stand by: tried out, denied, or taken back."""

import re
from bisect import bisect_right
from collections.abc import Iterable

from atomgraph.linking.reasoning import Reasoning
from atomgraph.report import Finding
from atomgraph.span import Span

_SUPPOSED = re.compile(
    r"""\b(?: would\ (?:need|mean|require|imply|have\ to) | whether | (?:check|see|test|verify)\ if
      | is\ it\ true | not\ (?:true|the\ case)\ that | mistake\ (?:is|would\ be) | claims? | wrote
      | instead\ of | rather\ than | suppos\w+ | (?:might|may)\ think )\b [^.,;]{0,60}$""",
    re.IGNORECASE | re.VERBOSE,
)
_REJECTED = re.compile(
    r"""\b(?: wait[,.!…] | oops | hmm | actually, | no[,!] | i\ mean | sorry | apolog | scratch\ that
      | false\b | incorrect\b(?!\ [a-z]+s\b) | (?:is|was|'s)\ wrong | wrong[.,!)] | fails\b | no\ solution
      | mistake\b | typo\b | an\ error | slip(?:ped)?\b | miscalculat | contradict | impossible | absurd
      | correction | re-?(?:check|calculate|do\b|evaluate) | try\ again | carry\b )
      | (?:not|n['’]t|never)\ (?:be\ )?
        (?:true|right|correct|possible|valid|hold|work|equal|satisf|match|make\ sense|the\ case|a\ solution)
      | [≠✗❌] | \\neq?\b | ^[\s$)\\]*(?:\?|(?:we\ )?would\b)""",
    re.IGNORECASE | re.VERBOSE,
)
_REACH = 160  # characters


def not_withdrawn(reasoning: Reasoning, proofs: Iterable[Finding]) -> list[Finding]:
    """The errors that were not taken back, in reading order. One that the answer rests on always stands."""
    text, nodes, answer = reasoning.document.text, reasoning.nodes, reasoning.document.answer
    computations = [atom for atom, node in enumerate(nodes) if node.equation]
    starts = [*(nodes[atom].span.start for atom in computations), len(text)]
    givens = {quantity.value for quantity in reasoning.document.problem.quantities} | {None}
    kept: dict[Span, Finding] = {}
    for finding in proofs:
        following = bisect_right(starts, finding.span.start, hi=len(computations))
        atom = computations[following - 1] if following else 0
        end = max(finding.span.end, nodes[atom].span.end if atom else 0)
        is_relied_on = answer and answer.marked and atom in reasoning.live and nodes[atom].value not in givens
        if is_relied_on or not _is_withdrawn(text, Span(finding.span.start, end), starts[following]):
            kept.setdefault(finding.span, finding)
    return [kept[span] for span in sorted(kept)]


def _is_withdrawn(text: str, equation: Span, next_equation: int) -> bool:
    """Whether words just before the equation suppose it, or words before the next one reject it."""
    start, end = equation
    return bool(
        _REJECTED.search(text[end : min(end + _REACH, next_equation)])
        or _SUPPOSED.search(text[max(0, start - 90) : start])
    )
