"""Confidence intervals, by resampling whole problems, since solutions to one problem err together."""

from collections.abc import Callable, Mapping
from math import nan
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

RESAMPLES = 1000

Rows = NDArray[np.int64]


class Estimate(NamedTuple):
    """A figure and its 95% interval."""

    value: float
    low: float
    high: float


def estimate(measure: Callable[[Rows], Mapping[str, float]], problems: ArrayLike) -> dict[str, Estimate]:
    """Each figure that `measure` gives for a choice of rows. `problems` numbers each row's problem from 0."""
    problems = np.asarray(problems)
    count, rows = problems.max() + 1, np.arange(len(problems))
    random = np.random.default_rng(0)
    resampled = []
    for _ in range(RESAMPLES):
        times_drawn = np.bincount(random.integers(count, size=count), minlength=count)
        resampled.append(measure(np.repeat(rows, times_drawn[problems])))

    estimates = {}
    for name, value in measure(rows).items():
        defined = [figures[name] for figures in resampled if not np.isnan(figures[name])]
        low, high = np.percentile(defined, [2.5, 97.5]) if defined else (nan, nan)
        estimates[name] = Estimate(value, float(low), float(high))
    return estimates
