import json

import pytest
from click.testing import CliRunner

from atomgraph.cli import main


def row(eggs, *, slip=0, boxes=6, **labels):
    """A `slip` makes step 2 false. Another number of `boxes` is a misreading that no exact check sees."""
    packed = boxes * eggs
    steps = [
        f"The boxes hold {boxes} * {eggs} = {packed} eggs.",
        f"That leaves {packed} - 5 = {packed - 5 + slip} eggs.",
        f"The answer is {packed - 5 + slip}.",
    ]
    problem = f"A farmer packs 6 boxes with {eggs} eggs in each, and 5 of the eggs break. How many are left?"
    return {"problem": problem, "steps": steps, **labels}


ROWS = [
    *(row(eggs, label=-1) for eggs in range(10, 16)),
    *(row(eggs, slip=7, label=1) for eggs in range(20, 23)),
    row(30, boxes=9, label=0),
]


@pytest.fixture
def evaluate(tmp_path):
    def run(rows, *flags):
        path = tmp_path / "rows.jsonl"
        path.write_text("".join(json.dumps(each) + "\n" for each in rows))
        return CliRunner().invoke(main, ["evaluate", str(path), *flags], catch_exceptions=False)

    return run


def values(figures):
    return {name: estimate["value"] for name, estimate in figures.items()}


def test_figures_for_processbench_labels(evaluate):
    result = json.loads(evaluate(ROWS, "--checks-only", "--json").stdout)
    assert (result["right"], result["wrong"], result["verdicts"]["refuted"]) == (6, 4, 3)
    ours = result["methods"]["atomgraph"]
    assert values(ours) == pytest.approx(
        {
            "accuracy": 0.9,
            "precision": 1,
            "recall": 0.75,
            "f1": 6 / 7,
            "false_alarms": 0,
            "auc": 0.875,
            "calibration_error": 0.25,
            "first_error_found": 0.75,
            "first_error_f1": 6 / 7,
        }
    )
    assert ours["accuracy"]["low"] < 0.9 < ours["accuracy"]["high"]
    assert result["selection"] == {}


def test_baselines_do_not_depend_on_the_model(evaluate):
    methods = json.loads(evaluate(ROWS, "--threshold", "1", "--json").stdout)["methods"]
    accuracy = {name: figures["accuracy"]["value"] for name, figures in methods.items()}
    assert accuracy == {"atomgraph": 0.4, "checks_only": 0.9, "length_only": 1, "constant": 0.6}


def test_several_solutions_a_problem_add_the_selection_table(evaluate):
    rows = [row(eggs, slip=slip, correct=not slip) for slip in (7, 7, 0) for eggs in (10, 11)]
    result = json.loads(evaluate(rows, "--checks-only", "--json").stdout)
    assert result["problems_with_several"] == 2
    assert values(result["selection"]) == pytest.approx(
        {"single_sample": 1 / 3, "majority": 0, "top_score": 1, "weighted_vote": 1, "oracle": 1}
    )
    assert result["methods"]["atomgraph"]["first_error_f1"]["value"] is None

    tables = evaluate(rows, "--checks-only").stdout
    assert "Weighted vote" in tables
    assert "First error" not in tables


def test_a_reference_is_used_only_when_named(evaluate):
    rows = [row(10, correct=True, gold="55"), row(11, boxes=9, correct=False, gold="61")]
    recalls = [
        json.loads(evaluate(rows, "--checks-only", "--json", *flags).stdout)["methods"]["atomgraph"]["recall"]
        for flags in ([], ["--reference-column", "gold"])
    ]
    assert [recall["value"] for recall in recalls] == [0, 1]


def test_unusable_rows_are_named_and_left_out(evaluate):
    rows = [*ROWS, row(40), row(41, label="soon"), row(42, label=-1, dependencies=[[5], [], []])]
    result = evaluate(rows, "--checks-only")
    assert "6 right, 4 wrong" in result.stdout
    assert "Left out 3 of 13 rows" in result.stderr
    assert all(f"line {number}" in result.stderr for number in (11, 12, 13))


@pytest.mark.parametrize(("rows", "message"), [([row(10)], "label"), ([], "No row has")])
def test_a_file_without_labels_is_refused(evaluate, rows, message):
    result = evaluate(rows, "--checks-only")
    assert result.exit_code == 2
    assert message in result.stderr
