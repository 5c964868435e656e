"""Examples to padded tensors. Solutions of one question share a batch, for the ranking loss."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from atomgraph.model.features.v1.encoder import Array, Place
from atomgraph.model.features.v1.relations import relate
from atomgraph.training.corpus import Corpus

_GROUP = 6  # solutions of one question in a batch
_SORTED_BATCHES = 60  # batches' worth of groups that are sorted by size together, to save padding
_MAX_PAIRS = 1_500  # a solution's share of a batch's pairs of nodes; large graphs make smaller batches
_TEXT, _OWNER = Place._fields.index("text"), Place._fields.index("owner")


class Batch(NamedTuple):
    windows: Tensor
    traits: Tensor
    places: Tensor
    relations: Tensor
    first_error: Tensor
    strays: Tensor
    right: Tensor
    question: Tensor
    weight: Tensor

    @property
    def inputs(self) -> tuple[Tensor, ...]:
        return self[:4]

    def to(self, device: torch.device) -> Batch:
        return Batch(*(tensor.to(device) for tensor in self))


def plan_batches(corpus: Corpus, indices: Array, size: int, random: np.random.Generator) -> list[Array]:
    shuffled = random.permutation(indices)
    shuffled = shuffled[np.argsort(corpus.question[shuffled], kind="stable")]
    by_question = np.split(shuffled, np.flatnonzero(np.diff(corpus.question[shuffled])) + 1)
    groups = [group for rows in by_question for group in np.array_split(rows, max(1, len(rows) // _GROUP))]
    groups = [groups[index] for index in random.permutation(len(groups))]
    batches, stride = [], max(1, _SORTED_BATCHES * size // _GROUP)
    for start in range(0, len(groups), stride):
        rows: list[int] = []
        for group in sorted(groups[start : start + stride], key=lambda group: corpus.nodes[group].max()):
            rows.extend(group)
            if len(rows) * max(_MAX_PAIRS, corpus.nodes[group].max() ** 2) >= size * _MAX_PAIRS:
                batches.append(np.array(rows))
                rows = []
        batches += [np.array(rows)] if rows else []
    return [batches[index] for index in random.permutation(len(batches))]


def collate(corpus: Corpus, rows: Array) -> Batch:
    features = [corpus.features(row) for row in rows]
    size = max(len(example.traits) for example in features)
    places = _padded([example.places for example in features], size, -1)
    relations = relate(
        places,
        _padded([e.bags for e in features], size, 0),
        _padded([e.values for e in features], size, np.nan),
    )

    # Solutions of one question share their givens' words, which need reading only once.
    windows = np.concatenate([example.windows for example in features])
    _, first, window_of = np.unique(
        windows.view(f"V{windows[0].nbytes}")[:, 0], return_index=True, return_inverse=True
    )
    offsets = np.cumsum([0] + [len(example.windows) for example in features[:-1]])[:, None]
    places[..., _TEXT] = np.where(places[..., _TEXT] < 0, -1, window_of[places[..., _TEXT] + offsets])
    places[..., _OWNER] = places[..., _OWNER].clip(0)
    arrays = (
        windows[first].astype(np.int64),
        _padded([example.traits for example in features], size, 0),
        places.astype(np.int64),
        relations,
        _padded([corpus.by_atom("first_error", row) for row in rows], size, False),
        _padded([corpus.by_atom("strays", row) for row in rows], size, -1),
        corpus.right[rows],
        corpus.question[rows],
        corpus.weight[rows],
    )
    return Batch(*map(torch.from_numpy, arrays))


def _padded(arrays: Sequence[Array], size: int, fill: float) -> Array:
    padded = np.full((len(arrays), size, *arrays[0].shape[1:]), fill, arrays[0].dtype)
    for row, array in zip(padded, arrays, strict=True):
        row[: len(array)] = array
    return padded
