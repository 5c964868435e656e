"""Boosted trees on how many nodes have each trait.

They see no words, so they carry over to other writers' styles better than the network. The served logit is
a weighted mean of the two.
"""

from pathlib import Path

import numpy as np
import onnx
from skl2onnx import to_onnx
from sklearn.ensemble import HistGradientBoostingClassifier

from atomgraph.errors import InputError
from atomgraph.model.features.v1.encoder import Array
from atomgraph.model.features.versions import FEATURE_VERSIONS
from atomgraph.training.corpus import Corpus
from atomgraph.training.examples import Making
from atomgraph.training.settings import Settings

_RAREST = 0.003  # share of the rows in which a count must occur; the many rarer ones only cost time


def fit_trees(corpus: Corpus, settings: Settings, path: Path) -> None:
    """Fit the trees and write them to `path`.

    Made-up errors serve only where a question has no real ones, which show how often each kind occurs.
    """
    has_real_errors = np.isin(
        corpus.question, corpus.question[~corpus.right & (corpus.made_up == Making.REAL)]
    )
    rows = np.flatnonzero(~corpus.refuted & ~(has_real_errors & (corpus.made_up == Making.ERROR)))
    if len({*corpus.right[rows]}) < 2:
        raise InputError("Training needs both right and wrong solutions that the exact checks leave open.")
    count = FEATURE_VERSIONS[settings.features].tree_inputs
    counts = np.array([count(corpus.features(row)) for row in rows.tolist()])
    columns = np.flatnonzero((counts > 0).mean(0) > _RAREST)
    trees = HistGradientBoostingClassifier(
        max_iter=260,
        learning_rate=0.12,
        max_features=0.15,
        min_samples_leaf=min(40, len(rows) // 20),
        early_stopping=False,
        random_state=settings.seed,
    )
    trees.fit(counts[:, columns], corpus.right[rows], corpus.weight[rows])
    onnx.save(_on_all_columns(as_onnx(trees), columns, counts.shape[1]), path)


def as_onnx(trees: HistGradientBoostingClassifier) -> onnx.ModelProto:
    """Its second output holds the log-odds of each class."""
    example = np.zeros((1, trees.n_features_in_), np.float32)
    model: onnx.ModelProto = to_onnx(
        trees, example, name="trees", options={"zipmap": False, "raw_scores": True}
    )
    return model


def _on_all_columns(model: onnx.ModelProto, columns: Array, width: int) -> onnx.ModelProto:
    """Make trees that were fitted on some columns take them all."""
    model.graph.input[0].type.tensor_type.shape.dim[1].dim_value = width
    for attribute in (attribute for node in model.graph.node for attribute in node.attribute):
        if attribute.name == "nodes_featureids":
            attribute.ints[:] = columns[[*attribute.ints]].tolist()
    return model
