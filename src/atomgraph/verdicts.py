"""From evidence and judgement to a verdict, and on to the report."""

from collections import defaultdict
from itertools import accumulate
from typing import NamedTuple

from atomgraph.checks import Evidence
from atomgraph.checks.equality import Outcome
from atomgraph.model.judge import Judgement
from atomgraph.reasoning import Reasoning
from atomgraph.report import Finding, FindingKind, Report, Step, StepStatus, Verdict
from atomgraph.scope import Obstacle

_PLACES = 4  # of a score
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
    if obstacle:
        return Decision(Verdict.UNCHECKED, obstacle.score, obstacle.reason)
    if not judgement:
        return Decision(Verdict.CONSISTENT, score, "The exact checks found no error. No model was asked.")
    score = round(score, _PLACES)
    if score >= threshold:
        return Decision(
            Verdict.CONSISTENT, score, "The exact checks found no error, and the model expects none."
        )
    blame = blame_by_step(reasoning, judgement)
    step = max(blame, key=blame.__getitem__)
    return Decision(Verdict.SUSPECT, score, _explain_suspicion(evidence, step), step)


def blame_by_step(reasoning: Reasoning, judgement: Judgement) -> dict[int, float]:
    """If the solution is wrong, the chance that each step is the first to be."""
    blame: dict[int, float] = defaultdict(float)
    for atom, share in (judgement.blame or {len(reasoning.nodes) - 1: 1.0}).items():
        blame[reasoning.nodes[atom].step or 0] += share
    return blame


def _explain_suspicion(evidence: Evidence, step: int) -> str:
    """The sign that lies nearest the suspected step."""
    signs = [finding for _, finding in evidence.signs if finding.kind in _TELLING_SIGNS]
    if not signs:
        return "The model expects an error here, but no check gives a reason that you could confirm."
    sign = min(signs, key=lambda f: (f.step != step, f.step is not None, _TELLING_SIGNS.index(f.kind)))
    place = "" if sign.step is None or sign.step == step else f"In step {sign.step + 1}: "
    return f"The model expects an error here. {place}{sign.message}"


def write_report(
    reasoning: Reasoning, evidence: Evidence, judgement: Judgement | None, decision: Decision, model: str
) -> Report:
    document = reasoning.document
    findings = (*evidence.proofs, *decision.findings, *(finding for _, finding in evidence.signs))
    statuses = _statuses(reasoning, evidence, decision)
    scores = _step_scores(reasoning, judgement, decision)
    return Report(
        verdict=decision.verdict,
        score=decision.score,
        reason=decision.reason,
        first_error=decision.first_error,
        answer=document.answer.value if document.answer else None,
        problem=document.problem.text,
        solution=document.text,
        steps=tuple(map(Step, document.steps, statuses, scores)),
        findings=findings,
        graph=reasoning.graph_with(judgement.attention if judgement else {}),
        model=model,
    )


def _statuses(reasoning: Reasoning, evidence: Evidence, decision: Decision) -> list[StepStatus]:
    document, nodes = reasoning.document, reasoning.nodes
    worst: dict[int | None, Outcome] = {}
    for atom, outcome in evidence.outcomes.items():
        worst[nodes[atom].step] = max(outcome, worst.get(nodes[atom].step, outcome))
    statuses = {step: StepStatus.HOLDS for step, outcome in worst.items() if outcome < Outcome.UNREAD}

    errors = {} if decision.first_error is None else {decision.first_error: StepStatus.SUSPECT}
    errors |= {
        f.step: StepStatus.REFUTED
        for f in (*evidence.proofs, *decision.findings)
        if f.proved and f.step is not None
    }
    tainted: set[int] = set()
    for atom, node in enumerate(nodes if errors else ()):
        if node.step in errors or not tainted.isdisjoint(node.sources):
            tainted.add(atom)
            statuses[node.step] = StepStatus.INHERITED
    statuses.update(errors.items())

    if document.ignored:
        read = {sentence.step for sentence in document.sentences}
        unread = (
            step for step, span in enumerate(document.steps) if step not in read and span.start < span.end
        )
        statuses.update(dict.fromkeys(unread, StepStatus.IGNORED))
    return [statuses.get(step, StepStatus.UNPROVED) for step in range(len(document.steps))]


def _step_scores(reasoning: Reasoning, judgement: Judgement | None, decision: Decision) -> list[float | None]:
    steps = range(len(reasoning.document.steps))
    if decision.verdict is Verdict.REFUTED and decision.first_error is not None:
        return [None if step < decision.first_error else 0.0 for step in steps]
    if not judgement or not judgement.blame:
        return [None for _ in steps]
    blame = blame_by_step(reasoning, judgement)
    so_far = accumulate(blame.get(step, 0.0) for step in steps)
    return [round(1 - (1 - decision.score) * min(share, 1.0), _PLACES) for share in so_far]
