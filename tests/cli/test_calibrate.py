import json
from random import Random

import pytest
from click.testing import CliRunner

from atomgraph import Verifier
from atomgraph.cli import main
from atomgraph.evaluation.calibration import sigmoid
from atomgraph.model.bundle import Manifest, digest
from atomgraph.model.features.v1.domain import why_abstain
from atomgraph.model.loading import Judgement


def row(eggs, correct):
    return {
        "problem": f"A farmer has {eggs} eggs in the barn, and 5 of the eggs break. How many are left?",
        "solution": f"That leaves {eggs} - 5 = {eggs - 5} eggs. The answer is {eggs - 5}.",
        "correct": correct,
    }


def true_logit(answer):
    return (answer - 500) / 150


def labelled_rows(count, seed=0):
    random = Random(seed)
    amounts = [random.randint(10, 1000) for _ in range(count)]
    return [row(eggs, bool(random.random() < sigmoid(true_logit(eggs - 5)))) for eggs in amounts]


class KnownModel:
    """It stands in for a network, so that the right calibration is known: slope 1/2, intercept -1."""

    def why_abstain(self, problem):
        return why_abstain(problem)

    def is_story(self, problem):
        return True

    def prepare(self, reasoning, evidence):
        return float(reasoning.document.answer.value)

    def judge(self, answers):
        return [Judgement(2 * true_logit(answer) + 2) for answer in answers]


@pytest.fixture
def model(tmp_path, monkeypatch):
    monkeypatch.setattr("atomgraph.verifier.load_model", lambda *_: KnownModel())
    folder = tmp_path / "model"
    folder.mkdir()
    (folder / "weights").write_text("none")
    files = {"weights": digest(folder / "weights")}
    Manifest(
        name="known", architecture="gat", feature_version=1, files=files, slope=0.9, intercept=-0.4
    ).save(folder)
    return folder


@pytest.fixture
def calibrate(tmp_path):
    def run(rows, *flags):
        path = tmp_path / "rows.jsonl"
        path.write_text("".join(json.dumps(each) + "\n" for each in rows))
        arguments = ["calibrate", path, "-o", tmp_path / "new", *flags]
        return CliRunner().invoke(main, [*map(str, arguments)], catch_exceptions=False)

    return run


def false_alarms(verifier, rows):
    reports = [verifier.verify(each["problem"], each["solution"]) for each in rows if each["correct"]]
    return sum(report.verdict == "suspect" for report in reports) / len(reports)


def test_the_new_model_is_calibrated_and_keeps_to_the_rate(calibrate, model, tmp_path):
    rows = labelled_rows(600)
    assert calibrate(rows, "--model", model, "--false-alarm-rate", 0.2).exit_code == 0
    manifest, verifier = Manifest.load(tmp_path / "new"), Verifier(tmp_path / "new")
    assert manifest.slope == pytest.approx(0.5, abs=0.08)
    assert manifest.intercept == pytest.approx(-1, abs=0.3)
    assert verifier.model_id != Verifier(model).model_id
    assert 0.18 < false_alarms(verifier, rows) <= 0.2
    assert false_alarms(verifier, labelled_rows(600, seed=1)) == pytest.approx(0.2, abs=0.07)


def test_refuted_right_solutions_count_as_false_alarms(calibrate, model):
    slips = [{**row(50, True), "solution": "That leaves 50 - 5 = 40 eggs. The answer is 40."}] * 10
    result = calibrate([*labelled_rows(100), *slips], "--model", model)
    assert result.exit_code == 2
    assert "the exact checks refute 10" in result.stderr


@pytest.mark.parametrize(
    ("rows", "flags", "message"),
    [
        (labelled_rows(12), [], "at least 10 right and 10 wrong"),
        (labelled_rows(60), ["--false-alarm-rate", 0.001], "the lowest false-alarm rate that can be set"),
        (labelled_rows(60), ["--false-alarm-rate", "nan"], "must be a number"),
        (labelled_rows(60), ["--reference-column", "solution"], "calibrate without one"),
        ([{**each, "correct": not each["correct"]} for each in labelled_rows(60)], [], "not reversed"),
    ],
)
def test_a_refusal_writes_nothing(calibrate, model, tmp_path, rows, flags, message):
    result = calibrate(rows, "--model", model, *flags)
    assert result.exit_code == 2
    assert message in result.stderr
    assert not (tmp_path / "new").exists()


def test_a_model_is_never_overwritten(calibrate, model):
    before = Manifest.load(model)
    assert "is not empty" in calibrate(labelled_rows(60), "--model", model, "-o", model).stderr
    assert Manifest.load(model) == before
