import math

import pytest
import torch

from atomgraph.training.losses import supervised_contrastive

POINTS = torch.tensor([[1.0, 0.0], [2.0, 0.0], [0.0, 1.0], [0.0, 3.0]])


def test_matches_the_formula():
    # Each row has one partner at cosine 1 and two strangers at cosine 0.
    loss = supervised_contrastive(POINTS, torch.tensor([0, 0, 1, 1]), temperature=0.5)
    assert loss.item() == pytest.approx(-math.log(math.e**2 / (math.e**2 + 2)))


def test_mixed_clusters_cost_more():
    apart = supervised_contrastive(POINTS, torch.tensor([0, 0, 1, 1]))
    mixed = supervised_contrastive(POINTS, torch.tensor([0, 1, 0, 1]))
    assert mixed > apart


@pytest.mark.parametrize("labels", [[0], [0, 1]])
def test_rows_without_a_partner_add_nothing(labels):
    points = POINTS[: len(labels)].clone().requires_grad_()
    loss = supervised_contrastive(points, torch.tensor(labels))
    loss.backward()
    assert loss == 0
    assert not points.grad.any()
