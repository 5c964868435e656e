"""A scorer for Inspect, on `grade`. It needs the `inspect` extra."""

from typing import TYPE_CHECKING

from atomgraph.answers.grading import grade
from atomgraph.errors import require

require("inspect_ai", "inspect")

from inspect_ai.scorer import CORRECT, INCORRECT, NOANSWER, Score, Scorer, Target, accuracy, scorer, stderr  # noqa: E402

if TYPE_CHECKING:
    from inspect_ai.solver import TaskState

_VALUES = {"equal": CORRECT, "different": INCORRECT, "unknown": NOANSWER}
_OUT_OF_TOKENS = ("max_tokens", "model_length")


@scorer(metrics=[accuracy(), stderr()])
def math_answer() -> Scorer:
    """Score the final answer against a sample's targets, of which any one is enough.

    Where there is no telling, the value is NOANSWER, which counts as 0. A sample with no usable target is
    left unscored.
    """

    async def score(state: "TaskState", target: Target) -> Score:
        output, problem = state.output, state.input_text
        is_cut_off = bool(output.choices) and output.stop_reason in _OUT_OF_TOKENS
        grades = [grade(output.completion, gold, problem, cut_off=is_cut_off) for gold in target or [""]]
        best = max(grades, key=lambda each: (bool(each), each.has_usable_gold, each.outcome == "unknown"))
        if not best.has_usable_gold:
            return Score.unscored(answer=best.answer_text, explanation=best.reason)
        return Score(value=_VALUES[best.outcome], answer=best.answer_text, explanation=best.reason)

    return score
