"""Rewards for reinforcement learning, from 0 to 1: for the reasoning alone, or with a gold answer too.

Give the gold answer, or use one beside a gold-answer reward. A policy trained against a learned judge alone
learns the judge's blind spots.
"""

from collections.abc import Mapping, Sequence, Sized
from functools import cache
from typing import Any

from atomgraph.answers import same_answer
from atomgraph.errors import InputError
from atomgraph.parse import solution_text
from atomgraph.records.cells import as_problem, as_reference, as_solution, leaves_thinking_open
from atomgraph.report import Report, Verdict
from atomgraph.sample import Sample, Solution
from atomgraph.verifier import Verifier

__all__ = ["ReasoningReward", "compute_score", "reward"]

_Turns = str | Sequence[Mapping[str, Any]]


# With a gold answer: the least and the most that the working can make of a right answer, and of any other.
_RIGHT, _NOT_RIGHT = (0.6, 1.0), (0.0, 0.2)
_SOUND = 0.01  # the least that working with no fault counts for, however much the model doubts it


def reward(report: Report, *, reference: Solution | float | None = None) -> float:
    """The score, but 0 for what is refuted or unchecked, so that hiding the working never pays.

    With a gold answer or solution as `reference`, a right answer earns from 0.6 to 1, and any other up to
    0.2. The working decides within each range, so `report` should be made without the reference.
    """
    is_judged = report.verdict in (Verdict.CONSISTENT, Verdict.SUSPECT)
    if reference is None:
        return report.score if is_judged else 0.0
    gold = solution_text(as_reference(reference))
    is_right = report.answer_text and same_answer(report.answer_text, gold, problem=report.problem)
    least, most = _RIGHT if is_right else _NOT_RIGHT
    working = max(report.score, _SOUND) if is_judged else report.score
    return round(least + (most - least) * working, 6)


class ReasoningReward:
    """A reward function for TRL's `GRPOTrainer`.

    Args:
        verifier: By default, one with the built-in model.
        max_completion_length: The trainer's setting of that name. A completion that reaches it is cut off.
        problem_column: The data set's column with the bare problem, for prompts that hold more than that.
        reference_column: The data set's column with the gold answer. By default none is read.
        thinking_open: The chat template opens a think block, so a completion that never closes it earns 0.
    """

    def __init__(
        self,
        verifier: Verifier | None = None,
        *,
        max_completion_length: int | None = None,
        problem_column: str | None = None,
        reference_column: str | None = None,
        thinking_open: bool = False,
    ) -> None:
        self.__name__ = "atomgraph"  # what the trainer's logs call this reward
        self._verifier = verifier or Verifier()
        self._max_completion_length = max_completion_length
        self._problem_column = problem_column
        self._reference_column = reference_column
        self._thinking_open = thinking_open

    def __call__(
        self,
        prompts: Sequence[_Turns],
        completions: Sequence[_Turns | None],
        completion_ids: Sequence[Sized] | None = None,
        **columns: Any,
    ) -> list[float]:
        problems = _column(columns, self._problem_column, "problems") if self._problem_column else prompts
        if len(problems) != len(completions):
            raise InputError(f"There are {len(problems)} prompts but {len(completions)} completions.")
        limit = self._max_completion_length
        samples = (
            Sample(
                _problem(problem, index),
                _solution(completion),
                cut_off=bool(limit and completion_ids and len(completion_ids[index]) >= limit),
                thinking_open=self._thinking_open or leaves_thinking_open(prompts[index]),
            )
            for index, (problem, completion) in enumerate(zip(problems, completions, strict=True))
        )
        reports = self._verifier.verify_many(samples)
        if not self._reference_column:
            return [*map(reward, reports)]
        references = _column(columns, self._reference_column, "gold answers")
        return [*map(gold_reward, reports, references)]


def compute_score(
    data_source: str,
    solution_str: str,
    ground_truth: object = None,
    extra_info: Mapping[str, Any] | None = None,
    *,
    question_key: str = "question",
    model: str | None = None,
    use_ground_truth: bool = False,
    thinking_open: bool = False,
    **_: Any,
) -> float:
    """A reward function for verl. It reads `ground_truth` only with `use_ground_truth`.

    The keywords, of which `model` is a model folder, can be set through verl's `reward_kwargs`.
    """
    question = (extra_info or {}).get(question_key)
    if not isinstance(question, str) or not question.strip():
        raise InputError(
            f"A row of '{data_source}' has no text at extra_info['{question_key}']. Put the problem there, "
            f"or set question_key to one of {[*(extra_info or ())]}."
        )
    report = _shared_verifier(model).verify(question, solution_str or "", thinking_open=thinking_open)
    return gold_reward(report, ground_truth) if use_ground_truth else reward(report)


def gold_reward(report: Report, cell: Any) -> float:
    """For a data set's gold answer. A row that has none keeps to the same scale, and no answer is right."""
    try:
        return reward(report, reference="" if cell is None else cell)
    except InputError as error:
        raise InputError(f"The gold answer {error}.") from None


def _column(columns: Mapping[str, Any], name: str, content: str) -> Sequence[Any]:
    if name not in columns:
        raise InputError(f"The data set has no column '{name}' to take {content} from.")
    cells: Sequence[Any] = columns[name]
    return cells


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
    try:
        return solution_text(as_solution(completion or ""))
    except InputError:
        return ""
