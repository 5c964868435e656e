"""Fitting the part of a model that judges algebra and competition mathematics."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from random import Random
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp

from atomgraph.decide.obstacles import obstacle_to_judging
from atomgraph.model.features.v1.encoder import Array
from atomgraph.model.features.v2.derivation_measures import Measures, StepMeasures, measure, numbers_in
from atomgraph.model.symbolic_part import SymbolicPart, TopicClassifier
from atomgraph.training.blind import blind_calculations
from atomgraph.training.examples import Attempt, LabelledQuestion, Read, read_solution
from atomgraph.training.retelling import retell
from atomgraph.training.settings import Settings

_BLIND_WEIGHT = 0.03  # of a question's real solutions
_RANKING, _SHRINKAGE = 0.15, 0.003
# Twins are of like length, so the fit cannot see that a long step has more room for an error.
_FITTED_BLAME, _BLAME_FOR_LENGTH = 0.5, 1.5


class MeasuredSolution(NamedTuple):
    measures: Measures
    right: bool
    weight: float  # how many solutions it stands for


class Choice(NamedTuple):
    """Steps, of which the one at `wrong` is wrong."""

    steps: list[StepMeasures]
    wrong: int


class Lessons(NamedTuple):
    """What one question teaches."""

    rows: list[MeasuredSolution]
    choices: list[Choice]


def lessons_of(question: LabelledQuestion, settings: Settings) -> Lessons:
    random = Random(f"{settings.seed} {question.problem}")
    read: list[tuple[Attempt, Read, float]] = []
    for right, most in ((True, settings.most_right), (False, settings.most_wrong)):
        attempts = [attempt for attempt in question.solutions if attempt.right == right]
        for attempt in random.sample(attempts, min(most, len(attempts))):
            if (
                one := read_solution(question.problem, attempt.solution)
            ) and one.reasoning.document.sentences:
                read.append((attempt, one, max(1, len(attempts) / most)))
    rights = [one for attempt, one, _ in read if attempt.right]
    rows = [
        MeasuredSolution(measure(*one).measures, attempt.right, weight)
        for attempt, one, weight in read
        if _is_open(one) and not _is_unfinished(attempt, question)
    ]
    if rows and rights:
        rows += _blind_rows(rights[0], _BLIND_WEIGHT * sum(row.weight for row in rows), random)
    wrongs = [(attempt, one) for attempt, one, _ in read if not attempt.right and not one.evidence.proofs]
    return Lessons(rows, [choice for pair in wrongs for choice in _choices(*pair, rights)])


def _is_open(read: Read) -> bool:
    return not read.evidence.proofs and not obstacle_to_judging(*read, False, "", is_story=False)


def _is_unfinished(attempt: Attempt, question: LabelledQuestion) -> bool:
    """Whether it is one of several that differ only in their last step. Those say nothing of the whole."""
    steps = attempt.solution
    others = (other.solution for other in question.solutions if other.right != attempt.right)
    return not isinstance(steps, str) and any(other[:-1] == steps[:-1] for other in others)


def _blind_rows(right: Read, weight: float, random: Random) -> list[MeasuredSolution]:
    problem = right.reasoning.document.problem
    calculations = blind_calculations(problem, random)
    if not calculations or calculations[-1].value == right.reasoning.nodes[-1].value:
        return []
    blind = read_solution(problem.text, retell(problem, calculations, random))
    return [MeasuredSolution(measure(*blind).measures, False, weight)] if blind and _is_open(blind) else []


def _choices(attempt: Attempt, wrong: Read, rights: Sequence[Read]) -> Iterator[Choice]:
    """The steps among which a wrong solution's error is to be picked.

    They are its last step and a right twin's, which teach nothing about position, or else all its steps.
    """
    steps, lead_in = measure(*wrong).steps, _texts(wrong)[:-1]
    twins = [measure(*right).steps for right in rights if _texts(right)[:-1] == lead_in]
    step = attempt.first_error if attempt.first_error is not None else _departure(wrong, rights)
    if twins and step == len(lead_in):
        yield from (Choice([twin[step], steps[step]], 1) for twin in twins if step in twin and step in steps)
    elif step is not None and step in steps:
        yield Choice([*steps.values()], [*steps].index(step))


def _texts(read: Read) -> list[str]:
    document = read.reasoning.document
    return [step.of(document.text) for step in document.steps]


def _departure(wrong: Read, rights: Sequence[Read]) -> int | None:
    """The first step with a number that neither the problem nor any right solution has."""
    documents = [right.reasoning.document for right in rights]
    known = {n for document in documents for n in numbers_in(f"{document.problem.text} {document.text}")}
    strays = (step for step, text in enumerate(_texts(wrong)) if numbers_in(text) - known)
    return next(strays, None) if len(rights) > 1 else None


def fit_symbolic(lessons: Sequence[Lessons], topic: TopicClassifier) -> SymbolicPart | None:
    """Fit the part, or give None unless there are right and wrong solutions to learn from."""
    rows = [row for lesson in lessons for row in lesson.rows]
    if len({row.right for row in rows}) < 2:
        return None
    bias, *penalties = _fit_verdict(rows, [lesson.rows for lesson in lessons])
    fitted = _fit_blame([choice for lesson in lessons for choice in lesson.choices])
    step_weights = {
        name: round(_FITTED_BLAME * weight + _BLAME_FOR_LENGTH * (name == "length"), 4)
        for name, weight in zip(StepMeasures._fields, fitted, strict=True)
    }
    return SymbolicPart(topic, bias, dict(zip(Measures._fields, penalties, strict=True)), step_weights)


def _fit_verdict(
    rows: Sequence[MeasuredSolution], by_question: Sequence[Sequence[MeasuredSolution]]
) -> list[float]:
    """A logistic fit with no negative penalty. It also ranks within a question, which length cannot."""
    measures, right, weights = (np.array(column) for column in zip(*rows, strict=True))
    pairs = [pair for group in by_question for pair in _pairs(group)]
    gaps, shares = (np.array([pair[index] for pair in pairs]) for index in (0, 1))

    def loss(fitted: Array) -> float:
        logits = fitted[0] - measures @ fitted[1:]
        alone = np.average(np.logaddexp(0, np.where(right, -logits, logits)), weights=weights)
        ranked = np.average(np.logaddexp(0, -gaps @ fitted[1:]), weights=shares) if pairs else 0
        return float(alone + _RANKING * ranked + _SHRINKAGE * (fitted[1:] ** 2).sum())

    return _minimum(loss, [None, *[0] * len(Measures._fields)])


def _pairs(rows: Sequence[MeasuredSolution]) -> list[tuple[Array, float]]:
    """How each wrong solution differs from each right one. Many pairs of one question tell little more."""
    pairs = [(a, b) for a, b in product(rows, rows) if a.right and not b.right]
    return [(np.subtract(b.measures, a.measures), min(b.weight, 1) / len(pairs) ** 0.75) for a, b in pairs]


def _fit_blame(choices: Sequence[Choice]) -> list[float]:
    longest = max((len(choice.steps) for choice in choices), default=1)
    steps = np.zeros((len(choices), longest, len(StepMeasures._fields)))
    padding = np.full(steps.shape[:2], -np.inf)
    for index, choice in enumerate(choices):
        steps[index, : len(choice.steps)], padding[index, : len(choice.steps)] = choice.steps, 0
    wrong = steps[np.arange(len(choices)), np.array([choice.wrong for choice in choices], int)]

    def loss(fitted: Array) -> float:
        surprise = logsumexp(steps @ fitted + padding, axis=1) - wrong @ fitted
        return float(surprise.sum() / max(1, len(choices)) + _SHRINKAGE * (fitted**2).sum())

    return _minimum(loss, [None] * len(StepMeasures._fields))


def _minimum(loss: Callable[[Array], float], least: Sequence[float | None]) -> list[float]:
    found = minimize(loss, np.zeros(len(least)), bounds=[(bound, None) for bound in least])
    return [round(value, 4) for value in found.x.tolist()]
