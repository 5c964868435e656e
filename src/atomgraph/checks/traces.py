"""Slips in a reasoning model's thinking. One refutes only if the answer still rests on it.

Thinking is too long to read whole at the speed of a reward. So its plain arithmetic is screened, and the
checks run only round what seems false, and on its closing stretch, where the answer is reached.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from atomgraph.checks.evidence import Evidence
from atomgraph.checks.reliance import relied_on
from atomgraph.checks.run import check
from atomgraph.linking.linker import link
from atomgraph.maths.comparison import Truth, truth
from atomgraph.maths.limits import LimitError
from atomgraph.maths.parser import read
from atomgraph.maths.tree import relation
from atomgraph.parse.document import Document
from atomgraph.parse.reader import parse_excerpt
from atomgraph.parse.text.steps import last_of, without
from atomgraph.report import Finding, FindingKind
from atomgraph.span import Span

_ARITHMETIC = re.compile(
    r"""(?: [-+*/^=!(){}0-9 ×·÷−√²³] | [.,](?=[0-9]) | \\?\$ | (?<=[0-9]\ )x(?=\ [0-9])
      | \\(?:[dt]?frac|times|cdot|div|sqrt|binom|left|right|[,!])(?![a-z]) ){5,300}+""",
    re.VERBOSE,
)
_OPERATION = re.compile(r"[0-9)}] *[-+*/^!×·÷−²³x\\]|\\[a-z]|√")
_AFTER_LETTER = re.compile(r"(?<=[^\W\d])(?:\S| [-+*/^×·÷−])")
_BEFORE_LETTER = re.compile(r"(?<! )[^\W\d]|(?<=[-+*/×·÷−] )")
_SENTENCE_END = re.compile(r"[.?!](?=\s)|\n\s*\n")
_OF_A_CLAIM = (FindingKind.FALSE_EQUATION, FindingKind.FALSE_ALGEBRA)
_CONTEXT = 200  # characters on either side of a suspect equation, at most
_CLOSING = 1_500  # characters
_MAX_SUSPECTS = 10  # the last ones, and as many that the answer would rest on


def with_thinking_checked(document: Document, evidence: Evidence) -> Evidence:
    """`evidence` has proofs in the thinking too, where that is all the working there is."""
    if not document.thinking.blocks or not document.answer:
        return evidence
    reply = [proof for proof in evidence.proofs if not _is_in_thinking(proof, document)]
    slips = {proof.span.end: proof for proof in (*_slips(document), *evidence.proofs) if proof not in reply}
    standing = relied_on([slip.span for slip in slips.values()], document)
    proofs = [*reply, *(_standing(slip) for slip in slips.values() if slip.span in standing)]
    notes = [_noted(slip) for slip in slips.values() if slip.span not in standing]
    doubts = tuple(doubt for doubt in evidence.doubts if not _is_in_thinking(doubt, document))
    in_order = (tuple(sorted(findings, key=lambda finding: finding.span)) for findings in (proofs, notes))
    return replace(evidence, proofs=next(in_order), notes=(*evidence.notes, *next(in_order)), doubts=doubts)


def _is_in_thinking(proof: Finding, document: Document) -> bool:
    return any(block.start <= proof.span.start < block.end for block in document.thinking.blocks)


def _standing(slip: Finding) -> Finding:
    return replace(slip, message=f"{slip.message} That is in the thinking, and the answer rests on it.")


def _noted(slip: Finding) -> Finding:
    message = f"{slip.message} That is in the thinking, and the answer is not seen to rest on it."
    return replace(slip, kind=FindingKind.MENDED_SLIP, message=message, proved=False)


def _slips(document: Document) -> Iterator[Finding]:
    text, thinking = document.text, document.thinking
    parts = [part for block in thinking.blocks for part in without(block, thinking.tags)]
    suspects = {suspect: part for part in parts for suspect in _suspects(text, part)}
    chosen = {*sorted(relied_on([*suspects], document))[-_MAX_SUSPECTS:], *[*suspects][-_MAX_SUSPECTS:]}
    excerpts = {_sentences_round(text, suspect, suspects[suspect]) for suspect in chosen}
    excerpts |= {last_of(text, part, _CLOSING) for part in parts[-1:]}
    for excerpt in sorted(excerpts):
        with suppress(LimitError):
            for proof in check(link(parse_excerpt(document.problem, excerpt.of(text)))).proofs:
                span = Span(excerpt.start + proof.span.start, excerpt.start + proof.span.end)
                step = bisect_right(document.steps, span.start, key=lambda step: step.start) - 1
                if proof.kind in _OF_A_CLAIM:
                    yield replace(proof, step=max(0, step), span=span)


def _suspects(text: str, part: Span) -> Iterator[Span]:
    for run in _ARITHMETIC.finditer(text, *part):
        if "=" not in run[0]:
            continue
        sides = [side.strip(" $") for side in run[0].split("=")]
        # A side that runs into a letter is part of some algebra.
        first = 1 if _AFTER_LETTER.match(text, run.start()) else 0
        last = -1 if _BEFORE_LETTER.match(text, run.end()) else None
        sides = sides[first:last]
        if any(_seems_false(left, right) for left, right in pairwise(sides)):
            yield Span(run.start(), run.start() + len(run[0].rstrip(" !")))


@lru_cache(maxsize=4_096)
def _seems_false(left: str, right: str) -> bool:
    if not right or not _OPERATION.search(left):
        return False
    return truth(relation(read(left), "=", read(right))) is Truth.FALSE


def _sentences_round(text: str, suspect: Span, part: Span) -> Span:
    """What leads up to it, and no later sentence: a slip that is taken back there is still noted."""
    start = last_of(text, Span(part.start, suspect.start), _CONTEXT).start
    end = _SENTENCE_END.search(text, suspect.end, min(part.end, suspect.end + _CONTEXT))
    return Span(start, end.end() if end else min(part.end, suspect.end + _CONTEXT))
