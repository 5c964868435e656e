import json
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from atomgraph.errors import InputError
from atomgraph.paper import gsm8k

CONTENT = b'{"question": "What is 3 + 4?", "answer": "<<3+4=7>>7\\n#### 7"}\n'


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        self.send_response(self.server.status)
        self.end_headers()
        self.wfile.write(self.server.content)


@pytest.fixture
def server(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.status, server.content = 0, 200, CONTENT
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(gsm8k, "URL", f"http://127.0.0.1:{server.server_port}/train.jsonl")
        monkeypatch.setattr(gsm8k, "SHA256", gsm8k.sha256(CONTENT))
        Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def test_it_is_downloaded_once(server, tmp_path):
    assert gsm8k.fetch(tmp_path / "cache").read_bytes() == CONTENT
    assert gsm8k.fetch(tmp_path / "cache").read_bytes() == CONTENT
    assert server.requests == 1


def test_a_damaged_copy_is_fetched_again(server, tmp_path):
    gsm8k.fetch(tmp_path).write_bytes(CONTENT[:9])
    assert gsm8k.fetch(tmp_path).read_bytes() == CONTENT


@pytest.mark.parametrize(("status", "message"), [(200, "is not GSM8K"), (404, "Cannot download GSM8K.*404")])
def test_a_bad_reply_is_refused_and_not_kept(server, tmp_path, status, message):
    server.status, server.content = status, b"<html>Please log in</html>"
    with pytest.raises(InputError, match=message):
        gsm8k.fetch(tmp_path)
    assert not any(tmp_path.iterdir())


def test_offline_it_says_what_to_do(server, tmp_path):
    server.shutdown()
    server.server_close()
    with pytest.raises(InputError, match=r"Cannot download GSM8K.*pass it with --gsm8k"):
        gsm8k.fetch(tmp_path)


@pytest.mark.parametrize(
    "line",
    [
        '{"question": "Cut sh',
        json.dumps({"question": "Where is the answer?"}),
        json.dumps({"answer": "<<3+4=7>>7\n#### 7"}),
        json.dumps({"question": "What is 3 + 4?", "answer": "It is <<3+4=7>>7"}),
        json.dumps({"question": "What is 3 + 4?", "answer": "9" * 500_000}),
    ],
    ids=["not JSON", "no answer", "no question", "no final line", "over a limit"],
)
def test_a_malformed_row_is_reported_with_its_line(tmp_path, line):
    path = tmp_path / "train.jsonl"
    path.write_bytes(CONTENT * 2 + line.encode() + b"\n" + CONTENT)
    with pytest.raises(InputError, match=r"train\.jsonl\D+3\b"):
        gsm8k.read_graphs(path)
