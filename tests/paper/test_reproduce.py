"""A tiny reproduction, with the real sentence encoder, and then its model at work."""

import json
import shutil
from dataclasses import replace

import pytest
from click.testing import CliRunner

from atomgraph import Verifier
from atomgraph.cli import main
from atomgraph.errors import ModelError
from atomgraph.model.bundle import Manifest
from atomgraph.paper import embeddings

METHODS = "constant cot tot random_forest gradient_boosting vanilla_gnn gnn_attention full exact_checks"


def atomgraph(*arguments):
    result = CliRunner().invoke(main, [*map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture(scope="module")
def folder(gsm8k_file, cache, tmp_path_factory):
    folder = tmp_path_factory.mktemp("paper")
    tiny = ("--problems", 30, "--seeds", 2, "--epochs", 2, "--threads", 1)
    atomgraph("paper", "reproduce", "--gsm8k", gsm8k_file, "-o", folder, "--cache", cache, *tiny)
    return folder


def test_results_hold_every_method(folder):
    results = json.loads((folder / "results.json").read_text())
    for method in METHODS.split():
        for figure in "accuracy", "precision", "recall", "f1", "auc":
            assert 0 <= results["methods"][method][figure] <= 1
    assert results["methods"]["constant"]["f1"] == pytest.approx(2 / 3)
    assert results["methods"]["exact_checks"]["f1"] == 1
    first, second = (run["embedding"]["silhouette"] for run in results["runs"])
    assert results["embedding"]["silhouette"] == pytest.approx((first + second) / 2)
    assert results["spread"]["embedding"]["silhouette"] == pytest.approx(abs(first - second) / 2**0.5)


def test_the_report_has_its_figures_and_the_printed_numbers(folder):
    report = (folder / "report.md").read_text(encoding="utf-8")
    assert "*(75.9)*" in next(line for line in report.splitlines() if line.startswith("| Full model |"))
    for picture in "attention.png", "embeddings.png", "calibration.png":
        assert f"({picture})" in report
        assert (folder / picture).read_bytes().startswith(b"\x89PNG")


def test_verify_and_evaluate_take_the_model(folder, rows, tmp_path):
    source = tmp_path / "rows.jsonl"
    source.write_text("".join(json.dumps({**row, "correct": True}) + "\n" for row in rows[:3]))
    model = ("--model", folder / "model")
    lines = atomgraph("verify", source, *model, "--threshold", 1).splitlines()
    reports = [json.loads(line)["atomgraph"] for line in lines]
    assert [report["verdict"] for report in reports] == ["suspect"] * 3
    evaluation = json.loads(atomgraph("evaluate", source, *model, "--threshold", 0, "--json"))
    assert evaluation["verdicts"]["consistent"] == 3
    assert evaluation["model"] == reports[0]["model"] == Manifest.load(folder / "model").id


def test_too_many_computations_go_unchecked(folder, rows):
    solution = "She has <<3*4=12>>12 more. " * 501 + rows[0]["answer"]
    report = Verifier(folder / "model").verify(rows[0]["question"], solution)
    assert (report.verdict, "at most 500" in report.reason) == ("unchecked", True)


def test_a_model_for_other_features_is_refused(folder, tmp_path):
    model = shutil.copytree(folder / "model", tmp_path / "model")
    replace(Manifest.load(model), feature_version=0).save(model)
    with pytest.raises(ModelError, match="version 0 of the paper's features"):
        Verifier(model)


def test_embeddings_are_cached(cache, monkeypatch):
    text = "Ines has 3 jars."
    first = embeddings.embed_cached([text], cache)[text]
    monkeypatch.delattr(embeddings, "load_encoder")
    assert first.shape == (384,)
    assert (embeddings.embed_cached([text], cache)[text] == first).all()
