"""A model folder: `manifest.json`, and the files that it vouches for."""

from __future__ import annotations

import hashlib
import json
import math
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from atomgraph.errors import ModelError

FORMAT_VERSION = 1
MANIFEST = "manifest.json"
DEFAULT_MODEL = Path(__file__).parent / "shipped" / "atomgraph-3"


@dataclass(frozen=True, kw_only=True)
class Manifest:
    """What a model folder holds, and how its logits become verdicts.

    The score is `sigmoid(slope * logit + intercept)`, and a score below `threshold` is suspect.
    """

    name: str
    architecture: str
    feature_version: int
    slope: float = 1.0
    intercept: float = 0.0
    threshold: float = 0.5
    files: dict[str, str] = field(default_factory=dict)  # name to SHA-256
    data: dict[str, str] = field(default_factory=dict)  # the same, for what it was trained on
    training: dict[str, Any] = field(default_factory=dict)  # settings and figures, for people to read
    format_version: int = FORMAT_VERSION

    @property
    def id(self) -> str:
        """The name, and a digest of all that decides a score."""
        decisive = json.dumps([self.files, self.slope, self.intercept], sort_keys=True)
        return f"{self.name}@{hashlib.sha256(decisive.encode()).hexdigest()[:8]}"

    def score(self, logit: float) -> float:
        return (1 + math.tanh((self.slope * logit + self.intercept) / 2)) / 2

    def save(self, folder: Path) -> None:
        (folder / MANIFEST).write_text(json.dumps(asdict(self), indent=2) + "\n", encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> Manifest:
        """Read the manifest, and make sure that the files are the ones it describes."""
        try:
            fields = json.loads((folder / MANIFEST).read_bytes())
            if fields["format_version"] != FORMAT_VERSION:
                raise ModelError(
                    f"{folder} has format version {fields['format_version']}; upgrade AtomGraph."
                )
            manifest = cls(**fields)
            if not all(math.isfinite(x) for x in (manifest.slope, manifest.intercept, manifest.threshold)):
                raise ValueError("its calibration is not finite")
            damaged = [name for name, expected in manifest.files.items() if digest(folder / name) != expected]
        except OSError as error:
            raise ModelError(
                f"{folder} is not a whole model folder: cannot read {error.filename}."
            ) from error
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            raise ModelError(f"{folder / MANIFEST} is damaged: {error}.") from error
        if damaged:
            raise ModelError(f"{folder / damaged[0]} is not the file that {MANIFEST} describes.")
        return manifest


def digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
