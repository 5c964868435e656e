"""Semantic features (3.3.1): frozen all-MiniLM-L6-v2 sentence embeddings."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sentence_transformers import SentenceTransformer
from transformers.utils import logging

from atomgraph.errors import ModelError

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"

Embeddings = dict[str, NDArray[np.float32]]


@cache
def load_encoder() -> SentenceTransformer:
    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    try:
        encoder: SentenceTransformer = SentenceTransformer(ENCODER, device="cpu")
    except OSError as error:
        raise ModelError(
            f"Cannot load {ENCODER}, which is downloaded from the Hugging Face hub on first use. "
            f"Offline, point HF_HOME at a copy of a cache that holds it. ({error})"
        ) from error
    return encoder


def embed(texts: Iterable[str]) -> Embeddings:
    distinct = list(dict.fromkeys(texts))
    if not distinct:
        return {}
    return dict(zip(distinct, load_encoder().encode(distinct, show_progress_bar=False), strict=True))


def embed_cached(texts: Iterable[str], cache_folder: Path) -> Embeddings:
    """As `embed`, but a text that any earlier run met is read from disk."""
    path = cache_folder / "all-MiniLM-L6-v2.v1.sqlite"
    cache_folder.mkdir(parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(path)) as store, store:
            store.execute("CREATE TABLE IF NOT EXISTS embeddings (text TEXT PRIMARY KEY, vector BLOB)")
            rows = store.execute("SELECT text, vector FROM embeddings")
            known = {text: np.frombuffer(vector, np.float32) for text, vector in rows}
            new = embed(text for text in texts if text not in known)
            store.executemany(
                "INSERT OR IGNORE INTO embeddings VALUES (?, ?)",
                ((text, vector.tobytes()) for text, vector in new.items()),
            )
    except sqlite3.DatabaseError as error:
        raise ModelError(f"Cannot use the embedding cache {path} ({error}). It is safe to delete.") from error
    return known | new
