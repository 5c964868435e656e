import numpy as np
import pytest

from atomgraph.evaluation.bootstrap import estimate

FLIPS = np.arange(400) % 2


def mean_of(values, problems):
    return estimate(lambda rows: {"mean": values[rows].mean()}, problems)["mean"]


def test_the_interval_of_a_mean_is_about_two_standard_errors():
    assert mean_of(FLIPS, range(400)) == pytest.approx((0.5, 0.451, 0.549), abs=0.006)


def test_copies_of_a_problem_do_not_narrow_it():
    assert mean_of(FLIPS.repeat(5), np.arange(400).repeat(5)) == mean_of(FLIPS, range(400))
