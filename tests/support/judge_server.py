"""A judge's server on loopback, whose replies a test decides."""

import json
import threading
from collections.abc import Iterator
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

KEY = "sk-a-secret-for-tests"


class Request(NamedTuple):
    path: str
    key: str
    body: dict

    @property
    def quoted(self):
        """The problem and steps, as a chat judge gets them."""
        return json.loads(self.body["messages"][-1]["content"])

    def mentions(self, text):
        return text in json.dumps(self.body)


def completion(content, *, finish_reason="stop", prompt_tokens=100, **fields):
    message = {"role": "assistant", "content": content, **fields}
    usage = {"prompt_tokens": prompt_tokens, "completion_tokens": 20}
    return 200, {"choices": [{"message": message, "finish_reason": finish_reason}], "usage": usage}


def verdict(scores, explanation="It is fine."):
    return json.dumps({"explanation": explanation, "scores": scores})


def refusal(status, message, **fields):
    return status, {"error": {"message": message, **fields}}


def approve(request):
    return completion(verdict([0.99] * len(request.quoted["steps"])))


class JudgeServer(ThreadingHTTPServer):
    """`reply` takes a request, and gives None to drop the connection, or a status, a body and any headers.

    The body is JSON data, text, or an iterator of pieces of text.
    """

    request_queue_size = 64

    def __init__(self, port=0):
        super().__init__(("127.0.0.1", port), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests, self.reply = [], approve
        self.closing = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        request = Request(self.path, self.headers.get("Authorization", "").removeprefix("Bearer "), body)
        self.server.requests.append(request)
        if not (reply := self.server.reply(request)):
            return
        status, data, *headers = reply
        pieces = data if isinstance(data, Iterator) else [data if isinstance(data, str) else json.dumps(data)]
        with suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            for header in headers:
                self.send_header(*header)
            self.send_header("Location", "/elsewhere")
            self.end_headers()
            for piece in pieces:
                self.wfile.write(piece.encode())

    def log_message(self, *_):
        pass
