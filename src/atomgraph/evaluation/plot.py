"""Accuracy against the share of solutions that a judge is asked about, as a picture."""

from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from atomgraph.evaluation.judge_curve import JudgeFigures

_TITLES = {"first_error_f1": "First error F1", "accuracy": "Accuracy", "auc": "AUC"}


def draw(judge: JudgeFigures, path: Path) -> None:
    figure = Figure(figsize=(9, 3.8), layout="constrained")
    shares = [point["share_asked"] for point in judge.curve]
    for axes, name in zip(figure.subplots(1, 2), (judge.headline, "auc"), strict=True):
        axes.plot(
            shares, [100 * point[name] for point in judge.curve], "o-", label="AtomGraph with the judge"
        )
        for point, label, style in zip(
            judge.alone, ("threshold 0.5", "best threshold"), (":", "--"), strict=False
        ):
            axes.axhline(
                100 * point[name], color="dimgray", linestyle=style, label=f"Judge alone on all, {label}"
            )
        axes.set(title=_TITLES[name], xlabel="Solutions that the judge is asked about", xlim=(-0.02, 1.02))
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.25)
    figure.suptitle(f"Judge: {judge.name}", parse_math=False)
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=3, frameon=False)
    figure.savefig(path, dpi=130)
