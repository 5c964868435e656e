"""Figures 1 to 3."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray
from sklearn.manifold import TSNE

from atomgraph.evaluation.metrics import calibration_error, reliability, share
from atomgraph.paper.analyses import Attention
from atomgraph.paper.experiment import Trial
from atomgraph.paper.negatives import Fault

_BLUE, _ORANGE, _PURPLE, _GREY = "#0072b2", "#e69f00", "#cc79a7", "#555555"


def draw_figures(trial: Trial, folder: Path) -> None:
    for name, draw in ("attention", _attention), ("embeddings", _embeddings), ("calibration", _calibration):
        figure = draw(trial)
        for axes in figure.axes:
            axes.spines[["top", "right"]].set_visible(False)
        figure.savefig(folder / f"{name}.png", dpi=110)


def _boxes(axes: Axes, attention: Attention, title: str, groups: Mapping[str, NDArray[np.bool_]]) -> None:
    places = range(1, len(groups) + 1)
    axes.boxplot(
        [attention.weight[edges] for edges in groups.values()],
        showfliers=False,
        widths=0.5,
        patch_artist=True,
        boxprops={"facecolor": "#d5e8f3", "edgecolor": _BLUE},
        medianprops={"color": _BLUE},
    )
    means = [share(attention.weight[edges]) for edges in groups.values()]
    even = [share(attention.even_weight[edges]) for edges in groups.values()]
    axes.plot(places, means, "o", color=_BLUE, markersize=10, label="mean attention", zorder=3)
    axes.plot(places, even, "D", color=_ORANGE, markersize=5, label="mean of 1 / inputs", zorder=3)
    axes.set_xticks(places, [f"{name}\n{edges.sum():,} edges" for name, edges in groups.items()])
    axes.set(title=title, ylim=(0, 1))


def _attention(trial: Trial) -> Figure:
    attention = trial.attention
    groups = attention.groups()
    computation = groups["from_computation"]
    panels = {
        "By source": {kind: groups[f"from_{kind}"] for kind in ("question", "reasoning", "computation")},
        "Computation against the rest": {"computation": computation, "other": ~computation},
        "By depth gap": {f"+{gap}": groups[f"gap_{gap}"] for gap in (1, 2, 3)}
        | {"+4 or more": groups["gap_4_or_more"]},
        "By label": {label: groups[label] for label in ("consistent", "inconsistent")},
    }
    figure = Figure((9, 6.5), layout="constrained")
    for place, (title, panel) in enumerate(panels.items(), 1):
        _boxes(figure.add_subplot(2, 2, place), attention, title, panel)
    figure.supylabel("Attention in the last layer, mean of 4 heads", fontsize="medium")
    figure.legend(
        *figure.axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=2, frameon=False
    )
    return figure


def _embeddings(trial: Trial) -> Figure:
    points = TSNE(perplexity=min(30, len(trial.test) // 3), random_state=0).fit_transform(trial.embeddings)
    figure = Figure((6.5, 5.5), layout="constrained")
    axes = figure.add_subplot(title="t-SNE of the test graphs' 64-d embeddings", xticks=[], yticks=[])
    marks = {
        None: ("o", _BLUE),
        Fault.WRONG_COMPUTATION: ("x", _ORANGE),
        Fault.BROKEN_DEPENDENCY: ("^", _PURPLE),
    }
    for fault, (marker, colour) in marks.items():
        x, y = points[[example.fault is fault for example in trial.test]].T
        axes.scatter(
            x, y, 20, colour, marker=marker, alpha=0.75, label=(fault or "consistent").replace("_", " ")
        )
    figure.legend(loc="outside lower center", ncols=3, frameon=False)
    return figure


def _calibration(trial: Trial) -> Figure:
    consistent = [example.consistent for example in trial.test]
    curve = reliability(consistent, trial.scores)
    figure = Figure((5.5, 5.5), layout="constrained")
    axes = figure.add_subplot(
        title=f"Calibration error {calibration_error(consistent, trial.scores):.3f}",
        xlabel="Predicted chance of being consistent",
        ylabel="Share that is consistent",
    )
    axes.plot([0, 1], [0, 1], "--", color=_GREY, linewidth=1, label="perfect calibration")
    axes.plot(curve.mean_score, curve.share_right, "o-", color=_BLUE, label="full model (graphs in each bin)")
    for rows, *point in zip(*curve, strict=True):
        axes.annotate(str(rows), (point[0], point[1]), (7, -11), textcoords="offset points")
    axes.legend(loc="lower right", frameon=False)
    return figure
