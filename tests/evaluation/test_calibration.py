import numpy as np
import pytest

from atomgraph.evaluation.calibration import fit_platt, sigmoid


def test_it_recovers_the_line_behind_the_labels():
    random = np.random.default_rng(0)
    logits = random.normal(0, 6, 20_000)
    right = random.random(20_000) < sigmoid(0.3 * logits - 1)
    assert fit_platt(logits, right) == pytest.approx((0.3, -1), abs=0.05)


@pytest.mark.parametrize(
    ("logits", "right", "chances"),
    [
        ([-900, 900], [False, True], [1 / 3, 2 / 3]),
        ([4, 4], [False, True], [0.5, 0.5]),
        ([-1, 1], [True, True], [0.75, 0.75]),
    ],
    ids=["separable", "all equal", "one class"],
)
def test_degenerate_data_gives_modest_chances(logits, right, chances):
    slope, intercept = fit_platt(logits, right)
    assert sigmoid(slope * np.array(logits) + intercept) == pytest.approx(chances, abs=1e-4)
