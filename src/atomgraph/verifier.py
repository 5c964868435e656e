"""The one path from text to report, which every front end takes."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import islice
from os import PathLike
from typing import Any, NamedTuple

from atomgraph.checks.evidence import Evidence
from atomgraph.checks.premises import check_dependencies
from atomgraph.checks.run import check
from atomgraph.checks.traces import with_thinking_checked
from atomgraph.decide.consensus.group_verdict import MAX_GROUP, Consensus
from atomgraph.decide.consulting import Consultant
from atomgraph.decide.decision import UNDECIDED, Decision, decide
from atomgraph.decide.obstacles import NO_OPINION, Obstacle, find_obstacle
from atomgraph.decide.reference.reading import read_reference
from atomgraph.decide.reference.verdict import reconsider
from atomgraph.decide.reporting import write_report
from atomgraph.errors import InputError
from atomgraph.graph import Graph
from atomgraph.judges import Budget, StepJudge
from atomgraph.judges.fit import FIT_FILE, JudgeFit
from atomgraph.linking.linker import link
from atomgraph.linking.reasoning import Reasoning
from atomgraph.maths.limits import LimitError
from atomgraph.model.bundle import DEFAULT_MODEL, Manifest
from atomgraph.model.loading import Judgement, load_model
from atomgraph.model.names import RETIRED_THRESHOLDS, find_model
from atomgraph.parse.document import Document
from atomgraph.parse.reader import parse_all, solution_text, unread
from atomgraph.report import Report
from atomgraph.rerank import Ranking, rank
from atomgraph.sample import Sample, Solution, checked_scores

_CHECKS_ONLY = Manifest(name="checks-only", architecture="none", feature_version=0)
_BATCH_SAMPLES, _BATCH_CHARACTERS = 32, 40_000


class _Parsed(NamedTuple):
    document: Document
    refusal: Obstacle | None = None


class _Case(NamedTuple):
    sample: Sample
    reasoning: Reasoning
    evidence: Evidence
    obstacle: Obstacle | None
    judgement: Judgement | None = None
    decision: Decision = UNDECIDED


class Verifier:
    """Verifies solutions. One instance may be shared between threads, and it pickles.

    Args:
        model: A folder from `atomgraph train` or `atomgraph calibrate`, or the shipped model's name.
        threshold: A score below this is `suspect`. The default is the model's own.
        threads: For the network, on one solution. It is small, so processes pay better than threads.
        checks_only: Load no model. Whatever is not refuted or unchecked is `consistent`, with a score of 0.5.
        graphs: Without them, reports have an empty `graph`, and come a little sooner.
        judge: Is asked about the solutions that are not settled, and shares their verdict.
        budget: Which solutions the judge is asked about, how many, and how many at once.
    """

    def __init__(
        self,
        model: str | PathLike[str] | None = None,
        *,
        threshold: float | None = None,
        threads: int = 1,
        checks_only: bool = False,
        graphs: bool = True,
        judge: StepJudge | None = None,
        budget: Budget = Budget(),  # noqa: B008 (it is frozen)
    ) -> None:
        if threshold is not None and not 0 <= threshold <= 1:
            raise InputError(f"The threshold must be from 0 to 1, not {threshold}.")
        if threads < 1:
            raise InputError(f"The number of threads must be at least 1, not {threads}.")
        self._source = None if checks_only else find_model(model)
        folder = self._source or DEFAULT_MODEL
        self._manifest = _CHECKS_ONLY if checks_only else Manifest.load(folder)
        self._model = None if checks_only else load_model(folder, self._manifest, threads)
        self._options: dict[str, Any] = {
            "threshold": threshold,
            "threads": threads,
            "checks_only": checks_only,
            "graphs": graphs,
            "judge": judge,
            "budget": budget,
        }
        fit = JudgeFit.load(folder) if FIT_FILE in self._manifest.files else None
        self._consultant = Consultant(judge, budget, fit)
        self.judge, self.budget = judge, budget
        self.threshold = self._manifest.threshold if threshold is None else threshold
        self.model_id = self._manifest.name if checks_only else self._manifest.id

    def __reduce__(self) -> tuple[Any, ...]:
        options: dict[str, Any] = {**self._options, "threshold": self.threshold}
        return partial(type(self), self._source, **options), ()

    def _succeeds(self, model_id: str, threshold: float) -> bool:
        """Whether the same arguments gave that model and threshold when another model was shipped."""
        if self._source or not self._model or model_id not in RETIRED_THRESHOLDS:
            return False
        chosen: float | None = self._options["threshold"]
        return threshold == (RETIRED_THRESHOLDS[model_id] if chosen is None else chosen)

    def _with(self, **options: Any) -> "Verifier":
        """The same but for `options`."""
        other = type(self)(self._source, **self._options | options)
        other.threshold = self.threshold
        return other

    def verify(
        self,
        problem: str,
        solution: Solution,
        *,
        reference: Solution | None = None,
        dependencies: Sequence[Sequence[int]] | None = None,
        cut_off: bool = False,
        thinking_open: bool = False,
    ) -> Report:
        """Verify text, or a list of steps whose indices are kept. `Sample` explains the options."""
        sample = Sample(
            problem,
            solution,
            reference=reference,
            dependencies=dependencies,
            cut_off=cut_off,
            thinking_open=thinking_open,
        )
        return self._verify([sample])[0]

    def verify_many(self, samples: Iterable[Sample | tuple[str, Solution]]) -> Iterator[Report]:
        """Verify (problem, solution) pairs or `Sample`s, lazily and in order."""
        for batch in _batches(samples, self._consultant.group_rows):
            yield from self._verify(batch)

    def verify_group(self, problem: str, solutions: Iterable[Solution | Sample]) -> list[Report]:
        """Verify the solutions of one problem, each with the help of the others, in whatever order."""
        samples = _as_group(problem, solutions)
        return self._verify_groups(samples, [[*range(len(samples))]])

    def verify_by_problem(self, samples: Sequence[Sample]) -> list[Report]:
        """As `verify_group`, for samples of several problems. One with no problem stands alone."""
        groups = defaultdict(list)
        for index, sample in enumerate(samples):
            groups[" ".join(sample.problem.split()) or index].append(index)
        return self._verify_groups([*samples], groups.values())

    def rerank(self, problem: str, solutions: Iterable[Solution]) -> Ranking:
        """Choose among several solutions of one problem."""
        if isinstance(solutions, str):
            raise InputError("rerank takes a list of solutions, not one text.")
        return rank([*self.verify_many((problem, solution) for solution in solutions)])

    def _verify(self, samples: list[Sample]) -> list[Report]:
        return self._conclude(self._decide_alone(samples))

    def _verify_groups(self, samples: list[Sample], groups: Collection[list[int]]) -> list[Report]:
        if any(len(group) > MAX_GROUP for group in groups):
            raise InputError(f"A group may have at most {MAX_GROUP:,} solutions.")
        cases, supports = self._decide_alone(samples), {}
        for group in groups:
            members = [cases[index] for index in group]
            consensus = Consensus(
                members,
                [self._report(case, case.decision, has_graph=True) for case in members],
                self.threshold,
            )
            for place, index in enumerate(group):
                cases[index] = cases[index]._replace(decision=consensus.decide(place))
                supports[index] = consensus.support(place)
        return [
            replace(report, support=supports[index]) for index, report in enumerate(self._conclude(cases))
        ]

    def _decide_alone(self, samples: list[Sample]) -> list[_Case]:
        # Samples are independent. Taking them a stage at a time only keeps each stage in the CPU's cache.
        parsed = _parse(samples)
        linked = [link(each.document) for each in parsed]
        cases = [*map(self._examine, samples, parsed, linked)]
        return [*map(self._decide, self._ask_model(cases))]

    def _conclude(self, cases: list[_Case]) -> list[Report]:
        cases = [*map(_compare_with_reference, cases)]
        report = partial(self._report, has_graph=self._options["graphs"])
        return [*map(report, cases, self._consultant.consult(cases, self.threshold))]

    def _examine(self, sample: Sample, parsed: _Parsed, reasoning: Reasoning) -> _Case:
        evidence = with_thinking_checked(reasoning, check(reasoning))
        if sample.dependencies is not None and not parsed.refusal:
            proofs = (*evidence.proofs, *check_dependencies(reasoning, sample.dependencies))
            evidence = replace(evidence, proofs=tuple(sorted(proofs, key=lambda finding: finding.span)))
        if sample.step_scores is not None and not parsed.refusal:
            checked_scores("step_scores", sample.step_scores, len(parsed.document.steps))
        if sample.cut_off:
            evidence = replace(evidence, is_whole=False, law="")
        obstacle = parsed.refusal or find_obstacle(reasoning, evidence, sample.cut_off, self._model)
        return _Case(sample, reasoning, evidence, obstacle)

    def _ask_model(self, cases: list[_Case]) -> list[_Case]:
        if not self._model:
            return cases
        cases, prepared = [*cases], {}
        for index, case in enumerate(cases):
            try:
                is_judged = not case.obstacle and not case.reasoning.rests_on_code  # no model knows code
                if is_judged and not self._model.why_abstain(case.reasoning.document.problem):
                    prepared[index] = self._model.prepare(case.reasoning, case.evidence)
            except LimitError as error:
                cases[index] = case._replace(obstacle=Obstacle(str(error)))
        judgements = dict(zip(prepared, self._model.judge([*prepared.values()]), strict=True))
        return [case._replace(judgement=judgements.get(index)) for index, case in enumerate(cases)]

    def _decide(self, case: _Case) -> _Case:
        score = self._manifest.score(case.judgement.logit) if case.judgement else NO_OPINION
        decision = decide(case.reasoning, case.evidence, case.obstacle, case.judgement, score, self.threshold)
        return case._replace(decision=decision)

    def _report(self, case: _Case, decision: Decision, *, has_graph: bool) -> Report:
        attention = case.judgement.attention if case.judgement else {}
        graph = case.reasoning.graph_with(attention) if has_graph else Graph()
        return write_report(case.reasoning, case.evidence, case.judgement, decision, graph, self.model_id)


def _compare_with_reference(case: _Case) -> _Case:
    if case.sample.reference is None or case.sample.cut_off:
        return case
    reference = read_reference(case.sample.problem, case.sample.reference)
    return case._replace(decision=reconsider(case.decision, case.reasoning, case.judgement, reference))


def _parse(samples: list[Sample]) -> list[_Parsed]:
    try:
        return [*map(_Parsed, parse_all(samples))]
    except LimitError as error:
        if len(samples) > 1:  # find those at fault
            return [parsed for sample in samples for parsed in _parse([sample])]
        return [_Parsed(unread(samples[0].problem, samples[0].solution), refusal=Obstacle(str(error)))]


def _batches(samples: Iterable[Sample | tuple[str, Solution]], least: int) -> Iterator[list[Sample]]:
    """Full ones are quickest. Those of a stream start at `least` and grow, so its first reports come soon."""
    batch, characters = list[Sample](), 0
    size = max(least, _BATCH_SAMPLES) if isinstance(samples, Sequence) else least
    for sample in map(_as_sample, samples):
        batch.append(sample)
        characters += len(sample.problem) + len(solution_text(sample.solution))
        if len(batch) == size or characters > least * _BATCH_CHARACTERS:
            yield batch
            batch, characters, size = [], 0, max(least, min(4 * size, _BATCH_SAMPLES))
    if batch:
        yield batch


def _as_sample(item: Sample | tuple[str, Solution]) -> Sample:
    match item:
        case Sample():
            return item
        case (problem, solution):
            return Sample(problem, solution)
    raise InputError(f"Each item must be a (problem, solution) pair or a Sample, not {type(item).__name__}.")


def _as_group(problem: str, solutions: Iterable[Solution | Sample]) -> list[Sample]:
    if isinstance(solutions, str) or not isinstance(solutions, Iterable):
        raise InputError(f"verify_group takes a list of solutions, not {type(solutions).__name__}.")
    samples = [s if isinstance(s, Sample) else Sample(problem, s) for s in islice(solutions, MAX_GROUP + 1)]
    for number, sample in enumerate(samples, 1):
        if sample.problem.split() != str(problem).split():
            raise InputError(f"Sample {number} of the group is of another problem.")
    return samples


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
    thinking_open: bool = False,
) -> Report:
    """Verify one solution with the model that ships in the package. See `Verifier.verify`."""
    return _default_verifier().verify(
        problem,
        solution,
        reference=reference,
        dependencies=dependencies,
        cut_off=cut_off,
        thinking_open=thinking_open,
    )
