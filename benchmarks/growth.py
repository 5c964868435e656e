"""How time and memory grow with the length of awkward solutions: python benchmarks/growth.py"""

import time
import tracemalloc

from atomgraph import Verifier

PROBLEM = "A farm has 6 coops of 14 hens. It sells 19 hens and then buys 8. How many hens does it have?"
SHORT, LONG = 20_000, 200_000

# Each is repeated to the length wanted, with its number filled in.
PATTERNS = {
    "steps": "Step {n}: it has {n} + 1 = {m} hens.\n",
    "false steps": "It has {n} + 2 = {m} hens. ",
    "one sum": "{n} + ",
    "one chain": "{n} + 1 = {m} = ",
    "one false chain": "{n} + 1 = {n} * 3, ",
    "one sentence": "then {n} + 1 = {m} hens and ",
    "loose numbers": "{n}, ",
    "one value": "It is 6 * 14 = 84 on day {n}. ",
    "algebra": "x + {n} = {m}\n",
    "derivations": "So $2x + {n} = {m} + x$. ",
    "new unknowns": "Thus $a_{{{n}}} a_{{{m}}} = {n} + y^2$. ",
    "identities": "\\[ S = (x + {n})^9 = (x + {m})^9 \\]\n",
    "rewritten logarithms": "This simplifies to $\\ln(x + {m}) + \\sin x = 2$. ",
    "congruences": "So ${m}n^5 \\equiv {n} \\pmod{{199}}$. ",
    "long sums": "$\\sum_{{k=1}}^{{1999}} \\frac{{1}}{{k}} = {n}$ ",
    "open delimiters": "\\( {n} $ \\[ ",
    "notes": "<<{n}+1={m}>>{m} ",
    "answers": "\\boxed{{{n}}} ",
    "answer words": "The answer is about {n}. ",
    "brackets": "({n} + (",
    "fractions": "\\frac{{{n}}}{{",
    "number words": "one hundred thousand ",
    "think blocks": "<think>{n}</think>",
    "bullets": "- {n} + 1\n",
    "digit groups": "12,",
    "spaces": " ",
    "blank lines": "\n",
    "one word": "a",
}


def solution(pattern: str, length: int) -> str:
    text = "".join(pattern.format(n=n, m=n + 1) for n in range(length // len(pattern.format(n=1, m=1)) + 1))
    return text[:length] + " 1 = 2.\n#### 73"


def cost(verifier: Verifier, text: str) -> tuple[float, float]:
    """Seconds of CPU, and peak megabytes."""
    start = time.process_time()
    verifier.verify(PROBLEM, text)
    seconds = time.process_time() - start
    tracemalloc.start()
    verifier.verify(PROBLEM, text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak / 1e6


if __name__ == "__main__":
    verifier = Verifier()
    print(f"| Solution | Seconds at {LONG:,} characters | Times that at {SHORT:,} | MB | Times |")
    print("|---|--:|--:|--:|--:|")
    for name, pattern in PATTERNS.items():
        (few, small), (seconds, peak) = (cost(verifier, solution(pattern, n)) for n in (SHORT, LONG))
        print(f"| {name} | {seconds:.2f} | {seconds / few:.1f} | {peak:.0f} | {peak / small:.1f} |")
