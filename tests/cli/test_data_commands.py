"""`verify`, `filter` and `rerank`. Thresholds of 0 and 1 keep these free of the model's own scores."""

import csv
import gzip
import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pyarrow.parquet as pq
import pytest
from click.testing import CliRunner

import atomgraph
from atomgraph.cli import main

PROBLEM = "A van holds 6 crates of 7 melons, and 4 fall out. How many melons are left?"
RIGHT = ["It holds 6 * 7 = 42 melons.", "Then 42 - 4 = 38 melons are left.", "The answer is 38."]
WRONG = ["It holds 6 * 7 = 42 melons.", "Then 42 - 4 = 36 melons are left.", "The answer is 36."]
ROWS = [
    {"id": 0, "level": "easy", "problem": PROBLEM, "solution": "\n".join(RIGHT)},
    {"id": 1, "level": "hard", "problem": PROBLEM, "steps": WRONG},
    {"id": 2, "level": "hard", "problem": PROBLEM, "solution": ""},
]
ONE = ("verify", "--problem", PROBLEM)
ALL = ("verify", "rows.jsonl", "--threshold", "0")


def run(*arguments, status=0, stdin=None):
    result = CliRunner().invoke(main, arguments, input=stdin, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def shell(arguments, **variables):
    command = f"{shlex.quote(str(Path(sys.executable).with_name('atomgraph')))} {arguments}"
    return subprocess.run(
        command, shell=True, capture_output=True, encoding="cp1252", env=os.environ | variables
    )


def save(name, rows, end=""):
    Path(name).write_text("".join(json.dumps(row) + "\n" for row in rows) + end)


def load(name):
    return [json.loads(line) for line in Path(name).read_text().splitlines()]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save("rows.jsonl", ROWS, end="{broken\n")


class TestOneSolution:
    def test_the_report_names_the_first_error(self):
        shown = run(*ONE, "--solution", "\n".join(WRONG)).stdout
        assert "REFUTED" in shown
        assert "First error" in shown

    @pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
    def test_stdin_gives_the_library_s_report(self, encoding):
        printed = run(*ONE, "-f", "json", stdin="\n".join(WRONG).encode(encoding)).stdout
        assert json.loads(printed) == atomgraph.verify(PROBLEM, "\n".join(WRONG)).to_dict()

    def test_steps_and_a_reference(self):
        steps = [part for step in RIGHT for part in ("--step", step)]
        printed = run(*ONE, *steps, "--reference", "40", "-f", "json").stdout
        assert json.loads(printed) == atomgraph.verify(PROBLEM, RIGHT, reference="40").to_dict()

    @pytest.mark.parametrize(("form", "start"), [("dot", "digraph"), ("mermaid", "flowchart")])
    def test_diagrams(self, form, start):
        assert run(*ONE, "-s", RIGHT[0], "-f", form).stdout.startswith(start)

    def test_page_and_exit_status(self):
        run(*ONE, "-s", "\n".join(WRONG), "--html", "page.html", "--fail-on", "refuted", status=1)
        assert "melons" in Path("page.html").read_text()

    @pytest.mark.parametrize(
        "arguments",
        [
            (*ONE, "rows.jsonl"),
            (*ONE, "-s", "1", "--step", "1"),
            (*ONE, "-s", "1", "-o", "out.jsonl"),
            (*ALL, "--reference", "38"),
            (*ALL, "-o", "out.jsonl", "-f", "dot"),
            (*ALL, "--resume"),
            (*ALL, "--engine", "ray"),
        ],
    )
    def test_options_that_would_be_ignored_are_refused(self, arguments):
        assert "Error: " in run(*arguments, status=2).stderr


class TestFiles:
    def test_every_row_is_written_in_order_with_its_report(self):
        result = run(*ALL, "-o", "out.jsonl")
        rows = load("out.jsonl")
        reports = [row.pop("atomgraph") for row in rows]
        assert rows == [*ROWS, {"atomgraph_unparsed": "{broken"}]
        assert [report["verdict"] for report in reports] == [
            "consistent",
            "refuted",
            "unchecked",
            "unchecked",
        ]
        assert reports[1] == atomgraph.Verifier(threshold=0).verify(PROBLEM, WRONG).to_dict()
        assert reports[3]["reason"].startswith("rows.jsonl, line 4: ")
        assert result.stdout == ""
        assert "4 rows: 1 refuted, 0 suspect, 1 consistent, 2 unchecked." in result.stderr
        assert "solution from 'steps' or 'solution'" in result.stderr

    def test_pipes(self):
        printed = run("verify", "--brief", "-q", stdin=Path("rows.jsonl").read_text()).stdout
        rows = [json.loads(line) for line in printed.splitlines()]
        assert [row.get("id") for row in rows] == [0, 1, 2, None]
        assert "graph" not in rows[0]["atomgraph"]

    def test_rows_can_be_printed_as_reports(self):
        assert run(*ALL, "-f", "text").stdout.count("UNCHECKED") == 2

    def test_parquet_holds_the_whole_report(self):
        run(*ALL, "-o", "out.jsonl")
        run(*ALL, "-o", "out.parquet")
        reports = pq.read_table("out.parquet")["atomgraph"].to_pylist()
        assert reports == [row["atomgraph"] for row in load("out.jsonl")]

    def test_csv_has_columns_to_sort_by_which_a_second_run_replaces(self):
        run(*ALL, "-o", "first.csv")
        run("verify", "first.csv", "--threshold", "1", "-o", "second.csv")
        with Path("second.csv").open(newline="") as file:
            rows = list(csv.DictReader(file))
        assert [row["atomgraph_verdict"] for row in rows] == ["suspect", "refuted", "unchecked", "unchecked"]
        assert json.loads(rows[1]["atomgraph"])["answer"] == rows[1]["atomgraph_answer"] == "36"

    def test_step_labels_and_overview(self):
        said = run(*ALL, "-o", "out.jsonl", "--stepwise", "steps.jsonl", "--html", "page.html").stderr
        right, wrong = load("steps.jsonl")
        score = load("out.jsonl")[0]["atomgraph"]["score"]
        assert right == {
            "prompt": PROBLEM,
            "completions": RIGHT,
            "labels": [True] * 3,
            "proved": False,
            "score": score,
        }
        assert wrong == {
            "prompt": PROBLEM,
            "completions": WRONG,
            "labels": [True, False, False],
            "proved": True,
            "score": 0,
        }
        assert "leaves out 2 unchecked rows" in said
        assert "rows.jsonl, line 2" in Path("page.html").read_text()

    def test_only_proved_step_labels(self):
        save("rows.jsonl", [{**row, "gold": 40} for row in ROWS])
        run(*ALL, "--reference-column", "gold", "--stepwise", "steps.jsonl", "--proved-only")
        assert [row["completions"] for row in load("steps.jsonl")] == [WRONG]

    def test_thinking_that_a_prompt_opened_must_close(self):
        template = f"<|im_start|>user\n{PROBLEM}<|im_end|>\n<|im_start|>assistant\n<think>\n"
        save(
            "rows.jsonl",
            [{"prompt": prompt, "completion": " ".join(RIGHT)} for prompt in (PROBLEM, template)],
        )
        for flags, verdicts in ([], ["consistent", "unchecked"]), (["--thinking-open"], ["unchecked"] * 2):
            rows = map(json.loads, run(*ALL, "-f", "json", *flags).stdout.splitlines())
            assert [row["atomgraph"]["verdict"] for row in rows] == verdicts

    def test_departures_from_a_reference_are_counted(self):
        solutions = [RIGHT, [RIGHT[0], "The answer is 42."], [RIGHT[0], "42 + 4 = 46", "The answer is 46."]]
        save("rows.jsonl", [{"problem": PROBLEM, "steps": steps, "key": RIGHT} for steps in solutions])
        files = ("--kept", "kept.jsonl", "--rejected", "rejected.jsonl", "--stats", "stats.json")
        run("filter", "rows.jsonl", *files, "--reference-column", "key", "--by", "atomgraph_departure")
        counted = json.loads(Path("stats.json").read_text())["by_group"]
        assert counted.keys() == {"(none)", "stops_early", "wrong_operation"}

    def test_a_reference_is_read_only_when_named(self):
        save("rows.jsonl", [{**ROWS[0], "reference": 40}])
        run(*ALL, "--fail-on", "refuted")
        run(*ALL, "--fail-on", "refuted", "--reference-column", "reference", status=1)

    def test_dependencies_are_checked_and_bad_ones_cost_only_their_row(self):
        declared = [[[-1], [-1], [1]], [[-1], [99], [1]], [[-1], [-1, 0], [1]]]
        save("rows.jsonl", [{"problem": PROBLEM, "steps": RIGHT, "dependencies": each} for each in declared])
        run(*ALL, "-o", "out.jsonl")
        missing, bad, whole = (row["atomgraph"] for row in load("out.jsonl"))
        assert "missing_dependency" in [finding["kind"] for finding in missing["findings"]]
        assert bad["reason"].startswith("rows.jsonl, line 2: ")
        assert whole["verdict"] == "consistent"

    def test_rows_before_the_damage_in_a_file_are_written(self):
        rows = [{"id": i, "problem": PROBLEM, "solution": "", "notes": "-" * 2000} for i in range(600)]
        Path("cut.jsonl.gz").write_bytes(gzip.compress("\n".join(map(json.dumps, rows)).encode(), 0)[:-5000])
        assert "cut short" in run("verify", "cut.jsonl.gz", "-o", "out.jsonl", "-j", "1", status=2).stderr
        assert [row["id"] for row in load("out.jsonl")] == list(range(597))

    def test_resuming_a_finished_run_changes_nothing(self):
        run(*ALL, "-o", "out.csv")
        written = Path("out.csv").stat().st_mtime_ns
        said = run(*ALL, "-o", "out.csv", "--resume", "--fail-on", "refuted", status=1).stderr
        assert "already finished" in said
        assert Path("out.csv").stat().st_mtime_ns == written

    def test_unusable_input_leaves_an_earlier_output_alone(self):
        save("rows.jsonl", [{"problem": PROBLEM, "solution": RIGHT[0], "response": WRONG[1]}])
        Path("out.jsonl").write_text("earlier")
        assert "'solution' or 'response'" in run(*ALL, "-o", "out.jsonl", status=2).stderr
        assert Path("out.jsonl").read_text() == "earlier"

    @pytest.mark.parametrize(
        ("arguments", "message"),
        [
            (("rows.jsonl", "-o", "./rows.jsonl"), "is an input"),
            (("rows.jsonl", "-o", "soft.txt"), "is an input"),
            (("rows.jsonl", "-o", "hard.txt"), "is an input"),
            (("rows.jsonl", "--html", "rows.jsonl"), "is an input"),
            ((".", "-o", "out.jsonl"), "would be read back"),
            (("*.jsonl", "-o", "out.jsonl"), "would be read back"),
            (("rows.jsonl", "-o", "a.jsonl", "--stepwise", "a.jsonl"), "two outputs"),
            (("rows.jsonl", "-o", "nowhere/out.jsonl"), "no folder nowhere"),
            (("rows.jsonl", "-o", "."), "is a folder"),
        ],
    )
    def test_the_input_is_never_overwritten(self, arguments, message):
        before = Path("rows.jsonl").read_bytes()
        Path("soft.txt").symlink_to("rows.jsonl")
        Path("hard.txt").hardlink_to("rows.jsonl")
        assert message in run("verify", *arguments, status=2).stderr
        assert Path("rows.jsonl").read_bytes() == before

    @pytest.mark.parametrize("arguments", ["-o rows.jsonl < rows.jsonl", "rows.jsonl >> rows.jsonl"])
    def test_nor_is_one_that_the_shell_redirects(self, arguments):
        assert "an input" in shell(f"verify {arguments}").stderr


class TestFilter:
    COMMAND = ("filter", "rows.jsonl", "--kept", "kept.jsonl", "--rejected", "rest.jsonl")

    @pytest.mark.parametrize(
        ("options", "kept"),
        [
            (("--threshold", "0"), [0]),
            (("--threshold", "1"), []),
            (("--threshold", "1", "--min-score", "0"), [0]),
            (("--threshold", "0", "--min-score", "1"), []),
            (("--keep", "refuted", "--keep", "unchecked"), [1, 2]),
        ],
    )
    def test_kept_and_rejected_add_up_to_the_input(self, options, kept):
        run(*self.COMMAND, *options)
        assert [row["id"] for row in load("kept.jsonl")] == kept
        assert [row.get("id") for row in load("rest.jsonl")] == [i for i in (0, 1, 2, None) if i not in kept]

    def test_a_filter_that_keeps_only_easy_rows_shows_itself(self):
        shown = run(*self.COMMAND, "--threshold", "0", "--by", "Level", "--stats", "stats.json").stdout
        lines = [line.split()[:4] for line in shown.splitlines()]
        for line in "easy 1 1 100%", "hard 2 0 0%", "false_equation 1 0 0%", "0-24 4 1 25%":
            assert line.split() in lines
        stats = json.loads(Path("stats.json").read_text())
        assert (stats["rows"], stats["kept"], stats["rejected"], stats["unreadable"]) == (4, 1, 3, 1)
        assert stats["by_group"]["hard"] == {"rows": 2, "kept": 0}

    def test_rejected_rows_need_no_file_and_the_overview_is_that_of_verify(self):
        shown = run("filter", "rows.jsonl", "-o", "kept.jsonl", "--threshold", "0", "--html", "filter.html")
        assert "Kept 1 of 4 rows, and rejected 3." in shown.stdout
        assert [row["id"] for row in load("kept.jsonl")] == [0]
        run(*ALL, "--html", "verify.html")
        assert Path("filter.html").read_text() == Path("verify.html").read_text()

    def test_with_a_gold_answer_only_a_reply_that_matches_it_is_kept(self):
        golds = ["38", "40", "Ask the teacher, who knows.", None]
        rows = [{**ROWS[0], "id": i, "gold": gold} for i, gold in enumerate(golds)]
        save("rows.jsonl", [*rows, {**rows[0], "id": 4, "solution": "Let me think about those melons."}])
        options = (
            "--checks-only",
            "--reference-column",
            "gold",
            "--keep",
            "consistent",
            "--keep",
            "unchecked",
        )
        assert "Of those, 2 failed only as they cannot be compared" in run(*self.COMMAND, *options).stdout
        assert [row["id"] for row in load("kept.jsonl")] == [0, 3]

    def test_long_traces_are_told_apart_by_length(self):
        lengths = (24, 25, 399, 400, 1599, 1600)
        save("rows.jsonl", [{"problem": PROBLEM, "solution": "so " * words} for words in lengths])
        run(*self.COMMAND, "--checks-only", "--stats", "stats.json")
        bands = json.loads(Path("stats.json").read_text())["by_length"]
        assert [*bands] == ["0-24", "25-49", "200-399", "400-799", "800-1599", "1600-3199"]

    def test_values_cannot_drive_the_terminal(self):
        save("rows.jsonl", [{**ROWS[0], "level": "[/bold]\x1b[2J"}])
        shown = run(*self.COMMAND, "--by", "level").stdout
        assert "[/bold]" in shown
        assert "\x1b" not in shown

    def test_the_tables_survive_a_narrow_encoding(self):
        save("rows.jsonl", [{**ROWS[0], "level": "難"}])
        assert (
            "Kept" in shell(f"{shlex.join(self.COMMAND)} --by level", PYTHONIOENCODING="cp1252").stdout[-40:]
        )

    def test_a_misspelt_column_is_refused(self):
        assert "no column 'levle'" in run(*self.COMMAND, "--by", "levle", status=2).stderr


class TestRerank:
    def test_a_problem_s_rows_may_be_anywhere(self):
        other = {"id": "other", "problem": "What is 2 plus 3?", "solution": "2 + 3 = 5. The answer is 5."}
        respaced = {**ROWS[0], "problem": PROBLEM.replace(" ", "  ")}
        save("rows.jsonl", [ROWS[1], other, ROWS[1], {"problem": PROBLEM}], end="{broken\n")
        save("more.jsonl", [respaced])
        run("rerank", "rows.jsonl", "more.jsonl", "-o", "best.jsonl")
        rows = load("best.jsonl")
        assert [(row.get("id"), row["atomgraph_candidates"]) for row in rows] == [
            (0, 4),
            ("other", 1),
            (None, 1),
        ]
        assert rows[0]["atomgraph"]["answer"] == "38"

    def test_candidates_within_one_record(self):
        save("rows.jsonl", [{"prompt": PROBLEM, "responses": ["\n".join(WRONG), "\n".join(RIGHT)]}])
        assert json.loads(run("rerank", "rows.jsonl").stdout)["atomgraph_candidate"] == "responses.1"


@pytest.mark.parametrize("command", ["verify", "filter", "rerank"])
def test_a_run_in_which_no_row_can_be_read_fails(command):
    save("rows.jsonl", [{**ROWS[0], "logit": -3.5}] * 2)
    said = run(
        command, "rows.jsonl", "-o", "out.jsonl", "--step-scores-column", "logit", "-q", status=2
    ).stderr
    assert "line 1: step_scores has -3.5" in said
    assert "No row could be read" in said


@pytest.mark.parametrize("command", ["verify", "filter", "rerank"])
def test_help_loads_nothing_heavy(command):
    script = f"import sys, atomgraph.cli.{command}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert not {"jinja2", "pyarrow", "ray", "torch"} & set(loaded.split())
