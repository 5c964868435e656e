"""`grade` beside Math-Verify, for what each pays: python benchmarks/grading.py FILES...

Each row has `correct`, a `gold` or `reference`, and a `solution`, `steps` or a bare `answer`.
speed.py times the same calls.
"""

import json
import sys
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

import math_verify

import atomgraph


class Case(NamedTuple):
    problem: str
    reply: str
    gold: str
    correct: bool


def case_of(row: dict[str, Any]) -> Case:
    reply = row.get("solution") or "\n".join(row.get("steps", ())) or boxed(row["answer"])
    return Case(row.get("problem", ""), reply, str(row.get("gold") or row.get("reference")), row["correct"])


def boxed(answer: str) -> str:
    return rf"$\boxed{{{answer.replace('$', '')}}}$"


def warm_up() -> list[Case]:
    """Some of the tests' cases, which let each grader load and compile what it needs."""
    lines = (Path(__file__).parents[1] / "tests" / "data" / "grading.txt").read_text("utf-8").splitlines()
    return [Case(*line[2:].replace("⏎", "\n").split(" ¦ "), True) for line in lines[::10] if line[0] == "+"]


def by_atomgraph(case: Case) -> str:
    return atomgraph.grade(case.reply, case.gold, case.problem).outcome


def by_math_verify(case: Case) -> str:
    """It finds TeX only between delimiters. A plain number is left plain, which it reads much faster."""
    number = case.gold.removesuffix(".0")
    gold = number if number.lstrip("-").isdigit() else boxed(case.gold)
    return (
        "equal" if math_verify.verify(math_verify.parse(gold), math_verify.parse(case.reply)) else "different"
    )


if __name__ == "__main__":
    print("| File | Rows | Grader | Right paid | Right called wrong | Wrong paid |")
    print("|---|--:|---|--:|--:|--:|")
    for file in map(Path, sys.argv[1:]):
        rows = map(json.loads, filter(None, file.read_text(encoding="utf-8").split("\n")))
        cases = [case_of(row) for row in rows if row.get("gold") or row.get("reference")]
        labels = Counter(case.correct for case in cases)
        for name, outcome_of in (("`grade`", by_atomgraph), ("Math-Verify", by_math_verify)):
            said = Counter((case.correct, outcome_of(case)) for case in cases)
            cells = ((True, "equal"), (True, "different"), (False, "equal"))
            shares = (f"{said[cell] / labels[cell[0]]:.1%}" if labels[cell[0]] else "" for cell in cells)
            print(f"| {file.stem} | {len(cases):,} | {name} | {' | '.join(shares)} |", flush=True)
