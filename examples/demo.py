"""A graded answer, a slip with its correction, and what a trainer would pay."""

from rich.console import Console

import atomgraph
from atomgraph.render.terminal import print_report
from atomgraph.rewards import ReasoningReward

STORY = (
    "A bakery makes 8 trays of 15 rolls. It keeps 12 rolls for the staff and sells the rest for $2 each. "
    "How much money does it make?"
)
COMPLETIONS = {
    "Sound working": "It makes 8 * 15 = 120 and sells 120 - 12 = 108, for 108 * 2 = $216. \\boxed{216}",
    "False working": "It makes 8 * 15 = 110 and sells 110 - 12 = 108, for 108 * 2 = $216. \\boxed{216}",
    "No working": "\\boxed{216}",
    "A wrong answer": "It makes 8 * 15 = 120 rolls, for 120 * 2 = $240. \\boxed{240}",
}

console = Console(markup=False, highlight=False)

console.rule("Grade an answer")
for reply, gold in ((r"So it is $\boxed{\frac{\sqrt2}{2}}$.", "1/√2"), ("The answer is not 65.", "65")):
    grade = atomgraph.grade(reply, gold)
    console.print(f"{grade.outcome:10} {grade.reason}")

console.rule("Check the working, with no gold answer")
print_report(atomgraph.verify("Solve 3(x - 2) = 12.", "3x - 2 = 12\n3x = 14\nx = 14/3"), console)

console.rule("Reward both")
reward, count = ReasoningReward(reference_column="gold"), len(COMPLETIONS)
paid = reward(prompts=[STORY] * count, completions=[*COMPLETIONS.values()], gold=["216"] * count)
for name, amount in zip(COMPLETIONS, paid, strict=True):
    console.print(f"{name:16} {amount:.1f}")
