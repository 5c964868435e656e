"""Rewards for reinforcement learning: the chance that a completion's reasoning is right, from 0 to 1.

Use one beside a gold-answer reward. A policy trained against a learned judge alone learns the judge's
blind spots.
"""

from collections.abc import Mapping, Sequence, Sized
from functools import cache
from typing import Any

from atomgraph.errors import InputError
from atomgraph.records.cells import as_problem, as_text
from atomgraph.report import Report, Verdict
from atomgraph.sample import Sample
from atomgraph.verifier import Verifier

__all__ = ["ReasoningReward", "compute_score", "reward"]

_Turns = str | Sequence[Mapping[str, Any]]


def reward(report: Report) -> float:
    """The score, but 0 for what is refuted or unchecked, so that hiding the working never pays."""
    return report.score if report.verdict in (Verdict.CONSISTENT, Verdict.SUSPECT) else 0.0


class ReasoningReward:
    """A reward function for TRL's `GRPOTrainer`.

    Args:
        verifier: By default, one with the built-in model.
        max_completion_length: The trainer's setting of that name. A completion that reaches it is cut off.
        problem_column: The data set's column with the bare problem, for prompts that hold more than that.
    """

    def __init__(
        self,
        verifier: Verifier | None = None,
        *,
        max_completion_length: int | None = None,
        problem_column: str | None = None,
    ) -> None:
        self.__name__ = "atomgraph"  # what the trainer's logs call this reward
        self._verifier = verifier or Verifier()
        self._max_completion_length = max_completion_length
        self._problem_column = problem_column

    def __call__(
        self,
        prompts: Sequence[_Turns],
        completions: Sequence[_Turns | None],
        completion_ids: Sequence[Sized] | None = None,
        **columns: Any,
    ) -> list[float]:
        if self._problem_column and self._problem_column not in columns:
            raise InputError(f"The data set has no column '{self._problem_column}' to take problems from.")
        problems = columns[self._problem_column] if self._problem_column else prompts
        if len(problems) != len(completions):
            raise InputError(f"There are {len(problems)} prompts but {len(completions)} completions.")
        limit = self._max_completion_length
        samples = (
            Sample(
                _problem(problem, index),
                _solution(completion),
                cut_off=bool(limit and completion_ids and len(completion_ids[index]) >= limit),
            )
            for index, (problem, completion) in enumerate(zip(problems, completions, strict=True))
        )
        return [reward(report) for report in self._verifier.verify_many(samples)]


def compute_score(
    data_source: str,
    solution_str: str,
    ground_truth: object = None,
    extra_info: Mapping[str, Any] | None = None,
    *,
    question_key: str = "question",
    model: str | None = None,
    **_: Any,
) -> float:
    """A reward function for verl. It reads neither `ground_truth` nor the gold solution in `extra_info`.

    `question_key` and `model` (a model folder) can be set through verl's `reward_kwargs`.
    """
    question = (extra_info or {}).get(question_key)
    if not isinstance(question, str) or not question.strip():
        raise InputError(
            f"A row of '{data_source}' has no text at extra_info['{question_key}']. Put the problem there, "
            f"or set question_key to one of {[*(extra_info or ())]}."
        )
    return reward(_shared_verifier(model).verify(question, solution_str or ""))


@cache
def _shared_verifier(model: str | None) -> Verifier:
    return Verifier(model)


def _problem(prompt: _Turns, index: int) -> str:
    try:
        return as_problem(prompt)
    except InputError as error:
        raise InputError(f"Prompt {index} {error}.") from None


def _solution(completion: _Turns | None) -> str:
    """The policy's last turn as it was generated. Garbage becomes empty text, which earns nothing."""
    if isinstance(completion, str):
        return completion
    turn = next((turn for turn in reversed(completion or ()) if turn.get("role") == "assistant"), {})
    try:
        content = as_text(turn)
    except InputError:
        return ""
    thinking = turn.get("reasoning_content")
    return f"<think>{thinking}</think>\n{content}" if thinking else content
