"""A slip in a story, a slip in algebra, and one dissenter among several solutions."""

from rich.console import Console

import atomgraph
from atomgraph.render.terminal import print_report

STORY = (
    "A bakery makes 8 trays of 15 rolls. It keeps 12 rolls for the staff and sells the rest for $2 each. "
    "How much money does it make?"
)
SLIP = r"""1. **Rolls made:** \(8 \times 15 = 120\) rolls.
2. **Rolls sold:** \(120 - 12 = 118\) rolls.
3. **Money:** \(118 \times \$2 = \$236\).

The bakery makes \(\boxed{236}\) dollars."""

ALGEBRA = "Solve $(x + 5)^2 = x^2 + 55$."
ALGEBRA_STEPS = [
    "Expanding gives $x^2 + 10x + 25 = x^2 + 55$.",
    "Subtracting $x^2 + 25$ from both sides gives $10x = 80$.",
    r"So $x = \boxed{8}$.",
]

# Each sum in the last is true, so only the others can show where it goes wrong.
GROUP = [
    "It makes 8 * 15 = 120 rolls, and sells 120 - 12 = 108. That brings 108 * 2 = $216. The answer is 216.",
    "There are 15 * 8 = 120 rolls. The staff leave 120 - 12 = 108, for 2 * 108 = $216. The answer is 216.",
    "It sells 8 * 15 - 12 = 108 rolls, for 108 * 2 = $216. The answer is 216.",
    "It makes 8 * 15 = 120 rolls, and sells 120 + 12 = 132. That brings 132 * 2 = $264. The answer is 264.",
]

verifier, console = atomgraph.Verifier(), Console()
for title, report in {
    "A story": verifier.verify(STORY, SLIP),
    "Algebra": verifier.verify(ALGEBRA, ALGEBRA_STEPS),
    "One of four solutions, verified together": verifier.verify_group(STORY, GROUP)[-1],
}.items():
    console.rule(title)
    print_report(report, console)
    console.print()
