"""What a server's refusal means: fail this solution, try again, wait, or stop the run."""

import json
import re
from typing import Any

from atomgraph.errors import JudgeError
from atomgraph.judges.keys import Key
from atomgraph.judges.protocol import UnansweredError

_MAX_QUOTED = 300
_BUSY = (429, 503, 529)
_TOO_LONG = re.compile(r"context[ _](length|size|window)|too (long|large|many tokens)|model length", re.I)
# With a 429, "too many tokens" are those of the last minute, and waiting helps.
_NEVER_FITS = re.compile(r"request too large", re.I)


class RefusedError(UnansweredError):
    """The server would not answer, and it is not plain whether it would answer another question."""


class PassingError(RefusedError):
    """A failure that may well be over at the next try. `seconds` is how long the server asks us to wait."""

    seconds = 0.0


class BusyError(PassingError):
    """The server would answer no question now: it limits our rate, is loading its model, or is down."""


def refusal(url: str, key: Key, status: int, said: Any) -> Exception:
    """The error for a reply with this status. `said` is its JSON or its text, without the key."""
    answered, text = f"answered {status}: {_words(said)}", str(said)
    # These two are not quoted, as servers repeat parts of the key.
    if status == 401:
        return JudgeError(f"The judge at {url} refused {key.description} (401). {key.advice}")
    if status == 403:  # also what a content filter answers
        return RefusedError(f"the server refused {key.description}, or the text (403)")
    if status == 402 or "insufficient_quota" in text:
        return JudgeError(f"The account at {url} is out of credit. It {answered}.")
    if status in (404, 405) or status < 400:
        return JudgeError(f"Check the judge's URL and model: {url} {answered}.")
    if status == 413 or (status in (400, 422) and _TOO_LONG.search(text)) or _NEVER_FITS.search(text):
        return UnansweredError("the solution is too long for it")
    if status in _BUSY:
        return BusyError(f"the server {answered}")
    return (PassingError if status in (408, 409) or status >= 500 else RefusedError)(f"the server {answered}")


def fault_within(reply: Any) -> tuple[int, Any] | None:
    """The status and the error of a failure that a gateway passed on in a reply of 200."""
    match reply:
        case {"error": error} | {"choices": [{"error": error}, *_]} if error:
            code = str(error.get("code")) if isinstance(error, dict) else ""
            return int(code) if re.fullmatch(r"[45][0-9][0-9]", code) else 502, error
        case {"choices": [{"finish_reason": "error" | "abort" as reason}, *_]}:
            return 502, f"the reply ended with {reason}"
    return None


def json_or_text(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text


def _words(said: Any) -> str:
    """An error's message, on one printable line."""
    line = "".join(c if c.isprintable() else " " for c in _message(said)[: 10 * _MAX_QUOTED])
    return " ".join(line.split())[:_MAX_QUOTED].rstrip(".") or "no reason"


def _message(said: Any) -> str:
    """An error's own words, wherever its server nests them, with those of a gateway's provider."""
    match said:
        case {"message": own, "metadata": {"raw": raw}}:
            return f"{own}: {_message(json_or_text(raw) if isinstance(raw, str) else raw)}"
        case {"error": dict(inner)} | {"message": inner} | {"error": inner} | {"detail": inner} | [inner]:
            return _message(inner)
    return str(said)
