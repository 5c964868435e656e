"""Where a solution leaves those that have another answer, and what they reach there."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence

from atomgraph.decide.consensus.shared_route import SharedResult
from atomgraph.decide.reference.alignment import weigh_atoms
from atomgraph.linking.reasoning import Reasoning

_EXTREME = 1e200  # the odds along a long chain can leave the range of a float


def blame_atoms(
    reasoning: Reasoning, others: Sequence[Reasoning], prior: Mapping[int, float]
) -> dict[int, float]:
    """The chance that each atom is the first wrong one, given the model's `prior`.

    Each of the others serves as a worked reference. In a geometric mean, one of them can clear a step.
    """
    logs: dict[int, float] = defaultdict(float)
    for other in others:
        for atom, weight in weigh_atoms(reasoning, other, prior).items():
            logs[atom] += math.log(min(max(weight, 1 / _EXTREME), _EXTREME)) / len(others)
    total = sum(map(math.exp, logs.values()))
    return {atom: math.exp(log) / total for atom, log in logs.items()}


def after_last_shared(reasoning: Reasoning, own: Mapping[int, SharedResult], others: set[int]) -> int:
    """With no model to ask: the atom after the last result that one of the other solutions has too."""
    last = max((atom for atom, result in own.items() if not others.isdisjoint(result.atoms)), default=-1)
    return min((atom for atom in own if atom > last), default=len(reasoning.nodes) - 1)
