"""The protocol, against `transformers serve`. Its model is far too weak to test accuracy with."""

import os
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import httpx
import pytest

from atomgraph import Verifier
from atomgraph.errors import JudgeError
from atomgraph.judges import ChatJudge

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
PROBLEM, SOLUTION = "What is 6 boxes of 7 eggs?", ["6 * 7 = 42", "The answer is 42."]


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    hub = pytest.importorskip("huggingface_hub")
    try:
        hub.snapshot_download(MODEL, allow_patterns=["*.json", "*.safetensors", "*.txt"])
    except OSError as error:
        pytest.skip(f"{MODEL} cannot be downloaded: {error}")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    log = tmp_path_factory.mktemp("transformers") / "log"
    command = [Path(sys.executable).with_name("transformers"), "serve", MODEL, "--device", "cpu"]
    command += ["--dtype", "float32", "--host", "127.0.0.1", "--port", str(port)]
    environment = {**os.environ, "HF_HUB_DISABLE_UPDATE_CHECK": "1", "HF_HUB_DISABLE_TELEMETRY": "1"}
    with (
        log.open("w") as file,
        subprocess.Popen(command, stdout=file, stderr=file, env=environment) as process,
    ):
        try:
            deadline = time.monotonic() + 300
            while not is_up(port):
                assert process.poll() is None and time.monotonic() < deadline, log.read_text()  # noqa: PT018
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            process.terminate()


def is_up(port):
    with suppress(httpx.TransportError):
        return httpx.get(f"http://127.0.0.1:{port}/health", trust_env=False).is_success
    return False


def ask(url, model=MODEL):
    judge = ChatJudge(url, model, max_tokens=4, cache="cache")
    return Verifier(checks_only=True, judge=judge).verify(PROBLEM, SOLUTION)


def test_it_takes_the_request_and_its_reply_is_counted_and_cached(url):
    first, again = ask(url), ask(url)
    assert (first.verdict, first.judge.note) == (
        "consistent",
        f"The judge ({MODEL}) failed: its reply ran out of tokens.",
    )
    assert first.judge.usage.prompt_tokens > 200
    assert (first.judge.usage.completion_tokens, again.judge.usage.cached, again) == (4, 1, first)


def test_a_wrong_model_or_url_is_told_from_a_bad_row(url):
    with pytest.raises(JudgeError, match="another-model"):
        ask(url, "another-model")
    with pytest.raises(JudgeError, match="answered 404"):
        ask(url.removesuffix("/v1"))
