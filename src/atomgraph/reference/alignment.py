"""Where a wrong solution parts from a worked reference, and what it should have done there."""

import math
from collections.abc import Mapping

from atomgraph.reasoning import Node, Reasoning
from atomgraph.reference.departure import first_departure, off_route
from atomgraph.reference.routes import key, route_values, written_values
from atomgraph.report import Finding, FindingKind

# How much likelier a value is after an error than before one, if it is: written in the reference, on another
# route, on no route. Another route is a little suspicious, as a wrong step often lands on one by chance.
_ODDS = (0.05, 2.0, 8.0)
_DOUBT = 0.02  # added to the model's blame, so that the reference can overrule it


def find_departure(reasoning: Reasoning, reference: Reasoning, blame: Mapping[int, float]) -> Finding:
    """The atom whose error best explains which values match the reference. `blame` is the model's prior."""
    routes = route_values(reference)
    if blame:
        unwritten, astray = off_route(reasoning, written_values(reference)), off_route(reasoning, routes)
        odds = {atom: _ODDS[unwritten[atom] + astray[atom]] for atom in astray}
        atom = max(blame, key=lambda atom: (blame[atom] + _DOUBT) * _odds_from(atom, reasoning, odds))
    else:
        atom = first_departure(reasoning, routes)
    node = reasoning.nodes[atom]
    return Finding(FindingKind.LEAVES_REFERENCE, node.step, node.span, _explain(reasoning, node, reference))


def _odds_from(first_wrong: int, reasoning: Reasoning, odds: Mapping[int, float]) -> float:
    """Over an atom and all that rests on it. An equation in an unknown has no value to compare."""
    tainted = {first_wrong}
    for atom in range(first_wrong + 1, len(reasoning.nodes)):
        if not tainted.isdisjoint(reasoning.nodes[atom].sources):
            tainted.add(atom)
    unknown = _ODDS[1] if reasoning.nodes[first_wrong].value is None else 1
    return unknown * math.prod(odds.get(atom, 1) for atom in tainted)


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
