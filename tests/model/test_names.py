import pickle
import shutil
from pathlib import Path

import pytest

from atomgraph import Verifier
from atomgraph.errors import ModelError

TINY = Path(__file__).parents[1] / "data" / "model-v1"


def test_a_shipped_model_loads_by_name_and_pickles_without_a_path():
    verifier = Verifier(model="atomgraph-1")
    assert verifier.model_id == "atomgraph-1@f602c776"
    assert b"shipped" not in pickle.dumps(verifier)
    assert pickle.loads(pickle.dumps(verifier)).model_id == verifier.model_id


def test_a_user_s_model_of_that_name_wins(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("atomgraph-1").mkdir()
    shipped = Verifier("atomgraph-1")
    shutil.copytree(TINY, "atomgraph-1", dirs_exist_ok=True)
    assert Verifier("atomgraph-1").model_id == Verifier(TINY).model_id != shipped.model_id
    assert pickle.loads(pickle.dumps(shipped)).model_id == shipped.model_id


def test_an_unknown_name_lists_the_shipped_ones():
    with pytest.raises(ModelError, match=r"atomgraph-0 is not .* \(atomgraph-1"):
        Verifier("atomgraph-0")
