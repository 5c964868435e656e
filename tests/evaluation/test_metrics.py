from math import isnan

import numpy as np
import pytest
from sklearn import metrics as sklearn

from atomgraph.evaluation.metrics import auc, calibration_error, classification, first_error_f1


@pytest.mark.parametrize("seed", range(5))
def test_agrees_with_scikit_learn(seed):
    random = np.random.default_rng(seed)
    right = random.random(200) < 0.6
    scores = np.round(random.random(200) * 0.7 + 0.3 * right, 1)  # with many ties
    accepted = scores >= 0.5
    expected = sklearn.precision_recall_fscore_support(right, accepted, average="binary")[:3]
    assert auc(right, scores) == pytest.approx(sklearn.roc_auc_score(right, scores))
    assert classification(right, accepted) == pytest.approx((np.mean(right == accepted), *expected))


def test_calibration_error_weighs_bins_by_their_rows():
    right = [True, True, True, False, False]
    assert calibration_error(right, [1.0, 0.9, 0.95, 0.95, 0.1]) == pytest.approx(0.8 * 0.2 + 0.2 * 0.1)


def test_first_error_f1_needs_the_exact_step():
    actual = [-1, -1, 0, 1, 2, 3]
    named = [-1, -1, 0, 2, -1, 0]
    assert first_error_f1(actual, named) == pytest.approx(2 * 1 * 0.25 / 1.25)
    assert first_error_f1([-1, 0], [0, -1]) == 0


def test_undefined_figures_are_nan():
    assert isnan(auc([True, True], [0.2, 0.9]))
    assert isnan(auc([False], [0.2]))
    assert isnan(calibration_error([], []))
    assert isnan(first_error_f1([0, 1], [0, 1]))
    assert isnan(classification([True, False], [False, False]).precision)
