"""The first atom of a wrong solution that lies on no route to the right answer."""

from collections.abc import Set

from atomgraph.decide.reference.routes import key
from atomgraph.graph import AtomKind
from atomgraph.linking.reasoning import Node, Origin, Reasoning


def off_route(reasoning: Reasoning, routes: Set[float]) -> dict[int, bool]:
    """For each atom that brings a value of its own, whether that value is on none of the routes."""
    return {
        atom: not _is_on(float(node.value), routes)
        for atom, node in enumerate(reasoning.nodes)
        if node.value is not None and _brings_a_value(node)
    }


def _brings_a_value(node: Node) -> bool:
    if node.kind is AtomKind.STATEMENT:
        return any(use.origin in (Origin.MENTAL, Origin.UNKNOWN) for use in node.uses)
    # Writing 3/4 as 0.75 or multiplying by one goes nowhere, right or wrong.
    return node.kind is AtomKind.COMPUTATION and not any(
        use.quantity and use.quantity.value == node.value for use in node.uses
    )


def _is_on(value: float, routes: Set[float]) -> bool:
    is_share = 0 < value < 2 and not value.is_integer()
    return (
        key(value) in routes
        or (is_share and key(100 * value) in routes)
        or (value < 200 and key(value / 100) in routes)
    )


def first_departure(reasoning: Reasoning, routes: Set[float]) -> int:
    """If every value is on a route, the solution stopped early or late, and its last computation is named."""
    strays = [atom for atom, is_off in off_route(reasoning, routes).items() if is_off]
    live = [atom for atom in strays if atom in reasoning.live]
    if strays:
        return setting_up(reasoning, (live or strays)[0])
    last = len(reasoning.nodes) - 1
    return max(
        (atom for atom in reasoning.nodes[last].sources if reasoning.nodes[atom].step is not None),
        default=last,
    )


def setting_up(reasoning: Reasoning, atom: int) -> int:
    """A wrong root of soundly solved algebra comes from the equation that was set up."""
    nodes, first = reasoning.nodes, atom
    while earlier := [
        use.sources[0] for use in nodes[atom].uses if not use.quantity and not nodes[atom].repeats
    ]:
        atom = max(earlier)
        equation = nodes[atom].equation
        if nodes[atom].value is not None:
            break
        if equation and len(equation.sides) > 1 and not equation.sides[-1].variables:
            first = atom
    return first
