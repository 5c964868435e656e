"""Where a wrong solution parts from a worked reference, and what it should have done there."""

from collections.abc import Mapping

from atomgraph.reasoning import Node, Reasoning
from atomgraph.reference.departure import first_departure, off_route
from atomgraph.reference.routes import key, route_values, written_values
from atomgraph.report import Finding, FindingKind

# How likely a value is to be (written in the reference, on another route, on no route).
_IF_RIGHT = (0.75, 0.15, 0.10)
_IF_FIRST_WRONG = (0.10, 0.17, 0.73)
_IF_INHERITED = (0.04, 0.08, 0.88)
_DOUBT = 0.02  # added to the model's blame, so that the reference can overrule it
_POW = 1.0


def find_departure(reasoning: Reasoning, reference: Reasoning, blame: Mapping[int, float]) -> Finding:
    """The atom that best explains which values match the reference. `blame` is the model's prior."""
    routes = route_values(reference)
    unwritten, astray = off_route(reasoning, written_values(reference)), off_route(reasoning, routes)
    distance = {atom: unwritten[atom] + astray[atom] for atom in astray}
    if not blame:
        atom = first_departure(reasoning, routes)
    else:
        by_step: dict[int | None, dict[int, float]] = {}
        for candidate, share in blame.items():
            weight = (share + _DOUBT) ** _POW * _likelihood(reasoning, candidate, distance)
            by_step.setdefault(reasoning.nodes[candidate].step, {})[candidate] = weight
        weights = max(by_step.values(), key=lambda weights: sum(weights.values()))
        atom = max(weights, key=weights.__getitem__)
    node = reasoning.nodes[atom]
    return Finding(FindingKind.LEAVES_REFERENCE, node.step, node.span, _explain(reasoning, node, reference))


def _likelihood(reasoning: Reasoning, first_wrong: int, distance: Mapping[int, int]) -> float:
    """Of the distances seen, relative to all atoms being right."""
    ratio, tainted = 1.0, {first_wrong}
    for atom in range(first_wrong, len(reasoning.nodes)):
        if atom in tainted or not tainted.isdisjoint(reasoning.nodes[atom].sources):
            tainted.add(atom)
            if atom in distance:
                chances = _IF_FIRST_WRONG if atom == first_wrong else _IF_INHERITED
                ratio *= chances[distance[atom]] / _IF_RIGHT[distance[atom]]
    return ratio


def _explain(reasoning: Reasoning, node: Node, reference: Reasoning) -> str:
    """Quote the step of the reference that the solution never reaches and that is most like this one."""
    reached = written_values(reasoning)
    missed = [
        step
        for atom, step in enumerate(reference.nodes)
        if atom in reference.live
        and step.equation
        and step.value is not None
        and key(float(step.value)) not in reached
    ]
    here = reasoning.quote(node.span)
    if not missed:
        return f'"{here}" goes astray.'
    instead = max(missed, key=lambda step: len(_operands(step) & _operands(node)))
    return f'"{here}" goes astray; the reference works out {reference.quote(instead.span)}.'


def _operands(node: Node) -> set[float]:
    return {use.quantity.approx for use in node.uses if use.quantity}
