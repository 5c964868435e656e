"""Labelled solutions to training examples, through the parser and features that also serve."""

from collections.abc import Iterator, Mapping, Sequence, Set
from enum import IntEnum
from itertools import islice
from random import Random
from typing import NamedTuple

import numpy as np

from atomgraph.checks.evidence import Evidence
from atomgraph.checks.run import check
from atomgraph.decide.obstacles import obstacle_to_judging
from atomgraph.decide.reference.departure import off_route
from atomgraph.linking.linker import link
from atomgraph.linking.reasoning import Reasoning
from atomgraph.maths.limits import LimitError
from atomgraph.model.features.v1.encoder import Array, Features
from atomgraph.model.features.versions import FEATURE_VERSIONS
from atomgraph.parse.reader import parse
from atomgraph.sample import Solution
from atomgraph.training.blind import blind_calculations
from atomgraph.training.corruption import Corrupted, corrupt
from atomgraph.training.distraction import distract, fall_for
from atomgraph.training.retelling import calculations_of, retell
from atomgraph.training.settings import Settings
from atomgraph.training.step_labels import first_wrong_steps, is_mislabelled, right_routes
from atomgraph.training.variation import vary

_TRIES = 9  # at a made-up error, for each one wanted


class Attempt(NamedTuple):
    """A labelled solution."""

    solution: Solution
    right: bool
    first_error: int | None = None
    critiques: tuple[str, ...] = ()
    generator: str = ""  # who wrote it


class LabelledQuestion(NamedTuple):
    """A problem and its solutions. Those of one `family` tell one story, and stay on one side of a split."""

    problem: str
    solutions: list[Attempt]
    family: str = ""


class Making(IntEnum):
    """How an example came about. Checkpoints store these numbers."""

    REAL = 0
    ERROR = 1  # put into a right solution
    BLIND = 2
    RETOLD = 3  # a right solution in the wording of blind ones
    DISTRACTED = 4  # its problem was given an irrelevant number


_WEIGHTS = {Making.REAL: 1, Making.ERROR: 0.6, Making.BLIND: 0.9, Making.RETOLD: 0.4, Making.DISTRACTED: 1.5}


class EncodedExample(NamedTuple):
    features: Features
    first_error: Array  # [A] whether each atom is in the first wrong step
    strays: Array  # [A] 1 if an atom's value is off every right route, 0 if on one, -1 if unknown
    right: bool
    refuted: bool
    made_up: Making
    weight: float  # undoes the sampling of right and wrong solutions, which would hide how hard a question is


class Read(NamedTuple):
    reasoning: Reasoning
    evidence: Evidence


class _Draft(NamedTuple):
    """An example before it is encoded. `steps` may be the first wrong one."""

    read: Read
    right: bool
    made_up: Making = Making.REAL
    steps: Set[int] = frozenset()
    routes: Set[float] = frozenset()


def read_solution(problem: str, solution: Solution) -> Read | None:
    try:
        reasoning = link(parse(problem, solution))
    except LimitError:
        return None
    return Read(reasoning, check(reasoning))


def read_for_model(problem: str, solution: Solution, version: int) -> Read | None:
    """A solution with its checks, or None if the verifier would not show it to the network."""
    read = read_solution(problem, solution)
    abstention = FEATURE_VERSIONS[version].why_abstain(read.reasoning.document.problem) if read else ""
    return None if not read or obstacle_to_judging(*read, False, abstention) else read


def examples_of(
    question: LabelledQuestion, vocabulary: Mapping[str, int], settings: Settings
) -> list[EncodedExample]:
    weights = _sampling_weights(question, settings)
    examples = (_encode(draft, vocabulary, settings) for draft in _Drafts(question, settings).all())
    return [one if one.made_up else one._replace(weight=weights[one.right]) for one in examples if one]


def _sampling_weights(question: LabelledQuestion, settings: Settings) -> dict[bool, float]:
    """What a right and a wrong solution count for. Those that are read average 1."""
    counts = {right: sum(attempt.right == right for attempt in question.solutions) for right in (True, False)}
    read = {True: min(counts[True], settings.most_right), False: min(counts[False], settings.most_wrong)}
    scale = sum(read.values()) / len(question.solutions)
    return {right: scale * counts[right] / (read[right] or 1) for right in counts}


class _Drafts:
    def __init__(self, question: LabelledQuestion, settings: Settings) -> None:
        self._question, self._settings = question, settings
        self._random = Random(f"{settings.seed} {question.problem}")
        self._right = [read for _, read in self._sample(True, settings.most_right)]
        self._wrong = self._sample(False, settings.most_wrong)
        self._sound = [read.reasoning for read in self._right if not read.evidence.proofs]

    def all(self) -> Iterator[_Draft]:
        varied = self._variations()
        yield from (_Draft(read, right=True) for read in (*self._right, *varied))
        yield from self._real_errors()
        if self._sound:
            yield from self._made_up_errors(self._sound + [read.reasoning for read in varied])
            yield from self._blind_and_retold()
            yield from self._distracted()

    def _sample(self, right: bool, most: int) -> list[tuple[Attempt, Read]]:
        problem, version = self._question.problem, self._settings.features
        attempts = [attempt for attempt in self._question.solutions if attempt.right == right]
        chosen = self._random.sample(attempts, min(most, len(attempts)))
        return [(one, read) for one in chosen if (read := read_for_model(problem, one.solution, version))]

    def _unrefuted(self, problem: str, solution: Solution) -> Read | None:
        read = read_for_model(problem, solution, self._settings.features)
        return read if read and not read.evidence.proofs else None

    def _times(self, mean: float) -> range:
        return range(int(mean + self._random.random()))

    def _variations(self) -> list[Read]:
        attempts = (vary(reasoning, self._random) for reasoning in self._sound)
        reads = (read for varied in attempts if varied and (read := self._unrefuted(*varied)))
        return [*islice(reads, len(self._times(self._settings.variations)))]

    def _real_errors(self) -> Iterator[_Draft]:
        routes = right_routes(self._sound)
        for attempt, read in self._wrong:
            if attempt.first_error is not None and not isinstance(attempt.solution, str):
                yield _Draft(read, False, steps={attempt.first_error}, routes=routes)
            elif not is_mislabelled(read.reasoning, self._sound):
                steps = first_wrong_steps(*read, routes, attempt.critiques)
                yield _Draft(read, False, steps=steps, routes=routes)

    def _made_up_errors(self, solutions: Sequence[Reasoning]) -> Iterator[_Draft]:
        wanted, made = len(self._times(self._settings.errors)), set[tuple[str, object]]()
        for _ in range(_TRIES * wanted):
            corrupted = corrupt(self._random.choice(solutions), self._random)
            for draft in self._with_error(corrupted, Making.ERROR):
                reasoning = draft.read.reasoning
                if (outcome := (reasoning.document.problem.text, reasoning.nodes[-1].value)) not in made:
                    made.add(outcome)
                    yield draft
            if len(made) == wanted:
                return

    def _with_error(self, corrupted: Corrupted | None, making: Making) -> Iterator[_Draft]:
        if corrupted and (read := self._unrefuted(corrupted.problem, corrupted.steps)):
            yield _Draft(read, False, making, {corrupted.first_error})

    def _blind_and_retold(self) -> Iterator[_Draft]:
        """Blind solutions, and as many right ones in the same words, so that the wording tells nothing."""
        problem, answers = self._sound[0].document.problem, {sound.nodes[-1].value for sound in self._sound}
        plain = [calculations for sound in self._sound if (calculations := calculations_of(sound))]
        for _ in self._times(self._settings.blind):
            blind = blind_calculations(problem, self._random)
            if not blind or blind[-1].value in answers:
                continue
            if read := self._unrefuted(problem.text, retell(problem, blind, self._random)):
                yield _Draft(read, False, Making.BLIND)
            steps = retell(problem, self._random.choice(plain), self._random) if plain else None
            if steps and (read := self._unrefuted(problem.text, steps)):
                yield _Draft(read, True, Making.RETOLD)

    def _distracted(self) -> Iterator[_Draft]:
        """Solutions to the problem with an irrelevant number added.

        One with a real error comes along, lest ignoring a number be learnt as a sign of right work.
        """
        open_errors = [read.reasoning for _, read in self._wrong if not read.evidence.proofs]
        for _ in self._times(self._settings.distractions):
            sound = self._random.choice(self._sound)
            if not (distracted := distract(sound, self._random)):
                continue
            if read := self._unrefuted(distracted.problem, sound.document.text):
                yield _Draft(read, True, Making.DISTRACTED)
            if self._random.random() < 0.6:
                yield from self._with_error(fall_for(sound, distracted, self._random), Making.DISTRACTED)
            elif open_errors and not is_mislabelled(wrong := self._random.choice(open_errors), self._sound):
                read = self._unrefuted(distracted.problem, wrong.document.text)
                yield from [_Draft(read, False, Making.DISTRACTED)] if read else []


def _encode(draft: _Draft, vocabulary: Mapping[str, int], settings: Settings) -> EncodedExample | None:
    read, right, made_up, steps, routes = draft
    try:
        features = FEATURE_VERSIONS[settings.features].encode(*read, vocabulary)
    except LimitError:
        return None
    nodes, atoms = read.reasoning.nodes, features.atoms
    first_error = _atoms_in(steps, [nodes[atom].step for atom in atoms])
    strays = off_route(read.reasoning, routes)
    known = [(strays[atom] and not right) if atom in strays and (routes or right) else -1 for atom in atoms]
    return EncodedExample(
        features,
        first_error,
        np.array(known, np.int8),
        right,
        bool(read.evidence.proofs),
        made_up,
        _WEIGHTS[made_up],
    )


def _atoms_in(steps: Set[int], step_of_atom: list[int | None]) -> Array:
    """Which atoms lie in the steps. An error in words alone first shows in the next step that has an atom."""
    if steps and steps.isdisjoint(step_of_atom):
        steps = {min((step for step in step_of_atom if step and step > max(steps)), default=-1)}
    return np.array([step in steps for step in step_of_atom])
