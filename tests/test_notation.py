"""Whole solutions in 38 kinds of notation and bad input. The cases are model-written and model-labelled."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from atomgraph import Verdict, verify

CASES = [
    json.loads(line) for line in (Path(__file__).parent / "data/notation.jsonl").read_bytes().splitlines()
]
ALLOWED = {
    "proven-error": {Verdict.REFUTED},
    "no-proven-error": set(Verdict) - {Verdict.REFUTED},
    "never-accepted": set(Verdict) - {Verdict.CONSISTENT},
}


@pytest.mark.parametrize("case", CASES, ids=[case["id"] for case in CASES])
def test_case(case):
    report = verify(case["problem"], case.get("steps") or case["solution"])
    assert report.verdict in ALLOWED[case["expect"]], case["why"]
    if case["expect"] == "proven-error":
        assert report.first_error == case["first_error"]
    if "answer" in case:
        assert report.answer == Fraction(case["answer"])
