"""Rewards for reinforcement learning, from 0 to 1: for the reasoning alone, or with a gold answer too.

Give the gold answer, or use one beside a gold-answer reward. A policy trained against a learned judge alone
learns the judge's blind spots.
"""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any, overload

from atomgraph.answers.grading import same_answer
from atomgraph.errors import InputError
from atomgraph.parse.reader import solution_text
from atomgraph.records.cells import as_problem, as_reference, as_solution, leaves_thinking_open
from atomgraph.report import Report, Verdict
from atomgraph.sample import Sample, Solution
from atomgraph.verifier import Verifier

__all__ = ["ReasoningReward", "compute_score", "reward"]

_Turns = str | Sequence[Mapping[str, Any]]
_Info = Mapping[str, Any] | None

_VERL_PLURALS = ("data_sources", "solution_strs", "ground_truths", "extra_infos")
_NOT_PASSED: _Info = {}
_NO_PROBLEM = (
    "No extra_info was passed, as in verl's main_eval.py, so the problem is unknown. "
    "The working gets the exact checks alone, and scores 0.5 if they find no fault."
)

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
    if not is_judged and not report.claims:
        working = min(working, _SOUND)  # or leaving the working out would pay as well as getting it right
    return round(least + (most - least) * working, 6)


class ReasoningReward:
    """A reward function for TRL's `GRPOTrainer`.

    Args:
        verifier: By default, one with the built-in model.
        max_completion_length: The trainer's setting of that name. A completion that reaches it is cut off.
        eos_token_id: The token, or tokens, on which a completion may end at that very length and be whole.
        problem_column: The data set's column with the bare problem, for prompts that hold more than that.
        reference_column: The data set's column with the gold answer. By default none is read.
        thinking_open: The chat template opens a think block, so a completion that never closes it earns 0.
        consensus: Each prompt's completions are verified together. A policy can agree with itself wrongly.
    """

    def __init__(
        self,
        verifier: Verifier | None = None,
        *,
        max_completion_length: int | None = None,
        eos_token_id: int | Iterable[int] = (),
        problem_column: str | None = None,
        reference_column: str | None = None,
        thinking_open: bool = False,
        consensus: bool = False,
    ) -> None:
        self.__name__ = "atomgraph"  # what the trainer's logs call this reward
        self._verifier = verifier or Verifier()
        self._max_completion_length = max_completion_length
        self._end_tokens = {eos_token_id} if isinstance(eos_token_id, int) else {*eos_token_id}
        self._problem_column = problem_column
        self._reference_column = reference_column
        self._thinking_open = thinking_open
        self._consensus = consensus

    def __call__(
        self,
        prompts: Sequence[_Turns],
        completions: Sequence[_Turns | None],
        completion_ids: Sequence[Sequence[int]] | None = None,
        **columns: Any,
    ) -> list[float]:
        problems = _column(columns, self._problem_column, "problems") if self._problem_column else prompts
        if len(problems) != len(completions):
            raise InputError(f"There are {len(problems)} prompts but {len(completions)} completions.")
        cut_off = self._cut_off(completion_ids or ())
        samples = (
            Sample(
                _problem(problem, index),
                _solution(completion),
                cut_off=index in cut_off,
                thinking_open=self._thinking_open or leaves_thinking_open(prompts[index]),
            )
            for index, (problem, completion) in enumerate(zip(problems, completions, strict=True))
        )
        verifier = self._verifier
        reports = verifier.verify_by_problem([*samples]) if self._consensus else verifier.verify_many(samples)
        if not self._reference_column:
            return [*map(reward, reports)]
        references = _column(columns, self._reference_column, "gold answers")
        return [*map(gold_reward, reports, references)]

    def _cut_off(self, completions: Sequence[Sequence[int]]) -> set[int]:
        """The indices of those that reach the limit without an end token."""
        if not (limit := self._max_completion_length):
            return set()
        seen_at_ends = {ids[-1] for ids in completions if 0 < len(ids) < limit}

        def has_ended(ids: Sequence[int]) -> bool:
            if self._end_tokens:
                return ids[-1] in self._end_tokens
            # TRL does not pass its end token. It is what ends the shorter completions, and comes only last.
            return ids[-1] in seen_at_ends and ids[-1] not in ids[:-1]

        return {i for i, ids in enumerate(completions) if len(ids) >= limit and not has_ended(ids)}


@overload
def compute_score(*, solution_strs: Sequence[str], **keywords: Any) -> list[float]: ...
@overload
def compute_score(
    data_source: str, solution_str: str, ground_truth: object = ..., extra_info: _Info = ..., **keywords: Any
) -> float: ...
def compute_score(
    data_source: str = "",
    solution_str: str = "",
    ground_truth: object = None,
    extra_info: _Info = _NOT_PASSED,
    *,
    question_key: str = "question",
    model: str | None = None,
    use_ground_truth: bool = False,
    thinking_open: bool = False,
    **keywords: Any,
) -> float | list[float]:
    """A reward function for verl. It reads `ground_truth` only with `use_ground_truth`.

    The keywords, of which `model` is a model folder, can be set through verl's `reward_kwargs`. Called with
    the plural keywords of verl's batch manager, it returns a list.
    """

    def score(source: str, solution: str | None, gold: object, info: _Info) -> float:
        if info is _NOT_PASSED:
            warnings.warn(_NO_PROBLEM, stacklevel=3)
            verifier, question = Verifier(checks_only=True), ""
        else:
            verifier, question = _shared_verifier(model), _question(source, info or {}, question_key)
        report = verifier.verify(question, solution or "", thinking_open=thinking_open)
        if use_ground_truth:
            return gold_reward(report, gold)
        return reward(report) if question else report.score

    if "solution_strs" not in keywords:
        return score(data_source, solution_str, ground_truth, extra_info)
    blank = [None] * len(keywords["solution_strs"])
    rows = zip(*(keywords.get(name, blank) for name in _VERL_PLURALS), strict=True)
    return [score(*row) for row in rows]


def _question(source: str, info: Mapping[str, Any], key: str) -> str:
    if not isinstance(question := info.get(key), str) or not question.strip():
        raise InputError(
            f"A row of '{source}' has no text at extra_info['{key}']. Put the problem there, "
            f"or set question_key to one of {[*info]}."
        )
    return question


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
    """The policy's turns, with its use of tools. Garbage becomes empty text, which earns nothing."""
    try:
        return solution_text(as_solution(completion or ""))
    except InputError:
        return ""
