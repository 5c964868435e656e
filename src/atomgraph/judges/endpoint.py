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
from typing import Any, ClassVar

from atomgraph.errors import InputError, JudgeError
from atomgraph.judges.cache import ReplyCache
from atomgraph.judges.protocol import KnownStep, Opinion, Question, UnansweredError
from atomgraph.judges.server import RefusedError, Server, checked_url
from atomgraph.report import Usage

Json = dict[str, Any]

_TRIVIAL = Question("What is 1 + 1?", (KnownStep("1 + 1 = 2"),))
_SPECIAL_TOKEN = re.compile(r"<(?=[|｜]|/?\w+>)")


@dataclass(eq=False)
class Endpoint(ABC):
    """A judge on a server. The key comes from ATOMGRAPH_JUDGE_KEY, or else OPENAI_API_KEY.

    Attributes:
        timeout: Seconds to wait for a reply.
        cache: The folder for replies. The default is in the user's cache folder.
    """

    url: str
    model: str
    _: KW_ONLY
    timeout: float = 120
    cache: str | PathLike[str] | None = None

    route: ClassVar[str]

    def __post_init__(self) -> None:
        if not isinstance(self.model, str) or not self.model.strip():
            raise InputError("A judge needs the name of its model.")
        self._server = Server(self._base(checked_url(self.url).removesuffix(self.route)), self.timeout)
        self._replies = ReplyCache(self.cache)
        self._answered_at, self._checking = -math.inf, threading.Lock()

    def __reduce__(self) -> tuple[Any, ...]:
        # Only the arguments, so that the key is never pickled.
        return partial(type(self), **{field.name: getattr(self, field.name) for field in fields(self)}), ()

    @property
    def name(self) -> str:
        return self.model

    def score(self, question: Question) -> Opinion:
        request = {"model": self.model, **self._request(question)}
        address = [self._server.url + self.route, request]
        reply = self._replies.get(address)
        if reply is not None and self._is_reusable(reply):
            usage = Usage(cached=1)
        else:
            reply = self._fetch(request)
            self._replies.put(address, reply)  # even if it is unreadable: it was paid for
            usage = Usage(1, 0, tokens(reply, "prompt_tokens"), tokens(reply, "completion_tokens"))
        try:
            return replace(self._read(reply, request), usage=usage)
        except UnansweredError as error:
            raise UnansweredError(str(error), usage) from None
        except (AttributeError, LookupError, TypeError, ValueError):
            raise UnansweredError(
                f"its reply does not have the form that {self.route} gives", usage
            ) from None

    def check(self, unless_answered_since: float = math.inf) -> None:
        """Raise `JudgeError` if the server refuses even a trivial question."""
        with self._checking, suppress(UnansweredError):
            if self._answered_at > unless_answered_since:
                return
            try:
                self._send({"model": self.model, **self._request(_TRIVIAL)})
            except RefusedError as error:
                raise JudgeError(
                    f"Check the judge's key, URL and model: {self.model} at {self._server.url} fails even "
                    f"on a trivial question, as {error}."
                ) from None
            self._answered_at = time.monotonic()

    def _fetch(self, request: Json) -> Json:
        began = time.monotonic()
        try:
            reply = self._send(request)
        except RefusedError:
            self.check(began)  # a wrong model or an outage can look just like a bad input
            raise
        self._answered_at = time.monotonic()
        return reply

    def _base(self, url: str) -> str:
        """What `route` is added to."""
        return url

    def _send(self, request: Json) -> Json:
        return self._server.post(self.route, request)

    def _is_reusable(self, reply: Json) -> bool:
        return True

    @abstractmethod
    def _request(self, question: Question) -> Json:
        """All that the reply depends on, but the model."""

    @abstractmethod
    def _read(self, reply: Json, request: Json) -> Opinion: ...


def tokens(reply: Json, kind: str) -> int:
    """A count from the reply's `usage`, or 0 if the server gives none."""
    usage = reply.get("usage")
    count = usage.get(kind) if isinstance(usage, dict) else 0
    return count if isinstance(count, int) else 0


def as_plain_text(text: str) -> str:
    """Valid Unicode, in which nothing reads as a special token such as `<|im_end|>` or `<extra_0>`."""
    return _SPECIAL_TOKEN.sub("< ", text).encode(errors="replace").decode()
