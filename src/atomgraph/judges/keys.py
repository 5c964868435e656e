"""Which key a judge's server is sent, and keeping that key out of all that the server says."""

import os
import re
from typing import Any
from urllib.parse import urlsplit

from atomgraph.errors import InputError

OWN_VARIABLE, _OPENAI_VARIABLE = "ATOMGRAPH_JUDGE_KEY", "OPENAI_API_KEY"

_OPENAI_HOST = re.compile(r"([a-z]+\.)?api\.openai\.com(:443)?")  # with or without a region
_OPENAI_ACCOUNT = {"OpenAI-Organization": "OPENAI_ORG_ID", "OpenAI-Project": "OPENAI_PROJECT_ID"}
_SHORTEST_SECRET = 6  # to blank out a placeholder such as "x" would garble replies


class Key:
    """The key for a URL. OpenAI's variables serve other programs too, so only OpenAI gets them, over TLS.

    Attributes:
        headers: What each request to the URL carries.
        description: What the server was sent, as the object of "refused".
        advice: What to do if it is refused.
    """

    def __init__(self, url: str) -> None:
        parts = urlsplit(url)
        is_openai = parts.scheme == "https" and bool(_OPENAI_HOST.fullmatch(parts.netloc.lower()))
        variable = _OPENAI_VARIABLE if is_openai and not _value(OWN_VARIABLE) else OWN_VARIABLE
        secret = _value(variable)
        self.headers = {"Authorization": f"Bearer {secret}"} if secret else {}
        if is_openai:
            self.headers |= {header: _value(name) for header, name in _OPENAI_ACCOUNT.items() if _value(name)}
        self.description = f"the key in {variable}" if secret else "a request with no key"
        self.advice = f"Set {OWN_VARIABLE}."
        if not secret and _OPENAI_VARIABLE in os.environ:
            self.advice += f" {_OPENAI_VARIABLE} is sent only to https://api.openai.com."
        is_secret = len(secret) >= _SHORTEST_SECRET
        self._echo = re.compile("".join(map(_spellings, secret))) if is_secret else None

    def blanked(self, data: Any) -> Any:
        """Text or JSON data, with `[key]` wherever it has the key."""
        if isinstance(data, str) and self._echo:
            return self._echo.sub("[key]", data)
        if isinstance(data, dict):
            return {self.blanked(name): self.blanked(value) for name, value in data.items()}
        return [*map(self.blanked, data)] if isinstance(data, list) else data


def _value(variable: str) -> str:
    value = os.environ.get(variable, "").strip()
    if not re.fullmatch(r"[!-~]*", value):
        raise InputError(f"The key in {variable} has a space or a character that is not ASCII.")
    return value


def _spellings(character: str) -> str:
    """A pattern for it as it is, or escaped for a URL, for HTML, or for JSON within JSON."""
    code = ord(character)
    escapes = rf"\\{{1,8}}u{code:04x}|%{code:02x}|&#x{code:x};|&#{code};"
    return rf"(?:(?i:{escapes})|\\{{0,8}}{re.escape(character)})"
