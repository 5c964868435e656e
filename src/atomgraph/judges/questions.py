"""A checked solution, as a question for a judge."""

from collections import defaultdict
from collections.abc import Sequence

from atomgraph.checks.evidence import Evidence, Outcome
from atomgraph.checks.premises import PROBLEM
from atomgraph.judges.protocol import KnownStep, Question
from atomgraph.linking.reasoning import Reasoning
from atomgraph.sample import checked_scores

_LEFT_OUT = KnownStep("(Left out: this is not part of the working.)")


def pose(reasoning: Reasoning, evidence: Evidence, stored_scores: Sequence[float] | float | None) -> Question:
    document, nodes = reasoning.document, reasoning.nodes
    premises: dict[int | None, set[int]] = defaultdict(set)
    proved: dict[int | None, list[str]] = defaultdict(list)
    disproved: dict[int | None, list[str]] = defaultdict(list)
    for node in nodes:
        earlier = {nodes[source].step for source in node.sources} - {node.step}
        premises[node.step] |= {PROBLEM if step is None else step for step in earlier}
    for claim in evidence.claims:
        if claim.outcome in (Outcome.EXACT, Outcome.REREAD):
            proved[claim.step].append(claim.span.of(document.text))
    for proof in evidence.proofs:
        disproved[proof.step].append(proof.message)

    steps = [
        KnownStep(
            span.of(document.text),
            rests_on=tuple(sorted(premises[step])),
            proved=tuple(proved[step]),
            disproved=tuple(disproved[step]),
        )
        for step, span in enumerate(document.steps)
    ]
    for step in document.ignored_steps:
        steps[step] = _LEFT_OUT
    stored = None if stored_scores is None else checked_scores("step_scores", stored_scores, None)
    return Question(document.problem.as_given, tuple(steps), stored_scores=stored)
