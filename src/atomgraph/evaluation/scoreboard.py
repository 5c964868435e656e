"""A verifier beside its baselines, on labelled solutions."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from atomgraph.evaluation.bootstrap import Estimate, estimate
from atomgraph.evaluation.judge_curve import JudgeFigures, measure_judge
from atomgraph.evaluation.labelled_rows import Labelled
from atomgraph.evaluation.predictions import Prediction, constant_baseline, length_baseline, measure
from atomgraph.evaluation.selection import chances_of_right_choice
from atomgraph.report import Verdict
from atomgraph.verifier import Verifier

SCHEMA_VERSION = 1


@dataclass(frozen=True)
class Comparison:
    model: str
    threshold: float
    right: int
    wrong: int
    verdicts: dict[str, int]
    methods: dict[str, dict[str, Estimate]]
    problems_with_several: int
    selection: dict[str, Estimate]
    judge: JudgeFigures | None

    def to_dict(self) -> dict[str, Any]:
        def plain(estimates: dict[str, Estimate]) -> dict[str, Any]:
            return {name: figure._asdict() for name, figure in estimates.items()}

        return vars(self) | {
            "methods": {name: plain(figures) for name, figures in self.methods.items()},
            "selection": plain(self.selection),
            "judge": self.judge and self.judge.to_dict(),
            "schema_version": SCHEMA_VERSION,
        }


def compare(
    examples: Sequence[Labelled],
    verifier: Verifier,
    advance: Callable[[int], None] = lambda _: None,
    *,
    consensus: bool = False,
) -> Comparison:
    """Measure the verifier and its baselines. `advance` is told how many solutions have just been done."""
    by_problem = defaultdict(list)
    for example in examples:
        by_problem[" ".join(example.sample.problem.split())].append(example)
    groups = list(by_problem.values())
    examples = [example for group in groups for example in group]
    samples = [example.sample for example in examples]

    # Reports are large, so only one problem's are held at a time.
    together = (r for group in groups for r in verifier.verify_by_problem([e.sample for e in group]))
    judged = together if consensus else verifier.verify_many(samples)
    checked = Verifier(checks_only=True).verify_many(replace(sample, step_scores=None) for sample in samples)
    verdicts = Counter(dict.fromkeys(Verdict, 0))
    ours: list[Prediction] = []
    checks: list[Prediction] = []
    choices, notes = [], []
    for group in groups:
        reports = [next(judged) for _ in group]
        verdicts.update(report.verdict for report in reports)
        ours += map(Prediction.of, reports)
        notes += [report.judge for report in reports]
        checks += (Prediction.of(next(checked)) for _ in group)
        if len(group) > 1:
            choices.append(chances_of_right_choice(reports, [example.right for example in group]))
        advance(len(group))

    methods = {
        "atomgraph": ours,
        "checks_only": checks,
        "length_only": length_baseline(examples),
        "constant": constant_baseline(examples),
    }
    problems = [number for number, group in enumerate(groups) for _ in group]
    right = sum(example.right for example in examples)
    return Comparison(
        model=verifier.model_id,
        threshold=verifier.threshold,
        right=right,
        wrong=len(examples) - right,
        verdicts={verdict.value: count for verdict, count in verdicts.items()},
        methods={name: measure(examples, predictions, problems) for name, predictions in methods.items()},
        problems_with_several=len(choices),
        selection=_means(choices) if choices else {},
        judge=measure_judge(examples, ours, notes),
    )


def _means(choices: Sequence[dict[str, float]]) -> dict[str, Estimate]:
    columns = {name: np.array([choice[name] for choice in choices]) for name in choices[0]}
    return estimate(
        lambda rows: {name: float(column[rows].mean()) for name, column in columns.items()},
        range(len(choices)),
    )
