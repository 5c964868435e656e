"""The dependency graph of a solution, as plain data."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Any

from atomgraph.maths.numerals import exact
from atomgraph.span import Span


class AtomKind(StrEnum):
    QUESTION = "question"
    GIVEN = "given"
    STATEMENT = "statement"
    COMPUTATION = "computation"
    OUTPUT = "output"  # what a program printed
    ANSWER = "answer"


class EdgeKind(StrEnum):
    SEQUENTIAL = "sequential"  # reading order
    NUMERICAL = "numerical"  # the target uses a value that the source worked out
    GROUNDING = "grounding"  # the target uses a given
    TERMINAL = "terminal"  # the source holds the value of the final answer


@dataclass(frozen=True, slots=True)
class Atom:
    """One node. With `step` None its spans are in the problem, otherwise in the solution."""

    id: int
    kind: AtomKind
    step: int | None
    span: Span
    label: str
    value: Fraction | None = None
    value_span: Span | None = None
    unit: str = ""

    def to_dict(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "kind": str(self.kind),
            "step": self.step,
            "span": [*self.span],
            "label": self.label,
            "value": None if self.value is None else exact(self.value),
            "value_span": self.value_span and [*self.value_span],
            "unit": self.unit,
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Atom:
        return cls(
            id=data["id"],
            kind=AtomKind(data["kind"]),
            step=data["step"],
            span=Span(*data["span"]),
            label=data["label"],
            value=None if data["value"] is None else Fraction(data["value"]),
            value_span=data["value_span"] and Span(*data["value_span"]),
            unit=data["unit"],
        )


@dataclass(frozen=True, slots=True)
class Edge:
    """`target` rests on `source`. `span` is where the solution writes the value that the edge carries.

    `attention` is the weight that the network gave the edge. It is not a reason.
    It is `guessed` if the source's value is not written there, but would give the number that is.
    """

    source: int
    target: int
    kind: EdgeKind
    span: Span | None = None
    attention: float | None = None
    guessed: bool = False

    def to_dict(self) -> dict[str, Any]:
        return {
            "source": self.source,
            "target": self.target,
            "kind": str(self.kind),
            "span": self.span and [*self.span],
            "attention": self.attention,
            "guessed": self.guessed,
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Edge:
        span = data["span"] and Span(*data["span"])
        kind = EdgeKind(data["kind"])
        return cls(data["source"], data["target"], kind, span, data["attention"], data.get("guessed", False))


@dataclass(frozen=True, slots=True)
class Graph:
    """Atoms in reading order, each at the index of its id. Edges point forward, so there is no cycle."""

    atoms: tuple[Atom, ...] = ()
    edges: tuple[Edge, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        return {
            "atoms": [atom.to_dict() for atom in self.atoms],
            "edges": [edge.to_dict() for edge in self.edges],
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Graph:
        return cls(tuple(map(Atom.from_dict, data["atoms"])), tuple(map(Edge.from_dict, data["edges"])))
