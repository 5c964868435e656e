"""Three solutions of one problem: one right, one with a slip, and one whose arithmetic is all true."""

from rich.console import Console

import atomgraph
from atomgraph.render.terminal import print_report

PROBLEM = (
    "A bakery makes 8 trays of 15 rolls. It keeps 12 rolls for the staff and sells the rest for $2 each. "
    "How much money does it make?"
)
SOLUTIONS = [
    "The bakery makes 8 * 15 = 120 rolls. It keeps 12, so it sells 120 - 12 = 108 rolls. "
    "At $2 each it makes 108 * 2 = $216. The answer is 216.",
    r"""1. **Rolls made:** \(8 \times 15 = 120\) rolls.
2. **Rolls sold:** \(120 - 12 = 118\) rolls.
3. **Money:** \(118 \times \$2 = \$236\).

The bakery makes \(\boxed{236}\) dollars.""",
    "The bakery makes 8 * 15 = 120 rolls. At $2 each it makes 120 * 2 = $240. The answer is 240.",
]

console = Console()
for solution in SOLUTIONS:
    print_report(atomgraph.verify(PROBLEM, solution), console)
    console.print()
