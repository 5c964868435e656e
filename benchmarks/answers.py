"""`same_answer` beside Math-Verify: python benchmarks/answers.py PAIRS.jsonl

Each row has `answer`, `reference` and `correct`. Each pair is compared once, so that no cache helps.
"""

import json
import sys
import time
from collections import Counter
from pathlib import Path

import math_verify

from atomgraph import same_answer


def by_math_verify(answer: str, reference: str) -> bool:
    """It finds TeX only between delimiters, and a box is the one that it trusts most."""
    gold, given = (math_verify.parse(rf"$\boxed{{{text.replace('$', '')}}}$") for text in (reference, answer))
    return math_verify.verify(gold, given)


if __name__ == "__main__":
    rows = [*map(json.loads, Path(sys.argv[1]).read_text(encoding="utf-8").splitlines())]
    labels = Counter(row["correct"] for row in rows)
    print("| | Equal called equal | Equal called different | Different called equal ", end="")
    print("| Different called different | CPU ms a pair |\n|---|--:|--:|--:|--:|--:|")
    for name, compare in (("`same_answer`", same_answer), ("Math-Verify", by_math_verify)):
        compare(r"\frac{x}{17}", "x = 17")  # a warm-up
        start = time.process_time()
        said = Counter((row["correct"], compare(row["answer"], row["reference"])) for row in rows)
        milliseconds = 1000 * (time.process_time() - start) / len(rows)
        shares = (
            said[label, outcome] / labels[label] for label in (True, False) for outcome in (True, False)
        )
        print(f"| {name} | {' | '.join(f'{share:.1%}' for share in shares)} | {milliseconds:.2f} |")
