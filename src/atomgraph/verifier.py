"""The one path from text to report, which every front end takes."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from os import PathLike
from pathlib import Path
from typing import Any

from atomgraph import verdicts
from atomgraph.checks import Evidence, check
from atomgraph.checks.dependencies import check_dependencies
from atomgraph.errors import InputError
from atomgraph.limits import LimitError
from atomgraph.linking import link
from atomgraph.model.bundle import DEFAULT_MODEL, Manifest
from atomgraph.model.judge import Judgement, load_judge
from atomgraph.parse import parse, solution_text
from atomgraph.reasoning import Reasoning
from atomgraph.reference.decision import reconsider
from atomgraph.report import Report, Verdict
from atomgraph.rerank import Ranking, rank
from atomgraph.sample import Sample, Solution
from atomgraph.scope import Obstacle, find_obstacle

_CHECKS_ONLY = Manifest(name="checks-only", architecture="none", feature_version=0)


class Verifier:
    """Verifies solutions. One instance may be shared between threads, and it pickles.

    Args:
        model: A folder from `atomgraph train` or `atomgraph calibrate`. The default ships in the package.
        threshold: A score below this is `suspect`. The default is the model's own.
        threads: For the network, on one solution. It is small, so processes pay better than threads.
        checks_only: Load no model. Whatever is not refuted or unchecked is `consistent`, with a score of 0.5.
    """

    def __init__(
        self,
        model: str | PathLike[str] | None = None,
        *,
        threshold: float | None = None,
        threads: int = 1,
        checks_only: bool = False,
    ) -> None:
        if threshold is not None and not 0 <= threshold <= 1:
            raise InputError(f"The threshold must be from 0 to 1, not {threshold}.")
        if threads < 1:
            raise InputError(f"The number of threads must be at least 1, not {threads}.")
        folder = DEFAULT_MODEL if model is None else Path(model).absolute()
        self._manifest = _CHECKS_ONLY if checks_only else Manifest.load(folder)
        self._judge = None if checks_only else load_judge(folder, self._manifest, threads)
        self._arguments = (None if model is None else folder, threads, checks_only)
        self.threshold = self._manifest.threshold if threshold is None else threshold
        self.model_id = self._manifest.name if checks_only else self._manifest.id

    def __reduce__(self) -> tuple[Any, ...]:
        model, threads, checks_only = self._arguments
        return partial(
            type(self), model, threshold=self.threshold, threads=threads, checks_only=checks_only
        ), ()

    def verify(
        self,
        problem: str,
        solution: Solution,
        *,
        reference: Solution | None = None,
        dependencies: Sequence[Sequence[int]] | None = None,
        cut_off: bool = False,
    ) -> Report:
        """Verify text, or a list of steps whose indices are kept. `Sample` explains the options."""
        return self._verify(
            Sample(problem, solution, reference=reference, dependencies=dependencies, cut_off=cut_off)
        )

    def verify_many(self, samples: Iterable[Sample | tuple[str, Solution]]) -> Iterator[Report]:
        """Verify (problem, solution) pairs or `Sample`s, lazily and in order."""
        return (self._verify(_as_sample(item)) for item in samples)

    def rerank(self, problem: str, solutions: Iterable[Solution]) -> Ranking:
        """Choose among several solutions of one problem."""
        if isinstance(solutions, str):
            raise InputError("rerank takes a list of solutions, not one text.")
        return rank([self.verify(problem, solution) for solution in solutions])

    def _verify(self, sample: Sample) -> Report:
        try:
            reasoning = link(parse(sample.problem, sample.solution))
            reference = None if sample.reference is None else link(parse(sample.problem, sample.reference))
        except LimitError as error:
            return Report(
                verdict=Verdict.UNCHECKED,
                score=0.0,
                reason=str(error),
                problem=sample.problem,
                solution=solution_text(sample.solution),
                model=self.model_id,
            )
        evidence = check(reasoning)
        if sample.dependencies is not None:
            missing = check_dependencies(reasoning, sample.dependencies)
            evidence = replace(
                evidence, proofs=tuple(sorted((*evidence.proofs, *missing), key=lambda f: f.span))
            )
        obstacle = find_obstacle(reasoning, evidence, sample.cut_off)
        judgement = None
        if not obstacle:
            judgement, obstacle = self._ask_model(reasoning, evidence)
        score = self._manifest.score(judgement.logit) if judgement else 0.5
        decision = verdicts.decide(reasoning, evidence, obstacle, judgement, score, self.threshold)
        if reference and not sample.cut_off:
            decision = reconsider(decision, reasoning, judgement, reference)
        return verdicts.write_report(reasoning, evidence, judgement, decision, self.model_id)

    def _ask_model(
        self, reasoning: Reasoning, evidence: Evidence
    ) -> tuple[Judgement | None, Obstacle | None]:
        try:
            return self._judge.judge(reasoning, evidence) if self._judge else None, None
        except LimitError as error:
            return None, Obstacle(str(error))


def _as_sample(item: Sample | tuple[str, Solution]) -> Sample:
    match item:
        case Sample():
            return item
        case (problem, solution):
            return Sample(problem, solution)
    raise InputError(f"Each item must be a (problem, solution) pair or a Sample, not {type(item).__name__}.")


@cache
def _default_verifier() -> Verifier:
    return Verifier()


def verify(
    problem: str,
    solution: Solution,
    *,
    reference: Solution | None = None,
    dependencies: Sequence[Sequence[int]] | None = None,
    cut_off: bool = False,
) -> Report:
    """Verify one solution with the model that ships in the package. See `Verifier.verify`."""
    return _default_verifier().verify(
        problem, solution, reference=reference, dependencies=dependencies, cut_off=cut_off
    )
