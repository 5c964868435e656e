"""From evidence and judgement to a verdict."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from atomgraph.checks.evidence import Evidence
from atomgraph.decide.obstacles import NO_OPINION, Obstacle
from atomgraph.linking.reasoning import Reasoning
from atomgraph.model.loading import Judgement
from atomgraph.report import Finding, FindingKind, JudgeNote, Verdict

SCORE_PLACES = 4
_DOUBTED = 0.4  # what a rule's doubt leaves of the score
_AGREEMENT = 0.45  # on MR-GSM8K, people name the blamed step about this often for each unit of its blame
_MOST_SURE = 0.99  # so that a share never rounds to certainty
_PROVED_WHOLE = "The work is proved whole: each calculation holds, and the answer is what the task asks for."
_LAWFUL = 0.9  # less than a proof, as the words may ask for more than the law gives
_GUESS = "The model expects an error, but its place is a guess."
_TELLING_SIGNS = (
    FindingKind.UNIT_MISMATCH,
    FindingKind.UNSOURCED_NUMBER,
    FindingKind.IMPLAUSIBLE_VALUE,
    FindingKind.UNUSED_GIVEN,
    FindingKind.DEAD_END,
)


class Decision(NamedTuple):
    verdict: Verdict
    score: float
    reason: str
    first_error: int | None = None
    findings: tuple[Finding, ...] = ()  # beyond those in the evidence
    obstacle: Obstacle | None = None  # why it is unchecked
    blame: Mapping[int, float] = {}  # by step, where a later stage knows better than the model
    judge: JudgeNote | None = None
    matches_reference: bool | None = None


UNDECIDED = Decision(Verdict.UNCHECKED, NO_OPINION, "")


def decide(
    reasoning: Reasoning,
    evidence: Evidence,
    obstacle: Obstacle | None,
    judgement: Judgement | None,
    score: float,
    threshold: float,
) -> Decision:
    if evidence.proofs:
        return Decision(Verdict.REFUTED, 0.0, evidence.proofs[0].message, evidence.proofs[0].step)
    if evidence.doubts:
        doubt, score = evidence.doubts[0], obstacle.score if obstacle else score
        reason = f"{doubt.message} That is not proved, as the line may be meant in another way."
        return Decision(Verdict.SUSPECT, round(_DOUBTED * score, SCORE_PLACES), reason, doubt.step)
    if evidence.is_whole:
        return Decision(Verdict.CONSISTENT, _MOST_SURE, _PROVED_WHOLE)
    if evidence.law:
        reason = (
            f"Each calculation holds, and the answer is what {evidence.law} gives for the problem's amounts."
        )
        return Decision(Verdict.CONSISTENT, _LAWFUL, reason)
    if obstacle:
        return Decision(Verdict.UNCHECKED, obstacle.score, obstacle.reason, obstacle=obstacle)
    if not judgement:
        return Decision(Verdict.CONSISTENT, score, f"{evidence.summary}. No model was asked.")
    score = round(score, SCORE_PLACES)
    if score >= threshold:
        return Decision(
            Verdict.CONSISTENT,
            score,
            f"{evidence.summary}, and the model expects {'none' if evidence.claims_checked else 'no error'}.",
        )
    blame = blame_by_step(reasoning, judgement)
    step = max(blame, key=blame.__getitem__)
    reason = _explain_suspicion(evidence, step, _sureness(judgement, blame[step]))
    return Decision(Verdict.SUSPECT, score, reason, step)


def blame_by_step(reasoning: Reasoning, judgement: Judgement) -> dict[int, float]:
    """If the solution is wrong, the chance that each step is the first to be."""
    if judgement.step_blame:
        return dict(judgement.step_blame)
    blame: dict[int, float] = defaultdict(float)
    for atom, share in (judgement.blame or {len(reasoning.nodes) - 1: 1.0}).items():
        blame[reasoning.nodes[atom].step or 0] += share
    return blame


def _sureness(judgement: Judgement, share: float) -> float:
    """The chance that a step with this share of the blame is the first wrong one."""
    return _AGREEMENT * share if judgement.blame else 0


def _explain_suspicion(evidence: Evidence, step: int, sureness: float) -> str:
    """A reason with the sign that lies nearest the suspected step. With none in it, the place is a guess."""
    signs = [finding for _, finding in evidence.signs if finding.kind in _TELLING_SIGNS]
    if not signs:
        return f"{_GUESS} No check gives a reason that you could confirm."
    sign = min(signs, key=lambda f: (f.step != step, f.step is not None, _TELLING_SIGNS.index(f.kind)))
    if sign.step == step and sureness:
        return f"The model expects an error here, and is {sureness:.0%} sure of the place. {sign.message}"
    place = "" if sign.step is None or sign.step == step else f"In step {sign.step + 1}: "
    return f"{_GUESS} {place}{sign.message}"
