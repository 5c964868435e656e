import pickle
import shutil
from pathlib import Path

import pytest

from atomgraph import Verifier
from atomgraph.errors import ModelError
from atomgraph.model.bundle import DEFAULT_MODEL

TINY = Path(__file__).parents[1] / "data" / "model-v1"


def test_the_shipped_model_loads_by_name_and_pickles_without_a_path():
    verifier = Verifier(model=DEFAULT_MODEL.name)
    assert b"shipped" not in pickle.dumps(verifier)
    assert pickle.loads(pickle.dumps(verifier)).model_id == verifier.model_id == Verifier().model_id


@pytest.mark.parametrize("name", [DEFAULT_MODEL.name, "atomgraph-1"])
def test_a_user_s_model_of_a_shipped_or_retired_name_wins(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    Path(name).mkdir()
    shipped = Verifier(DEFAULT_MODEL.name)
    shutil.copytree(TINY, name, dirs_exist_ok=True)
    assert Verifier(name).model_id == Verifier(TINY).model_id != shipped.model_id
    assert pickle.loads(pickle.dumps(shipped)).model_id == shipped.model_id


@pytest.mark.parametrize("name", ["atomgraph-1", "atomgraph-2"])
def test_a_retired_name_is_told_the_way_on(name):
    with pytest.raises(ModelError, match=f"no longer shipped. Name no model to use {DEFAULT_MODEL.name}"):
        Verifier(name)


def test_an_unknown_name_is_told_the_shipped_one():
    with pytest.raises(ModelError, match=rf"atomgraph-0 is not .* \({DEFAULT_MODEL.name}\)"):
        Verifier("atomgraph-0")
