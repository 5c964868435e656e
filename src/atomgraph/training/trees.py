"""Boosted trees on how many nodes have each trait.

They see no words, so they carry over to other writers' styles better than the network. The served logit is
the mean of the two.
"""

from pathlib import Path

import numpy as np
import onnx
from skl2onnx import to_onnx
from sklearn.ensemble import HistGradientBoostingClassifier

from atomgraph.errors import InputError
from atomgraph.training.corpus import Corpus


def fit_trees(corpus: Corpus, seed: int, path: Path) -> None:
    """On real errors only, so that the trees keep what those say about how often each kind occurs."""
    rows = np.flatnonzero(~corpus.refuted & ~corpus.made_up)
    if len({*corpus.right[rows]}) < 2:
        raise InputError("Training needs both right and wrong solutions that the exact checks leave open.")
    counts = np.array([corpus.features(row).trait_counts() for row in rows.tolist()])
    trees = HistGradientBoostingClassifier(
        max_iter=260, learning_rate=0.12, max_features=0.3, early_stopping=False, random_state=seed
    )
    trees.fit(counts, corpus.right[rows])
    onnx.save(to_onnx(trees, counts[:1], name="trees", options={"zipmap": False, "raw_scores": True}), path)
