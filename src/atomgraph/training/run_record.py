"""The record of a training run, by which a stopped one is known again."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from atomgraph.errors import InputError
from atomgraph.training.settings import DEFAULTS, Settings

CHECKPOINT_VERSION = 1
_RECORD = Path("checkpoint/run.json")


def default_settings(folder: Path) -> Settings:
    """The defaults of the release that began the run in `folder`, or of this one if there is no run."""
    if not (folder / _RECORD).exists():
        return Settings()
    version = _read(folder)["features"]
    if version not in DEFAULTS:
        raise InputError(f"The run in {folder} has features of version {version}; upgrade AtomGraph.")
    return DEFAULTS[version]


def open_checkpoint(folder: Path, settings: Settings, data: Mapping[str, str]) -> Path:
    """The folder for work in progress. Raises `InputError` if it belongs to another run."""
    record = folder / _RECORD
    run = {
        "format_version": CHECKPOINT_VERSION,
        "features": settings.features,
        "settings": asdict(settings),
        "data": dict(data),
    }
    if not record.exists():
        record.parent.mkdir(parents=True, exist_ok=True)
        record.write_text(json.dumps(run, indent=2))
    earlier = _read(folder)
    earlier["settings"] = asdict(default_settings(folder)) | earlier["settings"]  # a release may add settings
    if changed := [name for name in run if earlier[name] != run[name]]:
        raise InputError(f"Cannot resume in {folder}: the {changed[0]} changed since the run began.")
    return record.parent


def _read(folder: Path) -> dict[str, Any]:
    try:
        run = json.loads((folder / _RECORD).read_text())
        kinds = {"format_version": int, "features": int, "settings": dict, "data": dict}
        return {name: kind(run[name]) for name, kind in kinds.items()}
    except (KeyError, TypeError, ValueError) as error:
        raise InputError(f"{folder / _RECORD} is damaged. Train into a new folder.") from error
