import json
import shutil
from pathlib import Path

import pytest

from atomgraph import AtomGraphError, Report, Verifier
from atomgraph.model.bundle import DEFAULT_MODEL

DATA = Path(__file__).parents[1] / "data"


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(DEFAULT_MODEL, tmp_path / "model")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"feature_version": 99}, "features of version 99"),
        ({"format_version": 99}, "format version 99"),
        ({"architecture": "tree"}, "'tree' model"),
        ({"slope": "steep"}, "damaged"),
        ({"files": {}}, "does not list"),
    ],
)
def test_a_mismatched_manifest_is_refused(folder, change, message):
    manifest = folder / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | change))
    with pytest.raises(AtomGraphError, match=message):
        Verifier(folder)


def test_changed_weights_are_refused(folder):
    (folder / "network.onnx").write_bytes(b"other")
    with pytest.raises(AtomGraphError, match=r"network\.onnx is not the file"):
        Verifier(folder)


def test_the_shipped_model_is_small():
    assert sum(file.stat().st_size for file in DEFAULT_MODEL.iterdir()) < 10_000_000


def test_a_stored_report_opens_whole():
    stored = json.loads((DATA / "report-v1.json").read_text(encoding="utf-8"))
    reopened = Report.from_dict(stored).to_dict()
    findings = [{**each, "rule": None, "correction": None, "mistake": None} for each in stored["findings"]]
    graph = {**stored["graph"], "edges": [{**each, "guessed": False} for each in stored["graph"]["edges"]]}
    newer = {"findings": findings, "graph": graph, "schema_version": 3}
    assert {name: reopened[name] for name in stored} == stored | newer


def test_features_of_version_1_keep_their_meaning():
    """Users' models rest on these features. If this fails, keep version 1 and add a version 2."""
    verifier = Verifier(DATA / "model-v1")
    for line in (DATA / "model-v1-scores.jsonl").read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        assert verifier.verify(row["problem"], row["solution"]).score == pytest.approx(row["score"], abs=2e-4)
