"""Labelled solutions to training examples, through the parser and features that also serve."""

from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import islice
from random import Random
from typing import NamedTuple

import numpy as np

from atomgraph.checks import Evidence, check
from atomgraph.decide.obstacles import find_obstacle
from atomgraph.decide.reference.departure import off_route
from atomgraph.linking import link
from atomgraph.linking.reasoning import Reasoning
from atomgraph.maths.limits import LimitError
from atomgraph.model.v1.domain import why_abstain
from atomgraph.model.v1.features import Array, Features, encode
from atomgraph.parse import parse
from atomgraph.sample import Solution
from atomgraph.training.corruption import corrupt
from atomgraph.training.labels import first_wrong_steps, is_mislabelled, right_routes
from atomgraph.training.variation import vary

_MAX_RIGHT, _MAX_WRONG = 14, 40  # solutions a question; right ones are many, and much alike
_CORRUPTIONS, _ATTEMPTS = 8, 70
_VARIATIONS = 3


class Attempt(NamedTuple):
    """A labelled solution."""

    solution: Solution
    right: bool
    first_error: int | None = None
    critiques: tuple[str, ...] = ()


class Question(NamedTuple):
    problem: str
    solutions: list[Attempt]


class Example(NamedTuple):
    features: Features
    first_error: Array  # [A] whether each atom is in the first wrong step
    strays: Array  # [A] 1 if an atom's value is off every right route, 0 if on one, -1 if unknown
    right: bool
    refuted: bool
    made_up: bool  # an error, put into a right solution


class Read(NamedTuple):
    reasoning: Reasoning
    evidence: Evidence


def examples_of(question: Question, vocabulary: Mapping[str, int], seed: int) -> list[Example]:
    random = Random(f"{seed} {question.problem}")
    right = _sample(question, True, _MAX_RIGHT, random)
    wrong = _sample(question, False, _MAX_WRONG, random)
    sound = [read.reasoning for _, read in right if not read.evidence.proofs]
    routes, varied = right_routes(sound), _variations(sound, random)
    examples = [_example(read, vocabulary, right=True) for read in (*(read for _, read in right), *varied)]
    for attempt, read in wrong:
        if attempt.first_error is not None and not isinstance(attempt.solution, str):
            examples.append(_example(read, vocabulary, {attempt.first_error}, routes))
        elif not is_mislabelled(read.reasoning, sound):
            steps = first_wrong_steps(*read, routes, attempt.critiques)
            examples.append(_example(read, vocabulary, steps, routes))
    for read, step in _corruptions(sound + [read.reasoning for read in varied], random):
        examples.append(_example(read, vocabulary, {step}, made_up=True))
    return [example for example in examples if example]


def _sample(question: Question, right: bool, most: int, random: Random) -> list[tuple[Attempt, Read]]:
    solutions = [attempt for attempt in question.solutions if attempt.right == right]
    chosen = random.sample(solutions, min(most, len(solutions)))
    return [
        (attempt, read) for attempt in chosen if (read := read_for_model(question.problem, attempt.solution))
    ]


def read_for_model(problem: str, solution: Solution) -> Read | None:
    """None for what the verifier would not show to the model."""
    try:
        reasoning = link(parse(problem, solution))
    except LimitError:
        return None
    evidence = check(reasoning)
    obstacle = find_obstacle(reasoning, evidence, False, why_abstain(reasoning.document.problem))
    return None if obstacle else Read(reasoning, evidence)


def _variations(solutions: Sequence[Reasoning], random: Random) -> list[Read]:
    attempts = (vary(reasoning, random) for reasoning in solutions)
    reads = (read for varied in attempts if varied and (read := read_for_model(*varied)))
    return [*islice((read for read in reads if not read.evidence.proofs), _VARIATIONS)]


def _corruptions(solutions: Sequence[Reasoning], random: Random) -> Iterator[tuple[Read, int]]:
    made: set[tuple[str, object]] = set()
    for _ in range(_ATTEMPTS if solutions else 0):
        corrupted = corrupt(random.choice(solutions), random)
        read = corrupted and read_for_model(corrupted.problem, corrupted.steps)
        if not corrupted or not read or read.evidence.proofs:
            continue
        if (outcome := (corrupted.problem, read.reasoning.nodes[-1].value)) not in made:
            made.add(outcome)
            yield read, corrupted.first_error
        if len(made) == _CORRUPTIONS:
            return


def _example(
    read: Read,
    vocabulary: Mapping[str, int],
    steps: Set[int] = frozenset(),
    routes: Set[float] = frozenset(),
    *,
    right: bool = False,
    made_up: bool = False,
) -> Example | None:
    try:
        features = encode(*read, vocabulary)
    except LimitError:
        return None
    nodes, atoms = read.reasoning.nodes, features.atoms
    first_error = _atoms_in(steps, [nodes[atom].step for atom in atoms])
    strays = off_route(read.reasoning, routes)
    known = [(strays[atom] and not right) if atom in strays and (routes or right) else -1 for atom in atoms]
    return Example(
        features, first_error, np.array(known, np.int8), right, bool(read.evidence.proofs), made_up
    )


def _atoms_in(steps: Set[int], step_of_atom: list[int | None]) -> Array:
    """An error made in words alone first shows in the next step that has an atom."""
    if steps and steps.isdisjoint(step_of_atom):
        steps = {min((step for step in step_of_atom if step and step > max(steps)), default=-1)}
    return np.array([step in steps for step in step_of_atom])
