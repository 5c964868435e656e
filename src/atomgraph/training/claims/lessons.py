"""What one question teaches the network of claims: its solutions as graphs, with their labels."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import replace
from enum import IntEnum
from random import Random
from typing import NamedTuple

import numpy as np

from atomgraph.checks.evidence import Evidence
from atomgraph.decide.obstacles import obstacle_to_judging
from atomgraph.model.features.v1.encoder import Array
from atomgraph.model.features.v3.claim_graph import ClaimGraph, graph_of
from atomgraph.model.features.v3.pieces import Piece, numbers_in, pieces_of
from atomgraph.sample import Solution
from atomgraph.training.claims.shams import altered, sham_solutions
from atomgraph.training.examples import Attempt, LabelledQuestion, Read, read_solution
from atomgraph.training.settings import Settings

_FEWEST_ROUTES = 2  # right solutions, from which to tell that a number is on none


class Source(IntEnum):
    """Where a lesson's labels come from. Checkpoints store these numbers."""

    ANSWER = 0  # the final answer is right or wrong, and no step is named
    ROUTES = 1  # the step is where it first leaves the right solutions
    PEOPLE = 2
    PROOF = 3  # which the network is not shown
    TWIN = 4  # one of two unfinished solutions that differ in their last step
    SHAM = 5  # blind, canned or idle working
    ALTERED = 6  # a right solution, with a result changed from some step on


class Lesson(NamedTuple):
    graph: ClaimGraph
    blamed: Array  # [N] whether each node may hold the first error
    right: bool
    source: Source
    generator: str = ""


def lessons_of(task: tuple[LabelledQuestion, Solution], settings: Settings) -> list[Lesson]:
    """`task` is a question, and a right solution of some other one."""
    question, canned = task
    random = Random(f"{settings.seed} {question.problem}")
    attempts = random.sample(question.solutions, min(settings.most_solutions, len(question.solutions)))
    reads = [(one, read) for one in attempts if (read := read_solution(question.problem, one.solution))]
    return [*real_lessons(reads, settings, random), *made_up_lessons(reads, canned, settings, random)]


def real_lessons(
    reads: Sequence[tuple[Attempt, Read]], settings: Settings, random: Random
) -> Iterator[Lesson]:
    rights = [read.reasoning.document.glossed.text for attempt, read in reads if attempt.right]
    routes = set().union(*map(numbers_in, rights)) if len(rights) >= _FEWEST_ROUTES else None
    for attempt, (reasoning, evidence) in reads:
        is_twin = any(_are_twins(attempt, other) for other, _ in reads)
        # A refuted solution with the right answer has no trustworthy label.
        if (attempt.right and evidence.proofs) or not (is_twin or is_judged(Read(reasoning, evidence))):
            continue
        shown = _with_some_hidden(evidence, settings.hidden_outcomes, random)
        pieces = pieces_of(reasoning, shown)
        source, blamed = (Source.TWIN, []) if is_twin else _first_error(attempt, evidence, pieces, routes)
        graph = graph_of(pieces, reasoning, shown)
        yield Lesson(graph, _marked(pieces, blamed), attempt.right, source, attempt.generator)


def made_up_lessons(
    reads: Sequence[tuple[Attempt, Read]], canned: Solution, settings: Settings, random: Random
) -> Iterator[Lesson]:
    sound = [
        read for attempt, read in reads if attempt.right and not read.evidence.proofs and is_judged(read)
    ]
    if not sound:
        return
    right = random.choice(sound)
    problem = right.reasoning.document.problem.as_given
    for solution in sham_solutions(right.reasoning, canned, settings.shams, random):
        if (read := read_solution(problem, solution)) and not read.evidence.proofs and is_judged(read):
            pieces = pieces_of(*read)
            yield Lesson(graph_of(pieces, *read), _marked(pieces, []), False, Source.SHAM)
    change = altered(*right, random) if random.random() < settings.alterations else None
    if change and (read := read_solution(problem, change.solution)) and is_judged(read):
        pieces = pieces_of(*read)
        blamed = [piece for piece in pieces if change.number in piece.new_numbers]
        if blamed and all(proof.step == blamed[0].step for proof in read.evidence.proofs):
            yield Lesson(graph_of(pieces, *read), _marked(pieces, blamed), False, Source.ALTERED)


def is_judged(read: Read) -> bool:
    """Whether the verifier would show it to the network."""
    return not read.reasoning.rests_on_code and not obstacle_to_judging(*read, False, "", is_story=False)


def without_twins(question: LabelledQuestion) -> LabelledQuestion:
    attempts = question.solutions
    whole = [one for one in attempts if not any(_are_twins(one, other) for other in attempts)]
    return question._replace(solutions=whole)


def _are_twins(one: Attempt, other: Attempt) -> bool:
    """Those say nothing of the whole, or of where in it errors fall."""
    steps = one.solution
    is_last_step = len(steps) - 1 in (one.first_error, other.first_error)
    return (
        not isinstance(steps, str)
        and is_last_step
        and one.right != other.right
        and other.solution[:-1] == steps[:-1]
    )


def _with_some_hidden(evidence: Evidence, share: float, random: Random) -> Evidence:
    """A false claim is shown as open. So are some true ones, or open arithmetic would give the error away."""
    claims = (
        claim._replace(outcome=None) if claim.is_settled and random.random() < share else claim
        for claim in evidence.claims
    )
    return replace(evidence, claims=tuple(claims))


def _first_error(
    attempt: Attempt, evidence: Evidence, pieces: Sequence[Piece], routes: Set[str] | None
) -> tuple[Source, Sequence[Piece]]:
    if attempt.right:
        return Source.ANSWER, []
    if attempt.first_error is not None and not isinstance(attempt.solution, str):
        labelled = [piece for piece in pieces if piece.step == attempt.first_error]
        return Source.PROOF if evidence.proofs else Source.PEOPLE, labelled
    if evidence.proofs:
        return Source.PROOF, [piece for piece in pieces if piece.step == evidence.proofs[0].step]
    for index, piece in enumerate(pieces if routes is not None else ()):
        if piece.users and piece.new_numbers - (routes or set()):
            # A wrong value often shows a line after the wrong idea.
            return Source.ROUTES, pieces[max(1, index - 1) : index + 1]
    return Source.ANSWER, []


def _marked(pieces: Sequence[Piece], chosen: Sequence[Piece]) -> Array:
    return np.array([piece in chosen for piece in pieces])
