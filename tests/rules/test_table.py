"""Each rule's own example, and the docs that are made from the table."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from atomgraph import Verifier
from atomgraph.checks import run
from atomgraph.checks.rules.table import RULES
from atomgraph.cli.commands import main

verify = Verifier(checks_only=True).verify
each_rule = pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.name)


def report_on(example):
    evidence = json.loads(example.evidence)
    return verify(example.problem, example.work, **evidence)


@pytest.mark.parametrize("rule", [rule for rule in RULES if rule.kind], ids=lambda rule: rule.name)
def test_it_faults_its_wrong_example_with_its_own_strength(rule):
    report = report_on(rule.example.version(is_right=False))
    first = next(finding for finding in report.findings if finding.rule)
    assert (first.rule, first.proved) == (rule.name, rule.proves)
    assert (report.verdict, report.first_error) == ("refuted" if rule.proves else "suspect", first.step)


@each_rule
def test_it_passes_its_right_example(rule, ruled_by):
    example = rule.example.version(is_right=True)
    assert [finding.rule for finding in report_on(example).findings if finding.rule] == []
    assert rule.kind or rule.name in ruled_by(example.problem, example.work)


def test_names_are_unique():
    assert len({rule.name for rule in RULES}) == len(RULES)


def test_the_docs_page_is_the_one_that_the_table_gives():
    page = (Path(__file__).parents[2] / "docs/rules.md").read_text("utf-8")
    assert CliRunner().invoke(main, ["rules", "--markdown"]).output == page


def test_the_command_lists_and_explains():
    listed = CliRunner().invoke(main, ["rules"]).output.splitlines()
    assert [line.split()[0] for line in listed] == [rule.name for rule in RULES]
    assert "Fails:   6 × 14 = 94" in CliRunner().invoke(main, ["rules", "arithmetic"]).output
    unknown = CliRunner().invoke(main, ["rules", "arithmetik"])
    assert (unknown.exit_code, "Did you mean arithmetic?" in unknown.output) == (2, True)


def test_a_rule_that_raises_leaves_its_claim_unread_and_the_report_says_so(monkeypatch):
    monkeypatch.setattr(run._LOG, "disabled", True)
    monkeypatch.setattr(run, "guard_of", lambda *_: 1 / 0)
    report = verify("How many are on 6 shelves of 14?", ["6 * 14 = 94", "94 - 4 = 90"])
    assert [step.status for step in report.steps] == ["unread", "holds"]
    assert [finding.step for finding in report.findings if finding.kind == "rule_failed"] == [0]
