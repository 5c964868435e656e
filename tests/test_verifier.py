import pickle
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice
from pathlib import Path

import pytest

from atomgraph import AtomGraphError, Report, Sample, Verdict, Verifier, verify
from atomgraph.maths.limits import MAX_CHARACTERS

STORIES_ONLY = Path(__file__).parent / "data" / "model-v1"
PROBLEM = "A farm has 6 coops of 14 hens. It sells 19 hens and then buys 8. How many hens does it have?"
RIGHT = [
    "The coops hold 6 * 14 = 84 hens.",
    "After the sale, 84 - 19 = 65 hens are left.",
    "After buying more, it has 65 + 8 = 73 hens.",
    "The answer is 73.",
]
FORGETS_A_GIVEN = [*RIGHT[:2], "The answer is 65."]
SLIP = [RIGHT[0], "After the sale, 84 - 19 = 75 are left.", "Hens are birds.", "75 + 8 = 83", "#### 83"]


def statuses(report):
    return [step.status for step in report.steps]


def test_a_right_solution_is_consistent():
    report = verify(PROBLEM, RIGHT)
    assert (report.verdict, report.first_error, report.answer) == (Verdict.CONSISTENT, None, 73)
    assert statuses(report) == ["holds", "holds", "holds", "unproved"]
    scores = [step.score for step in report.steps]
    assert scores == sorted(scores, reverse=True)
    assert scores[-1] == pytest.approx(report.score, abs=2e-4)


def test_a_slip_is_refuted_and_later_steps_inherit_it():
    report = verify(PROBLEM, SLIP)
    assert (report.verdict, report.first_error, report.score) == (Verdict.REFUTED, 1, 0)
    assert report.findings[0].span.of(report.solution) == "84 - 19 = 75"
    assert statuses(report) == ["holds", "refuted", "unproved", "inherited", "inherited"]


def test_true_arithmetic_that_forgets_a_given_is_suspect_and_says_why():
    report = Verifier(threshold=0.999).verify(PROBLEM, FORGETS_A_GIVEN)
    assert report.verdict is Verdict.SUSPECT
    assert 'The problem gives "8"' in report.reason
    assert not any(finding.proved for finding in report.findings)


def test_a_suspicion_without_a_reason_says_so():
    reason = Verifier(threshold=1).verify(PROBLEM, RIGHT).reason
    assert "its place is a guess. No check gives a reason" in reason
    assert "sure" not in reason


def test_attention_is_a_share_on_the_edges():
    weights = [edge.attention for edge in verify(PROBLEM, RIGHT).graph.edges]
    assert all(0 <= weight <= 1 for weight in weights)
    assert len(set(weights)) > 3


def test_scratch_work_is_ignored_unless_it_is_all_the_working():
    visible = verify(PROBLEM, "<think>6 * 14 = 94</think>" + " ".join(RIGHT))
    assert (visible.verdict, statuses(visible)[0]) == (Verdict.CONSISTENT, "ignored")
    assert verify(PROBLEM, "<think>6 * 14 = 94</think>The answer is 94.").verdict is Verdict.REFUTED


@pytest.mark.parametrize(
    ("solution", "reason"),
    [
        (" \n", "empty"),
        ([], "empty"),
        ("6 * 14 = 84, and then 84 -", "cut off"),
        ("I cannot say.", "no final answer"),
        ("The answer is 73.", "no working"),
        ("55 * 3 = 165. The answer is 165.", "not rest on the problem's numbers"),
        ("x" * (MAX_CHARACTERS + 1), "the limit is 400,000"),
        ("9" * 101 + " + 1", "more than 100 digits"),
        ("6 * 9^9^9 = 73. The answer is 73.", "power has more than"),
        ("(" * 50 + "6" + ")" * 50, "nested more than 40"),
        ("14 + " * 400 + "19 = 5619. The answer is 5619.", "the model judges up to"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_unchecked(solution, reason):
    report = verify(PROBLEM, solution)
    assert (report.verdict, report.score) == (Verdict.UNCHECKED, 0)
    assert reason in report.reason


def test_the_caller_can_say_that_a_solution_is_cut_off():
    assert verify(PROBLEM, RIGHT, cut_off=True).verdict is Verdict.UNCHECKED


def test_an_error_is_found_at_the_end_of_200_000_characters():
    steps = [
        f"Then it has {n} + 1 = {n + 1} hens, as anyone could see by counting them." for n in range(3000)
    ]
    assert sum(map(len, steps)) > 200_000
    assert verify(PROBLEM, [*steps, "6 * 14 = 94"]).first_error == 3000


@pytest.mark.parametrize(
    ("model", "problem"),
    [
        (STORIES_ONLY, r"Let $f(x) = 6x$. Find $f(14)$ in base ten."),
        (STORIES_ONLY, "How many positive integers less than 85 are multiples of 6 or of 14?"),
        ("atomgraph-3", "Write a poem about her hens."),
    ],
)
def test_outside_the_domain_only_proofs_count(model, problem):
    report = Verifier(model).verify(problem, r"6 \cdot 14 = 84, so \boxed{84}.")
    assert (report.verdict, report.score) == (Verdict.UNCHECKED, 0.5)
    assert verify(problem, r"6 \cdot 14 = 94, so \boxed{94}.").verdict is Verdict.REFUTED


@pytest.mark.parametrize(
    ("problem", "solution", "verdict", "score"),
    [
        ("Solve $2x + 1 = 9$.", "So $2x = 8$ and $x = 4$. The answer is 4.", "consistent", 0.99),
        ("Factor $x^2 - y^2$.", r"$x^2 - y^2 = (x-y)(x+y)$, so \boxed{(x-y)(x+y)}", "consistent", 0.99),
        ("How many integers from 1 to 84 are multiples of 6?", "84 / 6 = 14. #### 14", "consistent", 0.5),
        ("Solve $2x + 1 = 9$.", "So $2x = 10$ and $x = 5$. The answer is 5.", "refuted", 0),
        ("Solve $2x + 1 = 9$.", "We know that $3 + 4 = 7$. The answer is 4.", "unchecked", 0),
        ("Find the least prime $p$.", "We have $p = 2q$. The answer is 2.", "unchecked", 0.5),
        ("Solve $2x + 1 = 9$.", "The answer is 4.", "unchecked", 0),
    ],
)
def test_the_checks_alone_pass_what_they_settled_of_the_problem(problem, solution, verdict, score):
    report = Verifier(checks_only=True).verify(problem, solution)
    assert (report.verdict, report.score) == (verdict, score)


def test_verify_many_is_lazy_and_ordered():
    endless = ((PROBLEM, f"6 * {n} = {6 * n}. #### {6 * n}") for n in count())
    assert [report.answer for report in islice(Verifier().verify_many(endless), 3)] == [0, 6, 12]


def test_a_report_depends_on_neither_batch_nor_thread_nor_pickling():
    verifier = Verifier(threshold=0.3)
    samples = [Sample(PROBLEM, solution) for solution in (RIGHT, FORGETS_A_GIVEN, SLIP)] * 20
    alone = [verifier.verify(sample.problem, sample.solution) for sample in samples]
    assert list(verifier.verify_many(reversed(samples))) == alone[::-1]
    with ThreadPoolExecutor(8) as pool:
        assert (
            list(pool.map(lambda sample: verifier.verify(sample.problem, sample.solution), samples)) == alone
        )
    copy = pickle.loads(pickle.dumps(verifier))
    assert (copy.threshold, list(copy.verify_many(samples))) == (0.3, alone)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: verify(None, "1"), "problem must be text"),
        (lambda: verify("?", None), "solution must be text or a list"),
        (lambda: verify("?", ["1", 2]), "Step 2 of the solution"),
        (lambda: Verifier(threshold=2), "from 0 to 1"),
        (lambda: Verifier("no/such/model"), "not a model folder"),
        (lambda: list(Verifier().verify_many(["?"])), "pair"),
        (lambda: Report.from_dict({"schema_version": 99}), "schema version 99"),
    ],
)
def test_misuse_is_explained(call, message):
    with pytest.raises(AtomGraphError, match=message):
        call()


@pytest.mark.parametrize(
    "prompt",
    [
        "{} Please reason step by step, and put your final answer within \\boxed{{}}.",
        "Put your final answer in $\\boxed{{}}$.\n\n{}",
        '{} Let\'s think step by step and output the final answer after "####".',
    ],
)
@pytest.mark.parametrize(
    ("problem", "solution"),
    [
        ("Ann has 3 bags of 4 apples and eats 2. How many are left?", "3 * 4 = 12. 12 - 2 = 10. \\boxed{10}"),
        ("Solve 3x + 5 = 20.", "Trying it out gives \\boxed{x = 4}"),
    ],
)
def test_a_prompt_s_instruction_to_box_the_answer_changes_nothing(prompt, problem, solution):
    bare, prompted = verify(problem, solution), verify(prompt.format(problem), solution)
    assert (prompted.verdict, prompted.score, prompted.reason) == (bare.verdict, bare.score, bare.reason)
    assert prompted.problem == prompt.format(problem)
