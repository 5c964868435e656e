"""A reasoning as arrays. Training and serving both come through here.

The network's nodes are the atoms in view, then one node for each operand of theirs.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from atomgraph.checks import Evidence
from atomgraph.graph import AtomKind
from atomgraph.limits import LimitError
from atomgraph.model.traits import LEVELS, TraitReader
from atomgraph.model.view import view_of
from atomgraph.model.wording import Bags, WordReader
from atomgraph.reasoning import Origin, Reasoning

FEATURE_VERSION = 1
MAX_NODES = 300  # attention is dense, so its cost is quadratic up to here

Array = NDArray[Any]


class Place(NamedTuple):
    """How a node is wired. Nodes are named by position, and -1 is none."""

    atom: int  # its id in the graph; an operand has that of its owner
    text: int  # whose words describe it: an operand borrows its source's
    owner: int  # the atom that an operand belongs to, or the node itself
    source: int
    second_source: int
    previous: int  # in reading order
    sentence: int
    dead_end: int  # the owner, if the answer does not rest on it


class Features(NamedTuple):
    """For N nodes, of which A are atoms."""

    windows: Array  # [A, WINDOW] word ids
    traits: Array  # [N, len(Traits)]
    places: Array  # [N, len(Place)]
    bags: Array  # [N, len(Bags) + 1] bit sets; the last is the node's ancestry
    values: Array  # [N], NaN for none


def encode(reasoning: Reasoning, evidence: Evidence, vocabulary: Mapping[str, int]) -> Features:
    nodes, view = reasoning.nodes, view_of(reasoning, evidence)
    size = len(view.atoms) + sum(map(len, view.operands.values()))
    if size > MAX_NODES:
        raise LimitError(f"The working has {size:,} numbers and steps; the model judges up to {MAX_NODES}.")
    position = {atom: index for index, atom in enumerate(view.atoms)}
    trait_reader, word_reader = (
        TraitReader(reasoning, evidence, view),
        WordReader(reasoning.document.problem, vocabulary),
    )
    windows, traits, places, bags, values = [], [], list[Place](), list[tuple[int, ...]](), []

    previous, sentences = -1, dict[int, int]()
    for index, atom in enumerate(view.atoms):
        node = nodes[atom]
        sources = [
            position.get(source, -1) for use in node.uses for source in use.sources if not use.quantity
        ]
        window, own_bags = word_reader.read(node)
        text = index
        if node.kind is AtomKind.ANSWER:
            # "The answer is 5" says nothing, so the answer speaks with the words of the step that found it.
            sources = [position[source] for source in node.sources]
            text = sources[0] if sources else 0
            window, own_bags = windows[text], Bags(*bags[text][:-1])
        is_dead = node.step is not None and atom not in reasoning.live
        sentence = sentences.setdefault(id(node.sentence), index) if text == index else index
        places.append(
            Place(atom, text, index, *[*sources, -1, -1][:2], previous, sentence, index if is_dead else -1)
        )
        previous = previous if is_dead else index
        windows.append(window)
        traits.append(trait_reader.atom(atom))
        bags.append((*own_bags, view.ancestry[atom]))
        values.append(trait_reader.values[atom])

    for atom, operands in view.operands.items():
        owner = places[position[atom]]
        for operand in operands:
            quantity, origin = operand.use.quantity, operand.use.origin
            assert quantity
            source, second, *_ = [*(position.get(source, -1) for source in operand.use.sources), -1, -1]
            borrows = source >= 0 and origin <= Origin.CONVERTED
            unit, per = word_reader.units(quantity.unit, quantity.per)
            *words, source_unit, source_per, ancestry = bags[source] if borrows else (*Bags(), 0)
            places.append(
                Place(atom, source if borrows else -1, owner.owner, source, second, -1, -1, owner.dead_end)
            )
            traits.append(trait_reader.operand(atom, operand))
            bags.append((*words, source_unit or unit, source_per or per, ancestry))
            values.append(quantity.approx)

    return Features(
        np.array(windows, np.int32),
        np.minimum(np.array(traits, np.int16), LEVELS - 1).astype(np.int8),
        np.array(places, np.int32),
        np.array(bags, np.int64),
        np.array(values, np.float64),
    )
