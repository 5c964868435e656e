"""Where a wrong solution parts from a worked reference, and what it should have done there."""

import math
from collections import defaultdict
from collections.abc import Mapping
from itertools import islice

from atomgraph.decide.reference.departure import first_departure, off_route
from atomgraph.decide.reference.kinds import name_departure, stops_early
from atomgraph.decide.reference.routes import key, operands, route_values, written_values
from atomgraph.linking.reasoning import Node, Reasoning
from atomgraph.report import Finding, FindingKind

# How much likelier a value is after an error than before one, if it is: written in the reference, on another
# route, on no route. Another route is a little suspicious, as a wrong step often lands on one by chance.
_ODDS = (0.1, 3.0, 10.0)
_REFUTED = 4.0  # how much likelier a refuted step is to be the first wrong one
_SHARED = 0.01  # the same for a step that it shares with another sample, which may itself be wrong
_DOUBT = 0.1  # added to the model's blame, so that the reference can overrule it


def find_departure(
    reasoning: Reasoning, reference: Reasoning, blame: Mapping[int, float], refuted: int | None
) -> tuple[Finding, ...]:
    """Where it leaves the reference, and then how, if that has a name.

    `blame` is the model's prior, and `refuted` the first step that a check proved wrong. That step keeps the
    blame, and nothing is found, unless an earlier one is on no route to the answer.
    """
    missed = _missed_steps(reasoning, reference)
    astray = off_route(reasoning, route_values(reference))
    shared = _shared_steps(reasoning, reference)
    weights = _weigh(reasoning, reference, blame, refuted)
    weights = {atom: weight for atom, weight in weights.items() if reasoning.nodes[atom].step not in shared}
    if stops_early(reasoning, reference) and not any(astray.get(atom) for atom in reasoning.live):
        atom = len(reasoning.nodes) - 1
    elif blame:
        atom = _likeliest(reasoning, weights)
    else:
        atom = first_departure(reasoning, route_values(reference))
    node = reasoning.nodes[atom if atom in weights else -1]
    if refuted is not None and not (astray.get(atom) and atom in reasoning.live):
        return ()
    message = f'"{reasoning.quote(node.span)}" goes astray'
    if missed:
        instead = max(missed, key=lambda step: len(operands(step) & operands(node)))
        message += f"; the reference works out {reference.quote(instead.span)}"
    where = Finding(FindingKind.LEAVES_REFERENCE, node.step, node.span, f"{message}.")
    return where, *islice(name_departure(node, reasoning, reference, missed), 1)


def _shared_steps(reasoning: Reasoning, reference: Reasoning) -> set[int | None]:
    """Those that calculate only what the reference calculates too, and do not state the answer."""
    workings = {(step.value, operands(step)) for step in reference.nodes if step.equation}
    shared, own = set[int | None](), {reasoning.nodes[-1].step}
    for node in reasoning.nodes:
        if node.equation and node.value is not None and (node.value, operands(node)) in workings:
            shared.add(node.step)
        elif not node.restates:
            own.add(node.step)
    return shared - own


def weigh_atoms(reasoning: Reasoning, reference: Reasoning, blame: Mapping[int, float]) -> dict[int, float]:
    """How likely each atom is to be the first wrong one, in proportion, where no check has refuted any."""
    weights = _weigh(reasoning, reference, blame, None)
    shared = _shared_steps(reasoning, reference)
    return {
        atom: weight * _SHARED ** (reasoning.nodes[atom].step in shared) for atom, weight in weights.items()
    }


def _missed_steps(reasoning: Reasoning, reference: Reasoning) -> list[Node]:
    """The reference's computations whose results the solution never reaches."""
    reached = {
        key(float(node.value))
        for node in reasoning.nodes
        if node.uses and not node.restates and node.value is not None
    }
    return [
        step
        for atom, step in enumerate(reference.nodes)
        if atom in reference.live and step.equation and step.value is not None
        if key(float(step.value)) not in reached
    ]


def _weigh(
    reasoning: Reasoning, reference: Reasoning, blame: Mapping[int, float], refuted: int | None
) -> dict[int, float]:
    """For each atom, how well an error there explains which values match the reference."""
    unwritten = off_route(reasoning, written_values(reference))
    astray = off_route(reasoning, route_values(reference))
    odds = {atom: _ODDS[unwritten[atom] + astray[atom]] for atom in astray}
    return {
        atom: (blame.get(atom, 0) + _DOUBT)
        * (_odds_from(atom, reasoning, odds) if atom in blame else odds.get(atom, 1))
        * _REFUTED ** (node.step == refuted)
        * (refuted is None or node.step <= refuted)
        for atom, node in enumerate(reasoning.nodes)
        if node.step is not None
    }


def _likeliest(reasoning: Reasoning, weights: Mapping[int, float]) -> int:
    """The heaviest atom of the heaviest step."""
    by_step: dict[int | None, float] = defaultdict(float)
    for atom, weight in weights.items():
        by_step[reasoning.nodes[atom].step] += weight
    return max(weights, key=lambda atom: (by_step[reasoning.nodes[atom].step], weights[atom]))


def _odds_from(first_wrong: int, reasoning: Reasoning, odds: Mapping[int, float]) -> float:
    """Over an atom and all that rests on it. An equation in an unknown has no value to compare."""
    tainted = {first_wrong}
    for atom in range(first_wrong + 1, len(reasoning.nodes)):
        if not tainted.isdisjoint(reasoning.nodes[atom].sources):
            tainted.add(atom)
    unknown = _ODDS[1] if reasoning.nodes[first_wrong].value is None else 1
    return unknown * math.prod(odds.get(atom, 1) for atom in tainted)
