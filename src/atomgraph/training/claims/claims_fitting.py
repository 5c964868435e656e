"""From questions to the files of the part for claims. Each stage is kept, so a stopped run goes on."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from atomgraph.evaluation.calibration import fit_platt
from atomgraph.judges.fit import log_odds
from atomgraph.model.bundle import Manifest
from atomgraph.model.claims_part import CLAIM_NETWORK, CLAIM_TREES, ClaimsPart, ClaimsRecord, claim_inputs
from atomgraph.model.features.v3.claim_graph import ClaimGraph
from atomgraph.model.topic import TopicClassifier
from atomgraph.training.claims.claim_network import ClaimNetwork
from atomgraph.training.claims.lessons import Source, is_judged, lessons_of, without_twins
from atomgraph.training.claims.syllabus import Syllabus
from atomgraph.training.claims.teaching import grow_trees, teach
from atomgraph.training.corpus import Progress, read_each
from atomgraph.training.examples import LabelledQuestion, read_solution
from atomgraph.training.export import write_onnx
from atomgraph.training.question_files import held_out_solutions
from atomgraph.training.settings import Settings
from atomgraph.training.trees import as_onnx

_SOLUTIONS_OF_A_STORY = 6
_REAL = (Source.ANSWER, Source.ROUTES, Source.PEOPLE)  # whole, and left open by the checks


class _Served(nn.Module):
    """The mean of several networks, for one solution."""

    def __init__(self, networks: Sequence[ClaimNetwork]) -> None:
        super().__init__()
        self.networks = nn.ModuleList(networks)

    def forward(
        self, traits: Tensor, neighbours: Tensor, terms: Tensor, term_nodes: Tensor, whole: Tensor
    ) -> tuple[Tensor, ...]:
        members = torch.arange(traits.shape[0])[None]
        outputs = [each(traits, neighbours, terms, term_nodes, whole, members) for each in self.networks]
        logit, blame, attention = (torch.stack(parts).mean(0) for parts in zip(*outputs, strict=True))
        return logit, blame.softmax(1), attention


def load_syllabus(
    questions: Sequence[LabelledQuestion],
    stories: Sequence[LabelledQuestion],
    settings: Settings,
    path: Path,
    progress: Progress,
) -> Syllabus | None:
    """Read the questions, unless `path` holds the result. None unless right and wrong work reaches a model.

    Some stories come along, as this part also judges those in other languages or with options.
    """
    if not any(one.right for question in questions for one in question.solutions):
        return None
    if not path.exists():
        random = Random(settings.seed)
        chosen = [*questions, *_some_stories(stories, round(settings.claim_stories * len(questions)), random)]
        rights = [one.solution for question in chosen for one in question.solutions if one.right]
        tasks = [(question, random.choice(rights)) for question in chosen]
        results = read_each(
            partial(lessons_of, settings=settings), tasks, partial(progress, "Reading claims")
        )
        lessons = [(number, one) for number, found in enumerate(results) for one in found]
        if len({one.right for number, one in lessons if number < len(questions) and one.source in _REAL}) < 2:
            return None
        Syllabus.of(lessons).save(path)
    return Syllabus.load(path)


def _some_stories(stories: Sequence[LabelledQuestion], count: int, random: Random) -> list[LabelledQuestion]:
    sampled = [story for story in stories if len(story.solutions) >= _SOLUTIONS_OF_A_STORY]
    return [
        story._replace(solutions=random.sample(story.solutions, _SOLUTIONS_OF_A_STORY))
        for story in random.sample(sampled, min(count, len(sampled)))
    ]


def fit_claims(
    syllabus: Syllabus,
    topic: TopicClassifier,
    settings: Settings,
    device: torch.device,
    work: Path,
    folder: Path,
    progress: Progress,
) -> None:
    """Write the part's files to `folder`, not yet calibrated."""
    terms, networks = syllabus.common_terms(), []
    graphs = syllabus.known_graphs(terms)
    for number in range(1, settings.claim_networks + 1):
        own = replace(settings, seed=(settings.seed * settings.claim_networks + number) % 2**31)
        torch.manual_seed(own.seed)
        networks.append(ClaimNetwork(len(terms), own).to(device))
        stage = partial(progress, f"Training network {number} of claims")
        teach(networks[-1], syllabus, graphs, own, work / f"claims-{number}.safetensors", stage)
    _export(networks, max(graphs[:100], key=lambda graph: len(graph.terms)), folder / CLAIM_NETWORK)
    onnx.save(as_onnx(grow_trees(syllabus, settings)), folder / CLAIM_TREES)
    ClaimsRecord(topic=topic, terms=terms.tolist(), tree_share=settings.claim_tree_share).save(folder)


def _export(networks: Sequence[ClaimNetwork], example: ClaimGraph, path: Path) -> None:
    inputs = {name: torch.from_numpy(array) for name, array in claim_inputs(example).items()}
    shapes = {name: {0: torch.export.Dim.DYNAMIC} if name != "whole" else None for name in inputs}
    write_onnx(_Served(networks), inputs, shapes, path)


def calibrate_claims(
    folder: Path, questions: Sequence[LabelledQuestion], manifest: Manifest, settings: Settings
) -> None:
    """Put the part on the scale of `manifest`, whose calibration is the stories'.

    Most solutions of a hard problem are wrong, so a calibrated score would suspect many right ones too.
    Scores are raised until the threshold suspects no more of them than `settings.false_alarms`.
    """
    part, logits, right = ClaimsPart(folder, threads=1), [], []
    for problem, attempt in held_out_solutions([*map(without_twins, questions)]):
        if (
            (read := read_solution(problem, attempt.solution))
            and is_judged(read)
            and not read.evidence.proofs
        ):
            logits.append(part.judge([part.prepare(*read)])[0].logit)
            right.append(attempt.right)
    slope, intercept = fit_platt(logits, right) if len({*right}) > 1 else (1.0, 0.0)
    if any(right):
        lowest_passing = float(np.quantile(np.array(logits)[right], settings.false_alarms))
        intercept = max(intercept, log_odds(manifest.threshold) - slope * lowest_passing)
    intercept = (intercept - settings.caution - manifest.intercept) / manifest.slope
    record = replace(ClaimsRecord.load(folder), slope=slope / manifest.slope, intercept=intercept)
    record.save(folder)
