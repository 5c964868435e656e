"""Fitting a network of claims and the trees beside it: what each lesson counts for, the batches, the loss."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch
from sklearn.ensemble import HistGradientBoostingClassifier
from torch import Tensor
from torch.nn import functional

from atomgraph.model.features.v1.encoder import Array
from atomgraph.model.features.v3.claim_graph import ClaimGraph
from atomgraph.training.claims.claim_network import ClaimNetwork, ClaimOutput
from atomgraph.training.claims.lessons import Source
from atomgraph.training.claims.syllabus import Syllabus, batch_of
from atomgraph.training.optimising import optimise
from atomgraph.training.settings import Settings

# What a lesson counts for: in the verdict, in ranking one question's solutions, and in placing the error.
WORTH = {
    Source.ANSWER: (1, 1, 0),
    Source.ROUTES: (1, 1, 0.5),
    Source.PEOPLE: (1, 1, 3),
    Source.PROOF: (0.3, 0.3, 0.3),
    Source.TWIN: (0, 2, 0),
    Source.SHAM: (1, 0, 0),
    Source.ALTERED: (0, 0, 0.3),
}
_GROUP = 6  # solutions of one question in a batch
_PRIOR_ROWS = 20  # that draw a generator's share of right solutions towards that of all


def weights_of(syllabus: Syllabus, settings: Settings) -> Array:
    """[lessons, 3] as in `WORTH`.

    A question's many solutions tell little more than a few. A generator that is mostly right has its wrong
    solutions count for more, and the other way round, so that knowing its style earns less.
    """
    weights = np.array([WORTH[source] for source in Source], np.float32)[syllabus.source]
    _, question, rows = np.unique(syllabus.question, return_inverse=True, return_counts=True)
    weights /= np.maximum(1, rows[question, None] / _GROUP) ** 0.5

    is_real = (weights[:, 0] > 0) & (syllabus.source != Source.SHAM)
    generator, overall = np.unique(syllabus.generator, return_inverse=True)[1], syllabus.right[is_real].mean()
    counts = (np.bincount(generator, is_real & chosen) for chosen in (syllabus.right, True))
    own = ((next(counts) + _PRIOR_ROWS * overall) / (next(counts) + _PRIOR_ROWS))[generator]
    evening = np.where(syllabus.right, overall / own, (1 - overall) / (1 - own)) ** settings.evenness
    weights[:, 0] *= np.where(is_real, evening, 1)
    return weights


def teach(
    network: ClaimNetwork,
    syllabus: Syllabus,
    graphs: Sequence[ClaimGraph],
    settings: Settings,
    checkpoint: Path,
    progress: Callable[[int, int], None],
) -> None:
    """`graphs` are the syllabus's, with the terms that the network knows."""
    random, device = np.random.default_rng(settings.seed), next(network.parameters()).device
    weights = weights_of(syllabus, settings)
    plan = [batch for _ in range(settings.claim_epochs) for batch in _plan(syllabus, settings, random)]

    def loss_of(batch: Array) -> Tensor:
        output = network(*(tensor.to(device) for tensor in batch_of([graphs[row] for row in batch])))
        blamed = np.zeros(output.blame.shape, bool)
        for marks, row in zip(blamed, batch, strict=True):
            marks[: len(graphs[row].traits)] = syllabus.blamed(row)
        labels = (syllabus.right[batch], syllabus.question[batch], blamed, weights[batch])
        return _loss(output, settings, *(torch.from_numpy(label).to(device) for label in labels))

    optimise(network, plan, loss_of, settings, checkpoint, progress)


def _plan(syllabus: Syllabus, settings: Settings, random: np.random.Generator) -> list[Array]:
    """One epoch. Solutions of a question come in groups, for the ranking loss."""
    shuffled = random.permutation(len(syllabus))
    shuffled = shuffled[np.argsort(syllabus.question[shuffled], kind="stable")]
    by_question = np.split(shuffled, np.flatnonzero(np.diff(syllabus.question[shuffled])) + 1)
    groups = [group for each in by_question for group in np.array_split(each, max(1, len(each) // _GROUP))]
    ordered = np.concatenate([groups[index] for index in random.permutation(len(groups))])
    return np.array_split(ordered, max(1, len(ordered) // settings.batch_size))


def _loss(
    output: ClaimOutput, settings: Settings, right: Tensor, question: Tensor, blamed: Tensor, weights: Tensor
) -> Tensor:
    for_verdict, for_ranking, for_blame = weights.unbind(-1)
    verdict = functional.binary_cross_entropy_with_logits(output.logit, right.float(), for_verdict)
    pairs = ((question[:, None] == question) & right[:, None] & ~right) * for_ranking
    misranked = functional.softplus(output.logit - output.logit[:, None]) * pairs / pairs.sum(0).clamp(min=1)
    on_blamed = output.blame.log_softmax(1).masked_fill(~blamed, -1e4).logsumexp(1)
    misplaced = -on_blamed * for_blame * blamed.any(1)
    return verdict + settings.ranking * 2 * misranked.sum(0).mean() + settings.first_error * misplaced.mean()


def grow_trees(syllabus: Syllabus, settings: Settings) -> HistGradientBoostingClassifier:
    """They see no words, so they carry over to other writers and languages better than the network."""
    weights = weights_of(syllabus, settings)[:, 0]
    rows = np.flatnonzero((weights > 0) & (syllabus.source != Source.PROOF))
    trees = HistGradientBoostingClassifier(
        max_iter=250,
        learning_rate=0.04,
        max_leaf_nodes=16,
        max_features=0.15,
        max_bins=48,
        min_samples_leaf=min(60, max(1, len(rows) // 20)),
        l2_regularization=10,
        early_stopping=False,
        random_state=settings.seed,
    )
    summaries = np.array([syllabus.graph(row).summary() for row in rows.tolist()])
    return trees.fit(summaries, syllabus.right[rows], weights[rows])
