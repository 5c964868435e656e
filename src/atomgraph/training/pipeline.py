"""From labelled questions to a model folder. Work in progress lives in the folder's `checkpoint/`."""

import shutil
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch

from atomgraph.drafts import draft_of
from atomgraph.errors import InputError
from atomgraph.evaluation.calibration import fit_platt
from atomgraph.evaluation.metrics import auc, calibration_error
from atomgraph.maths.limits import LimitError
from atomgraph.model.bundle import Manifest, digest
from atomgraph.model.claims_part import CLAIM_FILES
from atomgraph.model.features.versions import LATEST
from atomgraph.model.runtime import FILES, NETWORK, TREES, VOCABULARY, GraphModel
from atomgraph.training.claims.claims_fitting import calibrate_claims, fit_claims, load_syllabus
from atomgraph.training.claims.lessons import without_twins
from atomgraph.training.corpus import Corpus, Progress, load_corpus
from atomgraph.training.examples import LabelledQuestion, read_for_model
from atomgraph.training.export import export
from atomgraph.training.network import Network
from atomgraph.training.optimising import fit
from atomgraph.training.question_files import (
    MIN_QUESTIONS,
    Split,
    held_out_solutions,
    split,
    split_stories,
)
from atomgraph.training.run_record import open_checkpoint
from atomgraph.training.settings import Settings
from atomgraph.training.short_stories import short_stories
from atomgraph.training.topic_fitting import sort_by_topic
from atomgraph.training.trees import fit_trees
from atomgraph.training.vocabulary import choose_words, distil_vectors
from atomgraph.verifier import Verifier


def train(
    questions: Sequence[LabelledQuestion],
    data: Mapping[str, str],
    folder: Path,
    settings: Settings,
    device: str,
    progress: Progress,
) -> Manifest:
    """Train a model into `folder`, from its checkpoint if it has one. `data` maps file names to hashes."""
    target = _device(device)
    stories, others, topic = sort_by_topic(questions, settings.features)
    parts, work = split_stories(stories, settings.held_out), open_checkpoint(folder, settings, data)
    _fit_stories(parts.training, settings, target, work, folder, progress)
    manifest = Manifest(name=folder.absolute().name, architecture="gat", feature_version=settings.features)
    manifest, files = _calibrate(manifest, folder, parts.calibration, settings, progress), [*FILES]
    facts: dict[str, Any] = {"settings": asdict(settings), "questions": len(parts.training)}

    rest = split(others, settings.held_out) if len(others) >= MIN_QUESTIONS else Split([], [], [])
    syllabus = load_syllabus(rest.training, parts.training, settings, work / "syllabus.npz", progress)
    if topic and syllabus:
        fit_claims(syllabus, topic, settings, target, work, folder, progress)
        calibrate_claims(folder, rest.calibration, manifest, settings)
        manifest, files = replace(manifest, feature_version=LATEST), [*FILES, *CLAIM_FILES]
        facts |= {"other_questions": len(rest.training), "claim_graphs": len(syllabus)}
    manifest = replace(manifest, files={name: digest(folder / name) for name in files}, data=dict(data))
    manifest.save(folder)

    facts["held_out"] = _validate(folder, [*parts.validation, *map(without_twins, rest.validation)], progress)
    manifest = replace(manifest, training=facts)
    manifest.save(folder)
    shutil.rmtree(work)
    return manifest


def _fit_stories(
    stories: Sequence[LabelledQuestion],
    settings: Settings,
    device: torch.device,
    work: Path,
    folder: Path,
    progress: Progress,
) -> None:
    """Write the files of the part for stories, unless a stopped run got as far."""
    if (folder / TREES).exists():
        return
    words = choose_words(stories)
    made_up = short_stories(round(settings.short_stories * len(stories)), settings.seed)
    corpus = load_corpus([*stories, *made_up], words, settings, work / "corpus.npz", progress)
    fit_and_export(corpus, words, settings, device, work / "weights.safetensors", folder, progress)
    progress("Fitting trees", 0, 1)
    with draft_of(folder / TREES) as draft:
        fit_trees(corpus, settings, draft)
    progress("Fitting trees", 1, 1)


def fit_and_export(
    corpus: Corpus,
    words: list[str],
    settings: Settings,
    device: torch.device,
    checkpoint: Path,
    folder: Path,
    progress: Progress,
) -> None:
    torch.manual_seed(settings.seed)
    torch.set_flush_denormal(True)
    network = Network(len(words), settings)
    if settings.word_vectors and not checkpoint.exists():
        network.reader.start_from(distil_vectors(words, settings.word_vectors, settings.word_width))
    fit(network.to(device), corpus, settings, checkpoint, partial(progress, "Training"))
    progress("Exporting", 0, 1)
    export(network, corpus.features(int(np.argmax(corpus.nodes > 4))), folder / NETWORK)
    (folder / VOCABULARY).write_bytes("\n".join(words).encode())
    progress("Exporting", 1, 1)


def _device(name: str) -> torch.device:
    if name == "cuda" and not torch.cuda.is_available():
        raise InputError("PyTorch finds no CUDA device here. Use --device cpu.")
    return torch.device(name if name != "auto" else "cuda" if torch.cuda.is_available() else "cpu")


def _calibrate(
    manifest: Manifest,
    folder: Path,
    questions: Sequence[LabelledQuestion],
    settings: Settings,
    progress: Progress,
) -> Manifest:
    """Fit the score on what the exported model will be asked: solutions that no check has settled."""
    judge, solutions = GraphModel(folder, threads=1, version=settings.features), held_out_solutions(questions)
    logits, right = [], []
    for done, (problem, attempt) in enumerate(solutions, 1):
        if (
            read := read_for_model(problem, attempt.solution, settings.features)
        ) and not read.evidence.proofs:
            with suppress(LimitError):
                logits.append(judge.judge([judge.prepare(*read)])[0].logit)
                right.append(attempt.right)
        progress("Calibrating", done, len(solutions))
    if len({*right}) < 2:
        raise InputError(
            "Calibration needs right and wrong solutions that the exact checks leave open. Add more rows."
        )
    slope, intercept = fit_platt(logits, right)
    manifest = replace(manifest, slope=slope, intercept=intercept)
    threshold = settings.threshold or manifest.score(
        float(np.quantile(np.array(logits)[right], settings.false_alarms))
    )
    return replace(manifest, threshold=round(threshold, 4))


def _validate(folder: Path, questions: Sequence[LabelledQuestion], progress: Progress) -> dict[str, float]:
    verifier, solutions, scores = Verifier(folder), held_out_solutions(questions), []
    for problem, attempt in solutions:
        scores.append(verifier.verify(problem, attempt.solution).score)
        progress("Measuring", len(scores), len(solutions))
    right = [attempt.right for _, attempt in solutions]
    figures = {"auc": auc(right, scores), "calibration_error": calibration_error(right, scores)}
    return {"solutions": len(solutions), **{name: round(value, 4) for name, value in figures.items()}}
