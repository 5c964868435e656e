"""A reasoning as arrays. Training and serving both come through here.

The network's nodes are the atoms in view, then one node for each operand of theirs.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from atomgraph.checks.evidence import Evidence
from atomgraph.graph import AtomKind
from atomgraph.linking.reasoning import Reasoning
from atomgraph.maths.limits import LimitError
from atomgraph.model.features.v1.traits import LEVELS, TraitReader, Traits
from atomgraph.model.features.v1.view import FROM_ONE_ATOM, view_of
from atomgraph.model.features.v1.word_windows import WordReader

MAX_NODES = 300  # attention is dense, so its cost is quadratic up to here

_BY_ROLE = [
    Traits._fields.index(name)
    for name in (
        *("size", "shape", "unit", "rate", "form", "cue", "origin", "term_role", "source_kind"),
        *("source_uses", "kinship", "rank", "sum_fit", "product_fit", "direction"),
    )
]

Array = NDArray[Any]


_Index = TypeVar("_Index")  # one number, or a whole column of them


class Place(NamedTuple, Generic[_Index]):
    """How a node is wired. Nodes are named by position, and -1 is none."""

    atom: _Index  # its id in the graph; an operand has that of its owner
    text: _Index  # whose words describe it: an operand borrows its source's
    owner: _Index  # the atom that an operand belongs to, or the node itself
    source: _Index
    second_source: _Index
    previous: _Index  # in reading order
    sentence: _Index
    dead_end: _Index  # the owner, if the answer does not rest on it


class Features(NamedTuple):
    """A solution as the network reads it: N nodes, of which A are atoms."""

    windows: Array  # [A, WINDOW] word ids
    traits: Array  # [N, len(Traits)]
    places: Array  # [N, len(Place)]
    bags: Array  # [N, len(Bags) + 3] bit sets: the bags, the unit, the rate and the ancestry
    values: Array  # [N], NaN for none

    @property
    def atoms(self) -> list[int]:
        """The id in the graph of each node that is an atom."""
        return [*self.places[: len(self.windows), Place._fields.index("atom")].tolist()]

    def trait_counts(self) -> Array:
        """How many nodes have each level of each trait, then the same for the operands in each role.

        Level 0, "does not apply", is left out. So are dead ends, as padding makes them.
        """
        traits = self.traits[self.places[:, Place._fields.index("dead_end")] < 0]
        with_role = traits[:, _BY_ROLE] + LEVELS * traits[:, Traits._fields.index("role"), None]
        plain = count_levels(traits, LEVELS)
        by_role = count_levels(with_role, LEVELS**2).reshape(-1, LEVELS, LEVELS)
        return np.concatenate([plain[:, 1:].ravel(), by_role[:, 1:, 1:].ravel()], dtype=np.float32)


def count_levels(table: Array, levels: int) -> Array:
    """[columns, levels] how often each column holds each level."""
    codes = table + levels * np.arange(table.shape[1])
    return np.bincount(codes.ravel(), minlength=levels * table.shape[1]).reshape(-1, levels)


def encode(reasoning: Reasoning, evidence: Evidence, vocabulary: Mapping[str, int]) -> Features:
    view = view_of(reasoning, evidence)
    size = len(view.atoms) + sum(map(len, view.operands.values()))
    if size > MAX_NODES:
        raise LimitError(f"The working has {size:,} numbers and steps; the model judges up to {MAX_NODES}.")
    position = {atom: index for index, atom in enumerate(view.atoms)}
    words = WordReader(reasoning.document.problem, vocabulary)
    places = [*_atom_places(reasoning, position)]
    read = [words.read(reasoning.nodes[atom]) for atom in view.atoms]
    atom_bags = {place.atom: read[place.text][1] for place in places}
    reader = TraitReader(reasoning, evidence, view, atom_bags)

    traits = [reader.atom(atom) for atom in view.atoms]
    values = [reader.values[atom] for atom in view.atoms]
    bags: list[tuple[int, ...]] = [
        (*atom_bags[atom], *words.units(*reader.measures.of_atom[atom]), view.ancestry[atom])
        for atom in view.atoms
    ]
    for atom, operands in view.operands.items():
        owner = places[position[atom]]
        for operand in operands:
            _, quantity, origin, sources = operand.use
            source, second, *_ = [*(position.get(source, -1) for source in sources), -1, -1]
            text = source if origin in FROM_ONE_ATOM else -1
            *own_words, _, _, ancestry = bags[text] if text >= 0 else [0] * len(bags[0])
            places.append(Place(atom, text, owner.owner, source, second, -1, -1, owner.dead_end))
            traits.append(reader.operand(atom, operand))
            values.append(quantity and quantity.approx)
            bags.append((*own_words, *words.units(*reader.measures.of_operand(operand)), ancestry))

    return Features(
        np.array([window for window, _ in read], np.int32),
        trait_table(traits),
        _table(places, np.int32),
        _table(bags, np.int64),
        np.array(values, np.float64),
    )


def _atom_places(reasoning: Reasoning, position: Mapping[int, int]) -> Iterator[Place[int]]:
    previous, sentences = -1, dict[int, int]()
    for atom, index in position.items():
        node = reasoning.nodes[atom]
        is_answer, is_dead = (
            node.kind is AtomKind.ANSWER,
            node.step is not None and atom not in reasoning.live,
        )
        # A number links to an atom through an operand node. A variable or an answer links directly.
        direct = [
            position.get(source, -1)
            for use in node.uses
            if is_answer or not use.quantity
            for source in use.sources
        ]
        first, second, *_ = [*direct, -1, -1]
        # "The answer is 5" has no telling words, so the answer takes those of the step that found it.
        text = max(first, 0) if is_answer else index
        sentence = index if is_answer else sentences.setdefault(id(node.sentence), index)
        yield Place(atom, text, index, first, second, previous, sentence, index if is_dead else -1)
        previous = previous if is_dead else index


def trait_table(rows: Sequence[Sequence[int]]) -> Array:
    """Each trait is clipped to the levels that the network knows."""
    clipped: Array = np.minimum(_table(rows, np.int16), LEVELS - 1)
    return clipped.astype(np.int8)


def _table(rows: Sequence[Sequence[int]], dtype: type) -> Array:
    """As `np.array(rows)`, which is several times slower on named tuples."""
    return np.fromiter(chain.from_iterable(rows), dtype).reshape(len(rows), -1)
