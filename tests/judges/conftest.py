from contextlib import closing

import pytest
from click.testing import CliRunner
from judge_server import KEY, JudgeServer

from atomgraph.cli import main


@pytest.fixture(autouse=True)
def _own_environment(tmp_path, monkeypatch):
    """No test may use the developer's key or cache."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    monkeypatch.setenv("ATOMGRAPH_JUDGE_KEY", KEY)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@pytest.fixture
def server():
    pytest.importorskip("tenacity")
    with closing(JudgeServer()) as server:
        yield server


@pytest.fixture
def run():
    def run(command, status=0):
        result = CliRunner().invoke(main, command.split(), catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run
