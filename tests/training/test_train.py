import json
import shutil

import numpy as np
import pytest
import torch
from click.testing import CliRunner
from safetensors.torch import load_file

from atomgraph import Verifier
from atomgraph.cli import main
from atomgraph.model.claims_part import CLAIM_FILES
from atomgraph.model.runtime import FILES, NETWORK, VOCABULARY, GraphModel
from atomgraph.records import Columns
from atomgraph.training import optimising as fitting
from atomgraph.training import pipeline
from atomgraph.training.batches import collate
from atomgraph.training.corpus import Corpus
from atomgraph.training.examples import examples_of, read_for_model
from atomgraph.training.network import Network
from atomgraph.training.question_files import gather, split
from atomgraph.training.settings import Settings
from atomgraph.training.vocabulary import choose_words

SMALL = ["width=16", "word_width=8", "layers=1", "batch_size=32", "learning_rate=0.01", "word_vectors="]
SMALL += ["claim_networks=1", "claim_layers=1", "claim_width=8", "claim_epochs=8"]
FLAGS = ["--epochs", "8", *(flag for setting in SMALL for flag in ("--set", setting))]
SETTINGS = Settings(epochs=2).changed(SMALL)


def corpus_of(number, question, words):
    vocabulary = {word: index for index, word in enumerate(words)}
    return Corpus.of_question(number, examples_of(question, vocabulary, SETTINGS))


def train(*arguments):
    return CliRunner().invoke(main, ["train", *map(str, arguments)])


@pytest.fixture(scope="module")
def files(labelled_file, algebra_file):
    return labelled_file, algebra_file


@pytest.fixture(scope="module")
def questions(labelled_file):
    return gather([labelled_file], Columns(), [], print)


@pytest.fixture(scope="module")
def words(questions):
    return choose_words(questions)


@pytest.fixture(scope="module")
def corpus(questions, words):
    return Corpus.join(corpus_of(number, question, words) for number, question in enumerate(questions))


@pytest.fixture(scope="module")
def stopped(files, tmp_path_factory):
    """A run that was stopped after its last training step."""

    def press_ctrl_c(*_):
        raise KeyboardInterrupt

    folder = tmp_path_factory.mktemp("stopped")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pipeline, "export", press_ctrl_c)
        result = train(*files, "-o", folder, *FLAGS)
    assert (result.exit_code, "--resume" in result.output) == (130, True)
    return folder


@pytest.fixture(scope="module")
def trained(files, stopped, tmp_path_factory):
    folder = shutil.copytree(stopped, tmp_path_factory.mktemp("resumed") / "model")
    assert train(*files, "-o", folder, *FLAGS, "--resume").exit_code == 0
    return folder


def test_a_stopped_run_is_neither_overwritten_nor_resumed_differently(files, stopped):
    assert "add --resume" in train(*files, "-o", stopped, *FLAGS).output
    assert "settings changed" in train(*files, "-o", stopped, *FLAGS, "--seed", 1, "--resume").output


def test_the_model_has_learned(trained):
    manifest = json.loads((trained / "manifest.json").read_text())
    assert manifest["training"]["held_out"]["auc"] > 0.9
    assert list(manifest["data"]) == ["labelled.jsonl", "algebra.jsonl"]
    assert {file.name for file in trained.iterdir()} == {"manifest.json", *FILES, *CLAIM_FILES}
    assert b"site-packages" not in (trained / NETWORK).read_bytes()
    problem = "Ann has 4 boxes of 15 pens each. She loses 32 pens. How many are left?"
    wrong = ["She has 4 * 15 = 60 pens.", "Then 60 + 32 = 92 are left.", "#### 92"]
    assert Verifier(trained).verify(problem, wrong).first_error == 1


def test_the_network_of_claims_prefers_a_derivation_and_blames_the_guess(trained):
    verifier, start = Verifier(trained), "We have $xy = 120$."
    problem = "Find $x$ if $xy = 120$ and $y$ is the least prime."
    derived = verifier.verify(problem, [start, "So $x = 60$.", r"The answer is $\boxed{60}$."])
    guessed = verifier.verify(
        problem, [start, "However, it seems that $x = 99$ fits.", r"So it is $\boxed{99}$."]
    )
    assert derived.score > guessed.score
    assert (guessed.verdict, guessed.first_error) == ("suspect", 1)


def test_the_exported_network_agrees_with_pytorch_on_a_padded_batch(questions, stopped, trained):
    words = (trained / VOCABULARY).read_text(encoding="utf-8").split("\n")
    network = Network(len(words), SETTINGS).eval()
    saved = load_file(stopped / "checkpoint/weights.safetensors")
    network.load_state_dict({name: saved[f"network/{name}"] for name in network.state_dict()})
    corpus = corpus_of(0, questions[0], words)
    logits = network(*collate(corpus, np.arange(len(corpus))).inputs).logit.tolist()

    judge, (problem, attempts, _) = GraphModel(trained, threads=1, tree_share=0), questions[0]
    prepared = [judge.prepare(*read_for_model(problem, attempt.solution, 2)) for attempt in attempts]
    served = [judgement.logit for judgement in judge.judge(prepared)]
    real = np.array(logits)[corpus.made_up == 0]
    assert sorted(served) == pytest.approx(sorted(real), abs=1e-4)


def test_resuming_gives_the_weights_of_an_unbroken_run(corpus, words, tmp_path, monkeypatch):
    def weights_after(checkpoint, stop_at=None):
        def progress(step, _):
            if step == stop_at:
                raise KeyboardInterrupt

        torch.manual_seed(0)
        network = Network(len(words), SETTINGS)
        fitting.fit(network, corpus, SETTINGS, tmp_path / checkpoint, progress)
        return torch.cat([weights.flatten() for weights in network.parameters()])

    monkeypatch.setattr(fitting, "_CHECKPOINT_STEPS", 3)
    with pytest.raises(KeyboardInterrupt):
        weights_after("broken", stop_at=7)
    assert torch.equal(weights_after("broken"), weights_after("unbroken"))


def test_no_question_is_on_two_sides_of_the_split(questions):
    parts = [{question.problem for question in part} for part in split(questions, 0.3)]
    assert sum(map(len, parts)) == len(set.union(*parts)) == len(questions)
    assert split(questions[::-1], 0.3) == split(questions, 0.3)


def test_versions_of_one_story_stay_together(questions):
    related = [question._replace(family=str(number // 3)) for number, question in enumerate(questions)]
    families = [{question.family for question in part} for part in split(related, 0.3)]
    assert sum(map(len, families)) == len(set.union(*families))


def test_files_of_different_shapes_are_read_together(labelled_file, tmp_path):
    problem = "Bo has 3 bags of 5 figs and eats 2 figs. How many figs are left?"
    (tmp_path / "bare.jsonl").write_text(json.dumps({"problem": problem, "equations": ["3*5=15", "X=15-2"]}))
    (tmp_path / "other.csv").write_text(f"question,response,is_correct\n{problem},3 + 5 = 8. So 8.,false\n")
    questions = gather([labelled_file, tmp_path / "bare.jsonl", tmp_path / "other.csv"], Columns(), [], print)
    wrong, right = questions[-1].solutions
    assert (len(questions), wrong.right, right.right) == (41, False, True)
    assert Verifier(checks_only=True).verify(problem, right.solution).answer == 13


def test_steps_that_only_late_rows_name_are_kept(tmp_path):
    rows = [{"problem": "Add 2 and 3.", "solution": "It is 5.", "correct": True}] * 250
    rows.append({"problem": "Add 2 and 3.", "steps": ["Add.", "It is 6."], "correct": False, "label": 1})
    (tmp_path / "mixed.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    (question,) = gather([tmp_path / "mixed.jsonl"], Columns(), [], print)
    assert question.solutions[-1].first_error == 1


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--set", "depth=3"], "no setting 'depth'"),
        (["--set", "width=wide"], "not 'wide'"),
        (["--set", "dropout=2"], "from 0 to 1"),
        (["--set", "features=9"], "from 1 to 3"),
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
