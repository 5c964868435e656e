"""Where a key goes, and where it must not turn up. No test here connects to anything but its own server."""

import json
from pathlib import Path
from urllib.parse import quote

import pytest
from judge_server import completion, refusal, verdict

from atomgraph.judges.keys import Key

ROW = {"problem": "How many eggs are in 6 boxes of 7?", "steps": ["6 + 7 = 13", "The answer is 13."]}
SECRET = "sk-one/two+three=="
ECHOES = {
    "slashes": SECRET.replace("/", r"\/"),
    "some codes": SECRET.replace("+", r"\u002B").replace("=", r"\u003d"),
    "all codes": "".join(rf"\u{ord(character):04x}" for character in SECRET),
    "a URL": quote(SECRET, safe=""),
}


@pytest.fixture
def command(server):
    Path("rows.jsonl").write_text(json.dumps(ROW))
    judge = f"--judge-url {server.url} --judge-model big --judge-cache cache"
    return f"verify rows.jsonl -o out.jsonl --html out.html --checks-only {judge}"


@pytest.fixture
def _only_openai_variables(monkeypatch):
    monkeypatch.delenv("ATOMGRAPH_JUDGE_KEY")
    monkeypatch.delenv("OPENAI_PROJECT_ID", raising=False)
    monkeypatch.setenv("OPENAI_API_KEY", SECRET)
    monkeypatch.setenv("OPENAI_ORG_ID", "org-mine")


@pytest.mark.usefixtures("_only_openai_variables")
class TestOpenAiKey:
    @pytest.mark.parametrize("url", ["https://api.openai.com/v1", "https://EU.api.openai.com:443/v1"])
    def test_it_goes_to_openai(self, url, monkeypatch):
        assert Key(url).headers == {"Authorization": f"Bearer {SECRET}", "OpenAI-Organization": "org-mine"}
        monkeypatch.setenv("ATOMGRAPH_JUDGE_KEY", "chosen")
        assert Key(url).headers["Authorization"] == "Bearer chosen"

    @pytest.mark.parametrize(
        "url",
        [
            "http://api.openai.com/v1",
            "https://api.openai.com:8443/v1",
            "https://api.openai.com.example/v1",
            "https://my-api.openai.com/v1",
            "https://judge.example/api.openai.com",
        ],
    )
    def test_and_to_no_look_alike(self, url):
        assert Key(url).headers == {}

    def test_another_server_gets_none_and_its_401_says_why(self, server, run, command):
        server.reply = lambda _: refusal(401, "No key.")
        said = run(command, status=3).stderr
        assert "Set ATOMGRAPH_JUDGE_KEY. OPENAI_API_KEY is sent only to https://api.openai.com." in said
        assert [request.key for request in server.requests] == [""]


@pytest.mark.parametrize("echo", ECHOES.values(), ids=ECHOES)
@pytest.mark.parametrize("place", ["reply", "explanation", "refusal"])
def test_a_key_that_is_echoed_with_escapes_is_kept_nowhere(server, run, command, monkeypatch, echo, place):
    monkeypatch.setenv("ATOMGRAPH_JUDGE_KEY", SECRET)
    content = verdict([0.01, 0.5], "I was sent ECHO.")
    replies = {
        "reply": (200, json.dumps(completion(content)[1]).replace("ECHO", echo)),
        "explanation": completion(content.replace("ECHO", echo)),
        "refusal": (400, '{"error": {"message": "I was sent ECHO."}}'.replace("ECHO", echo)),
    }
    server.reply = lambda request: replies[place] if request.mentions("eggs") else completion(verdict([1]))
    kept = run(command).stderr + "".join(path.read_text() for path in Path().rglob("*") if path.is_file())
    assert "I was sent [key]" in kept
    assert kept.count("I was sent") == kept.count("I was sent [key]")
