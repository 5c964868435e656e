"""Posting to a judge's server, and telling a failure of one request from a wrong key, URL or model."""

import json
import math
import os
import re
from typing import Any
from urllib.parse import urlsplit

from atomgraph.errors import InputError, JudgeError, require
from atomgraph.judges.protocol import UnansweredError

KEY_VARIABLES = ("ATOMGRAPH_JUDGE_KEY", "OPENAI_API_KEY")

_NO_KEY = "none"  # the client insists on a key, and a local server ignores it
_SHORTEST_SECRET = 6  # to blank out a placeholder such as "x" would garble replies
_CONNECT_SECONDS = 10
_MAX_QUOTED = 200
_TOO_LONG = re.compile(r"context[ _](length|size|window)|too (long|large|many tokens)|model length", re.I)


class RefusedError(UnansweredError):
    """The server would not answer, and it is not plain whether it would answer another question."""


class Server:
    """The key stays in here: it is blanked out of all that the server says."""

    def __init__(self, url: str, timeout: float) -> None:
        if not 0 < timeout < math.inf:
            raise InputError(f"The judge's timeout must be a positive number of seconds, not {timeout}.")
        self.url, self._timeout = url, timeout
        self._variable = next((name for name in KEY_VARIABLES if os.environ.get(name, "").strip()), None)
        self._key = os.environ[self._variable].strip() if self._variable else _NO_KEY
        if not re.fullmatch(r"[!-~]+", self._key):
            raise InputError(f"The key in {self._variable} has a space or a character that is not ASCII.")
        self._openai = require("openai", "judge")
        self._client = self._openai.OpenAI(
            base_url=url,
            api_key=self._key,
            timeout=self._openai.Timeout(timeout, connect=min(timeout, _CONNECT_SECONDS)),
            # A redirect would send the solution to a host that the user never named.
            http_client=self._openai.DefaultHttpxClient(follow_redirects=False),
        )

    def post(self, route: str, body: dict[str, Any]) -> dict[str, Any]:
        """The reply's JSON. The client itself retries what may be a passing failure."""
        # Errors are raised `from None`, as the client's own may quote the key.
        try:
            text = self._without_key(self._client.post(route, body=body, cast_to=str))
        except self._openai.APIConnectionError as error:
            raise self._lost(error) from None
        except self._openai.APIStatusError as error:
            raise self._refused(route, error.status_code, self._without_key(error.response.text)) from None
        if re.match(r"\s*<(!doctype html|html)", text, re.I):
            raise RefusedError("the server sent a web page")
        reply = _json_object(text)
        if reply is None:
            raise UnansweredError("its reply is not a JSON object")
        return reply

    def _lost(self, error: Exception) -> Exception:
        cause = error.__cause__
        # By name, since the client's HTTP library differs between its versions.
        if type(cause).__name__ in ("ConnectError", "ConnectTimeout", "ProxyError"):
            return JudgeError(f"Cannot reach the judge at {self.url}: {self._without_key(str(cause))}.")
        if isinstance(error, self._openai.APITimeoutError):
            return UnansweredError(f"it gave no reply in {self._timeout:g} seconds")
        return RefusedError("the connection broke before its reply")

    def _refused(self, route: str, status: int, text: str) -> Exception:
        answered = f"answered {status}: {_message(text)[:_MAX_QUOTED].rstrip('.')}"
        key = f"the key in {self._variable}" if self._variable else "a request with no key"
        # These two are not quoted, as servers repeat parts of the key.
        if status == 401:
            return JudgeError(f"The judge at {self.url} refused {key} (401). Set {KEY_VARIABLES[0]}.")
        if status == 403:  # also what a content filter answers
            return RefusedError(f"the server refused {key}, or the text (403)")
        if status == 402 or "insufficient_quota" in text:
            return JudgeError(f"The account at {self.url} is out of credit. It {answered}.")
        if status in (404, 405) or status < 400:
            return JudgeError(f"Check the judge's URL and model: {self.url}{route} {answered}.")
        if status == 413 or (status in (400, 422) and _TOO_LONG.search(text)):
            return UnansweredError("the solution is too long for it")
        if status in (408, 429):
            return UnansweredError(f"the server stayed too busy ({status})")
        return RefusedError(f"the server {answered}")

    def _without_key(self, text: str) -> str:
        return text.replace(self._key, "[key]") if len(self._key) >= _SHORTEST_SECRET else text


def checked_url(url: str) -> str:
    """Without its last slash. An empty one is refused, so that the client can never fall back on its own."""
    try:
        parts = urlsplit(url.strip())
        is_whole = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except (AttributeError, ValueError):
        is_whole = False
    if not is_whole or not re.fullmatch(r"[^\s\x00-\x1f]+", url.strip()):
        raise InputError("The judge's URL must look like http://localhost:8000/v1, with http:// or https://.")
    if parts.username or parts.password or parts.query or parts.fragment:
        raise InputError(f"The judge's URL may hold no password, ? or #. A key goes in {KEY_VARIABLES[0]}.")
    return parts.geturl().rstrip("/")


def _json_object(text: str) -> dict[str, Any] | None:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        return None
    return data if isinstance(data, dict) else None


def _message(text: str) -> str:
    """An error's words, on one printable line. Each kind of server nests them under other keys."""
    message: Any = _json_object(text) or text
    for key in ("error", "detail", "message"):
        message = message.get(key, message) if isinstance(message, dict) else message
    return " ".join("".join(c if c.isprintable() else " " for c in str(message)).split()) or "no reason"
