"""All lessons in a few flat arrays, which are stored without pickle, and batches of them."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import numpy as np
import torch
from torch import Tensor

from atomgraph.drafts import draft_of
from atomgraph.model.features.v1.encoder import Array
from atomgraph.model.features.v3.claim_graph import ClaimGraph, with_known_terms
from atomgraph.training.claims.lessons import Lesson

_MAX_TERMS = 6_000
_QUESTIONS_PER_TERM = 200  # a rarer term would let the network learn its questions by heart


class GraphBatch(NamedTuple):
    """B graphs as one of N nodes. `members` is [B, most nodes]: each graph's nodes, and then -1."""

    traits: Tensor
    neighbours: Tensor
    terms: Tensor
    term_nodes: Tensor
    whole: Tensor
    members: Tensor


class Syllabus:
    def __init__(self, arrays: dict[str, Array]) -> None:
        self.arrays = arrays
        self.question, self.generator = arrays["question"], arrays["generator"]
        self.right, self.source = arrays["right"], arrays["source"]
        self._nodes, self._terms = (np.cumsum([0, *arrays[name]]) for name in ("nodes", "term_count"))

    def __len__(self) -> int:
        return len(self.question)

    @classmethod
    def of(cls, lessons: Sequence[tuple[int, Lesson]]) -> Syllabus:
        """Each lesson comes with the number of its question."""
        graphs = [lesson.graph for _, lesson in lessons]
        arrays = {
            name: np.concatenate([getattr(graph, name) for graph in graphs])
            for name in ("traits", "neighbours", "terms", "term_nodes")
        }
        by_lesson = {
            "whole": [graph.whole for graph in graphs],
            "nodes": [len(graph.traits) for graph in graphs],
            "term_count": [len(graph.terms) for graph in graphs],
            "question": [question for question, _ in lessons],
            "right": [lesson.right for _, lesson in lessons],
            "source": [lesson.source for _, lesson in lessons],
            "generator": [crc32(lesson.generator.encode(errors="replace")) for _, lesson in lessons],
        }
        arrays["blamed"] = np.concatenate([lesson.blamed for _, lesson in lessons])
        return cls(arrays | {name: np.array(values) for name, values in by_lesson.items()})

    def save(self, path: Path) -> None:
        with draft_of(path) as draft, draft.open("wb") as file:
            np.savez(file, allow_pickle=False, **self.arrays)

    @classmethod
    def load(cls, path: Path) -> Syllabus:
        with np.load(path) as arrays:
            return cls(dict(arrays))

    def graph(self, row: int) -> ClaimGraph:
        nodes, terms = slice(*self._nodes[row : row + 2]), slice(*self._terms[row : row + 2])
        return ClaimGraph(
            self.arrays["traits"][nodes],
            self.arrays["neighbours"][nodes],
            self.arrays["terms"][terms],
            self.arrays["term_nodes"][terms],
            self.arrays["whole"][row],
        )

    def blamed(self, row: int) -> Array:
        return self.arrays["blamed"][slice(*self._nodes[row : row + 2])]

    def common_terms(self) -> Array:
        """Those that enough questions have, in order."""
        questions = np.repeat(self.question.astype(np.int64), self.arrays["term_count"])
        distinct = np.unique(questions << 31 | self.arrays["terms"])
        terms, spread = np.unique(distinct % 2**31, return_counts=True)
        least = max(2, len(np.unique(self.question)) // _QUESTIONS_PER_TERM)
        commonest = np.argsort(-spread, kind="stable")[: min(_MAX_TERMS, (spread >= least).sum())]
        return np.sort(terms[commonest])

    def known_graphs(self, vocabulary: Array) -> list[ClaimGraph]:
        return [with_known_terms(self.graph(row), vocabulary) for row in range(len(self))]


def batch_of(graphs: Sequence[ClaimGraph]) -> GraphBatch:
    sizes = np.array([len(graph.traits) for graph in graphs])
    starts, places = np.cumsum(sizes) - sizes, np.arange(sizes.max())
    traits, neighbours, terms, term_nodes = (
        np.concatenate(each) for each in [*zip(*graphs, strict=True)][:4]
    )
    arrays = (
        traits.astype(np.float32),
        np.where(neighbours < 0, -1, neighbours + np.repeat(starts, sizes)[:, None]),
        terms.astype(np.int64),
        term_nodes + np.repeat(starts, [len(graph.terms) for graph in graphs]),
        np.stack([graph.whole for graph in graphs]),
        np.where(places < sizes[:, None], starts[:, None] + places, -1),
    )
    return GraphBatch(*map(torch.from_numpy, arrays))
