"""A program written against all that release 0.1.0 documents.

It passes on that release, and must go on passing. Never edit it to fit a change.
"""

import json
import pickle
import re
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import click
import httpx
import pytest
from click.testing import CliRunner
from rich.console import Console

import atomgraph
from atomgraph import AtomGraphError, Report, Sample, Verdict, Verifier, rewards
from atomgraph.batch import BatchVerifier
from atomgraph.cli import main
from atomgraph.errors import InputError, ModelError
from atomgraph.graph import Atom, AtomKind, Edge, EdgeKind, Graph
from atomgraph.records import Columns, Label, Row, read_rows
from atomgraph.render.terminal import print_report
from atomgraph.report import Finding, FindingKind, Step, StepStatus
from atomgraph.rerank import Ranking, rank
from atomgraph.server.playground import EXAMPLES
from atomgraph.span import Span

DATA = Path(__file__).parents[1] / "data"
MODEL = str(DATA / "model-v1")
PROBLEM = "A farm has 6 coops of 14 hens. It sells 19 hens. How many hens are left?"
RIGHT = "It has 6 * 14 = 84 hens.\nThen 84 - 19 = 65 are left.\nThe answer is 65."
WRONG = RIGHT.replace("65", "75")
FIELDS = json.loads((DATA / "release-0.1.0" / "report.json").read_text()).keys()
COLUMNS = "--problem-column q --solution-column a"
LABELS = "--correct-column ok --first-error-column at"


def run(command, *more, status=0, stdin=None):
    result = CliRunner().invoke(main, [*command.split(), *more], input=stdin, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.stdout


def lines(name):
    return [*map(json.loads, Path(name).read_text().splitlines())]


@pytest.fixture
def files(tmp_path, monkeypatch):
    """`rows.jsonl` has a right and a wrong solution of 15 problems."""
    monkeypatch.chdir(tmp_path)
    rows = []
    for coops in range(5, 20):
        hens, problem = coops * 14, PROBLEM.replace("6", str(coops))
        for sign, left in (("-", hens - 19), ("+", hens + 19)):
            steps = [f"It has {coops} * 14 = {hens} hens.", f"{hens} {sign} 19 = {left}", f"#### {left}"]
            label = {"ok": sign == "-", "at": -1 if sign == "-" else 1}
            rows.append({"q": problem, "a": steps, "gold": hens - 19, **label})
    Path("rows.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))


def test_a_report():
    report = atomgraph.verify(
        problem=PROBLEM, solution=WRONG, reference=None, dependencies=None, cut_off=False
    )
    assert (report.verdict, report.score, report.first_error) == (Verdict.REFUTED, 0, 1)
    assert (report.problem, report.solution, report.answer) == (PROBLEM, WRONG, Fraction(75))
    assert "65, not 75" in report.reason
    assert report.model.startswith("atomgraph-")
    assert report.schema_version >= 1

    step, finding = report.steps[1], next(finding for finding in report.findings if finding.proved)
    atom = next(atom for atom in report.graph.atoms if atom.kind is AtomKind.COMPUTATION)
    edge = next(edge for edge in report.graph.edges if edge.kind is EdgeKind.NUMERICAL)
    parts = step, step.span, finding, report.graph, atom, edge
    assert all(map(isinstance, parts, (Step, Span, Finding, Graph, Atom, Edge)))
    assert (step.status, step.score) == (StepStatus.REFUTED, 0)
    assert (finding.kind, finding.step, finding.source) == (FindingKind.FALSE_EQUATION, 1, "solution")
    assert "75" in finding.message
    assert "75" in WRONG[slice(*finding.span)]
    assert (atom.step, atom.value, atom.value_span.of(WRONG), edge.source) == (0, 84, "84", atom.id)

    assert report.to_dict().keys() >= FIELDS
    assert report.to_dict()["answer"] == "75"
    assert Report.from_dict(json.loads(json.dumps(report.to_dict()))) == report
    assert report.graph.to_dict().keys() >= {"atoms", "edges"}
    for drawing in (report.to_html(), report._repr_html_(), report.to_dot(), report.to_mermaid()):
        assert "84" in drawing
    console = Console(record=True)
    print_report(report, console)
    assert "65, not 75" in console.export_text()
    assert EXAMPLES["A slip"].keys() >= {"problem", "solutions"}


@pytest.mark.parametrize(
    ("kind", "members"),
    [
        (Verdict, "refuted suspect consistent unchecked"),
        (StepStatus, "holds unproved refuted suspect inherited ignored"),
        (AtomKind, "question given statement computation answer"),
        (EdgeKind, "sequential numerical grounding terminal"),
        (FindingKind, "false_equation false_algebra changed_value annotation_mismatch answer_mismatch"),
        (FindingKind, "missing_dependency wrong_answer unsourced_number unused_given dead_end repeat"),
        (FindingKind, "implausible_value unit_mismatch leaves_reference"),
    ],
)
def test_the_enums(kind, members):
    assert [kind[name.upper()] for name in members.split()] == members.split()


def test_a_verifier():
    verifier = pickle.loads(pickle.dumps(Verifier(model=MODEL, threshold=0.0, threads=2, checks_only=False)))
    samples = [
        (PROBLEM, RIGHT),
        Sample(PROBLEM, RIGHT, cut_off=True),
        Sample(problem=PROBLEM, solution=RIGHT, reference="66"),
        Sample(PROBLEM, RIGHT.splitlines(), dependencies=[[-1], [-1], [1]]),
    ]
    verdicts = [report.verdict for report in verifier.verify_many(samples=samples)]
    assert verdicts == ["consistent", "unchecked", "refuted", "refuted"]
    options = {"reference": None, "dependencies": None, "cut_off": False}
    assert Verifier(checks_only=True).verify(problem=PROBLEM, solution=RIGHT, **options).score == 0.5

    ranking = verifier.rerank(problem=PROBLEM, solutions=[WRONG, RIGHT])
    assert isinstance(ranking, Ranking)
    assert (ranking.best, ranking.answer, ranking.order) == (1, 65, (1, 0))
    assert ranking.margin == pytest.approx(ranking.scores[1] - ranking.scores[0], abs=1e-5)
    assert rank(reports=ranking.reports) == ranking

    with pytest.raises(InputError) as bad_input:
        verifier.verify(PROBLEM, 65)
    with pytest.raises(ModelError) as bad_model:
        Verifier("no/such/folder")
    assert all(isinstance(error.value, AtomGraphError) for error in (bad_input, bad_model))


def test_rewards():
    score = rewards.reward(report=atomgraph.verify(PROBLEM, RIGHT))
    assert score > 0
    trl = rewards.ReasoningReward(verifier=Verifier(), max_completion_length=9, problem_column="q")
    batch = {"prompts": [""] * 3, "completions": [RIGHT, WRONG, RIGHT], "completion_ids": [[1], [1], [1] * 9]}
    assert pickle.loads(pickle.dumps(trl))(**batch, q=[PROBLEM] * 3) == [score, 0, 0]
    assert rewards.compute_score("gsm8k", RIGHT, "65", {"question": PROBLEM}) == score
    verl = {"data_source": "", "solution_str": WRONG, "ground_truth": "", "extra_info": {"q": PROBLEM}}
    assert rewards.compute_score(**verl, question_key="q", model=MODEL) == 0


def test_rows_and_batches(files):
    named = {"reference": "gold", "correct": "ok", "first_error": "at", "group": "ok", "requests": ()}
    columns = Columns(problem="q", solutions=("a",), **named)
    row = [*read_rows("rows.jsonl", columns, labelled=True, notify=print)][1]
    assert isinstance(row, Row)
    assert (row.place, row.error, row.candidate) == ("rows.jsonl, line 2", "", "")
    assert (row.label, row.sample.reference) == (Label(correct=False, first_error=1), "51")
    assert row.problem == row.sample.problem == row.columns["q"]
    assert row.group.lower() == "false"

    verify = BatchVerifier(verifier=Verifier(), problem_column="q", solution_column="a", reference_column="r")
    batch = verify({"q": [PROBLEM], "a": [WRONG], "r": ["65"]})
    added = [
        batch[f"atomgraph_{name}"][0] for name in ("verdict", "score", "first_error", "answer", "reason")
    ]
    assert added[:4] == ["refuted", 0, 1, "75"]
    assert "65" in added[4]


def test_verify_on_one_solution(files):
    assert "65, not 75" in run(
        "verify --format text --html page.html", "--problem", PROBLEM, "--solution", WRONG
    )
    assert "<html" in Path("page.html").read_text()
    assert "digraph" in run("verify -f dot --checks-only", "-p", PROBLEM, "-s", RIGHT)
    assert "-->" in run("verify -f mermaid", "-p", PROBLEM, "--step", "6 * 14 = 84", "--step", "84 - 19 = 65")
    said = run("verify -f json --reference 66 --fail-on refuted", "-p", PROBLEM, stdin=RIGHT, status=1)
    assert json.loads(said).keys() >= FIELDS
    assert re.search(r"\d+\.\d+", run("--version"))


def test_the_commands_for_files(files):
    shared = f"rows.jsonl {COLUMNS} --reference-column gold --brief --resume --threshold 0.1 --model"
    run(f"verify --output out.jsonl --stepwise steps.jsonl --html page.html -j 1 -q {shared}", MODEL)
    assert [row["atomgraph"]["verdict"] for row in lines("out.jsonl")] == ["consistent", "refuted"] * 15
    assert lines("steps.jsonl")[1]["labels"][-1] is False

    rule = "--keep consistent --min-score 0 --by ok --stats stats.json --engine local"
    run(f"filter --kept kept.csv --rejected rest.parquet {rule} --workers 1 --quiet {shared}", MODEL)
    assert json.loads(Path("stats.json").read_text())["kept"] == 15
    assert "atomgraph_first_error" in Path("kept.csv").read_text()

    run(f"rerank -o best.jsonl -j 1 {shared}", MODEL)
    assert [(row["ok"], row["atomgraph_candidates"]) for row in lines("best.jsonl")] == [(True, 2)] * 15
    assert lines("best.jsonl")[0]["atomgraph_margin"] > 0


def test_calibrate_and_evaluate(files):
    run(f"calibrate rows.jsonl -o mine --false-alarm-rate 0.2 {COLUMNS} {LABELS}")
    figures = json.loads(run(f"evaluate rows.jsonl --json --model mine --threshold 0.5 {COLUMNS} {LABELS}"))
    assert (figures["right"], figures["wrong"], figures["problems_with_several"]) == (15, 15, 15)
    assert figures.keys() >= {"model", "threshold", "verdicts", "schema_version"}
    names = "accuracy precision recall f1 false_alarms auc calibration_error first_error_found first_error_f1"
    for method in ("atomgraph", "checks_only", "length_only", "constant"):
        assert figures["methods"][method].keys() >= {*names.split()}
    for method in ("single_sample", "majority", "top_score", "weighted_vote", "oracle"):
        assert figures["selection"][method].keys() >= {"value", "low", "high"}


@pytest.mark.parametrize(
    "command",
    [
        "verify rows --engine ray --ray-address head:6379 --shard-rows 5",
        "filter rows -o a --rejected b --engine ray --ray-address head:6379 --shard-rows 5 --checks-only",
        "rerank rows --output a --checks-only --quiet",
        "evaluate rows --checks-only --reference-column gold",
        "calibrate rows --output a --model b",
        f"train rows -o a --critiques b --epochs 1 --seed 1 --device cuda --set a=b --resume {LABELS}",
        *(f"{command} rows -o a --requests b {COLUMNS}" for command in ("verify", "rerank", "train")),
        "paper reproduce -o a --gsm8k rows.jsonl --seeds 1 --problems 20 --epochs 1 --threads 1 --cache b",
        "serve --checks-only",
    ],
)
def test_the_other_flags_are_taken(files, command):
    """Other tests run these commands, which are slow."""
    found, words = main, command.split()
    while isinstance(found, click.Group):
        found = found.get_command(click.Context(found), words.pop(0))
    assert found.make_context(found.name, words).args == []


def test_the_training_settings():
    from atomgraph.training.settings import Settings

    counts = "seed epochs batch_size width word_width layers heads"
    shares = "learning_rate weight_decay held_out threshold dropout word_dropout contrastive ranking"
    shares += " first_error strays corruptions refuted"
    changes = [*(f"{name}=8" for name in counts.split()), *(f"{name}=0.5" for name in shares.split())]
    assert Settings().changed([*changes, "word_vectors=", "edges=false", "attention=false"]).width == 8


@pytest.fixture
def service():
    flags = "--host 127.0.0.1 --port 0 --token sesame --workers 1 --max-body-bytes 9000 --max-batch 2"
    flags += " --max-queue 4 --threshold 0"
    command = [Path(sys.executable).with_name("atomgraph"), "serve", *flags.split(), "--model", MODEL]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+", process.stderr.readline())[0]
            headers = {"Authorization": "Bearer sesame"}
            with httpx.Client(base_url=url, headers=headers, timeout=60, trust_env=False) as client:
                yield client
        finally:
            process.terminate()


def test_the_routes(service):
    def post(route, **body):
        return service.post(route, json=body)

    sample = {
        "problem": PROBLEM,
        "solution": WRONG,
        "reference": "65",
        "dependencies": None,
        "cut_off": False,
    }
    report = post("/v1/verify", **sample).json()
    assert Report.from_dict(report).first_error == 1
    assert post("/v1/verify/batch", samples=[sample]).json()["reports"] == [report]
    for route in ("/v1/rerank", "/v2/rerank"):
        reply = post(
            route, model="any", query=PROBLEM, documents=[WRONG, RIGHT], top_n=1, return_documents=True
        )
        [best] = reply.json()["results"]
        assert (best["index"], best["document"]["text"]) == (1, RIGHT)
        assert reply.json()["id"]
        assert best["relevance_score"] > 0.5
    reply = post("/get_reward", query=[f"{PROBLEM}\n{WRONG}"], prompts=[PROBLEM], labels=["65"]).json()
    logs = reply["extra_logs"]
    assert (reply["rewards"], logs["atomgraph_refuted"], logs["atomgraph_prompt_not_found"]) == (
        [0],
        [1],
        [0],
    )

    assert service.get("/health").json().keys() >= {"status", "model"}
    assert "/v1/verify" in service.get("/openapi.json").json()["paths"]
    assert "<html" in service.get("/").text
    metrics = service.get("/metrics").text
    for name in ("requests_total", "request_seconds", "solutions_total", "pending_requests"):
        assert f"atomgraph_{name}" in metrics

    assert service.post("/v1/verify", json=sample, headers={"Authorization": ""}).status_code == 401
    assert post("/v1/verify/batch", samples=[sample] * 3).status_code == 413
    refusal = post("/v1/verify", solution=RIGHT)
    assert (refusal.status_code, refusal.json()["detail"]) == (422, "problem: Field required.")
