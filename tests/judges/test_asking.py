"""Which solutions a judge is asked about, what it is told, and what becomes of its failures."""

import threading

import pytest

from atomgraph import Sample, Verifier
from atomgraph.errors import InputError, JudgeError
from atomgraph.judges import Budget, KnownStep, Opinion

PROBLEM = "A farm has 6 coops of 14 hens, and sells 19 hens. How many are left?"
RIGHT = ["There are 6 * 14 = 84 hens.", "Then 84 - 19 = 65 are left.", "The answer is 65."]
SLIP = ["There are 6 * 14 = 84 hens.", "Then 84 - 19 = 66 are left.", "The answer is 66."]


class Judge:
    name = "mine"

    def __init__(self, answer=lambda question: Opinion([0.9] * len(question.steps))):
        self.answer, self.questions = answer, []

    def score(self, question):
        self.questions.append(question)
        return self.answer(question)


def verifier(judge, **budget):
    return Verifier(checks_only=True, judge=judge, budget=Budget(**budget))


def many(count):
    return [(f"Farm {'I' * i}. {PROBLEM}", RIGHT) for i in range(count)]


def outcomes(reports):
    return [report.judge.outcome for report in reports]


def test_a_judge_is_told_what_each_step_rests_on_and_what_is_proved():
    judge = Judge()
    report = verifier(judge, sure_enough=1).verify(PROBLEM, SLIP)
    [question] = judge.questions
    assert question.problem == PROBLEM
    assert question.steps == (
        KnownStep(SLIP[0], rests_on=(-1,), proved=("6 * 14 = 84",)),
        KnownStep(SLIP[1], rests_on=(-1, 0), disproved=(report.reason,)),
        KnownStep(SLIP[2], rests_on=(1,)),
    )


def test_settled_solutions_are_spared():
    samples = [
        Sample(PROBLEM, SLIP),
        Sample(PROBLEM, ""),
        Sample(PROBLEM, RIGHT, cut_off=True),
        Sample(PROBLEM, RIGHT, reference="65"),
        Sample(PROBLEM, RIGHT, step_scores=[1, 1, 1]),
        Sample(PROBLEM, RIGHT),
    ]
    judge = Judge()
    reports = [*verifier(judge).verify_many(samples)]
    assert outcomes(reports) == ["spared"] * 4 + ["judged"] * 2
    assert [report.judge.name for report in reports[4:]] == ["stored scores", "mine"]
    assert len(judge.questions) == 1


def test_how_sure_is_sure_enough():
    own = Verifier().verify(PROBLEM, RIGHT).score
    levels = (Budget(sure_enough=own - 0.001), Budget(sure_enough=own))
    reports = [Verifier(judge=Judge(), budget=b).verify(PROBLEM, RIGHT) for b in levels]
    assert outcomes(reports) == ["spared", "judged"]


def test_the_cap_goes_to_the_earliest_and_lasts():
    judge = Judge()
    capped = verifier(judge, max_calls=3)
    assert outcomes(capped.verify_many(many(5))) == ["judged"] * 3 + ["over_cap"] * 2
    assert "cap on calls" in capped.verify(PROBLEM, RIGHT).reason
    assert len(judge.questions) == 3


def test_equal_solutions_make_one_call():
    judge = Judge()
    reports = [*verifier(judge).verify_many([(PROBLEM, RIGHT)] * 4)]
    assert outcomes(reports) == ["judged"] * 4
    assert len(judge.questions) == sum(report.judge.usage.calls for report in reports) == 1


def test_calls_run_side_by_side_within_the_bound_and_come_back_in_order():
    together, seats = threading.Barrier(3, timeout=30), threading.Semaphore(3)

    def answer(question):
        assert seats.acquire(blocking=False)
        together.wait()
        seats.release()
        return Opinion([1 / len(question.problem)] * 3)

    reports = [*verifier(Judge(answer), concurrency=3).verify_many(many(12))]
    assert [report.judge.step_scores for report in reports] == [(1 / len(p),) * 3 for p, _ in many(12)]


@pytest.mark.parametrize(
    ("answer", "outcome", "note"),
    [
        (lambda _: None, "no_opinion", "has no opinion"),
        (lambda _: Opinion([1, 1]), "failed", "2 scores for 3 steps"),
        (lambda _: Opinion([1, 1, 90]), "failed", "90 for step 3"),
        (lambda _: 1 / 0, "failed", "ZeroDivisionError"),
    ],
)
def test_without_scores_our_own_verdict_stands(answer, outcome, note):
    own = Verifier().verify(PROBLEM, RIGHT)
    report = Verifier(judge=Judge(answer), budget=Budget(sure_enough=1)).verify(PROBLEM, RIGHT)
    assert (report.verdict, report.score, report.steps) == (own.verdict, own.score, own.steps)
    assert report.judge.outcome == outcome
    assert note in report.judge.note
    assert report.reason == f"{own.reason} {report.judge.note}"


def test_a_judge_that_cannot_be_used_stops_the_asking():
    def refuse(_):
        raise JudgeError("No licence.")

    judge = Judge(refuse)
    with pytest.raises(JudgeError, match="No licence"):
        next(verifier(judge, concurrency=2).verify_many(many(40)))
    assert len(judge.questions) <= 2


@pytest.mark.parametrize(
    "options", [{"sure_enough": 0.2}, {"sure_enough": float("nan")}, {"max_calls": -1}, {"concurrency": 0}]
)
def test_a_senseless_budget_is_refused(options):
    with pytest.raises(InputError, match=next(iter(options))):
        Budget(**options)


def test_what_is_no_judge_is_refused():
    with pytest.raises(InputError, match="a name and a score method"):
        Verifier(judge="gpt")
