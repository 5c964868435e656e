"""Rewards for reinforcement learning, from 0 to 1: for the answer, for the reasoning, or for both.

Give the gold answer where there is one. A policy trained against a learned judge alone learns the judge's
blind spots.
"""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import repeat
from typing import Any, NamedTuple

from atomgraph.answers.grading import Grade, grade
from atomgraph.errors import InputError
from atomgraph.parse.reader import solution_text
from atomgraph.records.cells import as_problem, as_solution, leaves_thinking_open
from atomgraph.report import Report, Verdict
from atomgraph.sample import Sample
from atomgraph.verifier import Verifier

__all__ = ["ReasoningReward", "accuracy_reward", "compute_score", "reward"]

_Turns = str | Sequence[Mapping[str, Any]]
_Info = Mapping[str, Any] | None
_VerlScore = float | dict[str, float]

_VERL_PLURALS = ("data_sources", "solution_strs", "ground_truths", "extra_infos")
_NOT_PASSED: _Info = {}
_UNUSABLE_GOLD = (
    "A gold answer is empty, a placeholder, or a text that states no answer, so its row was not graded. "
    "`atomgraph grade` lists such rows of a file."
)
# What a right answer earns, by its working.
_SOUND, _IN_DOUBT, _FAULTY = 1.0, 0.8, 0.6


class Payment(NamedTuple):
    """What a solution earns against a gold answer. With an unusable one, it is for the reasoning alone."""

    amount: float
    is_right: bool
    has_usable_gold: bool = True


def reward(report: Report, *, reference: object = None) -> float:
    """The score, but 0 for what is refuted or unchecked, so that hiding the working never pays.

    With a gold answer or solution as `reference`, a right answer earns from 0.6 to 1 by its working, and any
    other earns 0. The report should be made without the reference.
    """
    if reference is not None:
        return pay(report, reference).amount
    return report.score if report.verdict in (Verdict.CONSISTENT, Verdict.SUSPECT) else 0.0


def pay(report: Report, gold: object) -> Payment:
    graded = _graded(report.solution, gold, report.problem, cut_off=report.answer_text is None)
    if not graded.has_usable_gold:
        return Payment(reward(report), is_right=False, has_usable_gold=False)
    return Payment(_worth_of_working(report) if graded else 0.0, bool(graded))


def _worth_of_working(report: Report) -> float:
    """By the rules alone. A policy could raise the model's score by writing less."""
    is_doubted = any(finding.rule for finding in report.findings)
    has_a_fault = report.score == 0 and (is_doubted or report.verdict is Verdict.UNCHECKED)
    if report.verdict is Verdict.REFUTED or has_a_fault:
        return _FAULTY
    return _IN_DOUBT if is_doubted or not (report.claims or report.code) else _SOUND


def _graded(reply: str, gold: object, problem: str, **options: bool) -> Grade:
    is_a_chat = isinstance(gold, list) and any(isinstance(turn, Mapping) for turn in gold)
    graded = grade(reply, as_solution(gold) if is_a_chat else gold, problem, **options)
    if not graded.has_usable_gold:
        warnings.warn(_UNUSABLE_GOLD, stacklevel=3)
    return graded


def accuracy_reward(
    completions: Sequence[_Turns | None],
    solution: Sequence[object],
    *,
    prompts: Sequence[_Turns] | None = None,
    **_: Any,
) -> list[float | None]:
    """As TRL's own: 1.0 for a right answer, 0.0 for any other, and None for an unusable gold one."""
    for name, column in (
        ("gold answers", solution),
        ("prompts", completions if prompts is None else prompts),
    ):
        if len(column) != len(completions):
            raise InputError(f"There are {len(column)} {name} but {len(completions)} completions.")
    rows = enumerate(zip(completions, solution, prompts or repeat(""), strict=False))
    grades = (
        _graded(
            _solution(completion), gold, _problem(prompt, index), thinking_open=leaves_thinking_open(prompt)
        )
        for index, (completion, gold, prompt) in rows
    )
    return [float(bool(graded)) if graded.has_usable_gold else None for graded in grades]


class ReasoningReward:
    """A reward function for TRL's `GRPOTrainer`.

    Args:
        verifier: By default, one with the built-in model.
        max_completion_length: The trainer's setting of that name. A completion that reaches it is cut off.
        eos_token_id: The token, or tokens, on which a completion may end at that very length and be whole.
        problem_column: The data set's column with the bare problem, for prompts that hold more than that.
        reference_column: The data set's column with the gold answer. By default none is read. With it, no
            model, judge or vote has a part, and a row with an unusable gold answer gets None.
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
        self._verifier = (
            _shared_verifier(None, checks_only=True)
            if reference_column
            else verifier or Verifier(graphs=False)
        )
        self._max_completion_length = max_completion_length
        self._end_tokens = {eos_token_id} if isinstance(eos_token_id, int) else {*eos_token_id}
        self._problem_column = problem_column
        self._reference_column = reference_column
        self._thinking_open = thinking_open
        self._consensus = consensus and not reference_column

    def __call__(
        self,
        prompts: Sequence[_Turns],
        completions: Sequence[_Turns | None],
        completion_ids: Sequence[Sequence[int]] | None = None,
        **columns: Any,
    ) -> list[float | None]:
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
        payments = map(pay, reports, _column(columns, self._reference_column, "gold answers"))
        return [payment.amount if payment.has_usable_gold else None for payment in payments]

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
) -> _VerlScore | list[_VerlScore]:
    """A reward function for verl. With `use_ground_truth` it returns `score`, `acc` and `unusable_gold`.

    The keywords, of which `model` is a model folder, can be set through verl's `reward_kwargs`. Called with
    the plural keywords of verl's batch manager, it returns a list. Called with no `extra_info`, as by verl's
    `main_eval`, it returns 1.0 for a right answer and 0.0 for any other.
    """

    def score(source: str, solution: str | None, gold: object, info: _Info) -> _VerlScore:
        if info is _NOT_PASSED:
            return float(bool(_graded(solution or "", gold, "", thinking_open=thinking_open)))
        question = _question(source, info or {}, question_key, is_needed=not use_ground_truth)
        verifier = _shared_verifier(model, checks_only=use_ground_truth)
        report = verifier.verify(question, solution or "", thinking_open=thinking_open)
        if not use_ground_truth:
            return reward(report)
        amount, is_right, has_usable_gold = pay(report, gold)
        return {"score": amount, "acc": float(is_right), "unusable_gold": float(not has_usable_gold)}

    if "solution_strs" not in keywords:
        return score(data_source, solution_str, ground_truth, extra_info)
    blank = [None] * len(keywords["solution_strs"])
    rows = zip(*(keywords.get(name, blank) for name in _VERL_PLURALS), strict=True)
    return [score(*row) for row in rows]


def _question(source: str, info: Mapping[str, Any], key: str, *, is_needed: bool) -> str:
    if isinstance(question := info.get(key), str) and question.strip():
        return question
    if is_needed:
        raise InputError(
            f"A row of '{source}' has no text at extra_info['{key}']. Put the problem there, "
            f"set question_key to one of {[*info]}, or set use_ground_truth."
        )
    return ""


def _column(columns: Mapping[str, Any], name: str, content: str) -> Sequence[Any]:
    if name not in columns:
        raise InputError(f"The data set has no column '{name}' to take {content} from.")
    cells: Sequence[Any] = columns[name]
    return cells


@cache
def _shared_verifier(model: str | None, *, checks_only: bool) -> Verifier:
    return Verifier(model, checks_only=checks_only, graphs=False)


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
