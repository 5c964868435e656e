"""How far a solution lies from the chat models' working that the network learns from.

People's terse proofs leave steps out, and strong models write at length, as weak ones do when they are lost.
The network cannot tell which it is reading, so its suspicion counts for less there.
"""

from math import log

import numpy as np

from atomgraph.model.features.v3.claim_graph import ClaimGraph
from atomgraph.model.features.v3.piece_traits import PieceTraits
from atomgraph.model.features.v3.whole_traits import WholeTraits

_WORDS, _UNUSED_WORDS = PieceTraits._fields.index("words"), WholeTraits._fields.index("unused_words")
_LEAPS = [PieceTraits._fields.index(name) for name in ("is_open", "is_unread", "jumps")]


def remoteness(graph: ClaimGraph, known: ClaimGraph) -> float:
    """0 for usual text, and 2 or more far from it. `known` has only the terms that a model knows."""
    if not graph.traits[:, _LEAPS].any():  # it leaves nothing out, and blind arithmetic gets no allowance
        return 0
    words = float(np.expm1(3 * graph.traits[1:, _WORDS].astype(float)).sum())
    terms, familiar = (int(np.count_nonzero(each.term_nodes)) for each in (graph, known))
    brevity = _clipped(log(150 / (1 + words)), 1.5)
    length = _clipped(log(len(graph.traits) / 36), 0.7)
    strange_words = _clipped((terms - familiar) / (terms or 1) - 0.15, 0.25)
    unsaid_problem = _clipped(float(graph.whole[_UNUSED_WORDS]) - 0.4, 0.6)
    return 0.7 * (brevity + length) + 4 * (strange_words + unsaid_problem)


def _clipped(excess: float, most: float) -> float:
    return min(max(excess, 0), most)
