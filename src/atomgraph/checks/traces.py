"""Slips in a reasoning model's thinking. One refutes only if the answer still rests on it.

The checks have run on the route to the answer. The rest is too long to read at the speed of a reward, so its
plain arithmetic is screened, and the checks run only round what seems false.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from atomgraph.checks.evidence import Checked, Evidence
from atomgraph.checks.reliance import relied_on
from atomgraph.checks.run import check
from atomgraph.linking.linker import link
from atomgraph.linking.reasoning import Reasoning
from atomgraph.maths.comparison import Truth, truth
from atomgraph.maths.limits import LimitError
from atomgraph.maths.parser import read
from atomgraph.maths.tree import relation
from atomgraph.parse.reader import parse_excerpt
from atomgraph.parse.text.steps import without
from atomgraph.parse.trace.route import sentence_round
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
_OF_A_CLAIM = (FindingKind.FALSE_EQUATION, FindingKind.FALSE_ALGEBRA)
_MAX_FOLLOWED = 200  # suspects, of which it is asked whether the answer rests on them
_MAX_SUSPECTS = 10  # the last ones, and as many that the answer would rest on


def with_thinking_checked(reasoning: Reasoning, evidence: Evidence) -> Evidence:
    """Of what `evidence` has found in the thinking, only the proofs that the answer rests on stand."""
    document = reasoning.document
    if not document.thinking.blocks or not document.answer:
        return evidence
    reply = [proof for proof in evidence.proofs if not document.is_thinking(proof.span.start)]
    slips = {
        proof.span.end: proof for proof in (*_screened(reasoning), *evidence.proofs) if proof not in reply
    }
    standing = relied_on([slip.span for slip in slips.values()], reasoning)
    proofs = [*reply, *(_standing(slip) for slip in slips.values() if slip.span in standing)]
    notes = [_noted(slip) for slip in slips.values() if slip.span not in standing]
    return replace(
        evidence,
        proofs=tuple(sorted(proofs, key=lambda finding: finding.span)),
        notes=(*evidence.notes, *sorted(notes, key=lambda finding: finding.span)),
        doubts=tuple(doubt for doubt in evidence.doubts if not document.is_thinking(doubt.span.start)),
        claims=tuple(claim for claim in evidence.claims if not _is_given_up(claim, notes)),
    )


def _is_given_up(claim: Checked, notes: Sequence[Finding]) -> bool:
    return any(claim.span.start < note.span.end <= claim.span.end for note in notes)


def _standing(slip: Finding) -> Finding:
    return replace(slip, message=f"{slip.message} That is in the thinking, and the answer rests on it.")


def _noted(slip: Finding) -> Finding:
    message = f"{slip.message} That is in the thinking, and the answer is not seen to rest on it."
    return replace(slip, kind=FindingKind.MENDED_SLIP, message=message, proved=False)


def _screened(reasoning: Reasoning) -> Iterator[Finding]:
    document = reasoning.document
    text, thinking = document.readable, document.thinking
    parts = [part for block in thinking.blocks for part in without(block, thinking.tags)]
    suspects = {suspect: part for part in parts for suspect in _suspects(text, part)}
    followed = [*suspects][-_MAX_FOLLOWED:]
    chosen = {*sorted(relied_on(followed, reasoning))[:_MAX_SUSPECTS], *followed[-_MAX_SUSPECTS:]}
    for excerpt in sorted({sentence_round(text, suspect, suspects[suspect]) for suspect in chosen}):
        with suppress(LimitError):
            for proof in check(link(parse_excerpt(document.problem, excerpt.of(text)))).proofs:
                span = Span(excerpt.start + proof.span.start, excerpt.start + proof.span.end)
                if proof.kind in _OF_A_CLAIM:
                    yield replace(proof, step=document.step_at(span.end - 1), span=span)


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
