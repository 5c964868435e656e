"""A solution as the network of claims reads it. Training and serving both come through here."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from atomgraph.checks.evidence import Evidence
from atomgraph.linking.reasoning import Reasoning
from atomgraph.maths.tree import contents
from atomgraph.model.features.v1.encoder import Array
from atomgraph.model.features.v3.piece_traits import piece_traits
from atomgraph.model.features.v3.pieces import Piece
from atomgraph.model.features.v3.terms import terms_of, words_of
from atomgraph.model.features.v3.whole_traits import whole_traits

# A node's neighbours stand in slots, one for each kind of edge. So the cost is linear in the nodes.
SOURCES, USERS = 3, 2
SLOTS = ("itself", "previous", "next", "question", *["source"] * SOURCES, *["user"] * USERS)
_CLOSING = 4  # nodes


class ClaimGraph(NamedTuple):
    """N nodes, with T terms among them."""

    traits: Array  # [N, len(PieceTraits)]
    neighbours: Array  # [N, len(SLOTS)], with -1 in an empty slot
    terms: Array  # [T]
    term_nodes: Array  # [T] whose each is
    whole: Array  # [len(WholeTraits)]

    def summary(self) -> Array:
        """What the trees read: the whole, and each trait's total, its mean and its mean at the close."""
        traits = self.traits.astype(np.float32)
        pooled = (np.log1p(traits.sum(0)), traits.mean(0), traits[-_CLOSING:].mean(0))
        return np.concatenate([self.whole, *pooled], dtype=np.float32)


def graph_of(pieces: Sequence[Piece], reasoning: Reasoning, evidence: Evidence) -> ClaimGraph:
    words = [words_of(piece.tokens) for piece in pieces]
    terms = [
        sorted(terms_of(said, _operations(piece, reasoning)))
        for piece, said in zip(pieces, words, strict=True)
    ]
    traits = chain.from_iterable(piece_traits(pieces, words, reasoning, evidence))
    return ClaimGraph(
        np.fromiter(traits, np.float32).reshape(len(pieces), -1).astype(np.float16),
        _neighbours(pieces),
        np.fromiter(chain.from_iterable(terms), np.int32),
        np.repeat(np.arange(len(pieces), dtype=np.int32), [*map(len, terms)]),
        np.array(whole_traits(pieces, words, reasoning), np.float32),
    )


def with_known_terms(graph: ClaimGraph, vocabulary: Array) -> ClaimGraph:
    """Each term becomes its place in the sorted `vocabulary`, and those that are not in it go."""
    places = np.searchsorted(vocabulary, graph.terms)
    known = np.append(vocabulary, -1)[places] == graph.terms
    return graph._replace(terms=places[known], term_nodes=graph.term_nodes[known])


def _operations(piece: Piece, reasoning: Reasoning) -> frozenset[str]:
    claim = reasoning.nodes[piece.atoms[-1]].claim if piece.atoms else None
    return contents(claim.relation).calls if claim else frozenset()


def _neighbours(pieces: Sequence[Piece]) -> Array:
    position, count, slots = {piece: index for index, piece in enumerate(pieces)}, len(pieces), list[int]()
    for index, piece in enumerate(pieces):
        slots += index, index - 1, index + 1 if index + 1 < count else -1, 0
        slots += [*map(position.__getitem__, piece.sources), *[-1] * SOURCES][:SOURCES]
        slots += [*(count + user for user in reversed(piece.users)), *[-1] * USERS][:USERS]
    return np.array(slots, np.int32).reshape(count, -1)
