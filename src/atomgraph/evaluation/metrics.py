"""Metrics. `right` holds each solution's label and `scores` its chance of being right.

A figure that the data leaves undefined, such as AUC with one class, is NaN.
"""

from math import nan
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

NO_ERROR = -1
"""The first wrong step of a right solution, as ProcessBench writes it."""


class Classification(NamedTuple):
    accuracy: float
    precision: float
    recall: float
    f1: float


class Reliability(NamedTuple):
    """The bins of a calibration curve that hold a row."""

    rows: NDArray[np.int64]
    mean_score: NDArray[np.float64]
    share_right: NDArray[np.float64]


def share(flags: ArrayLike) -> float:
    """The mean, or NaN if there are no flags."""
    return float(np.mean(np.asarray(flags))) if np.size(flags) else nan


def classification(actual: ArrayLike, predicted: ArrayLike) -> Classification:
    """How well `predicted` finds the rows where `actual` is true."""
    actual, predicted = np.asarray(actual, dtype=bool), np.asarray(predicted, dtype=bool)
    marked = int(actual.sum() + predicted.sum())
    return Classification(
        accuracy=share(actual == predicted),
        precision=share(actual[predicted]),
        recall=share(predicted[actual]),
        f1=2 * int((actual & predicted).sum()) / marked if marked else nan,
    )


def auc(right: ArrayLike, scores: ArrayLike) -> float:
    """The chance that a right solution outscores a wrong one. A tie counts half."""
    right, scores = np.asarray(right, dtype=bool), np.asarray(scores, dtype=float)
    wrong = np.sort(scores[~right])
    if not wrong.size:
        return nan
    beaten = np.searchsorted(wrong, scores[right], "left") + np.searchsorted(wrong, scores[right], "right")
    return share(beaten) / 2 / wrong.size


def reliability(right: ArrayLike, scores: ArrayLike, bins: int = 10) -> Reliability:
    """Sort the scores into bins of equal width."""
    right, scores = np.asarray(right, dtype=float), np.asarray(scores, dtype=float)
    places = np.minimum((scores * bins).astype(int), bins - 1)
    rows = np.bincount(places)
    used = rows > 0
    return Reliability(
        rows[used],
        np.bincount(places, scores)[used] / rows[used],
        np.bincount(places, right)[used] / rows[used],
    )


def calibration_error(right: ArrayLike, scores: ArrayLike, bins: int = 10) -> float:
    """Expected calibration error: the mean gap between a bin's score and its share of right solutions."""
    rows, mean_score, share_right = reliability(right, scores, bins)
    return float(np.average(np.abs(mean_score - share_right), weights=rows)) if rows.size else nan


def first_error_f1(actual: ArrayLike, named: ArrayLike) -> float:
    """ProcessBench's F1, from each solution's first wrong step or `NO_ERROR`.

    It is the harmonic mean of two shares: wrong solutions whose step is named exactly,
    and right solutions in which none is named.
    """
    actual, named = np.asarray(actual), np.asarray(named)
    exact = actual == named
    located, cleared = share(exact[actual != NO_ERROR]), share(exact[actual == NO_ERROR])
    return 2 * located * cleared / (located + cleared) if located + cleared else 0.0
