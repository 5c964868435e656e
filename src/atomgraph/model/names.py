"""Finding a model: a user's folder, or the one that ships in the package."""

from os import PathLike, fspath
from pathlib import Path

from atomgraph.errors import ModelError
from atomgraph.model.bundle import DEFAULT_MODEL, MANIFEST

# The models that earlier releases shipped, with their own thresholds. Stopped runs still name them.
RETIRED_THRESHOLDS = {"atomgraph-1@f602c776": 0.6186, "atomgraph-2@00d7a926": 0.58}


def find_model(model: str | PathLike[str] | None) -> Path | None:
    """The user's folder, or None for the shipped model. A folder wins over a shipped model of its name."""
    if model is None:
        return None
    folder, name, shipped = Path(model), fspath(model), DEFAULT_MODEL.name
    if not (folder / MANIFEST).exists():
        if name == shipped:
            return None
        if any(name == retired.partition("@")[0] for retired in RETIRED_THRESHOLDS):
            raise ModelError(
                f"{name} is no longer shipped. Name no model to use {shipped}, which also finishes a stopped "
                f"run. To keep {name}, copy its folder from atomgraph/model/shipped/ of an earlier release."
            )
    if not folder.exists():
        raise ModelError(f"{folder} is not a model folder, or the shipped model ({shipped}).")
    return folder.absolute()
