"""What users keep: a judge's fit and its cached replies. These bytes must open in every later release."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from atomgraph import Sample, Verifier
from atomgraph.errors import ModelError
from atomgraph.judges.cache import ReplyCache
from atomgraph.model.bundle import Manifest, digest

MODEL = Path(__file__).parents[1] / "data" / "model-v1"
FIT = """{"judge": "prm", "own_weight": 0.0, "judge_weight": 2.0, "intercept": 0.0, "doubt": 0.9,
"format_version": %d}"""


def fitted(version):
    folder = shutil.copytree(MODEL, Path("model"))
    (folder / "judge.json").write_text(FIT % version)
    manifest = Manifest.load(folder)
    replace(manifest, files={**manifest.files, "judge.json": digest(folder / "judge.json")}).save(folder)
    return Verifier(folder)


def test_a_fit_of_format_1():
    problem = "A van holds 6 crates of 7 melons. How many melons is that?"
    right = Sample(problem, ["6 * 7 = 42", "The answer is 42."], step_scores=[0.75, 1])
    slip = Sample(problem, ["It has 6 crates.", "6 * 7 = 43"], step_scores=[0.75, 1])
    weighed, placed = fitted(1).verify_many([right, slip])
    assert (weighed.score, placed.first_error) == (0.9, 0)


def test_a_later_fit_is_refused():
    with pytest.raises(ModelError, match="format version 2; upgrade"):
        fitted(2)


def test_a_cached_reply_of_version_1():
    pytest.importorskip("platformdirs")
    entry = Path("cache/d9/d947a94d8cb2647d4da347e4f81ccdeff7566e42de79e40861f3e28833f3a3.json")
    entry.parent.mkdir(parents=True)
    entry.write_text('{"version": 1, "reply": {"data": []}}')
    assert ReplyCache("cache").get(["http://judge/pooling", {"model": "m"}]) == {"data": []}
