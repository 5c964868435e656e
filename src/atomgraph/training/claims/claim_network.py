"""The graph attention network over claims.

Shapes: B solutions, N nodes in all, M the most in one solution, K slots for neighbours, D width, H heads.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from atomgraph.model.features.v3.claim_graph import SLOTS
from atomgraph.model.features.v3.piece_traits import PieceTraits
from atomgraph.model.features.v3.whole_traits import WholeTraits
from atomgraph.training.settings import Settings

_MASKED = -1e4  # a logit that softmax turns into 0


class ClaimOutput(NamedTuple):
    logit: Tensor  # [B] log-odds that the solution is right
    blame: Tensor  # [B, M] logits for the first wrong node
    attention: Tensor  # [N, K] the last layer's, as the mean of its heads


class SlotAttention(nn.Module):
    """Attention over a node's neighbours. The kind of an edge both steers it and gates what it carries.

    a_ij = softmax over neighbours j of (w . leaky_relu(q_i + k_j) + bias(kind of ij)), for each head
    x_i += feed_forward(x_i, sum over j of a_ij gate(kind of ij) v_j)
    """

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        width, self.heads, self.learned = settings.claim_width, settings.claim_heads, settings.attention
        self.norm = nn.LayerNorm(width)
        self.query, self.key = nn.Linear(width, self.heads), nn.Linear(width, self.heads)
        self.value = nn.Linear(width, width)
        self.bias = nn.Parameter(torch.zeros(len(SLOTS), self.heads))
        self.gate = nn.Parameter(torch.randn(len(SLOTS), width) * 0.5 + 1)
        self.feed_forward = nn.Sequential(nn.Linear(2 * width, width), nn.ReLU(), nn.Linear(width, width))

    def forward(self, x: Tensor, neighbours: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        """x is [N, D], neighbours [N, K], and mask [N, K, 1] is 0 for a slot that is filled."""
        normed = self.norm(x)
        keys, values = (functional.embedding(neighbours, part(normed)) for part in (self.key, self.value))
        logits = functional.leaky_relu(self.query(normed)[:, None] + keys + self.bias, 0.2)
        attention = (mask + (logits if self.learned else 0 * logits)).softmax(1)
        carried = (torch.unflatten(values * self.gate, -1, (self.heads, -1)) * attention[..., None]).sum(1)
        return x + self.feed_forward(torch.cat([normed, carried.flatten(1)], -1)), attention


class ClaimNetwork(nn.Module):
    """Each node has a risk of being wrong. The logit is what the whole deserves, less the total risk."""

    def __init__(self, terms: int, settings: Settings) -> None:
        super().__init__()
        width, self.term_dropout = settings.claim_width, settings.term_dropout
        self.terms = nn.Embedding(max(1, terms), width)
        nn.init.normal_(self.terms.weight, std=0.02)
        self.traits = nn.Linear(len(PieceTraits._fields), width)
        self.whole = nn.Linear(len(WholeTraits._fields), width)
        self.layers = nn.ModuleList(SlotAttention(settings) for _ in range(settings.claim_layers))
        self.norm, self.dropout = nn.LayerNorm(width), nn.Dropout(settings.dropout)
        self.heads = nn.Linear(width, 2)
        self.verdict = nn.Sequential(nn.Linear(3 * width, width), nn.ReLU(), nn.Linear(width, 1))
        self.has_edges = settings.edges

    def forward(
        self,
        traits: Tensor,
        neighbours: Tensor,
        terms: Tensor,
        term_nodes: Tensor,
        whole: Tensor,
        members: Tensor,
    ) -> ClaimOutput:
        if self.training:
            kept = torch.rand(terms.shape, device=terms.device) >= self.term_dropout
            terms, term_nodes = terms[kept], term_nodes[kept]
        x = self.traits(traits) + self._words(terms, term_nodes, traits.shape[0])

        is_itself = torch.arange(len(SLOTS), device=x.device) == 0
        mask = ((neighbours < 0) | ~(is_itself | self.has_edges))[..., None].float() * _MASKED
        for layer in self.layers:
            x, attention = layer(x, neighbours.clamp(min=0), mask)

        nodes, present = (
            functional.embedding(members.clamp(min=0), self.norm(x)),
            (members >= 0)[..., None].float(),
        )
        mean, peak = (nodes * present).sum(1) / present.sum(1), (nodes + (1 - present) * _MASKED).amax(1)
        deserved = self.verdict(self.dropout(torch.cat([mean, peak, self.whole(whole)], -1))).squeeze(-1)
        risk, earliness = (self.heads(nodes) + (1 - present) * _MASKED).unbind(-1)
        is_question = torch.arange(members.shape[1], device=x.device) == 0
        blame = risk + earliness + is_question.float() * _MASKED
        return ClaimOutput(deserved - risk.logsumexp(1) + 3, blame, attention.mean(-1))

    def _words(self, terms: Tensor, term_nodes: Tensor, nodes: int) -> Tensor:
        """[N, D] the sum of each node's terms, over the root of their number."""
        vectors: Tensor = self.terms(terms)
        total = vectors.new_zeros(nodes, vectors.shape[1]).index_add(0, term_nodes, vectors)
        count = vectors.new_ones(nodes).index_add(0, term_nodes, torch.ones_like(vectors[:, 0]))
        return total * count.rsqrt()[:, None]
