"""Fuzzes the finder and the comparison with atheris: python benchmarks/fuzz.py -max_total_time=300

It starts from the tests' cases. No input may raise or take long, and two answers may come in any order.
"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["atomgraph"]):
    from atomgraph import grade, same_answer

CASES = Path(__file__).parents[1] / "tests" / "data" / "grading.txt"


def try_one(data: bytes) -> None:
    problem, reply, gold, *_ = [*data.decode(errors="ignore").replace("⏎", "\n").split(" ¦ "), "", ""]
    grade(reply, gold, problem)
    assert same_answer(reply, gold, problem=problem) is same_answer(gold, reply, problem=problem)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as corpus:
        for index, case in enumerate(CASES.read_bytes().splitlines()):
            Path(corpus, str(index)).write_bytes(case[2:])
        atheris.Setup([*sys.argv, "-timeout=10", "-max_len=400", corpus], try_one)
        atheris.Fuzz()
