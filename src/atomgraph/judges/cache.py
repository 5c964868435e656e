"""Replies on disk: a JSON file for each, named by a digest of its request, which is not itself stored."""

import hashlib
import json
from os import PathLike
from pathlib import Path
from typing import Any

from atomgraph.drafts import draft_of
from atomgraph.errors import JudgeError, require

_VERSION = 1


class ReplyCache:
    """A folder of replies. Each file appears whole or not at all, so processes and machines may share it."""

    def __init__(self, folder: str | PathLike[str] | None) -> None:
        default = require("platformdirs", "judge").user_cache_path("atomgraph") / "judge"
        self.folder = Path(folder or default).absolute()
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # replies may quote solutions
        except OSError as error:
            raise self._unwritable(error) from error

    def get(self, request: object) -> dict[str, Any] | None:
        try:
            entry = json.loads(self._path(request).read_bytes())
            return dict(entry["reply"]) if entry["version"] == _VERSION else None
        except (OSError, KeyError, TypeError, ValueError):
            return None

    def put(self, request: object, reply: dict[str, Any]) -> None:
        path = self._path(request)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with draft_of(path) as draft:
                draft.write_text(json.dumps({"version": _VERSION, "reply": reply}))
        except OSError as error:
            raise self._unwritable(error) from error

    def _path(self, request: object) -> Path:
        digest = hashlib.sha256(json.dumps(request, sort_keys=True).encode()).hexdigest()
        return self.folder / digest[:2] / f"{digest[2:]}.json"

    def _unwritable(self, error: OSError) -> JudgeError:
        return JudgeError(f"Cannot keep the judge's replies in {self.folder}: {error.strerror}.")
