"""The arrays of version 1, with traits for whether the numbers used are the ones that are asked about."""

from collections.abc import Mapping, Sequence, Set
from typing import NamedTuple

import numpy as np

from atomgraph.checks.evidence import Evidence
from atomgraph.graph import AtomKind
from atomgraph.linking.reasoning import Node, Origin, Reasoning
from atomgraph.model.features.v1 import encoder as v1
from atomgraph.model.features.v1.codes import KINDS, ORIGINS
from atomgraph.model.features.v1.encoder import Array, Features, Place, count_levels, trait_table
from atomgraph.model.features.v1.traits import LEVELS, Traits
from atomgraph.model.features.v2.misgivings import misgivings_of
from atomgraph.model.features.v2.story import GivenFacts, Story, names_in, story_of
from atomgraph.parse.prose.nouns import DIMENSION


class MoreTraits(NamedTuple):
    """The level of each trait of a node. 0 always means that the trait does not apply."""

    # A given, or an operand that is one. `story.GivenFacts` explains these.
    relevance: int = 0
    unmatched: int = 0
    thing: int = 0
    person: int = 0
    isolation: int = 0
    event: int = 0
    sole_matches: int = 0
    side: int = 0
    # Operands.
    holder: int = 0  # whether the step speaks of the person whose number it is
    misquote: int = 0  # whether a number from nowhere stands in for an unused given
    # The question.
    request: int = 0
    selection: int = 0  # how the unused givens rank against the used ones
    uncovered: int = 0  # telling words of the question that no used given has
    givens: int = 0
    given_shapes: int = 0
    doubts: int = 0  # that the solution voices
    roundings: int = 0  # that it speaks of, and whether the problem asks for one
    # The answer.
    answer_holder: int = 0
    answer_count: int = 0  # whether it is whole, where things are counted


TRAITS = Traits._fields + MoreTraits._fields
_OF_A_GIVEN = 8  # the first traits
_BY_ROLE = [TRAITS.index(name) for name in (*MoreTraits._fields[:_OF_A_GIVEN], "holder")]
_BY_USE = [*_BY_ROLE[:_OF_A_GIVEN], *map(TRAITS.index, ("cue", "unit", "rate", "form", "given_place"))]
_KIND, _ROLE, _ORIGIN, _USES = map(TRAITS.index, ("kind", "role", "origin", "given_uses"))


def encode(reasoning: Reasoning, evidence: Evidence, vocabulary: Mapping[str, int]) -> Features:
    features = v1.encode(reasoning, evidence, vocabulary)
    reader, atoms = _MoreTraitReader(reasoning), features.atoms
    rows = [reader.atom(atom) for atom in atoms]
    operands = zip(
        features.places[len(atoms) :].tolist(),
        features.traits[len(atoms) :, _ORIGIN].tolist(),
        features.values[len(atoms) :].tolist(),
        strict=True,
    )
    for wiring, origin, value in operands:
        place = Place(*wiring)
        if origin == ORIGINS[Origin.UNKNOWN]:
            rows.append(MoreTraits(misquote=reader.misquote(place.atom, value)))
        else:
            rows.append(reader.operand(place.atom, atoms[place.text]) if place.text >= 0 else MoreTraits())
    return features._replace(traits=np.hstack([features.traits, trait_table(rows)]))


def trait_counts(features: Features) -> Array:
    """Those of version 1, then the new traits of operands by role, and of givens by whether they are used."""
    traits = features.traits[features.places[:, Place._fields.index("dead_end")] < 0]
    givens = traits[traits[:, _KIND] == KINDS[AtomKind.GIVEN]]
    by_role = count_levels(traits[:, _BY_ROLE] + LEVELS * traits[:, _ROLE, None], LEVELS**2)
    by_use = count_levels(givens[:, _BY_USE] + LEVELS * (givens[:, _USES, None] > 1), 2 * LEVELS)
    return np.concatenate([features.trait_counts(), by_role.ravel(), by_use.ravel()], dtype=np.float32)


class _MoreTraitReader:
    def __init__(self, reasoning: Reasoning) -> None:
        self._document, self._nodes = reasoning.document, reasoning.nodes
        self._story = story_of(reasoning.document.problem)
        self._givens = {
            atom: self._story.givens[node.span]
            for atom, node in enumerate(self._nodes)
            if node.kind is AtomKind.GIVEN and node.result
        }
        self._named: dict[int, Set[str]] = {}
        live_values = {self._nodes[atom].value for atom in self._givens if atom in reasoning.live}
        self._unused = [atom for atom in self._givens if self._nodes[atom].value not in live_values]

    def atom(self, atom: int) -> MoreTraits:
        node = self._nodes[atom]
        if node.kind is AtomKind.QUESTION:
            return self._question()
        if node.kind is AtomKind.ANSWER:
            return self._answer(node)
        return MoreTraits(*self._givens[atom].levels) if atom in self._givens else MoreTraits()

    def operand(self, atom: int, source: int) -> MoreTraits:
        given = self._givens.get(source)
        holder = _overlap(given.owners if given else self._names(source), self._names(atom))
        return MoreTraits(*given.levels if given else ())._replace(holder=holder)

    def misquote(self, atom: int, value: float) -> int:
        """How likely a number from nowhere is to stand in for an unused given.

        1: no given is unused. 2: one is. 3: one is of about its size. 4: one has its unit.
        """
        units = {
            use.quantity.unit
            for use in self._nodes[atom].uses
            if use.quantity and use.quantity.approx == value
        }
        unused = [self._nodes[given] for given in self._unused]
        if any(given.unit and given.unit in units for given in unused):
            return 4
        return 1 + bool(unused) + any(value / 2 <= (given.value or 0) <= value * 2 for given in unused)

    def _names(self, atom: int) -> Set[str]:
        sentence = self._nodes[atom].sentence
        if sentence and self._story.names and atom not in self._named:
            self._named[atom] = {*names_in(sentence.tokens[:60], self._story.names)}
        return self._named.get(atom, frozenset())

    def _question(self) -> MoreTraits:
        unused = [self._givens[atom] for atom in self._unused]
        used = [given for atom, given in self._givens.items() if atom not in self._unused]
        numbers = [self._nodes[atom] for atom in self._givens]
        has_shares = any(node.unit == "%" or (node.result and node.result.parts) for node in numbers)
        has_decimals = any(node.result and node.result.places for node in numbers)
        misgivings = misgivings_of(self._document)
        return MoreTraits(
            request=self._story.request,
            selection=_selection(used, unused),
            uncovered=1 + len(_uncovered(self._story, used)),
            givens=len(numbers),
            given_shapes=1 + has_shares + 2 * has_decimals,
            doubts=1 + misgivings.doubts,
            roundings=1 + min(misgivings.roundings, 2) + 3 * misgivings.is_asked_to_round,
        )

    def _answer(self, answer: Node) -> MoreTraits:
        source = next(answer.sources, 0)
        unit = answer.unit or self._nodes[source].unit
        is_whole = answer.value is not None and answer.value.denominator == 1
        return MoreTraits(
            answer_holder=_overlap(self._names(0), self._names(source)),
            answer_count=1 + is_whole + 2 * (0 if not unit else 1 if unit in DIMENSION else 2),
        )


def _overlap(owners: Set[str], named: Set[str]) -> int:
    """How a number's owners match the people that a step names.

    1: nobody owns it. 2: nobody is named. 3: the same people. 4: some of them. 5: others.
    """
    if not owners or not named:
        return 2 if owners else 1
    return 3 if owners == named else 4 if owners & named else 5


def _selection(used: Sequence[GivenFacts], unused: Sequence[GivenFacts]) -> int:
    """How far the best unused given matches the question better than the used ones do. 1 if all are used."""
    if not used or not unused:
        return 1
    best, matches = max(len(given.matched) for given in unused), [len(given.matched) for given in used]
    return 2 + (best >= min(matches)) + (best > min(matches)) + (best >= max(matches)) + (best > max(matches))


def _uncovered(story: Story, used: Sequence[GivenFacts]) -> Set[str]:
    return story.telling - {word for given in used for word in given.matched}
