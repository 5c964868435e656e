"""Putting questions to a judge: within a budget, side by side, and so that one failure costs one row."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace
from multiprocessing.pool import ThreadPool
from typing import NamedTuple

from atomgraph.errors import InputError, JudgeError
from atomgraph.judges.protocol import ONE_CALL, Question, StepJudge, UnansweredError
from atomgraph.judges.stored import StoredScores
from atomgraph.report import JudgeOutcome, Usage
from atomgraph.sample import checked_scores

_ROWS_A_THREAD = 32  # enough that few threads stand idle while a group's last calls finish
_MAX_EXPLANATION, _MAX_CAUSE = 2000, 300  # characters


@dataclass(frozen=True, kw_only=True)
class Budget:
    """What a verifier may spend on its judge. Stored scores cost nothing, and are always used.

    Attributes:
        sure_enough: A solution is not put to the judge if its chance of being right, or of being wrong, is
            already above this. With 1, every solution is, even a refuted one.
        max_calls: The most solutions that are ever put to the judge. One that the cache answers counts too,
            so that a rerun asks about the same ones.
        concurrency: The most calls at once.
    """

    sure_enough: float = 0.9
    max_calls: int | None = None
    concurrency: int = 8

    def __post_init__(self) -> None:
        if not 0.5 <= self.sure_enough <= 1:
            raise InputError(f"sure_enough must be from 0.5 to 1, not {self.sure_enough}.")
        if self.max_calls is not None and self.max_calls < 0:
            raise InputError(f"max_calls must be at least 0, not {self.max_calls}.")
        if self.concurrency < 1:
            raise InputError(f"concurrency must be at least 1, not {self.concurrency}.")

    @property
    def group_rows(self) -> int:
        """How many solutions to gather before asking about them."""
        return _ROWS_A_THREAD * self.concurrency

    def after(self, calls: int) -> "Budget":
        """The budget that is left after that many calls."""
        return self if self.max_calls is None else replace(self, max_calls=max(0, self.max_calls - calls))

    def shared_by(self, workers: int) -> "Budget":
        """One worker's part of the budget."""
        max_calls = None if self.max_calls is None else self.max_calls // workers
        return replace(self, max_calls=max_calls, concurrency=max(1, self.concurrency // workers))


def makes_calls(judge: StepJudge | None) -> bool:
    return judge is not None and not isinstance(judge, StoredScores)


def certainty(score: float) -> float:
    """How sure a score is, either way."""
    return round(max(score, 1 - score), 9)


class JudgeAnswer(NamedTuple):
    """What came of one question. `cause` says why a judge failed."""

    judge: str
    outcome: JudgeOutcome
    scores: tuple[float, ...] = ()
    explanation: str = ""
    cause: str = ""
    usage: Usage = Usage()


class Asker:
    """Keeps one budget for all the threads that share a verifier."""

    def __init__(self, judge: StepJudge | None, budget: Budget) -> None:
        if judge is not None and not isinstance(judge, StepJudge):
            raise InputError(
                f"A judge needs a name and a score method, and {type(judge).__name__} lacks one."
            )
        self._judge, self._budget = judge or StoredScores(), budget
        self._stored = judge if isinstance(judge, StoredScores) else StoredScores()
        self._asked, self._counting = 0, threading.Lock()
        self._slots = threading.Semaphore(budget.concurrency)

    def ask(self, questions: Sequence[Question], own_scores: Sequence[float]) -> list[JudgeAnswer]:
        """An answer for each, in order. The cap goes to the earliest, and equal questions make one call."""
        without_call = [*map(self._answer_without_call, questions, own_scores)]
        calls = self._call_all([q for q, answer in zip(questions, without_call, strict=True) if not answer])
        answers = []
        for question, answer in zip(questions, without_call, strict=True):
            if not answer:
                answer = calls[question]
                calls[question] = answer._replace(usage=Usage(cached=1))
            answers.append(answer)
        return answers

    def _answer_without_call(self, question: Question, own_score: float) -> JudgeAnswer | None:
        if not any(step.text.strip() for step in question.steps):
            return JudgeAnswer(self._judge.name, JudgeOutcome.SPARED)
        if question.stored_scores is not None or not makes_calls(self._judge):
            return _answer(self._stored, question)
        if certainty(own_score) > self._budget.sure_enough:
            return JudgeAnswer(self._judge.name, JudgeOutcome.SPARED)
        with self._counting:
            if self._asked == self._budget.max_calls:
                return JudgeAnswer(self._judge.name, JudgeOutcome.OVER_CAP)
            self._asked += 1
        return None

    def _call_all(self, questions: Sequence[Question]) -> dict[Question, JudgeAnswer]:
        stops: list[JudgeError] = []

        def call(question: Question) -> tuple[Question, JudgeAnswer]:
            with self._slots:
                if stops:
                    raise stops[0]
                try:
                    return question, _answer(self._judge, question)
                except JudgeError as error:
                    stops.append(error)
                    raise

        distinct = dict.fromkeys(questions)
        threads = min(len(distinct), self._budget.concurrency)
        if threads <= 1:
            return dict(map(call, distinct))
        # Not an executor, whose threads would make Ctrl-C wait for the slowest reply.
        with ThreadPool(threads) as pool:
            return dict(pool.imap_unordered(call, distinct))


def _answer(judge: StepJudge, question: Question) -> JudgeAnswer:
    usage = ONE_CALL
    try:
        opinion = judge.score(question)
        if opinion is None:
            usage = usage if makes_calls(judge) else Usage()
            return JudgeAnswer(judge.name, JudgeOutcome.NO_OPINION, usage=usage)
        usage = opinion.usage
        scores = checked_scores("its reply", opinion.scores, len(question.steps))
        if len(scores) < len(question.steps) and makes_calls(judge):  # it was asked about each
            raise InputError(f"its reply has 1 score for {len(question.steps)} steps")
        explanation = opinion.explanation.strip()[:_MAX_EXPLANATION]
        return JudgeAnswer(judge.name, JudgeOutcome.JUDGED, scores, explanation, usage=usage)
    except JudgeError:
        raise
    except UnansweredError as error:
        cause, usage = str(error), error.usage
    except InputError as error:
        cause = str(error)
    except Exception as error:
        cause = f"it raised {error!r}"
    return JudgeAnswer(judge.name, JudgeOutcome.FAILED, cause=cause[:_MAX_CAUSE].rstrip("."), usage=usage)
