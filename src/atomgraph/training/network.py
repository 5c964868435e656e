"""The graph attention network.

Shapes: B solutions, N nodes, T texts, W words in a window, D width, H heads, E the width of an edge.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from atomgraph.graph import AtomKind
from atomgraph.model.features.v1.codes import KINDS, OPERAND
from atomgraph.model.features.v1.encoder import Array, Place
from atomgraph.model.features.v1.relations import RELATIONS, STRUCTURAL
from atomgraph.model.features.v1.traits import LEVELS, Traits
from atomgraph.model.features.v1.word_windows import BEFORE, PADDING, UNKNOWN, WINDOW
from atomgraph.model.features.versions import FEATURE_VERSIONS
from atomgraph.training.settings import Settings

_MASKED = -1e4  # a logit that softmax turns into 0
_EDGE_WIDTH = 16
_NEAR = 2  # words on each side of a number whose exact position is kept


class NetworkOutput(NamedTuple):
    logit: Tensor  # [B] log-odds that the solution is right
    blame: Tensor  # [B, N] logits for the first wrong atom
    strays: Tensor  # [B, N] log-odds that an atom's value is on no right route
    embedding: Tensor  # [B, 64]
    attention: Tensor  # [B, N, N] the last layer's, as the mean of its heads


class Reader(nn.Module):
    """[T, W] word ids to [T, D]: a convolution, pooled before the number, after it and close by."""

    def __init__(self, words: int, settings: Settings) -> None:
        super().__init__()
        self.word_dropout = settings.word_dropout
        self.words = nn.Embedding(words, settings.word_width, padding_idx=PADDING)
        self.phrases = nn.Linear(3 * settings.word_width, settings.width)
        self.positions = nn.Parameter(torch.zeros(WINDOW, settings.width))
        self.out = nn.Linear(2 * settings.width + (2 * _NEAR + 1) * settings.word_width, settings.width)

    def start_from(self, vectors: Array) -> None:
        self.words.weight.data[PADDING + 1 :] = torch.from_numpy(vectors[PADDING + 1 :])

    def forward(self, windows: Tensor) -> Tensor:
        if self.training:
            dropped = (torch.rand(windows.shape, device=windows.device) < self.word_dropout) & (
                windows != PADDING
            )
            windows = windows.masked_fill(dropped, UNKNOWN)
        words = self.words(functional.pad(windows, (1, 1)))
        trigrams = torch.cat([words[:, :-2], words[:, 1:-1], words[:, 2:]], -1)
        phrases = self.phrases(trigrams) + self.positions
        pooled = phrases.unflatten(1, (2, WINDOW // 2)).max(2).values.flatten(1).relu()
        near = words[:, BEFORE + 1 - _NEAR : BEFORE + 2 + _NEAR].flatten(1)
        out: Tensor = self.out(torch.cat([pooled, near], -1))
        return out


class GraphAttention(nn.Module):
    """Multi-head attention along typed edges, which both steer it and add to what it carries.

    a_ij = softmax over neighbours j of (q_i . k_j / sqrt(D / H) + bias(e_ij))
    x_i += out(sum over j of a_ij [v_j, e_ij]), then a feed-forward step.
    """

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        width, self.heads, self.learned = settings.width, settings.heads, settings.attention
        self.norm = nn.LayerNorm(width)
        self.project = nn.Linear(width, 3 * width)
        self.bias = nn.Linear(_EDGE_WIDTH, self.heads, bias=False)
        self.out = nn.Linear(width + self.heads * _EDGE_WIDTH, width)
        self.feed_forward = _feed_forward(width)

    def forward(self, x: Tensor, edges: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        """x is [B, N, D], edges [B, N, N, E], and mask [B, 1, N, N] is 0 for neighbours."""
        q, k, v = self.project(self.norm(x)).unflatten(-1, (3, self.heads, -1)).permute(2, 0, 3, 1, 4)
        logits = (q * q.shape[-1] ** -0.5) @ k.transpose(-1, -2) + self.bias(edges).permute(0, 3, 1, 2)
        attention = (mask + (logits if self.learned else 0 * logits)).softmax(-1)
        carried = [(attention @ v).transpose(1, 2), attention.transpose(1, 2) @ edges]
        x = x + self.out(torch.cat(carried, -1).flatten(2))
        return x + self.feed_forward(x), attention


def _feed_forward(width: int) -> nn.Module:
    return nn.Sequential(
        nn.LayerNorm(width), nn.Linear(width, 2 * width), nn.ReLU(), nn.Linear(2 * width, width)
    )


class Network(nn.Module):
    def __init__(self, words: int, settings: Settings) -> None:
        super().__init__()
        width, self.has_edges = settings.width, settings.edges
        trait_codes = len(FEATURE_VERSIONS[settings.features].traits) * LEVELS
        self.reader = Reader(words, settings)
        self.dropout = nn.Dropout(settings.dropout)
        self.traits = nn.Linear(trait_codes, width)
        self.edges = nn.Sequential(nn.Linear(RELATIONS, _EDGE_WIDTH), nn.ReLU())
        self.matches = nn.Linear(2 * RELATIONS, width)
        self.mix = _feed_forward(width)
        self.layers = nn.ModuleList(GraphAttention(settings) for _ in range(settings.layers))
        self.norm = nn.LayerNorm(width)
        self.counts = nn.Linear(trait_codes, width)
        self.summary = nn.Sequential(nn.Linear(3 * width, width), nn.ReLU(), nn.Linear(width, 64))
        self.verdict = nn.Linear(64, 1)
        self.atom_heads = nn.Linear(width, 3)

    def forward(self, windows: Tensor, traits: Tensor, places: Tensor, relations: Tensor) -> NetworkOutput:
        place, kind = Place(*places.unbind(-1)), traits[..., Traits._fields.index("kind")]
        codes = (traits[..., None] == torch.arange(LEVELS, device=traits.device)).flatten(2).float()
        relations = relations.clamp(max=3).float() * self.has_edges
        to_owner = relations.gather(2, place.owner[..., None, None].expand(-1, -1, 1, RELATIONS)).squeeze(2)
        text = functional.pad(self.dropout(self.reader(windows)), (0, 0, 1, 0))
        x = self.traits(codes) + functional.embedding(place.text + 1, text)
        x = x + self.matches(torch.cat([to_owner, relations[:, :, 0]], -1))
        x = x + self.mix(x)

        present, is_dead = kind > 0, place.dead_end >= 0
        mask, edges = self._mask(relations, present, place.dead_end), self.edges(relations)
        for layer in self.layers:
            x, attention = layer(x, edges, mask)
        x = self.norm(x)

        live = (present & ~is_dead)[..., None].float()
        mean, peak = (x * live).sum(1) / live.sum(1), (x + (1 - live) * _MASKED).amax(1)
        counts = self.counts((codes * live).sum(1).log1p())
        embedding = self.summary(self.dropout(torch.cat([mean, peak, counts], -1)))

        blame, strays, penalty = self.atom_heads(x).unbind(-1)
        is_step = (kind >= KINDS[AtomKind.STATEMENT]) & (kind != OPERAND)
        blame = blame.masked_fill(~is_step, _MASKED)
        logit = self.verdict(embedding.relu()).squeeze(-1) - (blame + (1 - live[..., 0]) * _MASKED).logsumexp(
            1
        )
        # Nothing live attends to a dead end, and a dead end can only subtract: padding cannot raise a score.
        logit = logit - (functional.softplus(penalty) * (is_dead & is_step)).sum(1)
        return NetworkOutput(logit, blame, strays, embedding, attention.mean(1))

    def _mask(self, relations: Tensor, present: Tensor, dead_end: Tensor) -> Tensor:
        """What each node may attend to: those that share an edge or a word, the question, and itself."""
        index = torch.arange(present.shape[1], device=present.device)
        linked = relations[..., :STRUCTURAL].sum(-1) + relations[..., STRUCTURAL + 4 :].sum(-1) > 0
        linked = linked | ((index[:, None] * index == 0) & self.has_edges)
        visible = (dead_end[:, None] < 0) | (dead_end[:, None] == dead_end[..., None])
        allowed = (linked & visible & present[:, None]) | (index[:, None] == index)
        return (~allowed)[:, None].float() * _MASKED
