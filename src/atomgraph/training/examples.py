"""Labelled solutions to training examples, through the parser and features that also serve."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Set
from enum import IntEnum
from itertools import islice
from random import Random
from typing import NamedTuple

import numpy as np

from atomgraph.checks import Evidence, check
from atomgraph.limits import LimitError
from atomgraph.linking import link
from atomgraph.model.features import Array, Features, encode
from atomgraph.parse import parse
from atomgraph.reasoning import Reasoning
from atomgraph.reference.departure import first_departure, off_route
from atomgraph.reference.routes import written_values
from atomgraph.sample import Solution
from atomgraph.scope import find_obstacle
from atomgraph.training.corruption import corrupt
from atomgraph.training.critiques import objected_step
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


class Basis(IntEnum):
    """What a first-error label rests on."""

    NONE = 0
    ROUTES = 1  # leaving every route that right solutions take
    DISPUTED = 2  # the same, though the critiques name another step
    AGREED = 3  # routes and a critique, or two critiques, or a proof, or the user's own label
    CORRUPTION = 4


class Example(NamedTuple):
    features: Features
    first_error: Array  # [A] whether each atom is in the first wrong step
    strays: Array  # [A] 1 if an atom's value is off every right route, 0 if on one, -1 if unknown
    right: bool
    refuted: bool
    basis: Basis


class Read(NamedTuple):
    reasoning: Reasoning
    evidence: Evidence


def examples_of(question: Question, vocabulary: Mapping[str, int], seed: int) -> list[Example]:
    random = Random(f"{seed} {question.problem}")
    right = _sample(question, True, _MAX_RIGHT, random)
    wrong = _sample(question, False, _MAX_WRONG, random)
    sound = [read.reasoning for _, read in right if not read.evidence.proofs]
    routes = right_routes(sound)
    examples = [_example(read, vocabulary, set(), Basis.NONE, set(), True) for _, read in right]
    for attempt, read in wrong:
        steps, basis = _first_error(attempt, read, routes)
        examples.append(_example(read, vocabulary, steps, basis, routes, False))
    varied = _variations(sound, random)
    examples += [_example(read, vocabulary, set(), Basis.NONE, set(), True) for read in varied]
    for read, step in _corruptions(sound + [read.reasoning for read in varied], random):
        examples.append(_example(read, vocabulary, {step}, Basis.CORRUPTION, set(), False))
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
    return None if find_obstacle(reasoning, evidence, cut_off=False) else Read(reasoning, evidence)


def right_routes(solutions: Sequence[Reasoning]) -> set[float]:
    """Values that right solutions pass through. One solution alone among many may be right by luck."""
    votes = Counter(value for reasoning in solutions for value in written_values(reasoning))
    return {value for value, count in votes.items() if count > (len(solutions) > 9)}


def _first_error(attempt: Attempt, read: Read, routes: Set[float]) -> tuple[set[int], Basis]:
    """The steps that may be the first wrong one."""
    if attempt.first_error is not None and not isinstance(attempt.solution, str):
        return {attempt.first_error}, Basis.AGREED
    document = read.reasoning.document
    steps = [span.of(document.text) for span in document.steps]
    named = [step for critique in attempt.critiques if (step := objected_step(critique, steps)) is not None]
    if not routes:
        return ({*named}, Basis.AGREED) if len(named) > 1 and len({*named}) == 1 else (set(), Basis.NONE)
    step = read.reasoning.nodes[first_departure(read.reasoning, routes)].step or 0
    if read.evidence.proofs and (proved := read.evidence.proofs[0].step or 0) <= step:
        return {proved}, Basis.AGREED
    if step in named or not named:
        return {step}, Basis.AGREED if named else Basis.ROUTES
    # Routes name a step too late far more often than too early: a wrong step can land on a right value.
    return {step, *(other for other in named if other < step)}, Basis.DISPUTED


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
    steps: Set[int],
    basis: Basis,
    routes: Set[float],
    right: bool,
) -> Example | None:
    try:
        features = encode(*read, vocabulary)
    except LimitError:
        return None
    nodes, atoms = read.reasoning.nodes, features.atoms
    first_error = np.array([nodes[atom].step in steps for atom in atoms])
    strays = off_route(read.reasoning, routes)
    known = [(strays[atom] and not right) if atom in strays and (routes or right) else -1 for atom in atoms]
    basis = basis if first_error.any() or basis is Basis.CORRUPTION else Basis.NONE
    return Example(features, first_error, np.array(known, np.int8), right, bool(read.evidence.proofs), basis)
