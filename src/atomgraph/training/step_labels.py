"""Step labels for a wrong solution, from its question's right solutions and from critiques."""

from collections import Counter
from collections.abc import Sequence, Set

from atomgraph.checks.evidence import Evidence
from atomgraph.decide.reference.departure import first_departure
from atomgraph.decide.reference.routes import written_values
from atomgraph.linking.reasoning import Reasoning
from atomgraph.training.critiques import objected_steps


def right_routes(solutions: Sequence[Reasoning]) -> set[float]:
    """Values that right solutions pass through. One solution alone among many may be right by luck."""
    votes = Counter(value for reasoning in solutions for value in written_values(reasoning))
    return {value for value, count in votes.items() if count > (len(solutions) > 9)}


def is_mislabelled(wrong: Reasoning, right: Sequence[Reasoning]) -> bool:
    """Whether it has the right solutions' answer. A grader may read "The answer is 12 - 7 = 5" as 12."""
    answers = Counter(reasoning.nodes[-1].value for reasoning in right)
    return 2 * answers[wrong.nodes[-1].value] > len(right)


def first_wrong_steps(
    reasoning: Reasoning, evidence: Evidence, routes: Set[float], critiques: Sequence[str]
) -> set[int]:
    """The steps that may be the first wrong one, or none if there is no telling.

    Each source tends to name too late a step, as a wrong one can give a right value. So the earliest wins.
    """
    document = reasoning.document
    steps = [span.of(document.text) for span in document.steps]
    objections = [found for critique in critiques if (found := objected_steps(critique, steps))]
    bounds = [proof.step or 0 for proof in evidence.proofs]
    bounds += [reasoning.nodes[first_departure(reasoning, routes)].step or 0] if routes else []
    if not bounds:
        return set.intersection(*objections) if len(objections) > 1 else set()
    earliest = min(objections, key=lambda found: (max(found), len(found)), default=set[int]())
    return {step for step in earliest if step <= min(bounds)} or {min(bounds)}
