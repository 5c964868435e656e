"""A decision, written out as a report."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate

from atomgraph.checks.evidence import Evidence, Outcome
from atomgraph.decide.decision import SCORE_PLACES, Decision, blame_by_step
from atomgraph.graph import Graph
from atomgraph.linking.reasoning import Reasoning
from atomgraph.model.loading import Judgement
from atomgraph.parse.document import Document
from atomgraph.parse.text.steps import without
from atomgraph.report import Report, Step, StepStatus, Verdict
from atomgraph.span import Span


def write_report(
    reasoning: Reasoning,
    evidence: Evidence,
    judgement: Judgement | None,
    decision: Decision,
    graph: Graph,
    model: str,
) -> Report:
    document = reasoning.document
    findings = (
        *evidence.proofs,
        *decision.findings,
        *evidence.doubts,
        *(finding for _, finding in evidence.signs),
        *evidence.notes,
    )
    statuses = _statuses(reasoning, evidence, decision)
    scores = _step_scores(reasoning, judgement, decision)
    return Report(
        verdict=decision.verdict,
        score=decision.score,
        reason=" ".join((decision.reason, *_caveats(document, decision))),
        first_error=decision.first_error,
        answer=document.answer.value if document.answer else None,
        answer_text=document.answer.text if document.answer else None,
        matches_reference=decision.matches_reference,
        thinking=document.thinking.blocks,
        thinking_checked=_thinking_checked(document),
        code=tuple(block.span for block in document.code),
        problem=document.problem.as_given,
        solution=document.text,
        steps=tuple(map(Step, document.steps, statuses, scores)),
        findings=findings,
        graph=graph,
        model=model,
        claims=len(evidence.claims),
        claims_checked=evidence.claims_checked,
        judge=decision.judge,
    )


def _caveats(document: Document, decision: Decision) -> Iterator[str]:
    """What the checks did not look at."""
    share = _thinking_checked(document)
    if document.answer and decision.verdict is not Verdict.REFUTED and share is not None and share < 1:
        amount = "None" if not share else "Under 1%" if share < 0.01 else f"{min(share, 0.99):.0%}"
        screened = "it" if not share else "the rest"
        yield f"{amount} of the thinking was checked in full; {screened} was screened for false arithmetic."
    if document.code:
        yield "The code was not run or checked."


def _thinking_checked(document: Document) -> float | None:
    """The share of its characters that was read, not counting tags, code and white space."""

    def length(left_out: Sequence[Span]) -> int:
        parts = (part for block in document.thinking.blocks for part in without(block, left_out))
        return sum(len("".join(part.of(document.readable).split())) for part in parts)

    whole = length(document.thinking.tags)
    return round(length(document.ignored) / whole, SCORE_PLACES) if whole else None


def _statuses(reasoning: Reasoning, evidence: Evidence, decision: Decision) -> list[StepStatus]:
    document, nodes = reasoning.document, reasoning.nodes
    outcomes: dict[int | None, set[Outcome | None]] = defaultdict(set)
    for claim in evidence.claims:
        outcomes[claim.step].add(claim.outcome)
    for node in filter(reasoning.jumps, nodes):
        outcomes[node.step].add(None)  # no check settled it, whatever else holds in its step
    statuses = {step: _status_of(found) for step, found in outcomes.items()}

    errors = {} if decision.first_error is None else {decision.first_error: StepStatus.SUSPECT}
    errors |= {
        f.step: StepStatus.REFUTED
        for f in (*evidence.proofs, *decision.findings)
        if f.proved and f.step is not None
    }
    tainted: set[int] = set()
    for atom, node in enumerate(nodes if errors else ()):
        sources = (source for use in reasoning.shown_uses(node) for source in use.sources)
        if node.step in errors or not tainted.isdisjoint(sources):
            tainted.add(atom)
            statuses[node.step] = StepStatus.INHERITED
    statuses.update(dict.fromkeys(document.ignored_steps, StepStatus.IGNORED))
    statuses.update(errors.items())
    return [statuses.get(step, StepStatus.UNPROVED) for step in range(len(document.steps))]


def _status_of(outcomes: set[Outcome | None]) -> StepStatus:
    if Outcome.UNREAD in outcomes:
        return StepStatus.UNREAD
    return StepStatus.UNPROVED if None in outcomes else StepStatus.HOLDS


def _step_scores(reasoning: Reasoning, judgement: Judgement | None, decision: Decision) -> list[float | None]:
    steps = range(len(reasoning.document.steps))
    if decision.verdict is Verdict.REFUTED and decision.first_error is not None:
        # A judge's doubt of an earlier step does not make that step certainly wrong.
        wrong_from = max(decision.first_error, (decision.judge and decision.judge.own_first_error) or 0)
        return [None if step < wrong_from else 0.0 for step in steps]
    blame = decision.blame or (blame_by_step(reasoning, judgement) if judgement and judgement.blame else {})
    if not blame:
        return [None for _ in steps]
    so_far = accumulate(blame.get(step, 0.0) for step in steps)
    return [round(1 - (1 - decision.score) * min(share, 1.0), SCORE_PLACES) for share in so_far]
