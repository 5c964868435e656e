"""How a solution departs from a worked reference, as a kind of finding."""

from collections.abc import Iterable, Iterator, Sequence

from atomgraph.decide.reference.routes import key, operands
from atomgraph.graph import AtomKind
from atomgraph.linking.reasoning import Node, Reasoning
from atomgraph.parse.prose.syntax import Form, Quantity
from atomgraph.report import Finding, FindingKind, Report

# The last stands for a departure that has no better name.
_DEPARTURES = (
    FindingKind.STOPS_EARLY,
    FindingKind.WRONG_OPERATION,
    FindingKind.EXTRA_GIVEN,
    FindingKind.MISSED_GIVEN,
    FindingKind.WRONG_QUANTITY,
    FindingKind.LEAVES_REFERENCE,
)


def departure_of(report: Report) -> str | None:
    kinds = {finding.kind for finding in report.findings}
    return next((kind.value for kind in _DEPARTURES if kind in kinds), None)


def name_departure(
    node: Node, reasoning: Reasoning, reference: Reasoning, missed: Sequence[Node]
) -> Iterator[Finding]:
    """The kinds that fit, the most telling first. `missed` are the reference's steps that it lacks."""

    def finding(kind: FindingKind, message: str) -> Finding:
        return Finding(kind, node.step, node.span, message)

    if node.kind is AtomKind.ANSWER and stops_early(reasoning, reference):
        yield finding(FindingKind.STOPS_EARLY, "It stops early, at a result on the way to the answer.")
    used = operands(node)
    if node.equation and len(used) > 1 and any(operands(step) == used for step in missed):
        yield finding(FindingKind.WRONG_OPERATION, "It takes the right numbers, and the wrong operation.")
    problem = reasoning.document.problem
    givens = [given for given in problem.quantities if given.form is not Form.LABEL and given.value != 1]
    needed, taken = _givens_used(reference), _givens_used(reasoning)
    mentioned = _amounts(quantity for s in reference.document.sentences for quantity in s.quantities)
    for given in givens:
        if key(given.amount) in used - mentioned - needed:
            message = f"It uses the problem's {given.span.of(problem.text)}, which does not belong."
            yield finding(FindingKind.EXTRA_GIVEN, message)
    for given in givens:
        if key(given.amount) in needed - taken:
            yield finding(
                FindingKind.MISSED_GIVEN, f"It never uses the problem's {given.span.of(problem.text)}."
            )
    if node.equation and any(used & operands(step) for step in missed):
        yield finding(FindingKind.WRONG_QUANTITY, "It works with the wrong quantity.")


def stops_early(reasoning: Reasoning, reference: Reasoning) -> bool:
    """Whether its answer is a result that the reference goes on from."""
    answer = reasoning.nodes[-1].value
    results = (reference.nodes[atom] for atom in reference.live)
    return answer is not None and any(step.equation and step.value == answer for step in results)


def _givens_used(reasoning: Reasoning) -> set[float]:
    """Those that the answer rests on, and any with the same value."""
    nodes = [reasoning.nodes[atom] for atom in reasoning.live]
    givens = _amounts(node.result for node in nodes if node.kind is AtomKind.GIVEN and node.result)
    return givens.union(*map(operands, nodes))


def _amounts(quantities: Iterable[Quantity]) -> set[float]:
    return {key(quantity.amount) for quantity in quantities}
