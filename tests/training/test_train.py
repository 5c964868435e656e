import json

import numpy as np
import pytest
import torch
from click.testing import CliRunner

from atomgraph import Verifier
from atomgraph.cli import main
from atomgraph.model.runtime import NETWORK, VOCABULARY, GraphJudge
from atomgraph.records import read_rows
from atomgraph.training import fit as fitting
from atomgraph.training import run
from atomgraph.training.corpus import Corpus, corpus_of
from atomgraph.training.examples import read_for_model
from atomgraph.training.export import export
from atomgraph.training.network import Network
from atomgraph.training.questions import gather, split
from atomgraph.training.settings import Settings
from atomgraph.training.vocabulary import choose_words

SMALL = ["width=16", "word_width=8", "layers=1", "batch_size=32", "learning_rate=0.01", "word_vectors="]
FLAGS = ["--epochs", "8", *(flag for setting in SMALL for flag in ("--set", setting))]
SETTINGS = Settings(epochs=2).changed(SMALL)


def train(*arguments):
    return CliRunner().invoke(main, ["train", *map(str, arguments)])


@pytest.fixture(scope="module")
def questions(labelled_file):
    return gather(read_rows(labelled_file, labelled=True), [], print)


@pytest.fixture(scope="module")
def words(questions):
    return choose_words(questions)


@pytest.fixture(scope="module")
def corpus(questions, words):
    vocabulary = {word: index for index, word in enumerate(words)}
    return Corpus.join(
        corpus_of(number, question, vocabulary, 0) for number, question in enumerate(questions)
    )


def test_a_stopped_run_resumes_to_a_model_that_has_learned(labelled_file, tmp_path, monkeypatch):
    def press_ctrl_c(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(run, "export", press_ctrl_c)
        stopped = train(labelled_file, "-o", tmp_path, *FLAGS)
    assert (stopped.exit_code, "--resume" in stopped.output) == (130, True)
    assert "add --resume" in train(labelled_file, "-o", tmp_path, *FLAGS).output
    assert "settings changed" in train(labelled_file, "-o", tmp_path, *FLAGS, "--seed", 1, "--resume").output
    assert train(labelled_file, "-o", tmp_path, *FLAGS, "--resume").exit_code == 0

    manifest = json.loads((tmp_path / "manifest.json").read_text())
    assert manifest["training"]["held_out"]["auc"] > 0.9
    assert list(manifest["data"]) == ["labelled.jsonl"]
    assert {file.name for file in tmp_path.iterdir()} == {"manifest.json", NETWORK, VOCABULARY}
    problem = "Ann has 4 boxes of 15 pens each. She loses 32 pens. How many are left?"
    wrong = ["She has 4 * 15 = 60 pens.", "Then 60 + 32 = 92 are left.", "#### 92"]
    assert Verifier(tmp_path).verify(problem, wrong).first_error == 1


def test_resuming_gives_the_weights_of_an_unbroken_run(corpus, words, tmp_path, monkeypatch):
    def trained(checkpoint, stop_at=None):
        def progress(step, _):
            if step == stop_at:
                raise KeyboardInterrupt

        torch.manual_seed(0)
        network = Network(len(words), SETTINGS)
        fitting.fit(network, corpus, np.arange(len(corpus)), SETTINGS, tmp_path / checkpoint, progress)
        return torch.cat([weights.flatten() for weights in network.parameters()])

    monkeypatch.setattr(fitting, "_CHECKPOINT_STEPS", 3)
    with pytest.raises(KeyboardInterrupt):
        trained("broken", stop_at=7)
    assert torch.equal(trained("broken"), trained("unbroken"))


def test_the_exported_network_agrees_with_pytorch_on_padded_batches(questions, corpus, words, tmp_path):
    network = Network(len(words), SETTINGS)
    export(network, corpus.features(0), SETTINGS.lateness, tmp_path / NETWORK)
    (tmp_path / VOCABULARY).write_text("\n".join(words), encoding="utf-8")
    judge, (problem, attempts) = GraphJudge(tmp_path, threads=1), questions[0]
    served = [judge.judge(*read_for_model(problem, attempt.solution)).logit for attempt in attempts]
    logits, _ = fitting.predict(network, corpus, np.arange(len(corpus)))
    assert sorted(served) == pytest.approx(sorted(logits[: len(served)]), abs=1e-4)
    assert b"site-packages" not in (tmp_path / NETWORK).read_bytes()


def test_no_question_is_on_two_sides_of_the_split(questions):
    parts = [{question.problem for question in part} for part in split(questions, 0.3)]
    assert sum(map(len, parts)) == len(set.union(*parts)) == len(questions)
    assert split(questions[::-1], 0.3) == split(questions, 0.3)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--set", "depth=3"], "no setting 'depth'"),
        (["--set", "width=wide"], "not 'wide'"),
        (["--set", "dropout=2"], "from 0 to 1"),
        (["--resume"], "no checkpoint"),
    ],
)
def test_bad_arguments_are_explained(labelled_file, tmp_path, flags, message):
    result = train(labelled_file, "-o", tmp_path, *flags)
    assert (result.exit_code, message in result.output) == (2, True)


def test_too_few_problems_are_refused(labelled_file, tmp_path):
    few = tmp_path / "few.jsonl"
    few.write_text("".join(labelled_file.read_text().splitlines(keepends=True)[:8]))
    assert "at least 20 different problems" in train(few, "-o", tmp_path / "model").output
