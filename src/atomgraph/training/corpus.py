"""Examples packed into a few flat arrays, which are small in memory and are stored without pickle."""

from __future__ import annotations

import multiprocessing
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import TypeVar

import numpy as np

from atomgraph.batch.pool import usable_cores
from atomgraph.drafts import draft_of
from atomgraph.errors import InputError
from atomgraph.model.features.v1.encoder import Array, Features
from atomgraph.training.examples import EncodedExample, LabelledQuestion, examples_of
from atomgraph.training.settings import Settings

_BY_ATOM = ("windows", "first_error", "strays")
_BY_NODE = ("traits", "places", "bags", "values")
_QUESTIONS_PER_WORKER = 200  # fewer do not repay starting a process

_Task = TypeVar("_Task")
_Read = TypeVar("_Read")

Progress = Callable[[str, int, int], None]
"""Is told the stage, how much of it is done, and how much there is."""


class Corpus:
    def __init__(self, arrays: dict[str, Array]) -> None:
        self.arrays = arrays
        self.question, self.right, self.refuted = arrays["question"], arrays["right"], arrays["refuted"]
        self.made_up, self.nodes = arrays["made_up"], arrays["nodes"]
        # The checkpoints of 0.1.0 have no weights.
        self.weight = arrays.get("weight", np.ones(len(self.question))).astype(np.float32)
        self._atom_ends, self._node_ends = np.cumsum(arrays["atoms"]), np.cumsum(self.nodes)

    def __len__(self) -> int:
        return len(self.question)

    def by_atom(self, name: str, index: int) -> Array:
        end = self._atom_ends[index]
        return self.arrays[name][end - self.arrays["atoms"][index] : end]

    def features(self, index: int) -> Features:
        end = self._node_ends[index]
        by_node = (self.arrays[name][end - self.nodes[index] : end] for name in _BY_NODE)
        return Features(self.by_atom("windows", index), *by_node)

    @classmethod
    def of_question(cls, question: int, examples: Sequence[EncodedExample]) -> Corpus:
        fields = [example._asdict() | example.features._asdict() for example in examples]
        arrays = {name: np.concatenate([field[name] for field in fields]) for name in _BY_ATOM + _BY_NODE}
        arrays |= {
            name: np.array([field[name] for field in fields])
            for name in ("right", "refuted", "made_up", "weight")
        }
        arrays["atoms"] = np.array([len(field["windows"]) for field in fields])
        arrays["nodes"] = np.array([len(field["traits"]) for field in fields])
        arrays["question"] = np.full(len(examples), question)
        return cls(arrays)

    @classmethod
    def join(cls, parts: Iterable[Corpus]) -> Corpus:
        arrays = [part.arrays for part in parts]
        return cls({name: np.concatenate([part[name] for part in arrays]) for name in arrays[0]})

    def save(self, path: Path) -> None:
        with draft_of(path) as draft, draft.open("wb") as file:
            np.savez(file, allow_pickle=False, **self.arrays)

    @classmethod
    def load(cls, path: Path) -> Corpus:
        with np.load(path) as arrays:
            return cls(dict(arrays))


def load_corpus(
    questions: Sequence[LabelledQuestion],
    words: list[str],
    settings: Settings,
    path: Path,
    progress: Progress,
) -> Corpus:
    """Read the questions on every core, unless `path` holds the result already."""
    if not path.exists():
        _read_questions(questions, words, settings, progress).save(path)
    return Corpus.load(path)


def _read_questions(
    questions: Sequence[LabelledQuestion], words: list[str], settings: Settings, progress: Progress
) -> Corpus:
    read = partial(
        examples_of, vocabulary={word: index for index, word in enumerate(words)}, settings=settings
    )
    results = enumerate(read_each(read, questions, partial(progress, "Reading")))
    parts = [Corpus.of_question(number, examples) for number, examples in results if examples]
    if not parts:
        raise InputError(
            "No solution is one that the model judges. `atomgraph verify` gives each row's reason."
        )
    return Corpus.join(parts)


def read_each(
    read: Callable[[_Task], _Read], questions: Sequence[_Task], progress: Callable[[int, int], None]
) -> Iterator[_Read]:
    """Apply `read` to each question on every core, and give the results in order."""
    workers = min(usable_cores(), len(questions) // _QUESTIONS_PER_WORKER)
    pool = ProcessPoolExecutor(max(1, workers), multiprocessing.get_context("spawn"))
    try:
        results = pool.map(read, questions, chunksize=16) if workers > 1 else map(read, questions)
        for done, result in enumerate(results, 1):
            progress(done, len(questions))
            yield result
    finally:
        pool.shutdown(cancel_futures=True)
