"""Turn a model's logits into probabilities."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from atomgraph.errors import InputError

_MIN_OF_EACH = 10
_MAX_STEPS = 100
_RIDGE = 1e-9  # keeps Newton's step defined when all logits are equal


def sigmoid(logits: ArrayLike) -> NDArray[np.float64]:
    chances: NDArray[np.float64] = np.exp(-np.logaddexp(0, -np.asarray(logits, dtype=float)))
    return chances


def require_both_kinds(right: NDArray[np.bool_], which: str) -> None:
    """Refuse too few right or too few wrong solutions. `which` names those that were counted."""
    if min(right.sum(), (~right).sum()) < _MIN_OF_EACH:
        raise InputError(
            f"Calibration needs at least {_MIN_OF_EACH} right and {_MIN_OF_EACH} wrong solutions "
            f"{which}, and there are {right.sum()} and {(~right).sum()}."
        )


def fit_platt(logits: ArrayLike, right: ArrayLike) -> tuple[float, float]:
    """The slope and intercept for which `sigmoid(slope * logit + intercept)` best predicts `right`."""
    slope, intercept = fit_logistic([logits], right)
    return slope, intercept


def fit_logistic(columns: Sequence[ArrayLike], right: ArrayLike) -> list[float]:
    """A weight for each column, and then the intercept.

    As in Platt's method, the targets stop short of 0 and 1, so labels that the logits
    separate perfectly still give a finite slope.
    """
    right = np.asarray(right, dtype=bool)
    targets = np.where(right, (right.sum() + 1) / (right.sum() + 2), 1 / ((~right).sum() + 2))
    inputs = np.column_stack([*columns, np.ones(len(right))])

    def loss(line: NDArray[np.float64]) -> float:
        fitted = inputs @ line
        return float(np.sum(np.logaddexp(0, fitted) - targets * fitted))

    line = np.zeros(len(columns) + 1)
    for _ in range(_MAX_STEPS):
        chances = sigmoid(inputs @ line)
        curvature = (inputs.T * chances * (1 - chances)) @ inputs + _RIDGE * np.eye(len(line))
        step = np.linalg.solve(curvature, inputs.T @ (chances - targets))
        while loss(line - step) > loss(line):
            step /= 2
        line = line - step
        if np.abs(step).max() < 1e-9:
            break
    return [*map(float, line)]
