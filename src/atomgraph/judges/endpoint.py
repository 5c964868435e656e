"""What all judges behind a URL share."""

import math
import re
import threading
import time
from abc import ABC, abstractmethod
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, fields, replace
from functools import partial
from os import PathLike
from typing import TYPE_CHECKING, Any, ClassVar
from urllib.parse import urlsplit

from atomgraph.errors import InputError, JudgeError, require
from atomgraph.judges.cache import ReplyCache
from atomgraph.judges.faults import RefusedError, fault_within
from atomgraph.judges.keys import OWN_VARIABLE
from atomgraph.judges.protocol import KnownStep, Opinion, Question, UnansweredError
from atomgraph.report import Usage

if TYPE_CHECKING:
    from atomgraph.judges.client import JudgeClient

Json = dict[str, Any]

_TRIVIAL = Question("What is 1 + 1?", (KnownStep("1 + 1 = 2"),))
_SPECIAL_TOKEN = re.compile(r"<(?=[|｜]|/?\w+>)")


@dataclass(eq=False)
class Endpoint(ABC):
    """A judge on a server. Its key is ATOMGRAPH_JUDGE_KEY or, for OpenAI's own host, OPENAI_API_KEY.

    Attributes:
        timeout: Seconds for a whole reply, not counting time in the server's queue behind our other calls.
        patience: Seconds to keep trying a server that is busy, loading or down, before `JudgeError`.
        cache: The folder for replies. The default is in the user's cache folder.
    """

    url: str
    model: str
    _: KW_ONLY
    timeout: float = 120
    patience: float = 180
    cache: str | PathLike[str] | None = None

    route: ClassVar[str]

    def __post_init__(self) -> None:
        if not isinstance(self.model, str) or not self.model.strip():
            raise InputError("A judge needs the name of its model.")
        if not 0 < self.timeout < math.inf:
            raise InputError(f"The judge's timeout must be a positive number of seconds, not {self.timeout}.")
        if not self.patience >= 0:
            raise InputError(f"The judge's patience must be 0 seconds or more, not {self.patience}.")
        url = self._base(_checked_url(self.url).removesuffix(self.route)) + self.route
        self._client: JudgeClient = require("atomgraph.judges.client", "judge").JudgeClient(
            url, self.timeout, self.patience
        )
        self._replies = ReplyCache(self.cache)
        self._checking = threading.Lock()
        self._fault, self._checked_at = "", -math.inf

    def __reduce__(self) -> tuple[Any, ...]:
        # Only the arguments, so that the key is never pickled.
        return partial(type(self), **{field.name: getattr(self, field.name) for field in fields(self)}), ()

    @property
    def name(self) -> str:
        return self.model

    def score(self, question: Question) -> Opinion:
        request = {"model": self.model, **self._request(question)}
        address = [self._client.url, request]
        reply = self._client.key.blanked(self._replies.get(address))
        if reply is not None and not fault_within(reply) and self._is_final(reply, request):
            usage = Usage(cached=1)
        else:
            reply = self._fetch(request)
            if self._is_final(reply, request):
                self._replies.put(address, reply)
            usage = Usage(1, 0, tokens(reply, "prompt_tokens"), tokens(reply, "completion_tokens"))
        try:
            return replace(self._read(reply, request), usage=usage)
        except UnansweredError as error:
            raise UnansweredError(str(error), usage) from None
        except (AttributeError, LookupError, TypeError, ValueError):
            raise UnansweredError(
                f"its reply does not have the form that {self.route} gives", usage
            ) from None

    def check(self) -> None:
        """Raise `JudgeError` if the server refuses even a trivial question. Threads share one such check."""
        asked_at = time.monotonic()
        with self._checking:
            if self._checked_at < asked_at:
                self._fault, self._checked_at = self._fault_on_trivial_question(), time.monotonic()
            if self._fault:
                raise JudgeError(self._fault)

    def _fault_on_trivial_question(self) -> str:
        with suppress(UnansweredError):
            try:
                self._send({"model": self.model, **self._request(_TRIVIAL)}, is_trivial=True)
            except RefusedError as error:
                return f"{self.model} at {self._client.url} fails even on a trivial question, as {error}."
            except JudgeError as error:
                return str(error)
        return ""

    def _fetch(self, request: Json) -> Json:
        try:
            return self._send(request)
        except RefusedError:
            self.check()  # a wrong model or an outage can look just like a bad input
            raise

    def _base(self, url: str) -> str:
        """What `route` is added to."""
        return url

    def _send(self, request: Json, *, is_trivial: bool = False) -> Json:
        return self._client.post(request, is_trivial=is_trivial)

    @abstractmethod
    def _request(self, question: Question) -> Json:
        """All that the reply depends on, but the model."""

    @abstractmethod
    def _is_final(self, reply: Json, request: Json) -> bool:
        """Whether the model had its say, readable or not, so that to ask again would only pay twice."""

    @abstractmethod
    def _read(self, reply: Json, request: Json) -> Opinion: ...


def _checked_url(url: str) -> str:
    """The URL without its last slash, if it is whole and holds no secret."""
    try:
        parts = urlsplit(url.strip())
        is_whole = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except (AttributeError, ValueError):
        is_whole = False
    if not is_whole or not re.fullmatch(r"[^\s\x00-\x1f]+", url.strip()):
        raise InputError("The judge's URL must look like http://localhost:8000/v1, with http:// or https://.")
    if parts.username or parts.password or parts.query or parts.fragment:
        raise InputError(f"The judge's URL may hold no password, ? or #. A key goes in {OWN_VARIABLE}.")
    return parts.geturl().rstrip("/")


def tokens(reply: Json, kind: str) -> int:
    """A count from the reply's `usage`, or 0 if the server gives none."""
    usage = reply.get("usage")
    count = usage.get(kind) if isinstance(usage, dict) else 0
    return count if isinstance(count, int) else 0


def as_plain_text(text: str) -> str:
    """Valid Unicode, in which nothing reads as a special token such as `<|im_end|>` or `<extra_0>`."""
    return _SPECIAL_TOKEN.sub("< ", text).encode(errors="replace").decode()
