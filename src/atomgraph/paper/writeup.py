"""The results as a Markdown page, each figure beside the paper's."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from atomgraph.paper.printed import PRINTED


class Column(NamedTuple):
    heading: str
    key: str | None  # None where a row is a single figure
    style: str
    scale: float = 1


def _percent(heading: str, key: str | None) -> Column:
    return Column(heading, key, ".1f", 100)


_METHODS = {
    "constant": 'Always "consistent"',
    "cot": "CoT (is a chain)",
    "tot": "ToT (is a tree)",
    "random_forest": "Random forest",
    "gradient_boosting": "Gradient boosting",
    "vanilla_gnn": "Vanilla GNN",
    "gnn_attention": "GNN + attention",
    "full": "Full model",
    "full_split_by_row": "Full model, split by row",
    "exact_checks": "AtomGraph's exact checks",
}
_SCORES = [_percent(name, name.lower()) for name in ("Accuracy", "Precision", "Recall", "F1", "AUC")]
_NEGATIVES = [
    _percent('F1 of "inconsistent"', "f1_inconsistent"),
    _percent("Wrong computations caught", "recall_wrong_computation"),
    _percent("Broken dependencies caught", "recall_broken_dependency"),
]
_EDGES = {
    "from_computation": "From a computation",
    "from_reasoning": "From reasoning",
    "from_question": "From the question",
    "gap_1": "Sequential, depth +1",
    "gap_2": "Skip, depth +2",
    "gap_3": "Skip, depth +3",
    "gap_4_or_more": "Skip, depth +4 or more",
    "consistent": "In consistent graphs",
    "inconsistent": "In inconsistent graphs",
}
_ATTENTION = [
    Column("Mean attention", "mean", ".3f"),
    Column("SD over edges", "sd", ".3f"),
    Column("Edges", "edges", ",.0f"),
    Column("1 / inputs", "even_weight", ".3f"),
]
_CLAIMS = {
    "computation_over_reasoning": "Computation over reasoning",
    "computation_over_reasoning_beyond_even": "The same, less 1 / inputs",
    "skip_over_sequential": "Skip over sequential",
    "skip_over_sequential_beyond_even": "The same, less 1 / inputs",
}
_TESTS = [Column("Difference", "difference", ".3f"), Column("t", "t", ".1f"), Column("p", "p", ".3f")]
_QUALITY = {
    "silhouette": "Silhouette",
    "neighbour_purity": "Purity of the 10 nearest neighbours",
    "calibration_error": "Calibration error (ECE)",
}
_PROPERTIES = {
    "nodes": "Nodes",
    "edges": "Edges",
    "degree": "Mean degree",
    "depth": "Greatest depth",
    "skip_edges": "Skip edges",
    "breakable_edges": "Skip edges whose loss leaves a gap",
}
_MOMENTS = [Column("Mean", "mean", ".1f"), Column("SD over graphs", "sd", ".1f")]
_NODES = {kind: kind.capitalize() for kind in ("question", "reasoning", "computation", "answer")}


def _cell(results: Mapping[str, Any], table: str, row: str, column: Column) -> str:
    def show(source: Mapping[str, Any], template: str) -> str:
        figure = source.get(table, {}).get(row)
        if figure is not None and column.key:
            figure = figure.get(column.key)
        return "" if figure is None else template.format(format(figure * column.scale, column.style))

    return (show(results, "{}") or "n/a") + show(results["spread"], " ± {}") + show(PRINTED, " *({})*")


def _table(
    results: Mapping[str, Any], table: str, corner: str, rows: Mapping[str, str], columns: Sequence[Column]
) -> str:
    lines = [
        [corner, *(column.heading for column in columns)],
        ["---", *["---:"] * len(columns)],
        *(
            [label, *(_cell(results, table, row, column) for column in columns)]
            for row, label in rows.items()
        ),
    ]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def main_table(results: Mapping[str, Any]) -> str:
    return _table(results, "methods", "Method", _METHODS, _SCORES)


def write_up(results: Mapping[str, Any]) -> str:
    return f"""\
# The AtomGraph paper, reproduced

GSM8K problems: {results["problems"]:,}, each with one corrupted twin. Seeds: {len(results["runs"])}.
Cells read: mean ± standard deviation over seeds *(the paper's printed figure)*.
The pictures and the saved model come from the first seed.

## Verification (Table 2)

In percent, on the test set. The positive class is "consistent".

{main_table(results)}

{_table(results, "methods", "Method", _METHODS, _NEGATIVES)}

## Attention (Table 3, Figure 1)

The full model's last attention layer, mean of heads. The weights into a node add up to 1, so an edge
into a node with few inputs weighs more whatever the network has learned. "1 / inputs" is that even share.

{_table(results, "attention", "Edges", _EDGES, _ATTENTION)}

{_table(results, "attention_tests", "Welch's t-test", _CLAIMS, _TESTS)}

![Box plots of attention by source, depth gap and label](attention.png)

## Embeddings and calibration (Table 4, Figures 2 and 3)

{_table(results, "embedding", "Measure", _QUALITY, [Column("Value", None, ".3f")])}

![t-SNE of the test graphs' embeddings](embeddings.png)

![Calibration curve](calibration.png)

## Graphs (Tables 5 and 6)

Of the uncorrupted graphs, which all seeds share.

{_table(results, "graphs", "Per graph", _PROPERTIES, _MOMENTS)}

{_table(results, "node_shares", "Node type", _NODES, [_percent("Percent", None)])}
"""
