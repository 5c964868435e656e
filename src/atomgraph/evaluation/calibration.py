"""Turn a model's logits into probabilities."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

_MAX_STEPS = 100
_RIDGE = 1e-9  # keeps Newton's step defined when all logits are equal


def sigmoid(logits: ArrayLike) -> NDArray[np.float64]:
    chances: NDArray[np.float64] = np.exp(-np.logaddexp(0, -np.asarray(logits, dtype=float)))
    return chances


def fit_platt(logits: ArrayLike, right: ArrayLike) -> tuple[float, float]:
    """The slope and intercept for which `sigmoid(slope * logit + intercept)` best predicts `right`.

    As in Platt's method, the targets stop short of 0 and 1, so labels that the logits
    separate perfectly still give a finite slope.
    """
    logits, right = np.asarray(logits, dtype=float), np.asarray(right, dtype=bool)
    targets = np.where(right, (right.sum() + 1) / (right.sum() + 2), 1 / ((~right).sum() + 2))
    inputs = np.column_stack([logits, np.ones_like(logits)])

    def loss(line: NDArray[np.float64]) -> float:
        fitted = inputs @ line
        return float(np.sum(np.logaddexp(0, fitted) - targets * fitted))

    line = np.zeros(2)
    for _ in range(_MAX_STEPS):
        chances = sigmoid(inputs @ line)
        curvature = (inputs.T * chances * (1 - chances)) @ inputs + _RIDGE * np.eye(2)
        step = np.linalg.solve(curvature, inputs.T @ (chances - targets))
        while loss(line - step) > loss(line):
            step /= 2
        line = line - step
        if np.abs(step).max() < 1e-9:
            break
    return float(line[0]), float(line[1])
