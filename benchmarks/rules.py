"""How often each rule fires on right and on wrong answers, with a sample to read.

    python benchmarks/rules.py FILES [--every 3] [--sample 40] [--rule NAME] [--since COMMIT]

Rows are JSON lines, plain or gzipped, with `problem`, `solution` or `steps`, and `correct`. A solution counts
once, for its first proof or else its first doubt. A right answer may have false working, so read the sample:
the counts alone do not say how often a rule is right.
"""

import argparse
import gzip
import json
import os
import random
import subprocess
import sys
from collections import Counter
from itertools import islice
from pathlib import Path

from processes import source_at

from atomgraph import Verifier

_BEFORE, _AFTER = 260, 140  # characters shown round a finding
_SAMPLED = {
    "proofs": lambda hit: hit["proved"],
    "doubts": lambda hit: not hit["proved"],
    "right": lambda hit: hit["proved"] and hit["correct"],
}


def rows_of(path, first, every):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8", newline="\n") as lines:
        yield from (
            (f"{path.name}:{n}", json.loads(line)) for n, line in islice(enumerate(lines), first, None, every)
        )


def run(paths, first, every):
    """A record for each row, with its first finding by a rule if it has one."""
    verify = Verifier(checks_only=True).verify
    for place, row in (pair for path in paths for pair in rows_of(path, first, every)):
        report = verify(row["problem"], row.get("solution") or row.get("steps") or "")
        record = {"place": place, "correct": row.get("correct", row.get("label") == -1), "rule": None}
        findings = [each.to_dict() for each in report.findings]
        if found := next((each for each in findings if each["proved"] or each.get("rule")), None):
            (start, end), text = found["span"], report.solution
            excerpt = f"{text[max(0, start - _BEFORE) : start]}«{text[start:end]}»{text[end : end + _AFTER]}"
            record |= found | {"rule": found.get("rule") or found["kind"], "excerpt": excerpt}
        yield record


def run_at(commit, arguments):
    """The same run, by the package as it was at another commit."""
    with source_at(commit) as source:
        saved = source / "records.json"
        options = ["--first", str(arguments.first), "--every", str(arguments.every), "--save", saved]
        environment = {**os.environ, "PYTHONPATH": str(source)}
        subprocess.run(
            [sys.executable, __file__, *arguments.files, *options],
            env=environment,
            capture_output=True,
            check=True,
        )
        return json.loads(saved.read_text("utf-8"))


def count(records):
    return Counter((each["rule"], each["proved"], each["correct"]) for each in records if each["rule"])


def print_counts(records, earlier):
    now, then = count(records), count(earlier or [])
    columns = [(proved, correct) for proved in (True, False) for correct in (True, False)]
    right = sum(each["correct"] for each in records)
    print(f"{right} right answers and {len(records) - right} wrong ones")
    print(f"{'':26}{'proves: right':>14}{'wrong':>12}{'doubts: right':>14}{'wrong':>12}")
    for name in sorted({name for name, *_ in now + then}):
        cells = [
            f"{now[name, *column]}" + (f" ({now[name, *column] - then[name, *column]:+})" if earlier else "")
            for column in columns
        ]
        print(f"{name:26}{cells[0]:>14}{cells[1]:>12}{cells[2]:>14}{cells[3]:>12}")


def print_sample(hits, size, seed):
    for hit in random.Random(seed).sample(hits, min(size, len(hits))):
        print(f"\n{hit['place']} ({'right' if hit['correct'] else 'wrong'}) {hit['rule']}: {hit['message']}")
        print(" ".join(hit["excerpt"].replace("\n", "⏎").split()))


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--every", type=int, default=1, help="take only every n-th row")
    parser.add_argument("--first", type=int, default=0, help="the row to start from")
    parser.add_argument("--sample", type=int, default=0, help="how many findings to print")
    parser.add_argument(
        "--of", choices=_SAMPLED, default="proofs", help="'right' is proofs against right answers"
    )
    parser.add_argument("--rule", help="sample only this rule")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--since", metavar="COMMIT", help="give the change, and sample only what is new")
    parser.add_argument("--save", type=Path, help="write the records as JSON")
    arguments = parser.parse_args()

    records = [*run(arguments.files, arguments.first, arguments.every)]
    earlier = arguments.since and run_at(arguments.since, arguments)
    if arguments.save:
        arguments.save.write_text(json.dumps(records), "utf-8")
    print_counts(records, earlier)
    old = {(each["place"], *each["span"]) for each in earlier or () if each["rule"]}
    hits = [each for each in records if each["rule"] and (each["place"], *each["span"]) not in old]
    hits = [hit for hit in hits if _SAMPLED[arguments.of](hit) and arguments.rule in (None, hit["rule"])]
    print_sample(hits, arguments.sample, arguments.seed)


if __name__ == "__main__":
    main()
