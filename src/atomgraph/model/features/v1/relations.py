"""Features of each ordered pair of nodes: the typed edges that the network attends along."""

import numpy as np

from atomgraph.model.features.v1.encoder import Array, Place
from atomgraph.model.features.v1.word_windows import Bags

STRUCTURAL = 11  # relations that are edges of the graph; the rest compare values and words
RELATIONS = STRUCTURAL + 4 + (len(Bags._fields) + 2) ** 2


def relate(places: Array, bags: Array, values: Array) -> Array:
    """[..., N, N, RELATIONS] small counts: [i, j] is what node j is to node i. Leading axes are a batch."""
    count = places.shape[-2]
    column: Place[Array] = Place(*np.moveaxis(places, -1, 0)[..., None])  # of node i
    j = np.arange(count)
    owner = column.owner == j
    source = (column.source == j) | (column.second_source == j)
    premise = (_flip(owner).astype(np.float32) @ source.astype(np.float32)) > 0
    previous = column.previous == j
    ancestry = bags[..., -1:]
    a, b = values[..., None], values[..., None, :]
    with np.errstate(all="ignore"):
        ratio = a / b
        multiple = (np.abs(ratio - np.rint(ratio)) < 1e-9) & (ratio > 1) & (b != 1)
    planes = (
        owner,
        _flip(owner),
        source,
        _flip(source),
        premise,
        _flip(premise),
        previous,
        _flip(previous),
        column.owner == _flip(column.owner),
        (column.sentence == _flip(column.sentence)) & (column.sentence >= 0),
        (ancestry & _flip(ancestry)) != 0,
        a == b,
        a > b,
        multiple,
        _flip(multiple),
    )
    words = bags[..., :-1]
    shared = np.bitwise_count(words[..., :, None, :, None] & words[..., None, :, None, :])
    return np.concatenate([np.stack(planes, -1), shared.reshape(*shared.shape[:-2], -1)], -1, dtype=np.uint8)


def _flip(plane: Array) -> Array:
    return plane.swapaxes(-1, -2)
