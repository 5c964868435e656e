"""The figures that the paper prints, under the names that results.json gives our own."""

from typing import Any

_METHODS = {
    "cot": (0.442, 0.320, 0.103, 0.156),
    "tot": (0.493, 0.470, 0.103, 0.169),
    "random_forest": (0.557, 0.554, 0.583, 0.568, 0.548),
    "gradient_boosting": (0.625, 0.609, 0.697, 0.650, 0.628),
    "vanilla_gnn": (0.530, 0.523, 0.683, 0.592, 0.497),
    "gnn_attention": (0.683, 0.626, 0.913, 0.742, 0.632),
    "full": (0.707, 0.644, 0.923, 0.759, 0.654),
}

PRINTED: dict[str, Any] = {
    "methods": {
        name: dict(zip(("accuracy", "precision", "recall", "f1", "auc"), figures, strict=False))
        for name, figures in _METHODS.items()
    },
    "attention": {
        "from_computation": {"mean": 0.700, "sd": 0.298, "edges": 1850},
        "from_reasoning": {"mean": 0.478, "sd": 0.357, "edges": 2114},
        "gap_1": {"mean": 0.535, "sd": 0.374, "edges": 4266},
        "gap_2": {"mean": 0.756, "sd": 0.247, "edges": 98},
        "gap_3": {"mean": 0.814, "edges": 38},
    },
    "attention_tests": {"computation_over_reasoning": {"difference": 0.222, "t": 22.8}},
    "embedding": {"silhouette": 0.255, "neighbour_purity": 0.678, "calibration_error": 0.132},
    "graphs": {
        "nodes": {"mean": 6.2, "sd": 2.3},
        "edges": {"mean": 7.8, "sd": 3.1},
        "degree": {"mean": 1.8},
        "depth": {"mean": 6.2},
    },
    "node_shares": {"question": 0.142, "reasoning": 0.385, "computation": 0.357, "answer": 0.116},
}
