"""Finding a model: a user's folder, or one that ships in the package."""

from dataclasses import dataclass
from os import PathLike, fspath
from pathlib import Path

from atomgraph.errors import ModelError
from atomgraph.model.bundle import DEFAULT_MODEL, MANIFEST

_SHELF = DEFAULT_MODEL.parent


@dataclass(frozen=True)
class Shipped:
    """The folder of a shipped model. It pickles by name, as another machine keeps the package elsewhere."""

    name: str

    def __fspath__(self) -> str:
        return str(_SHELF / self.name)


def shipped_names() -> list[str]:
    return sorted(manifest.parent.name for manifest in _SHELF.glob(f"*/{MANIFEST}"))


def find_model(model: str | PathLike[str] | None) -> Path | Shipped:
    """A user's own model wins over a shipped one of the same name."""
    if model is None:
        return Shipped(DEFAULT_MODEL.name)
    if isinstance(model, Shipped):
        return model
    folder, names = Path(model), shipped_names()
    if fspath(model) in names and not (folder / MANIFEST).exists():
        return Shipped(fspath(model))
    if not folder.exists():
        raise ModelError(f"{folder} is not a model folder, or a shipped model ({', '.join(names)}).")
    return folder.absolute()
